package recipe

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/combine"
	"github.com/rowcall/rowcall/tabular"
)

// This file does the step that stacks tables.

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
