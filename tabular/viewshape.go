package tabular

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

func isHeaded(c *columnar.Column) bool {
	return c.Name != "Column "+scalar.ColumnLetters(c.SheetColumn)
}

// headedColumns returns t's columns up to the last that has a header. One long
// row, anyone's, adds those after it, and may push a hidden cell into them.
func headedColumns(t *columnar.Table) []*columnar.Column {
	for n := len(t.Columns); n > 0; n-- {
		if isHeaded(t.Columns[n-1]) {
			return t.Columns[:n]
		}
	}
	return t.Columns
}

// headers holds the letters of the sheet's columns that have a header, also of
// those that the sheet or a view further in hides.
type headers map[string]bool

func headersOf(whole *Dataset, t *columnar.Table, inner *viewPlan) headers {
	if inner != nil {
		return inner.tables[slices.IndexFunc(inner.tables, func(r ruledTable) bool { return r.whole.Name == t.Name })].headers
	}
	found := headers{}
	for _, c := range t.Columns {
		found[scalar.ColumnLetters(c.SheetColumn)] = isHeaded(c)
	}
	for _, w := range whole.info.Warnings {
		// The warning names the first table of its tab.
		if w.Code == WarnHiddenColumn && len(w.Cells) > 0 && (w.Table == t.Name || w.Table == columnar.Unrepeated(t.Name)) {
			found[strings.TrimRight(w.Cells[0], "0123456789")] = true
		}
	}
	return found
}

// beside returns a test for the columns that one with no header parts from the
// scope column. They may be another table, such as a summary of everyone's
// rows, whose cells only happen to be level with a caller's.
func (h headers) beside(scope *columnar.Column) func(*columnar.Column) bool {
	first, last := scope.SheetColumn, scope.SheetColumn
	for first > 0 && h[scalar.ColumnLetters(first-1)] {
		first--
	}
	for h[scalar.ColumnLetters(last+1)] {
		last++
	}
	return func(c *columnar.Column) bool {
		return isHeaded(scope) && (c.SheetColumn < first || c.SheetColumn > last)
	}
}

// checkOrder refuses a table whose header stands again among its rows, in
// another order. Below that, cells are not in the columns that the rules name.
// It looks only at rows where key, which no caller types, holds a header.
func checkOrder(t *columnar.Table, key *columnar.Column) error {
	names, place := make([]string, len(t.Columns)), map[string]int{}
	for i, c := range t.Columns {
		names[i], place[scalar.Fold(c.Name)] = c.Name, i
	}
	for _, row := range index.RowsSpelled(key.Cells(), names) {
		found, moved := map[int]bool{}, false
		for i, c := range t.Columns {
			if at, ok := place[scalar.Fold(c.Cells().Value(int(row)).String())]; ok {
				found[at], moved = true, moved || at != i
			}
		}
		if moved && len(found) > max(1, len(names)/2) {
			return fmt.Errorf("table %q has its header again in row %d, in another order; put a blank row above that", t.Name, t.RowNumbers.At(int(row)))
		}
	}
	return nil
}
