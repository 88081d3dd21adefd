// Package subset makes a table of some rows of another.
package subset

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Of returns the given rows of t, which are in order, as a scoped table: one
// that knows nothing of any other row, nor where its own stand in the sheet.
// A column's cells are copied when first needed.
func Of(t *columnar.Table, rows []int32) *columnar.Table {
	part := *t
	part.Len, part.HeaderRow, part.RowNumbers, part.Scoped = len(rows), 0, nil, true
	part.Columns = make([]*columnar.Column, len(t.Columns))
	for i, c := range t.Columns {
		part.Columns[i] = columnar.LazyColumn(c.Spec, func() *columnar.Cells { return narrow(c.Cells().Take(rows)) })
	}
	return &part
}

// narrow turns floats back into decimals where they all fit. It may have been a
// row that is left out that made them floats, and their spelling would show it.
func narrow(cells *columnar.Cells) *columnar.Cells {
	if cells.Floats == nil {
		return cells
	}
	b := columnar.NewBuilder(scalar.Number, cells.Len)
	for row, f := range cells.Floats {
		if cells.IsValid(row) {
			b.SetNumber(row, scalar.FloatDecimal(f))
		}
	}
	rebuilt := b.Finish()
	cells.Narrow, cells.Ints, cells.Scale, cells.Floats = rebuilt.Narrow, rebuilt.Ints, rebuilt.Scale, rebuilt.Floats
	return cells
}
