package snapshot

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// Equal reports whether two datasets would make the same snapshot, but for
// their version numbers.
func Equal(a, b *tabular.Dataset) bool {
	x, y := headerOf(a), headerOf(b)
	x.Info.Version, y.Info.Version = 0, 0
	xJSON, xErr := json.Marshal(x)
	yJSON, yErr := json.Marshal(y)
	return xErr == nil && yErr == nil && bytes.Equal(xJSON, yJSON) && slices.EqualFunc(a.Tables(), b.Tables(), equalTables)
}

// equalTables compares what the header does not hold.
func equalTables(a, b *tabular.Table) bool {
	s, t := opaque.Open(a), opaque.Open(b)
	return slices.Equal(s.RowNumbers, t.RowNumbers) && slices.EqualFunc(s.Columns, t.Columns, equalCells) &&
		(s.Totals == nil || equalTables(a.Totals(), b.Totals()))
}

func equalCells(x, y *columnar.Column) bool {
	a, b := x.Cells(), y.Cells()
	return a.Scale == b.Scale && equalValid(a, b) &&
		slices.Equal(a.Ints, b.Ints) && slices.Equal(a.Floats, b.Floats) && slices.Equal(a.Narrow, b.Narrow) && slices.Equal(a.Bools, b.Bools) &&
		slices.Equal(a.Invalid, b.Invalid) && slices.Equal(a.Errors, b.Errors) && slices.Equal(a.Merges, b.Merges) &&
		slices.Equal(a.Typed.Others, b.Typed.Others) &&
		(a.Strings.Len()+b.Strings.Len() == 0 || equalTexts(a, b))
}

func equalValid(a, b *columnar.Cells) bool {
	return slices.Equal(a.Valid, b.Valid) || everyRow(a, func(row int) bool { return a.IsValid(row) == b.IsValid(row) })
}

// equalTexts compares row by row if the buffers differ, since the same texts can be
// held with a dictionary or without.
func equalTexts(a, b *columnar.Cells) bool {
	alike := bytes.Equal(a.Strings.Bytes, b.Strings.Bytes) && slices.Equal(a.Strings.Offsets, b.Strings.Offsets) &&
		bytes.Equal(a.Codes.U8, b.Codes.U8) && slices.Equal(a.Codes.U16, b.Codes.U16) && slices.Equal(a.Codes.U32, b.Codes.U32)
	return alike || everyRow(a, func(row int) bool { return a.Text(row) == b.Text(row) })
}

func everyRow(c *columnar.Cells, holds func(row int) bool) bool {
	for row := range c.Len {
		if !holds(row) {
			return false
		}
	}
	return true
}
