package tabular

import (
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file takes from an open table the rows and row numbers that could tell of what is hidden.

const raggedCaveat = "Some rows were left out, because they have more or fewer cells than the header. Counts and sums may be too low, so tell the user."

// withoutRagged returns visible, which has some of whole's columns, without the
// ragged rows. In those, a hidden value may stand in a visible column.
func withoutRagged(visible, whole *columnar.Table) *columnar.Table {
	part := *visible
	if len(whole.Ragged) > 0 {
		part = *visible.Take(without(columnar.AllRows(whole.Len), whole.Ragged))
		part.Caveats = append(part.Caveats, raggedCaveat)
	}
	if whole.Totals != nil {
		if part.Totals = withoutRagged(visible.Totals, whole.Totals); part.Totals.Len == 0 {
			part.Totals = nil
		}
	}
	return &part
}

// without deletes from rows those that are in others. Both are in order.
func without(rows, others []int32) []int32 {
	if len(others) == 0 {
		return rows
	}
	return slices.DeleteFunc(rows, func(row int32) bool {
		_, found := slices.BinarySearch(others, row)
		return found
	})
}

// withOwnPossibleTotals returns an open table whose possible totals are judged from its own cells.
func withOwnPossibleTotals(visible *columnar.Table) *columnar.Table {
	part := *visible
	part.PossibleTotals = totals.Possible(visible, columnar.AllRows(visible.Len))
	return &part
}

// standsUnderWithheld reports whether t is lower on its tab than a table of which callers
// may not see every row. Its row numbers would tell how long that table is.
func standsUnderWithheld(t *columnar.Table, tables []*Table, ruleOf []*Rule) bool {
	for i, table := range tables {
		other := opaque.Open(table)
		if other == t || other.Parts != nil || slices.Contains(t.Parts, other.Name) || !t.IsOnTab(other.Tab) || ruleOf[i] != nil && ruleOf[i].Open {
			continue
		}
		if t.Parts != nil || other.RowNumbers.At(0) < max(t.HeaderRow, t.RowNumbers.At(0)) {
			return true
		}
	}
	return false
}
