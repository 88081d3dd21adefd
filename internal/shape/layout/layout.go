package layout

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular"
)

// Options overrides what would be found from the cells.
type Options struct {
	KeepHiddenColumns bool
	// Table returns the options of the table with the given name. first says
	// whether it is the first table of its sheet.
	Table func(name string, first bool) TableOptions
}

// finder collects the tables of one workbook.
type finder struct {
	Options
	limits         grid.Limits
	names          names
	cells, columns int64
	tables         []*Table
	warnings       []tabular.Warning
}

// Find returns the tables of a workbook's visible sheets. It writes merged
// cells and the labels of groups into the grid.
func Find(ctx context.Context, book *grid.Workbook, limits grid.Limits, opts Options) ([]*Table, []tabular.Warning, error) {
	f := finder{Options: opts, limits: limits}
	var sheets []*cutSheet
	for _, s := range book.Sheets {
		if s.Hidden {
			f.warn(tabular.WarnHiddenSheet, "", "The sheet %s is hidden, and was left out. Unhide it to have it read.", suggest.Quote(s.Name))
		} else {
			sheets = append(sheets, &cutSheet{original: s, name: f.names.claim(s.Name)})
		}
	}
	for _, name := range book.Skipped {
		f.warn(tabular.WarnSkippedSheet, "", "The cells of the tab %s cannot be read. Copy them to an ordinary tab.", suggest.Quote(name))
	}
	if err := f.cutSheets(ctx, sheets); err != nil {
		return nil, nil, err
	}
	for _, s := range sheets {
		if err := f.addTables(s); err != nil {
			return nil, nil, err
		}
	}
	return f.tables, f.warnings, nil
}

// cutSheet is a visible sheet that is cut into blocks.
type cutSheet struct {
	cutter
	original *grid.Sheet
	name     string       // of its first table
	opts     TableOptions // of its first table
	whole    *area        // its visible cells
}

// cutSheets cuts the sheets in parallel. Naming the further tables has to wait, since
// each name depends on those before it.
func (f *finder) cutSheets(ctx context.Context, sheets []*cutSheet) error {
	blocks := new(atomic.Int64)
	for _, s := range sheets {
		s.cutter = cutter{ctx: ctx, limits: f.limits, found: blocks}
		if len(s.original.Batches) > 0 {
			s.opts = f.Table(s.name, true)
		}
	}
	return parallel.Do(ctx, len(sheets), func(i int) error {
		s := sheets[i]
		visible := visiblePart(s.original, f.KeepHiddenColumns)
		s.whole = visible.newArea(visible.Batches)
		return s.cut(s.whole, s.opts)
	})
}

// addTables makes the tables and the warnings of a sheet.
func (f *finder) addTables(s *cutSheet) error {
	blocks, err := f.nameBlocks(s)
	if err != nil {
		return err
	}
	first := &Table{Name: s.name}
	for i, b := range blocks {
		if err := f.count(b); err != nil {
			return err
		}
		t := b.table()
		if i == 0 {
			first = t
		} else if !b.declaration.hasOptions {
			e := b.extent()
			f.warn(tabular.WarnSecondTable, t.Name, "The cells %s:%s are a table of their own, %s.",
				scalar.CellRef(e.Columns.First, e.Rows.First), scalar.CellRef(e.Columns.Last, e.Rows.Last), suggest.Quote(t.Name))
		}
		f.tables, f.warnings = append(f.tables, t), append(f.warnings, b.warnings(t)...)
	}
	if s.whole.Sheet != s.original {
		f.warnings = append(f.warnings, hiddenColumnWarnings(s.original, first)...)
	}
	return nil
}

// nameBlocks names the blocks of a sheet, and follows the options for each after the first.
func (f *finder) nameBlocks(s *cutSheet) ([]*block, error) {
	if len(s.blocks) == 0 {
		return nil, nil
	}
	pending := attachLoose(s.blocks)
	pending[0].name = s.name
	blocks := []*block{pending[0]}
	f.checkRangeWasUsed(s.name, s.opts, s.inRange)
	for pending = pending[1:]; ; {
		next := f.names.peek(s.name)
		opts := f.Table(next, false)
		b, err := s.readRange(s.whole, opts)
		if err != nil {
			return nil, err
		}
		if f.checkRangeWasUsed(next, opts, b != nil); b == nil {
			if len(pending) == 0 {
				return blocks, nil
			}
			if b, err = s.applyOptions(pending[0], opts); err != nil {
				return nil, err
			}
			pending = pending[1:]
		}
		if b.declaration.hasOptions {
			pending = slices.DeleteFunc(pending, func(other *block) bool { return intersect(other.extent(), b.extent()) })
		}
		b.name, blocks = f.names.claim(s.name), append(blocks, b)
	}
}

func (f *finder) checkRangeWasUsed(name string, opts TableOptions, used bool) {
	if opts.Range != "" && !used {
		f.warn(tabular.WarnUnusedOption, name, "The Range %s of %s is neither an Excel Table of its sheet nor filled cells such as B4:F20, and was not used.",
			suggest.Quote(opts.Range), suggest.Quote(name))
	}
}

// count adds a block to the counts of cells and columns, and checks their limits.
func (f *finder) count(b *block) error {
	// Cells past the header are nearly all blank, so the file's size does not bound them.
	const addedCellWeight = 10
	rows, columns := int64(b.end-b.body), int64(len(b.columns))
	if added := int64(len(b.addedColumns())); added > columns/2 && added > sampleRows {
		f.cells += rows * added * (addedCellWeight - 1)
	}
	f.cells, f.columns = f.cells+int64(b.dataRows())*columns, f.columns+columns
	if err := f.limits.CheckTotalColumns(f.columns); err != nil {
		return err
	}
	return f.limits.CheckCells(f.cells)
}

func (f *finder) warn(code tabular.WarningCode, table, format string, args ...any) {
	f.warnings = append(f.warnings, tabular.Warning{Code: code, Table: table, Message: fmt.Sprintf(format, args...)})
}
