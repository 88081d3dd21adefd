package tabular

import (
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/combine"
)

// viewPlan holds the result of applying a view's rules to one version, as far as
// that can be done without knowing the caller.
type viewPlan struct {
	whole     *Dataset
	tables    []ruledTable // in the source's order
	anonymous *Dataset     // the same tables, the scoped ones with no rows
	scoped    bool
	personal  bool // whole came from another view, and holds one caller's rows
}

// ruledTable is one table under its rule.
type ruledTable struct {
	rule      *Rule
	whole     *columnar.Table
	headers   headers
	visible   *columnar.Table // without the hidden columns
	scope     *scope          // nil if it is open to all
	anonymous *Table          // what a preview gets
}

// newViewPlan applies rules to whole. A table that has not changed since the
// earlier plan stays the same *Table, so that a knowledge base does not index it
// again. If whole came from another view, inner is that view's plan.
func newViewPlan(whole *Dataset, rules []Rule, earlier, inner *viewPlan) (*viewPlan, error) {
	candidates := whole.tablesFor(rules)
	ruleOf, err := assignRules(candidates, rules)
	if err != nil {
		return nil, err
	}
	plan := &viewPlan{whole: whole}
	var tables []*Table
	for i, table := range candidates {
		t := opaque.Open(table)
		plan.personal = plan.personal || (t.Scoped && t.Len > 0)
		if ruleOf[i] == nil {
			continue
		}
		unnumbered := ruleOf[i].Open && (t.Unnumbered || standsUnderWithheld(t, candidates, ruleOf))
		ruled, known := earlier.find(t, ruleOf[i])
		if !known || ruled.visible.Unnumbered != unnumbered {
			if ruled, err = ruleOf[i].apply(whole, t, headersOf(whole, t, inner)); err != nil {
				return nil, err
			}
			if unnumbered {
				ruled.visible = ruled.visible.WithoutRowNumbers()
				ruled.anonymous = opaque.Seal[Table](ruled.visible)
			}
		}
		plan.scoped = plan.scoped || ruled.scope != nil
		plan.tables, tables = append(plan.tables, ruled), append(tables, ruled.anonymous)
	}
	if err := plan.checkSharedTabs(); err != nil {
		return nil, err
	}
	plan.anonymous = &Dataset{info: plan.info(), tables: tables, viewedVersion: whole.SourceVersion()}
	plan.warnOfEncoding(plan.anonymous)
	return plan, nil
}

// tablesFor returns the tables that rules may name. It looks for similar tabs only if a rule names none of d's own tables.
func (d *Dataset) tablesFor(rules []Rule) []*Table {
	for _, r := range rules {
		if r.Table != "" && !slices.ContainsFunc(d.tables, func(t *Table) bool { return suggest.SameName(t.Name(), r.Table) }) {
			return slices.Concat(d.tables, d.Combined())
		}
	}
	return d.tables
}

// assignRules returns each table's rule, or nil for a table with none. A missing
// table is an error if its rule scopes it or hides a column, or is the only rule.
func assignRules(tables []*Table, rules []Rule) ([]*Rule, error) {
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = t.Name()
	}
	ruleOf := make([]*Rule, len(tables))
	for i := range rules {
		r := &rules[i]
		at := suggest.Find(r.Table, names)
		if r.Table == "" && len(tables) == 1 {
			at = 0
		}
		switch {
		case at >= 0:
			ruleOf[at] = r
		case r.Table == "":
			return nil, fmt.Errorf("the rule names no table, and the source has %d", len(tables))
		case !r.Open || len(r.Hide) > 0 || len(rules) == 1:
			return nil, fmt.Errorf("the source has no table %q", r.Table)
		}
	}
	return ruleOf, nil
}

func (p *viewPlan) find(t *columnar.Table, rule *Rule) (ruledTable, bool) {
	if p != nil {
		for _, ruled := range p.tables {
			if ruled.whole == t && ruled.rule == rule {
				return ruled, true
			}
		}
	}
	return ruledTable{}, false
}

