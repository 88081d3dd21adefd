// Package layout finds the tables in a sheet: their headers, their columns,
// and which rows are data as opposed to titles, totals and footnotes.
package layout

import (
	"context"
	"fmt"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular"
)

// Options overrides what would be found from the cells.
type Options struct {
	KeepHiddenColumns bool
	// Table returns the options of the table with the given name.
	Table func(name string) TableOptions
}

// TableOptions overrides the layout of one table.
type TableOptions struct {
	// HeaderRow is the header's row number, negative for no header, or 0 to find it.
	HeaderRow int
	// KeepAllRows makes every row under the header data.
	KeepAllRows bool
}

// finder collects the tables of one workbook.
type finder struct {
	Options
	limits   grid.Limits
	names    names
	cells    int64
	tables   []*Table
	warnings []tabular.Warning
}

// Find returns the tables of a workbook's visible sheets. It fills merged cells
// into the grid.
func Find(ctx context.Context, book *grid.Workbook, limits grid.Limits, opts Options) ([]*Table, []tabular.Warning, error) {
	f := finder{Options: opts, limits: limits}
	firstNames := make([]string, len(book.Sheets))
	for i, s := range book.Sheets {
		if s.Hidden {
			f.warn(tabular.WarnHiddenSheet, "", "The sheet %s is hidden, and was left out. Unhide it to have it read.", suggest.Quote(s.Name))
		} else {
			firstNames[i] = f.names.claim(s.Name)
		}
	}
	for _, name := range book.Skipped {
		f.warn(tabular.WarnSkippedSheet, "", "The cells of the tab %s cannot be read. Copy them to an ordinary tab.", suggest.Quote(name))
	}
	for i, s := range book.Sheets {
		if s.Hidden {
			continue
		}
		if err := f.findInSheet(ctx, s, firstNames[i]); err != nil {
			return nil, nil, err
		}
	}
	return f.tables, f.warnings, nil
}

func (f *finder) findInSheet(ctx context.Context, whole *grid.Sheet, name string) error {
	visible := whole
	if !f.KeepHiddenColumns {
		visible = withoutHiddenColumns(whole)
	}
	s, err := newSheet(ctx, visible)
	if err != nil {
		return err
	}
	first := &Table{Name: name}
	for start := 0; start < s.len; {
		if err := ctx.Err(); err != nil {
			return err
		}
		b := &block{sheet: s, name: name, start: start}
		if start > 0 {
			b.name = f.names.claim(name)
			f.warn(tabular.WarnSecondTable, b.name, "The rows from %d on have a header of their own, and are the table %s.", s.row(start).number, suggest.Quote(b.name))
		}
		b.find(f.Table(b.name))
		table := b.table()
		f.cells += int64(table.Len) * int64(len(table.Columns))
		if err := f.limits.CheckCells(f.cells); err != nil {
			return err
		}
		b.fillMerges(table)
		f.tables, f.warnings = append(f.tables, table), append(f.warnings, b.warnings()...)
		if start == 0 {
			first = table
		}
		start = b.end
	}
	if visible != whole {
		f.warnings = append(f.warnings, hiddenColumnWarnings(whole, first)...)
	}
	return nil
}

func (f *finder) warn(code tabular.WarningCode, table, format string, args ...any) {
	f.warnings = append(f.warnings, tabular.Warning{Code: code, Table: table, Message: fmt.Sprintf(format, args...)})
}

// names hands out names that differ in more than letter case.
type names map[string]int

// claim returns name, or else the first of "name (2)", "name (3)"... that is free.
func (n *names) claim(name string) string {
	if *n == nil {
		*n = names{}
	}
	key := scalar.Fold(name)
	for claimed := name; ; {
		if folded := scalar.Fold(claimed); (*n)[folded] == 0 {
			(*n)[folded] = 1
			return claimed
		}
		(*n)[key]++
		claimed = fmt.Sprintf("%s (%d)", name, (*n)[key])
	}
}
