package source_test

import (
	"testing"

	"github.com/rowcall/rowcall/source"
)

func TestAShortYearKeepsItsCenturyInTheNextVersion(t *testing.T) {
	s, err := source.Open(t.Context(), textFile("Lease,Ends\na,12/31/28\nb,06/30/35\n"), nil)
	check(t, err)
	defer func() { _ = s.Close() }()
	check(t, s.Replace(t.Context(), textFile("Lease,Ends\nb,06/30/35\n")))
	d, err := s.Dataset(t.Context())
	check(t, err)
	if got := d.Tables()[0].Row(0)[1].String(); got != "2035-06-30" {
		t.Errorf("got %s", got)
	}
}
