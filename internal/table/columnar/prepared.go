package columnar

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// A prepared table is one that was made from others, as "All tabs" and the
// result of a recipe are. It keeps the layout of its first sheet, from which a
// view tells which columns may really be a second table beside the first. An
// added column has the SheetColumn of the column that it was made from.

// IsPrepared reports whether t was made from other tables.
func (t *Table) IsPrepared() bool { return t.Headed != nil }

// Prepare returns a prepared copy of t, whose lists of columns and caveats the caller may change.
func (t *Table) Prepare() *Table {
	prepared := t.KeepColumns(func(*Column) bool { return true })
	prepared.Headed, prepared.Caveats = t.HeadedColumns(), slices.Clone(t.Caveats)
	return prepared
}

// IsHeaded reports whether c has a header in the sheet.
func (c *Column) IsHeaded() bool {
	return len(c.SectionFrom) == 0 && c.Name != "Column "+scalar.ColumnLetters(c.SheetColumn)
}

// HeadedColumns returns, in order, the sheet columns that have a header. For a
// prepared table it includes those that have been dropped. It is never nil.
func (t *Table) HeadedColumns() []int {
	if t.IsPrepared() {
		return t.Headed
	}
	headed := []int{}
	for _, c := range t.Columns {
		if c.IsHeaded() {
			headed = append(headed, c.SheetColumn)
		}
	}
	slices.Sort(headed)
	return headed
}

// FirstHeaded returns the first sheet column that has a header, or 0 if none has.
func (t *Table) FirstHeaded() int {
	if headed := t.HeadedColumns(); len(headed) > 0 {
		return headed[0]
	}
	return 0
}

// IsOnTab reports whether t is on a tab of its own workbook, or was stacked from a table on it.
func (t *Table) IsOnTab(tab string) bool {
	return tab != "" && (t.Tab == tab || slices.ContainsFunc(t.RowTabs, func(run TabRun) bool { return run.Source == "" && run.Tab == tab }))
}

// Inherit gives a new column all that is uncertain about a column that it is
// computed from, row by row. Nobody else may hold c yet.
func (c *Column) Inherit(operand *Column) {
	const computed = "is computed from a column that " // a view may hide that column, so it is not named
	switch assumption := strings.TrimPrefix(operand.Assumption, computed); {
	case strings.Contains(c.Assumption, assumption):
	case c.Assumption == "":
		c.Assumption = computed + assumption
	default:
		c.Assumption += ", and from one that " + assumption
	}
	if operand.Convention.GuessedMark && c.Type == scalar.Number {
		c.Convention.Mark, c.Convention.GuessedMark = operand.Convention.Mark, true
	}
	c.LabelsOnce = c.LabelsOnce || operand.LabelsOnce
	cells, from := c.Cells(), operand.Cells()
	cells.FilledDown = cells.FilledDown.With(from.FilledDown, 0, cells.Len)
	cells.Typed.Rounded = cells.Typed.Rounded.With(from.Typed.Rounded, 0, cells.Len)
}
