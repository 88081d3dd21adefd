package xlsx

import (
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// readLayout reads an element of a worksheet that says how its cells are
// arranged, and skips any other.
func (r *sheetReader) readLayout() {
	switch string(r.Name) {
	case "sheetPr", "sheetViews", "cols", "mergeCells": // their children follow
		return
	case "outlinePr":
		r.sheet.SummaryAbove = !flagOr(r.Scanner, "summaryBelow", true)
	case "sheetView":
		r.readView()
		return
	case "col":
		r.readColumn()
	case "mergeCell":
		r.readMerge()
	case "autoFilter":
		if cells, ok := xmlscan.ParseRange(r.Raw("ref")); ok {
			r.filter = grid.Declared{Kind: grid.AutoFilter, Range: cells, HeaderRows: 1}
		}
	}
	r.Skip()
}

// readView reads the frozen panes. They are counted from the view's first
// cell, which is not A1 if the sheet was scrolled when they were frozen.
func (r *sheetReader) readView() {
	top, left, _ := xmlscan.ParseRef(r.Raw("topLeftCell"))
	for depth := r.Inside(); r.Within(depth); {
		if !r.Is("pane") || !xmlscan.Has(r.Raw("state"), 0, "frozen") { // or frozenSplit
			continue
		}
		if rows := r.split("ySplit"); rows > 0 {
			r.sheet.FrozenRows = max(top-1, 0) + rows
		}
		if columns := r.split("xSplit"); columns > 0 {
			r.sheet.FrozenColumns = max(left, 0) + columns
		}
	}
}

// split returns a count of frozen rows or columns. Google Sheets writes 1 as "1.0".
func (r *sheetReader) split(name string) int {
	n, _ := xmlscan.DigitsAt(r.Raw(name), 0)
	return n
}

func (r *sheetReader) readColumn() {
	width, stated := xmlscan.ParseNumber(r.Raw("width"))
	first := r.Integer("min", 0)
	if last := r.Integer("max", first); first > 0 && last >= first && (r.Flag("hidden") || stated && width == 0 && r.Flag("customWidth")) {
		r.sheet.HiddenColumns = append(r.sheet.HiddenColumns, grid.Span{First: first - 1, Last: last - 1})
	}
	if len(r.sheet.HiddenColumns) > xmlscan.MaxListed {
		r.Malformed("lists too many columns")
	}
}

func (r *sheetReader) readMerge() {
	if merge, ok := xmlscan.ParseRange(r.Raw("ref")); ok {
		r.sheet.Merges = append(r.sheet.Merges, merge)
	}
	r.Check(r.Limits.CheckCells(int64(len(r.sheet.Merges))))
}
