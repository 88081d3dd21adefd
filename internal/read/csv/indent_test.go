package csv_test

import (
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/read/csv"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

func TestLeadingSpacesAreIndents(t *testing.T) {
	const lastRows = "  c,1\n \"d\",   \n\"    e\", 2\n"
	wide := " f" + strings.Repeat(",1", 300) + "\n" // starts a new batch, so it is scanned twice
	_, file, err := read(t, strings.Repeat("a,b\n", 1500)+lastRows+wide, csv.Dialect{Separator: ',', Quote: '"'})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := gridtest.Evidence(file.Sheet), "A1501=indent2 A1503=indent4 B1503=indent1 A1504=indent1"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
