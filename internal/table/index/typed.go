package index

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// RowsTyped returns, in order, the rows for which [columnar.Column.AsTyped] gives
// one of texts. None of texts may be empty. The caller owns the slice.
func RowsTyped(c *columnar.Column, texts []string) []int32 {
	cells := c.Cells()
	if c.Type == scalar.Text && cells.FilledDown == nil && cells.Typed.Rounded == nil {
		return RowsSpelled(cells, texts)
	}
	wanted, spellings := make(map[string]bool, len(texts)), slices.Clone(texts)
	for _, text := range texts {
		wanted[text] = true
		if n, ok := scalar.ParseNumber(text, cmp.Or(c.Convention.Mark, scalar.Point)); ok && c.Type == scalar.Number {
			spellings = append(spellings, string(n.Append(nil)))
		}
	}
	rows := RowsSpelled(cells, spellings)
	for _, other := range cells.Typed.Others {
		if wanted[other.Text] {
			rows = append(rows, other.Row)
		}
	}
	for _, mark := range cells.Typed.Missing {
		if wanted[mark.Text] {
			rows = slices.AppendSeq(rows, mark.Rows.Rows())
		}
	}
	slices.Sort(rows)
	return slices.DeleteFunc(slices.Compact(rows), func(row int32) bool { return !wanted[c.AsTyped(int(row))] })
}
