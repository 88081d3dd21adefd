package webpage

import (
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
)

// page is the visible tables of an HTML page, and what surrounds them.
type page struct {
	meter   *grid.Meter
	formats *numfmt.Table
	excel   excelInfo

	tables []*table // those that no other table holds

	headings     string // the start of the page's title and headings
	hasOtherText bool   // it has a title, or text outside its tables
	asksPassword bool
}

// table is a <table>.
type table struct {
	above         []line // the last lines of text before it, and its caption
	rows          []row
	hiddenColumns []grid.Span // as its <col> elements say
	columns       int         // that those have described so far
	width         int         // the columns of its widest row
	presentation  bool
}

// line is a line of text outside the cells of a table.
type line struct {
	text  string
	style grid.Style
}

// row is a <tr>.
type row struct {
	cells  []cell
	nested []*table // the tables in its cells that have rows and columns of their own
	group  int32    // counts the <thead> and <tbody> elements, at whose end a rowspan stops
	isForm bool     // it has a field to fill in or a button
}

// cell is a <td> or a <th>.
type cell struct {
	text   string
	number float64
	format int32 // of the number, in page.formats
	column int32 // in the sheet; negative for a cell that has no place

	colspan, rowspan uint16
	kind             grid.Kind // Text, or Number where the page gives the exact value
	style            grid.Style
	hidden           bool
	overflows        bool // its colspan only makes room for long text, and merges nothing
	isHeader, isLink bool

	formula *string // as Excel saves it, or nil
}

// filled counts the row's visible cells that have text.
func (r *row) filled() (n int) {
	for i := range r.cells {
		if r.cells[i].text != "" && !r.cells[i].hidden {
			n++
		}
	}
	return n
}

// width counts the columns that a row's own cells take.
func (r *row) width(withHidden bool) (columns int) {
	for i := range r.cells {
		if c := &r.cells[i]; withHidden || !c.hidden {
			columns += int(c.colspan)
		}
	}
	return columns
}

// isOnlyText reports whether a table in a cell is just a way to place that
// cell's text, as beside an icon: it has one line, with at most that many filled cells.
func (t *table) isOnlyText(cells int) bool {
	rows := 0
	for i := range t.rows {
		filled := t.rows[i].filled()
		if rows += min(filled, 1); rows > 1 || filled > cells || len(t.rows[i].nested) > 0 {
			return false
		}
	}
	return true
}
