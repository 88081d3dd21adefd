package layout

import (
	"context"
	"fmt"
	"slices"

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
	ctx            context.Context
	limits         grid.Limits
	names          names
	cells, columns int64
	tables         []*Table
	warnings       []tabular.Warning
}

// Find returns the tables of a workbook's visible sheets. It writes merged
// cells and the labels of groups into the grid.
func Find(ctx context.Context, book *grid.Workbook, limits grid.Limits, opts Options) ([]*Table, []tabular.Warning, error) {
	f := finder{Options: opts, ctx: ctx, limits: limits}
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
		if err := f.findInSheet(s, firstNames[i]); err != nil {
			return nil, nil, err
		}
	}
	return f.tables, f.warnings, nil
}

// named is a block with the name of its table.
type named struct {
	*block
	name string
}

func (f *finder) findInSheet(g *grid.Sheet, name string) error {
	s := visiblePart(g, f.KeepHiddenColumns)
	blocks, err := f.blocksOf(s.newArea(s.Batches), name)
	if err != nil {
		return err
	}
	first := &Table{Name: name}
	for i, b := range blocks {
		if err := f.count(b.block); err != nil {
			return err
		}
		t := b.table(b.name)
		if i == 0 {
			first = t
		} else if !b.declaration.hasOptions {
			e := b.extent()
			f.warn(tabular.WarnSecondTable, t.Name, "The cells %s:%s are a table of their own, %s.",
				scalar.CellRef(e.Columns.First, e.Rows.First), scalar.CellRef(e.Columns.Last, e.Rows.Last), suggest.Quote(t.Name))
		}
		f.tables, f.warnings = append(f.tables, t), append(f.warnings, b.warnings(t)...)
	}
	if s.Sheet != g {
		f.warnings = append(f.warnings, hiddenColumnWarnings(g, first)...)
	}
	return nil
}

// blocksOf finds and names the blocks of a sheet, and follows the options for each.
func (f *finder) blocksOf(whole *area, name string) ([]named, error) {
	if whole.len == 0 {
		return nil, nil
	}
	c := &cutter{ctx: f.ctx, check: func(blocks int) error { return f.limits.CheckTables(len(f.tables) + blocks) }}
	if err := f.cut(c, whole, name); err != nil {
		return nil, err
	}
	pending := attachLoose(c.blocks)
	blocks := []named{{pending[0], name}}
	for pending = pending[1:]; ; {
		next := f.names.peek(name)
		opts := f.Table(next, false)
		b, err := f.inRange(c, whole, next, opts)
		switch {
		case err != nil:
			return nil, err
		case b == nil && len(pending) == 0:
			return blocks, nil
		case b == nil:
			if b, err = c.applyOptions(pending[0], opts); err != nil {
				return nil, err
			}
			pending = pending[1:]
		}
		if b.declaration.hasOptions {
			pending = slices.DeleteFunc(pending, func(other *block) bool { return intersect(other.extent(), b.extent()) })
		}
		blocks = append(blocks, named{b, f.names.claim(name)})
	}
}

// cut cuts a sheet into blocks, in reading order. The options of its first table
// take precedence over what the file declares.
func (f *finder) cut(c *cutter, whole *area, name string) error {
	opts := f.Table(name, true)
	b, err := f.inRange(c, whole, name, opts)
	if err != nil {
		return err
	}
	if b != nil {
		return c.add(b)
	}
	if opts.Range = ""; opts != (TableOptions{}) {
		if b, err = c.readWithOptions(whole, opts, declaration{}); err != nil {
			return err
		}
		c.blocks = []*block{b}
		return c.cutStack(whole, b.end, 0)
	}
	rest, err := c.cutDeclared(whole)
	if err == nil {
		err = c.cutStack(rest, 0, 0)
	}
	sortBlocks(c.blocks)
	return err
}

// inRange returns the block in the range that a table's options give, or nil.
func (f *finder) inRange(c *cutter, whole *area, name string, opts TableOptions) (*block, error) {
	if opts.Range == "" {
		return nil, nil
	}
	b, err := c.readRange(whole, opts)
	if b == nil && err == nil {
		f.warn(tabular.WarnUnusedOption, name, "The Range %s of %s is neither an Excel Table of its sheet nor filled cells such as B4:F20, and was not used.",
			suggest.Quote(opts.Range), suggest.Quote(name))
	}
	return b, err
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