// apply works out what the rule shows of t, which is one of the dataset's tables.
func (r *Rule) apply(dataset *Dataset, t *columnar.Table, headers headers) (ruled ruledTable, err error) {
	ruled = ruledTable{rule: r, whole: t, headers: headers, visible: t}
	if r.holdsNothingBack() {
		if t.Parts != nil { // its caveats may name tabs that it leaves out
			ruled.visible = new(*t)
			ruled.visible.Caveats = generalCaveats(t)
		}
		ruled.anonymous = opaque.Seal[Table](ruled.visible)
		return ruled, nil
	}
	columns, err := r.chooseColumns(t, headers)
	if err != nil {
		return ruled, err
	}
	if err := checkOneHeader(t, columns); err != nil {
		return ruled, err
	}
	ruled.visible = t.KeepColumns(columns.shows)
	// Text above or below the table may hold anything, such as the sum of a hidden column.
	ruled.visible.Caption, ruled.visible.Roles = t.ScaleOnly(), nil
	ruled.visible.Caveats = generalCaveats(t)
	if len(columns.hidden) > 0 { // one of them may be the column that names each row's tab
		ruled.visible.RowTabs = nil
	}
	if r.Open {
		if ruled.visible = withoutRagged(ruled.visible, t); len(ruled.visible.Columns) < len(t.Columns) {
			ruled.visible = withOwnPossibleTotals(ruled.visible)
		}
		ruled.anonymous = opaque.Seal[Table](ruled.visible)
		return ruled, nil
	}
	ruled.anonymous = opaque.Seal[Table](ruled.visible.Scope(nil))
	ruled.scope, err = newScope(dataset, t, ruled.visible, columns)
	return ruled, err
}

// generalCaveats returns t's caveats, without those that a recipe or "All tabs"
// wrote about the whole table. They may count rows or name things that a view hides.
func generalCaveats(t *columnar.Table) []string {
	if !t.IsPrepared() {
		return t.Caveats
	}
	general := []string{raggedCaveat, unownedCaveat, apartCaveat, shiftedCaveat, takenForTotalCaveat, combine.IncompleteCaveat}
	return slices.DeleteFunc(slices.Clone(t.Caveats), func(caveat string) bool { return !slices.Contains(general, caveat) })
}

// checkSharedTabs refuses rules under which one table of a tab shows what another
// table of that tab holds back. Such tables are named by their order, so an edit
// can move rows from one name to the next. "All tabs" shares each of its tabs.
func (p *viewPlan) checkSharedTabs() error {
	for _, a := range p.tables {
		for _, b := range p.tables {
			if a.whole == b.whole || !b.whole.IsOnTab(a.whole.Tab) {
				continue
			}
			if (b.rule.Open && !a.rule.Open) || slices.ContainsFunc(b.visible.Columns, a.holdsBack) {
				return fmt.Errorf("tables %q and %q share a tab, and the second shows what the first holds back", a.whole.Name, b.whole.Name)
			}
		}
	}
	return nil
}

// holdsBack reports whether t's rule keeps callers from a column that is named as c is.
func (t ruledTable) holdsBack(c *columnar.Column) bool {
	named := func(own *columnar.Column) bool { return suggest.SameName(own.Name, c.Name) }
	return t.rule.hides(c) || !t.rule.lists(c) && slices.ContainsFunc(t.whole.Columns, named)
}

// info returns what may be known of the source. It lists the fields to keep, so
// that a new one is left out. The version and the encoding can both change
// with nothing but hidden cells.
func (p *viewPlan) info() Info {
	whole := p.whole.info
	info := Info{
		Name: whole.Name, Description: whole.Description, ID: whole.ID, Stale: whole.Stale, Approved: whole.Approved,
		PinnedTab: whole.PinnedTab, PinnedTabID: whole.PinnedTabID, Format: whole.Format,
	}
	for _, w := range whole.Warnings {
		if slices.ContainsFunc(p.tables, func(t ruledTable) bool { return t.mayShow(w) }) {
			info.Warnings = append(info.Warnings, w)
		}
	}
	return info
}

// mayShow reports whether w tells only of cells of t that every caller sees.
func (t ruledTable) mayShow(w Warning) bool {
	if w.Table != t.whole.Name || !t.rule.Open || w.HostOnly() || w.Code == WarnSecondTable || t.visible.Unnumbered {
		return false
	}
	if w.Column == "" || t.visible.Len < t.whole.Len { // it may quote a row that is withheld
		return t.rule.holdsNothingBack()
	}
	return slices.ContainsFunc(t.visible.Columns, func(c *columnar.Column) bool { return c.Name == w.Column })
}
