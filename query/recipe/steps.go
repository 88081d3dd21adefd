package recipe

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/combine"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
)

// A draft is a table that a recipe reads or is making, with the warnings about its cells.
type draft struct {
	table    *columnar.Table
	warnings []tabular.Warning
	source   string         // the name of the file that it started from
	dialect  string         // see [combine.Part]
	label    string         // what the recipe calls it in a stack, if it says
	sealed   *tabular.Table // set after the last step
}

// apply makes the recipe's table from one version of each input.
func (r *Recipe) apply(ctx context.Context, inputs versions) (*draft, error) {
	d, err := r.applySteps(ctx, inputs)
	if err != nil {
		// The cause is not wrapped, or a tool would report a step's mistake as the model's.
		return nil, fmt.Errorf("recipe %q: %w: %s", r.Name, ErrMismatch, err.Error())
	}
	t := d.table.Prepare()
	if t.RowTabs == nil {
		t.RowTabs = []columnar.TabRun{{Source: d.source, Tab: cmp.Or(t.Tab, t.Name)}}
	}
	t.Name, t.Description = r.Name, r.Description
	t.Tab, t.TabID, t.Aliases, t.Parts, t.ExcelName = "", "", nil, nil, ""
	for i := range d.warnings {
		d.warnings[i].Table = r.Name
	}
	d.table, d.sealed = t, opaque.Seal[tabular.Table](t)
	return d, nil
}

func (r *Recipe) applySteps(ctx context.Context, inputs versions) (d *draft, err error) {
	d = &draft{}
	if r.From != (Table{}) {
		if d, err = inputs.open(r.From); err != nil {
			return nil, err
		}
	}
	for i, step := range r.Steps {
		switch {
		case step.Stack != nil:
			err = d.stack(step.Stack, inputs)
		case step.Enrich != nil:
			err = d.enrich(step.Enrich, inputs)
		case step.Rename != nil:
			err = d.rename(step.Rename)
		case step.Keep != nil:
			err = d.keep(step.Keep)
		default:
			err = d.transform(ctx, step.stages())
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, fmt.Errorf("step %d (%s): %w", i+1, step.kinds()[0], err)
		}
	}
	return d, nil
}

// open returns the table that a recipe names.
func (v versions) open(ref Table) (*draft, error) {
	dataset := v[ref.Input]
	tables, info := dataset.Tables(), dataset.Info()
	if ref.Table != "" {
		tables = toolkit.Tables(dataset)
	}
	names := toolkit.Names(tables)
	at := suggest.Find(ref.Table, names)
	switch {
	case ref.Table == "" && len(tables) == 1:
		at = 0
	case ref.Table == "":
		return nil, fmt.Errorf("input %q has %d tables, so name one: %s", ref.Input, len(tables), suggest.List(names))
	case at < 0:
		return nil, fmt.Errorf("input %q has no table %q. %s", ref.Input, ref.Table, suggest.Hint(ref.Table, names))
	}
	t := opaque.Open(tables[at])
	dialect := info.Format + info.Separator
	if info.Format == formatName || info.Format == "csv" && info.Separator == "" { // a view does not tell its separator
		dialect = "unknown " + ref.Input
	}
	return &draft{table: t, warnings: toolkit.Warnings(&info, t), source: info.Name, dialect: dialect, label: ref.Label}, nil
}

// enrich adds columns from another table, and that table's warnings about them.
func (d *draft) enrich(e *Enrich, inputs versions) error {
	other, err := inputs.open(e.From)
	if err != nil {
		return err
	}
	key, keyErr := d.column(e.Key)
	otherKey, otherErr := other.column(cmp.Or(e.OtherKey, e.Key))
	if err := cmp.Or(keyErr, otherErr); err != nil {
		return err
	}
	l := combine.Lookup{Key: d.table.Columns[key], Other: other.table, OtherKey: other.table.Columns[otherKey]}
	names := e.Columns
	for _, c := range other.table.Columns {
		if len(e.Columns) == 0 && c != l.OtherKey && c.IsHeaded() {
			names = append(names, c.Name)
		}
	}
	if len(names) == 0 {
		return fmt.Errorf("table %q has no column to add", other.table.Name)
	}
	if err := other.keep(names); err != nil {
		return err
	}
	if err := other.rename(e.Rename); err != nil {
		return err
	}
	l.Columns = other.table.Columns
	if err := checkNames(slices.Concat(d.table.Columns, l.Columns)); err != nil {
		return err
	}
	for _, w := range other.warnings {
		if !w.HostOnly() && w.Column != "" {
			w.Cells, w.Message = nil, "In "+suggest.Quote(l.Other.Name)+": "+w.Message // its cells are not in this table's rows
			d.warnings = append(d.warnings, w)
		}
	}
	d.table, err = combine.Enrich(d.table, l)
	return err
}
