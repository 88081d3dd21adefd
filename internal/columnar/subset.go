package columnar

import (
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Subset returns the given rows of t, which are in order, as a scoped table:
// one that knows nothing of any other row, nor where its own stand in the sheet.
// A column's cells are copied when first needed.
func (t *Table) Subset(rows []int32) *Table {
	subset := *t
	subset.Len, subset.HeaderRow, subset.RowNumbers, subset.Scoped = len(rows), 0, nil, true
	subset.Columns = make([]*Column, len(t.Columns))
	for i, c := range t.Columns {
		subset.Columns[i] = LazyColumn(c.Spec, func() *Cells { return c.Cells().Take(rows) })
	}
	return &subset
}

// HeaderKey returns what a column's name has in common with the other ways to
// type it: in another letter case, or with other spacing.
func HeaderKey(name string) string { return strings.Join(strings.Fields(scalar.Fold(name)), " ") }

// Unrepeated returns a name less the number that a repeated header is given, so
// "Cost" for "Cost (2)". A year in brackets is no such number.
func Unrepeated(name string) string {
	numbered, closed := strings.CutSuffix(name, ")")
	if !closed {
		return name
	}
	rest := strings.TrimRight(numbered, "0123456789")
	header, opened := strings.CutSuffix(rest, " (")
	if digits := len(numbered) - len(rest); !opened || digits == 0 || digits > 3 {
		return name
	}
	return header
}
