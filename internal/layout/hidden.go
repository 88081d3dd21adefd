package layout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/rowcall/rowcall/internal/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular"
)

// hiddenTest returns a function that says whether a sheet hides a column.
func hiddenTest(s *grid.Sheet) func(column int) bool {
	spans := slices.SortedFunc(slices.Values(s.HiddenColumns), func(a, b grid.Span) int { return cmp.Compare(a.First, b.First) })
	for i := 1; i < len(spans); i++ {
		spans[i].Last = max(spans[i].Last, spans[i-1].Last)
	}
	return func(column int) bool {
		after, _ := slices.BinarySearchFunc(spans, column+1, func(s grid.Span, first int) int { return cmp.Compare(s.First, first) })
		return after > 0 && spans[after-1].Contains(column)
	}
}

func withoutHiddenColumns(s *grid.Sheet) *grid.Sheet {
	if len(s.HiddenColumns) == 0 {
		return s
	}
	visible, isHidden := *s, hiddenTest(s)
	visible.Batches = nil
	for _, b := range s.Batches {
		if rest := b.Without(isHidden); rest != nil {
			visible.Batches = append(visible.Batches, rest)
		}
	}
	return &visible
}

// hiddenColumnWarnings names the hidden columns that hold anything, by the
// header of the sheet's first table.
func hiddenColumnWarnings(s *grid.Sheet, first *Table) []tabular.Warning {
	isHidden := hiddenTest(s)
	headers := map[int]string{}
	for _, b := range s.Batches {
		at, hasHeader := slices.BinarySearch(b.Rows, int32(first.HeaderRow))
		for i := range b.Columns {
			c := &b.Columns[i]
			if _, seen := headers[c.Index]; !isHidden(c.Index) || seen && !hasHeader {
				continue
			}
			if headers[c.Index] = ""; hasHeader {
				headers[c.Index] = s.Spell(s.Cell(b, c, at))
			}
		}
	}
	var warnings []tabular.Warning
	for _, column := range slices.Sorted(maps.Keys(headers)) {
		name := columnName(headers[column], column)
		warnings = append(warnings, tabular.Warning{
			Code: tabular.WarnHiddenColumn, Table: first.Name, Column: name,
			Cells: []string{scalar.CellRef(column, max(first.HeaderRow, 1))},
			Message: fmt.Sprintf("Column %s (%s) is hidden, and was left out. Unhide it, or set Options.KeepHiddenColumns.",
				scalar.ColumnLetters(column), suggest.Quote(name)),
		})
	}
	return warnings
}
