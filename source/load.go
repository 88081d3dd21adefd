package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/rowcall/rowcall/internal/columnar"
	"github.com/rowcall/rowcall/internal/grid"
	"github.com/rowcall/rowcall/internal/infer"
	"github.com/rowcall/rowcall/internal/layout"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/origin"
	"github.com/rowcall/rowcall/tabular"
)

// Load reads an origin once, and returns its tables. The options may be nil.
//
// A CSV is one table, and so is each visible worksheet that holds data. The
// bytes decide the format, not the name. An error names the file and the cause,
// and wraps one of this package's Err values where one fits.
func Load(ctx context.Context, from *Origin, opts *Options) (*tabular.Dataset, error) {
	o := opaque.Open(from)
	if o == nil {
		return nil, errors.New("source: no origin")
	}
	opts = cmp.Or(opts, &Options{})
	if err := opts.checkReading(); err != nil {
		return nil, fmt.Errorf("source: %w", err)
	}
	meter := opts.meter()
	content, err := o.Fetch(ctx, meter)
	var dataset *tabular.Dataset
	if err == nil {
		dataset, err = read(ctx, content, opts, meter, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.Place, err)
	}
	return dataset, nil
}

// read turns content into tables, and closes its body. The earlier version,
// which may be nil, settles what the cells leave open.
func read(ctx context.Context, content *origin.Content, opts *Options, meter *grid.Meter, earlier *tabular.Dataset) (*tabular.Dataset, error) {
	info := tabular.Info{Name: content.Name, Description: opts.Description, Format: content.Format}
	book := content.Workbook
	if book == nil {
		var err error
		if book, err = readFile(ctx, content, opts, meter, &info); err != nil {
			return nil, err
		}
	}
	found, warnings, err := layout.Find(ctx, book, meter.Limits, layout.Options{KeepHiddenColumns: opts.KeepHiddenColumns, Table: opts.layoutOf})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%w: it holds no table, since no visible sheet has a filled cell", ErrEmpty)
	}
	info.Warnings = append(info.Warnings, warnings...)
	columns, warnings, err := infer.Job{Tables: found, Hints: opts.hints(earlier), Progress: typingProgress(meter)}.Run(ctx)
	if err != nil {
		return nil, err
	}
	info.Warnings = append(append(info.Warnings, warnings...), opts.unusedOptions(found)...)
	tables := make([]*tabular.Table, len(found))
	for i, t := range found {
		tables[i] = opts.newTable(t, columns[i])
	}
	return tabular.NewDataset(info, tables...), nil
}

// newTable puts a table together, with what the host says of it.
func (o *Options) newTable(t *layout.Table, columns []*columnar.Column) *tabular.Table {
	for _, c := range columns {
		given := o.column(t.Name, c.Name)
		c.Description, c.Aliases = given.Description, given.Aliases
		c.CaseSensitive = *cmp.Or(given.CaseSensitive, &c.CaseSensitive)
	}
	given := named(o.Tables, t.Name)
	return opaque.Seal[tabular.Table](&columnar.Table{
		Name: t.Name, Tab: t.Sheet.Name, TabID: t.Sheet.ID, Description: given.Description, Aliases: given.Aliases,
		HeaderRow: t.HeaderRow, Len: t.Len, Columns: columns, RowNumbers: t.RowNumbers,
	})
}
