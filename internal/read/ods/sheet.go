package ods

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
	"github.com/rowcall/rowcall/internal/scalar"
)

// sheetReader reads one <table:table>. A run of equal rows, columns or cells is
// written once, with a count. An empty run is passed in one step, however long.
type sheetReader struct {
	*xmlscan.Scanner
	doc     *document
	sheet   *grid.Sheet
	builder *grid.Builder

	columns xmlscan.Columns[look]
	rows    int    // how many have been read
	pending []cell // the filled cells of a row that repeats

	element    element // the cell being read
	attributes []byte  // a copy of its attributes, where the scanner read it
}

// count reads a repeat count or a span, which is 1 if it is missing. Most are
// missing, so it is kept small enough to be inlined.
func count(value []byte) int {
	if value == nil {
		return 1
	}
	return parseCount(value)
}

func parseCount(value []byte) int {
	n, end := xmlscan.DigitsAt(value, 0)
	if end < len(value) && value[end]-'0' <= 9 {
		return grid.MaxIndex
	}
	return max(n, 1)
}

func readSheet(s *xmlscan.Scanner, d *document, sheet *grid.Sheet) {
	r := &sheetReader{Scanner: s, doc: d, sheet: sheet, builder: grid.NewBuilder(sheet, d.meter)}
	var groups []int // the depth of each row group that is open
	for depth := s.Inside(); s.Within(depth); {
		for len(groups) > 0 && groups[len(groups)-1] >= s.Inside() {
			groups = groups[:len(groups)-1]
		}
		switch string(s.Name) {
		case "table-row":
			first := r.rows + 1
			r.readRow()
			r.builder.Outline(grid.Span{First: first, Last: r.rows}, len(groups))
		case "table-column":
			r.readColumn()
		case "table-row-group":
			if groups = append(groups, s.Inside()); len(groups) > xmlscan.MaxListed {
				s.Malformed("nests too many groups of rows")
			}
		case "table-rows", "table-header-rows", "table-columns", "table-header-columns", "table-column-group":
		default:
			s.Skip()
		}
		r.Check(r.builder.Err())
	}
	r.Check(r.builder.Finish())
}

func (r *sheetReader) readColumn() {
	visibility := r.Raw("visibility")
	span := r.columns.Add(r.Scanner, 0, count(r.Raw("number-columns-repeated")), r.doc.styles.lookOf(r.Raw("default-cell-style-name")))
	if visibility != nil && string(visibility) != "visible" {
		r.sheet.HiddenColumns = append(r.sheet.HiddenColumns, span)
	}
}

func (r *sheetReader) readRow() {
	rows, rowStyle := count(r.Raw("number-rows-repeated")), r.Raw("default-cell-style-name")
	rowLook, rowStyled := r.doc.styles.lookOf(rowStyle), rowStyle != nil
	first := r.rows + 1
	r.rows, r.pending = min(r.rows+rows, grid.MaxIndex), r.pending[:0]
	var c cell
	e := &r.element
	for depth, column := r.Inside(), 0; r.scanCell(e, depth); column = min(column+c.repeats, grid.MaxIndex) {
		if !r.parseCell(&c, e, first, column) {
			continue
		}
		if !c.styled && rowStyled {
			c.look, c.styled = rowLook, true
		}
		if !r.admit(&c, rows) {
			return
		}
		if r.add(&c, first); rows > 1 {
			r.pending = append(r.pending, c)
		}
	}
	for row := first + 1; row < first+rows && len(r.pending) > 0 && r.Check(cmp.Or(r.doc.ctx.Err(), r.builder.Err())); row++ {
		for i := range r.pending {
			r.add(&r.pending[i], row)
		}
	}
}

// admit counts a cell and all its repeats against the limits, before any is
// made. The text of a cell that repeats is kept once.
func (r *sheetReader) admit(c *cell, rows int) bool {
	copies := int64(rows) * int64(c.repeats)
	if r.doc.cells += copies; copies == 1 && c.column < r.Limits.Columns {
		return true
	}
	if !r.Check(cmp.Or(r.Limits.CheckColumns(c.column+c.repeats), r.Limits.CheckCells(r.doc.cells), r.Limits.CheckCell(len(c.text)))) {
		return false
	}
	size := len(c.text)
	if c.kind == grid.Text {
		text := string(c.text)
		c.shared, c.indent, c.text = len(r.sheet.Shared), grid.LeadingSpaces(text), nil
		r.sheet.Shared = append(r.sheet.Shared, scalar.Trim(text))
	}
	c.text = slices.Clone(c.text)
	return r.expand(copies, size)
}

// expand counts the text that a repeat count stands for as inflated.
func (r *sheetReader) expand(copies int64, size int) bool {
	const overflow = 1 << 61
	r.doc.expanded += int64(min(float64(copies)*float64(size), overflow))
	return r.Check(r.Limits.CheckInflated(r.doc.expanded))
}

// add puts a cell and its repeats in a row.
func (r *sheetReader) add(c *cell, row int) {
	for column := c.column; column < c.column+c.repeats; column++ {
		look := c.look
		if !c.styled {
			look = r.columns.At(column, look)
		}
		r.builder.SetStyle(look.style.Indented(c.indent))
		switch c.kind {
		case grid.Text:
			if c.text == nil {
				r.builder.Shared(row, column, c.shared, c.flags)
			} else {
				r.builder.TextBytes(row, column, c.text, c.flags)
			}
		case grid.Number:
			r.builder.Number(row, column, c.number, r.doc.styles.formatOf(look, c.implied), c.flags)
		case grid.Boolean:
			r.builder.Boolean(row, column, c.number != 0, c.flags)
		case grid.Error:
			r.builder.Error(row, column, string(c.text), c.flags)
		default:
			r.builder.Unsaved(row, column, c.flags)
		}
		r.sheet.Merge(row, column, c.height, c.width)
	}
}
