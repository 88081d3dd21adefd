package layout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/rowcall/rowcall/internal/read/grid"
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

// visiblePart returns the sheet less its hidden columns, unless those are to be kept.
func visiblePart(s *grid.Sheet, keepHidden bool) *sheet {
	if keepHidden || len(s.HiddenColumns) == 0 {
		return newSheet(s, func(int) bool { return false })
	}
	visible, isHidden := *s, hiddenTest(s)
	visible.Batches, visible.Merges = nil, slices.Clone(s.Merges)
	for i := range visible.Merges {
		showMerged(s, &visible.Merges[i], isHidden)
	}
	for _, b := range s.Batches {
		if rest := b.Without(isHidden); rest != nil {
			visible.Batches = append(visible.Batches, rest)
		}
	}
	return newSheet(&visible, isHidden)
}

// showMerged moves a merged cell that starts in a hidden column to the first
// column in which its owner sees it.
func showMerged(s *grid.Sheet, m *grid.Range, isHidden func(column int) bool) {
	shown := m.Columns.First
	for shown < min(m.Columns.Last, m.Columns.First+maxGroupWidth) && isHidden(shown) {
		shown++
	}
	if shown == m.Columns.First || isHidden(shown) {
		return
	}
	n := sort.Search(len(s.Batches), func(i int) bool { return int(s.Batches[i].Rows[0]) > m.Rows.First }) - 1
	if n < 0 {
		return
	}
	b := s.Batches[n]
	if i, found := slices.BinarySearch(b.Rows, int32(m.Rows.First)); found {
		if c := b.Column(m.Columns.First); c != nil && c.IsFilled(i) {
			b.Set(shown, i, s.Cell(b, c, i))
			m.Columns.First = shown
		}
	}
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
		name := columnName(column, clip(headers[column]))
		warnings = append(warnings, tabular.Warning{
			Code: tabular.WarnHiddenColumn, Table: first.Name, Column: name,
			Cells: []string{scalar.CellRef(column, max(first.HeaderRow, 1))},
			Message: fmt.Sprintf("Column %s (%s) is hidden, and was left out. Unhide it, or set Options.KeepHiddenColumns.",
				scalar.ColumnLetters(column), suggest.Quote(name)),
		})
	}
	return warnings
}
