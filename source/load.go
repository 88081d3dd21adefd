package source

import (
	"cmp"
	"context"
	"fmt"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/shape/infer"
	"github.com/rowcall/rowcall/internal/shape/layout"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// Load reads an origin once, and returns its tables. The options may be nil.
//
// A CSV file or a visible worksheet gives one table, or several if they stand
// apart in it. The bytes decide the format, not the name. An error names the file
// and the cause, and wraps one of this package's Err values where one fits.
func Load(ctx context.Context, from *Origin, opts *Options) (*tabular.Dataset, error) {
	o, opts := opaque.Open(from), cmp.Or(opts, &Options{})
	if err := opts.check(o); err != nil {
		return nil, err
	}
	dataset, _, err := fetch(ctx, o, opts, nil, &recording{})
	if err != nil {
		return nil, err
	}
	info := dataset.Info()
	info.Approved = opts.Approved
	return dataset.WithInfo(info), nil
}

// read turns content into tables, which share no memory with it. Ambiguous dates
// and numbers are read as they were in the earlier version, which may be nil.
func read(ctx context.Context, content *origin.Content, opts *Options, meter *grid.Meter, earlier *tabular.Dataset) (*tabular.Dataset, error) {
	info := tabular.Info{Name: content.Name, Description: opts.Description, Format: content.Format}
	book := content.Workbook
	if book == nil {
		var err error
		if book, err = readFile(ctx, content, opts, meter, &info); err != nil {
			return nil, err
		}
	}
	found, warnings, err := opts.findTables(ctx, book, meter)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%w: it holds no table, since no visible sheet has a filled cell", ErrEmpty)
	}
	info.Warnings = append(info.Warnings, warnings...)
	if err := infer.CheckCopies(ctx, found, meter.Limits); err != nil {
		return nil, err
	}
	typed, warnings, err := infer.Job{Tables: found, Hints: opts.hints(earlier), Progress: typingProgress(meter)}.Run(ctx)
	if err != nil {
		return nil, err
	}
	info.Warnings = append(append(info.Warnings, warnings...), opts.unusedOptions(found)...)
	tables := make([]*tabular.Table, len(found))
	for i, t := range found {
		tables[i] = opts.newTable(t, typed[i])
	}
	return tabular.NewDataset(info, tables...), nil
}

// findTables finds the tables in a workbook. Rows that a program supplied are one table as they stand.
func (o *Options) findTables(ctx context.Context, book *grid.Workbook, meter *grid.Meter) ([]*layout.Table, []tabular.Warning, error) {
	if len(book.Sheets) == 1 && book.Sheets[0].Schema != nil {
		table := layout.FromSchema(book.Sheets[0])
		return []*layout.Table{table}, nil, meter.CheckCells(int64(table.Len) * int64(len(table.Columns)))
	}
	return layout.Find(ctx, book, meter.Limits, layout.Options{KeepHiddenColumns: o.KeepHiddenColumns, Table: o.layoutOf})
}

// newTable puts a table together from its layout, its typed columns and the options.
func (o *Options) newTable(t *layout.Table, typed infer.Table) *tabular.Table {
	for _, c := range typed.Columns {
		c.CaseSensitive = *cmp.Or(o.column(t.Name, c.Name).CaseSensitive, &c.CaseSensitive)
	}
	table := &columnar.Table{
		Name: t.Name, Tab: t.Sheet.Name, TabID: t.Sheet.ID,
		HeaderRow: t.HeaderRow, Len: t.Len, Columns: typed.Columns, Totals: totalsOf(t, typed), RowNumbers: t.RowNumbers,
		Caption: t.Caption, PossibleTotals: t.PossibleTotals, Ragged: t.Ragged, Roles: t.Roles,
	}
	o.label(table)
	return opaque.Seal[tabular.Table](table)
}

// label gives a table that is not yet shared the host's descriptions and aliases.
func (o *Options) label(t *columnar.Table) {
	given := named(o.Tables, t.Name)
	t.Description, t.Aliases = given.Description, given.Aliases
	for i, c := range t.Columns {
		given := o.column(t.Name, c.Name)
		if c.Description, c.Aliases = given.Description, given.Aliases; t.Totals != nil {
			t.Totals.Columns[i].Spec = c.Spec
		}
	}
}

// totalsOf returns a table's total rows, or nil if it has none.
func totalsOf(t *layout.Table, typed infer.Table) *columnar.Table {
	if t.Totals == nil {
		return nil
	}
	totals := &columnar.Table{
		Name: t.Name, Tab: t.Sheet.Name, TabID: t.Sheet.ID, HeaderRow: t.HeaderRow,
		Caption: t.ScaleOnly(), Len: t.Totals.Len, RowNumbers: t.Totals.RowNumbers, Ragged: t.Totals.Ragged, PossibleTotals: t.Totals.PossibleTotals,
	}
	for i, c := range typed.Columns {
		totals.Columns = append(totals.Columns, columnar.NewColumn(c.Spec, typed.Totals[i]))
	}
	return totals
}
