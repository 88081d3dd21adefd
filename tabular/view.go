package tabular

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/identity"
)

// ErrDenied is wrapped by the error of a [View] that refuses a call, because
// the caller has no identity or the source no longer fits a [Rule].
var ErrDenied = errors.New("access denied")

// View is a [Provider] that shows a part of another: the tables that it has a
// [Rule] for, without their hidden columns, and of a scoped table only the
// caller's rows. The datasets that it returns hold nothing else, so no tool that
// is built on it can reveal more through a count, a suggestion or an error.
//
// For the same reason, those datasets have no version, and a scoped table has no
// row numbers, warnings, title, notes or total rows. A row whose cells may be in
// the wrong columns is withheld, and answers say so.
//
// A view fails closed: if a column that it scopes by or hides is gone, it denies
// every call. It is safe for concurrent use.
type View struct {
	from  Provider
	rules []Rule
	plan  atomic.Pointer[viewPlan] // for the last version seen
}

// NewView returns a view of a source. It checks the rules against each version
// as that is asked for, so the source need not be ready yet.
func NewView(from Provider, rules ...Rule) (*View, error) {
	if from == nil || len(rules) == 0 {
		return nil, errors.New("tabular: a view needs a provider and at least one rule")
	}
	rules = slices.Clone(rules)
	for i, r := range rules {
		if err := r.check(); err != nil {
			return nil, fmt.Errorf("tabular: rule %d %w", i+1, err)
		}
		if (r.Table == "" && len(rules) > 1) || slices.ContainsFunc(rules[:i], func(other Rule) bool { return suggest.SameName(other.Table, r.Table) }) {
			return nil, fmt.Errorf("tabular: the rule for table %q overlaps another; give each table one rule, by name", r.Table)
		}
		rules[i].Show, rules[i].Hide = slices.Clone(r.Show), slices.Clone(r.Hide)
	}
	return &View{from: from, rules: rules}, nil
}

// Dataset returns what the caller may see of the source's current version.
func (v *View) Dataset(ctx context.Context) (dataset *Dataset, err error) {
	defer parallel.Recover(&err)
	dataset, _, err = v.show(ctx)
	return dataset, err
}

// show also returns the plan that the dataset was made by.
func (v *View) show(ctx context.Context) (dataset *Dataset, plan *viewPlan, err error) {
	if v == nil || v.from == nil {
		return nil, nil, fmt.Errorf("%w: the view was not made by NewView", ErrDenied)
	}
	var whole *Dataset
	var inner *viewPlan
	if from, ok := v.from.(*View); ok {
		whole, inner, err = from.show(ctx)
	} else {
		whole, err = v.from.Dataset(ctx)
	}
	if err != nil || whole == nil {
		return nil, nil, cmp.Or(err, ErrNotReady)
	}
	if plan = v.plan.Load(); plan == nil || plan.whole != whole {
		if plan, err = newViewPlan(whole, v.rules, plan, inner); err != nil {
			return nil, nil, fmt.Errorf("%w: %w", ErrDenied, err)
		}
		if !plan.personal {
			v.plan.Store(plan)
		}
	}
	dataset, err = plan.forCaller(ctx)
	return dataset, plan, err
}

// forCaller cuts each scoped table to the rows of the caller whom ctx names.
func (p *viewPlan) forCaller(ctx context.Context) (*Dataset, error) {
	if !p.scoped || IsPreview(ctx) {
		return p.anonymous, nil
	}
	tables := p.anonymous.Tables()
	for i, t := range p.tables {
		if t.scope == nil {
			continue
		}
		caller, err := identity.Ask(ctx, t.rule.Identity)
		if err == nil {
			tables[i], err = t.scope.tableOf(caller)
		}
		if err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w: table %q: %w", ErrDenied, t.visible.Name, err))
		}
	}
	own := *p.anonymous
	own.tables = tables
	p.warnOfEncoding(&own)
	return &own, nil
}
