package tabular

import (
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// viewPlan is a view's rules, applied to one version as far as they can be
// without a caller.
type viewPlan struct {
	whole     *Dataset
	tables    []ruledTable // in the source's order
	anonymous *Dataset     // the same tables, the scoped ones with no rows
	scoped    bool
	personal  bool // whole holds one caller's rows, from a view further in
}

type ruledTable struct {
	rule      *Rule
	whole     *columnar.Table
	headers   headers
	visible   *columnar.Table // less the hidden columns
	scope     *scope          // nil if it is open to all
	anonymous *Table
}

// newViewPlan applies rules to whole. A table that the earlier plan has seen
// stays the same *Table, which is how a knowledge base knows it. inner is the
// plan that made whole, if a view did.
func newViewPlan(whole *Dataset, rules []Rule, earlier, inner *viewPlan) (*viewPlan, error) {
	ruleOf, err := assignRules(whole.tables, rules)
	if err != nil {
		return nil, err
	}
	plan := &viewPlan{whole: whole}
	var tables []*Table
	for i, table := range whole.tables {
		t := opaque.Open(table)
		plan.personal = plan.personal || (t.Scoped && t.Len > 0)
		if ruleOf[i] == nil {
			continue
		}
		ruled, known := earlier.find(t, ruleOf[i])
		if !known {
			if ruled, err = ruleOf[i].apply(t, headersOf(whole, t, inner)); err != nil {
				return nil, err
			}
		}
		plan.scoped = plan.scoped || ruled.scope != nil
		plan.tables, tables = append(plan.tables, ruled), append(tables, ruled.anonymous)
	}
	if err := plan.checkBlocks(); err != nil {
		return nil, err
	}
	plan.anonymous = &Dataset{plan.info(), tables}
	return plan, nil
}

// assignRules returns each table's rule, or nil. A table may be gone only if
// its rule holds nothing back.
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

func (r *Rule) apply(t *columnar.Table, headers headers) (ruled ruledTable, err error) {
	var keys []*columnar.Column // the hidden columns, or else the scope column
	for _, name := range r.Hide {
		at := slices.IndexFunc(t.Columns, func(c *columnar.Column) bool { return sameName(c.Name, name) })
		if at < 0 {
			return ruled, fmt.Errorf("table %q has no column %q to hide", t.Name, name)
		}
		keys = append(keys, t.Columns[at])
	}
	visible := *t
	if !r.Open || len(r.Hide) > 0 {
		visible.Columns = slices.DeleteFunc(slices.Clone(headedColumns(t)), r.hides)
	}
	ruled = ruledTable{rule: r, whole: t, headers: headers, visible: &visible, anonymous: opaque.Seal[Table](&visible)}
	if !r.Open {
		column, err := r.scopeIn(t)
		if err != nil {
			return ruled, err
		}
		if keys = []*columnar.Column{column}; !t.Scoped {
			visible.Columns = slices.DeleteFunc(visible.Columns, headers.beside(column))
		}
		ruled.anonymous, ruled.scope = opaque.Seal[Table](visible.Scope(nil)), &scope{table: &visible, column: column}
	}
	for _, key := range keys {
		if !t.Scoped && err == nil {
			err = checkOrder(t, key)
		}
	}
	return ruled, err
}

// scopeIn finds the scope column. Under a repeated header, either column could
// be the one that says whose a row is, so the host must hide the other by name.
func (r *Rule) scopeIn(t *columnar.Table) (*columnar.Column, error) {
	var found []*columnar.Column
	for _, c := range t.Columns {
		if c.Name == r.ScopeColumn || (headedAs(c, r.ScopeColumn) && !slices.Contains(r.Hide, c.Name)) {
			found = append(found, c)
		}
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("table %q has both %q and %q; hide the one that is not the scope", t.Name, found[0].Name, found[1].Name)
	}
	if len(found) == 0 || !sameName(found[0].Name, r.ScopeColumn) {
		return nil, fmt.Errorf("table %q has no column %q to scope by", t.Name, r.ScopeColumn)
	}
	return found[0], nil
}

func (r *Rule) hides(c *columnar.Column) bool {
	return slices.ContainsFunc(r.Hide, func(name string) bool { return headedAs(c, name) })
}

// sameName reports whether two names differ at most in letter case or spacing.
func sameName(a, b string) bool { return suggest.Find(a, []string{b}) == 0 }

// headedAs reports whether c has this name, or is a repeat of it.
func headedAs(c *columnar.Column, name string) bool {
	return sameName(c.Name, name) || sameName(columnar.Unrepeated(c.Name), name)
}

// checkBlocks refuses to show of one block in a tab what it holds back of
// another. Blocks are named by their order, so an edit can move rows from one
// name to the next.
func (p *viewPlan) checkBlocks() error {
	for _, a := range p.tables {
		for _, b := range p.tables {
			if a.whole == b.whole || a.whole.Tab == "" || a.whole.Tab != b.whole.Tab {
				continue
			}
			if (b.rule.Open && !a.rule.Open) || slices.ContainsFunc(b.visible.Columns, a.rule.hides) {
				return fmt.Errorf("tables %q and %q share a tab, and the second shows what the first holds back", a.whole.Name, b.whole.Name)
			}
		}
	}
	return nil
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

// mayShow reports whether w is about what every caller sees of t, and no more.
func (t ruledTable) mayShow(w Warning) bool {
	if w.Table != t.whole.Name || !t.rule.Open || w.HostOnly() || w.Code == WarnSecondTable {
		return false
	}
	if w.Column == "" {
		return len(t.rule.Hide) == 0
	}
	return slices.ContainsFunc(t.visible.Columns, func(c *columnar.Column) bool { return c.Name == w.Column })
}
