package xls_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xls"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

func zeros(n int) string { return strings.Repeat("\x00", n) }

// filterName is the defined name that gives the first sheet's autofilter the range D1:E9.
var filterName = record(0x0018, "\x00\x0d\x3b\x00\x00\x00\x00\x08\x00\x03\x00\x04\x00", 0x21, 0x0100, 11, 0, 1, 0, 0)

// report is a workbook with every kind of evidence of its layout.
func report() []byte {
	font := func(weight int) string { return record(0x0031, "", 200, 0, 0, weight) }
	xf := func(font, alignment, indent int) string { return record(0x00E0, "", font, 0, 0, alignment, indent) }
	row := func(row, level int) string { return record(0x0208, "", row-1, 0, 0, 0, 0, 0, level, 0) }
	globals := strings.Repeat(font(400), 4) + font(700) + xf(0, 0, 0) + xf(5, 0, 0) + xf(0, 1, 2) + xf(0, 3, 1) +
		filterName + record(0x00FC, "\x03\x00\x00  b", 1, 0, 1, 0)
	table := zeros(12) + "\x05\x00" + zeros(5) + "\x01\x00" + zeros(6) + "\x00\x00\x04\x00\x00\x00\x01\x00" +
		zeros(8) + "\x01\x00\x00\x00\x01\x00\x00\x00" + zeros(48) + "\x06\x00\x00Orders"
	return stream(0x0600, globals, record(0x0081, "", 0x0481)+record(0x009D, "", 2)+row(1, 0)+row(2, 1)+row(3, 1)+row(4, 2)+
		record(0x00BD, "", 0, 0, 1, 1<<2|2, 0, 0, 2<<2|2, 0, 1)+record(0x00FD, "", 1, 0, 2, 0, 0)+record(0x0203, double(3), 1, 1, 3)+
		record(0x00B0, zeros(28)+"\x02\x00\x00\x00\x00By", 2, 8, 6, 9, 3, 4)+
		record(0x023E, "", 0x08, 1, 0)+record(0x0041, "", 1, 2)+record(0x0872, table))
}

func TestEvidence(t *testing.T) {
	const want = "A1=bold A2=indent8 pivot:By=G3:J9/2/0 table:Orders=A1:B5/1/1 filter:=D1:E9/1/0 frozen=3,1 rows2-3=level1 rows4-4=level2 summary-above"
	if got := gridtest.Evidence(check(t, report(), `S: A1=1 B1=2 A2="b" B2=3`).Sheets[0]); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	leftovers := stream(0x0600, filterName, record(0x023E, "", 0, 0, 0)+record(0x0041, "", 0, 1200))
	if got := gridtest.Evidence(check(t, leftovers, "S:").Sheets[0]); got != "" {
		t.Errorf("a filter that was removed and a pane that is only split give %s", got)
	}
}

func TestShortStyleRecordsNeverChangeAValue(t *testing.T) {
	const dateFormat = "\xa4\x00\x05\x00\x00d/m/y"
	styles := record(0x00E0, "", 0, 0) + record(0x00E0, "", 0, 164) + record(0x00E0, "", 0, 14)
	others := record(0x0203, double(1), 0, 0, 0) + record(0x0203, double(46023), 0, 1, 2) + record(0x0204, "\x00a", 0, 2, 1, 1)
	damaged := []string{record(0x00E0, "", 0, 0) + record(0x00E0, "\x00") + record(0x00E0, "", 0, 14)}
	for size := range len(dateFormat) {
		damaged = append(damaged, record(0x041E, dateFormat[:size])+styles)
	}
	for _, globals := range damaged {
		check(t, stream(0x0600, globals, others), `S: A1=1 B1=46023@date C1="a"`)
		_, err := xls.Read(t.Context(), stream(0x0600, globals, record(0x0203, double(46023), 0, 0, 1)), gridtest.Meter())
		if !errors.Is(err, grid.ErrDamaged) || !strings.Contains(err.Error(), "cell A1") {
			t.Errorf("a number whose format is lost in %q gives %v", globals, err)
		}
	}
	check(t, stream(0x0600, record(0x041E, "\x00", 164)+styles, record(0x0203, double(7), 0, 0, 1)), "S: A1=7")
}
