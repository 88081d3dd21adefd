package grid_test

import (
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

func TestStylesFollowTheirCells(t *testing.T) {
	sheet := &grid.Sheet{}
	b := grid.NewBuilder(sheet, gridtest.Meter())
	b.SetStyle(grid.Bold.Indented(grid.SpacesPerLevel))
	b.Text(4, 0, "\t\u3000a", 0)
	b.Number(4, 1, 1, 0, 0)
	b.SetStyle(0)
	b.Text(3, 0, strings.Repeat(" ", 500)+"b", 0)
	b.Text(2, 0, "c  ", 0)
	b.Text(1, 1, " d", 0)
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
	if got, want := gridtest.Evidence(sheet), "B1=indent1 A3=indent127 A4=bold A4=indent8 B4=bold B4=indent3"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	sheet.Batches[0] = sheet.Batches[0].Without(func(column int) bool { return column == 1 })
	if got, want := gridtest.Evidence(sheet), "A3=indent127 A4=bold A4=indent8"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestRangesThatMakeNoSenseAreIgnored(t *testing.T) {
	sheet := &grid.Sheet{}
	sheet.Declare(grid.Declared{})
	sheet.Declare(grid.Declared{Range: grid.Range{Rows: grid.Span{First: 1, Last: 1}}, HeaderRows: 1, TotalRows: 1})
	b := grid.NewBuilder(sheet, gridtest.Meter())
	b.Outline(grid.Span{First: 3, Last: 4}, 1)
	b.Outline(grid.Span{First: 2, Last: 3}, 2)
	b.Outline(grid.Span{First: 5, Last: 5}, 0)
	if got := gridtest.Evidence(sheet); got != "rows3-4=level1" || sheet.OutlineLevel(2) != 0 || sheet.OutlineLevel(5) != 0 {
		t.Errorf("got %s", got)
	}
}
