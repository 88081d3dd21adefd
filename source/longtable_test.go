package source_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/source"
)

// TestLongWideTableOnAnyNumberOfCores has enough rows to be read by forms, and more columns than one pass takes.
func TestLongWideTableOnAnyNumberOfCores(t *testing.T) {
	const rows, columns = 1100, 300
	cell := func(row, column int) string {
		n := row*7 + column
		return [...]string{fmt.Sprint("item ", n), fmt.Sprint(n - 500), fmt.Sprint(n, ".25"), fmt.Sprintf("2026-03-%02d", n%28+1)}[column%4]
	}
	want := make([][]string, rows+1)
	var text strings.Builder
	for row := range want {
		for column := range columns {
			if row == 0 {
				want[row] = append(want[row], fmt.Sprint("Field ", column))
			} else {
				want[row] = append(want[row], cell(row, column))
			}
		}
		text.WriteString(strings.Join(want[row], ",") + "\n")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 3, 16} {
		runtime.GOMAXPROCS(cores)
		d, err := source.Load(t.Context(), source.Bytes("t.csv", []byte(text.String())), nil)
		check(t, err)
		table := d.Tables()[0]
		if table.Len() != rows {
			t.Fatalf("%d cores: %d rows", cores, table.Len())
		}
		for row := range rows {
			if got := fmt.Sprint(table.Row(row)); got != fmt.Sprint(want[row+1]) {
				t.Fatalf("%d cores: row %d is %.80s", cores, row, got)
			}
		}
	}
}
