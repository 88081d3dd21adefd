package tabular

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// This file finds where a table ends on its sheet, so that a view shows no cell beside it.

// headers holds the letters of the sheet's columns that have a header. It
// includes those that the sheet or an inner view hides.
type headers map[string]bool

func headersOf(whole *Dataset, t *columnar.Table, inner *viewPlan) headers {
	if inner != nil {
		return inner.tables[slices.IndexFunc(inner.tables, func(r ruledTable) bool { return r.whole.Name == t.Name })].headers
	}
	found, name := headers{}, t.Name
	if t.Parts != nil {
		name = t.Parts[0] // a stack has the layout of its first part
	}
	for _, column := range t.HeadedColumns() {
		found[scalar.ColumnLetters(column)] = true
	}
	for _, w := range whole.info.Warnings {
		// The warning names the first table of its tab.
		if w.Code == WarnHiddenColumn && len(w.Cells) > 0 && (w.Table == name || w.Table == columnar.Unrepeated(name)) {
			found[strings.TrimRight(w.Cells[0], "0123456789")] = true
		}
	}
	return found
}

// span returns the first and last sheet column that a view may show of t. The
// scope column is nil for an open table.
//
// Columns past the last header come from rows that are too long. In a scoped
// table, the span also ends at each column with no header: what lies beyond may be
// another table, such as a summary of everyone's rows, that only happens to be
// level with the caller's.
func (h headers) span(t *columnar.Table, scope *columnar.Column) (first, last int) {
	if scope == nil || t.Scoped || !scope.IsHeaded() {
		return 0, lastHeaded(t)
	}
	first, last = scope.SheetColumn, scope.SheetColumn
	for first > 0 && h[scalar.ColumnLetters(first-1)] {
		first--
	}
	for h[scalar.ColumnLetters(last+1)] {
		last++
	}
	return first, last
}

// lastHeaded returns the sheet column of t's last header. In a table with no
// header at all, it returns the last column.
func lastHeaded(t *columnar.Table) int {
	if headed := t.HeadedColumns(); len(headed) > 0 {
		return headed[len(headed)-1]
	}
	last := -1
	for _, c := range t.Columns {
		last = max(last, c.SheetColumn)
	}
	return last
}
