package recipe

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/combine"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/query"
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

func (d *draft) stack(s *Stack, inputs versions) error {
	var drafts []*draft
	if d.table != nil {
		drafts = append(drafts, d)
	}
	for _, ref := range s.Tables {
		next, err := inputs.open(ref)
		if err != nil {
			return err
		}
		drafts = append(drafts, next)
	}
	if err := inputs.checkDisjoint(drafts); err != nil {
		return err
	}
	parts, warnings := make([]combine.Part, len(drafts)), []tabular.Warning(nil)
	for i, label := range labels(drafts) {
		parts[i] = combine.Part{Table: drafts[i].table, Label: label, Source: drafts[i].source, Dialect: drafts[i].dialect}
		for _, w := range drafts[i].warnings {
			if w.Message = "In " + suggest.Quote(label) + ": " + w.Message; i == 0 || !w.HostOnly() {
				warnings = append(warnings, w)
			}
		}
	}
	gaps := combine.Gaps(parts)
	if len(gaps) > 0 && !s.AllowMissing {
		return fmt.Errorf("%s; rename the column, or allow missing columns", gaps[0])
	}
	t, err := combine.Stack(cmp.Or(s.Column, "Source"), parts)
	if err != nil {
		return err
	}
	t.Name = drafts[0].table.Name
	dialect := parts[0].Dialect
	if slices.ContainsFunc(parts, func(p combine.Part) bool { return p.Dialect != dialect }) {
		dialect = "several"
	}
	*d = draft{table: t, warnings: warnings, source: drafts[0].source, dialect: dialect}
	return nil
}

// checkDisjoint refuses a stack that has a table twice, whether by itself or as a part of "All tabs".
func (v versions) checkDisjoint(drafts []*draft) error {
	seen := map[*columnar.Table]bool{}
	for _, d := range drafts {
		for _, t := range v.partsOf(d.table) {
			if seen[t] {
				return fmt.Errorf("the rows of table %q would be counted twice", t.Name)
			}
			seen[t] = true
		}
	}
	return nil
}

// partsOf returns t and, if it is an input's "All tabs", the tabs in it.
func (v versions) partsOf(t *columnar.Table) []*columnar.Table {
	parts := []*columnar.Table{t}
	for _, dataset := range v {
		if t.Parts == nil || opaque.Open(dataset.Table(t.Name)) != t {
			continue
		}
		for _, name := range t.Parts {
			if tab := opaque.Open(dataset.Table(name)); tab != nil { // a view may hide it
				parts = append(parts, tab)
			}
		}
		break
	}
	return parts
}

// labels returns what a stack calls each table. Where the recipe gives no label,
// it tries the tables' names, then their files' names, and then both, until the
// labels all differ.
func labels(drafts []*draft) (list []string) {
	for _, name := range []func(*draft) string{
		func(d *draft) string { return d.table.Name },
		func(d *draft) string { return d.source },
		func(d *draft) string { return d.source + " / " + d.table.Name },
	} {
		list = nil
		distinct := map[string]bool{}
		for i, d := range drafts {
			label := cmp.Or(scalar.Trim(d.label), scalar.Trim(name(d)), fmt.Sprint(i+1))
			list, distinct[scalar.Fold(label)] = append(list, label), true
		}
		if len(distinct) == len(list) {
			break
		}
	}
	return list
}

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

func (d *draft) transform(ctx context.Context, stages query.Query) error {
	t, notes, err := query.Transform(ctx, opaque.Seal[tabular.Table](d.table), stages)
	if err != nil {
		return err
	}
	plan.KeepBasicAdvice(notes, nil) // any kind of tool may show them
	before, after := d.table, opaque.Open(t).Prepare()
	after.Headed, after.Caveats = before.HeadedColumns(), append(after.Caveats, notes...)
	d.table = after

	// A new column stands where the first column that it is made from does, so that a view shows them together.
	renamed, place := map[string]string{}, before.FirstHeaded()
	for _, c := range slices.Backward(before.Columns) {
		if renamed[c.Name] = c.Name; t.Column(c.Name) == nil { // it was unpivoted into the last column
			renamed[c.Name], place = after.Columns[len(after.Columns)-1].Name, c.SheetColumn
		}
	}
	for i, c := range after.Columns {
		if c.SheetColumn < 0 {
			after.Columns[i] = new(*c)
			after.Columns[i].SheetColumn = d.placeOf(c.Name, stages.Derive, place)
		}
	}
	d.moveWarnings(renamed)
	return nil
}

// placeOf returns the sheet column of a derived column's first operand. If no
// operand is a column, it returns fallback.
func (d *draft) placeOf(name string, steps []query.Step, fallback int) int {
	if at := slices.IndexFunc(steps, func(s query.Step) bool { return s.As == name }); at >= 0 {
		for _, operand := range steps[at].Of {
			if from, err := d.column(operand.Column); err == nil {
				return d.table.Columns[from].SheetColumn
			}
		}
	}
	return fallback
}
