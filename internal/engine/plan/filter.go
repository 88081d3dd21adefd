package plan

import (
	"slices"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/tabular/tool"
)

// filter is a where or a having. As a stage, it keeps the rows that pass.
type filter struct {
	// parts holds the conditions that must all hold.
	parts []filterPart
	words string
	// findsText is set if it looks for a text, and not only for the absence of one.
	findsText bool
}

// filterPart is a condition, and the uses of columns by the tests in it.
type filterPart struct {
	condition
	uses []use
}

// condition is a condition that has been bound. If words is empty, it passes every row.
type condition struct {
	compile func(r *run) eval.Filter
	words   string
	// joins is set for an AND or an OR, whose words need brackets inside another.
	joins bool
}

// use is one test's use of a column, which the notes may have to speak of.
type use struct {
	*field
	// skipsInvalid is set for a test that no invalid cell can pass.
	skipsInvalid bool
	// equates is set for a test that takes the spellings of a text as one.
	equates *equality
	// ifNonePass, if not nil, looks for the reason why no row passed.
	ifNonePass func()
}

// filterBinder binds the conditions of one filter to the columns of a scope.
type filterBinder struct {
	*Plan
	scope     *scope
	uses      []use
	findsText bool
}

func (p *Plan) bindFilter(s *scope, conditions Conditions, path string) (*filter, error) {
	f, b := &filter{}, filterBinder{Plan: p, scope: s}
	all := make([]condition, len(conditions))
	for i := range conditions {
		var err error
		if all[i], err = b.bind(&conditions[i], itemPath(path, i)); err != nil {
			return nil, err
		}
		if all[i].words != "" {
			f.parts, b.uses = append(f.parts, filterPart{all[i], b.uses}), nil
		}
	}
	f.words, f.findsText = joined(all, " and ", eval.And).words, b.findsText
	return f, nil
}

func (b *filterBinder) bind(c *Condition, path string) (condition, error) {
	switch {
	case c.forms() > 1:
		return condition{}, mistake(tool.InvalidQuery, path, `A condition is one test of a column, or "any", or "all", or "not". Make each an item of its own.`)
	case c.isTest():
		return b.bindTest(c, path)
	case c.Not != nil:
		inner, err := b.bind(c.Not, path+".not")
		if inner.words == "" {
			inner = condition{compile: func(*run) eval.Filter { return eval.Filter{} }, words: "always"}
		}
		return condition{compile: inner.negated(), words: "not (" + inner.words + ")"}, err
	case c.Any == nil:
		all, err := b.bindEach(c.All, path+".all")
		return joined(all, " and ", eval.And), err
	case len(c.Any) == 0:
		return condition{}, mistake(tool.InvalidQuery, path+".any", `"any" needs at least one condition.`)
	}
	alternatives, err := b.bindEach(c.Any, path+".any")
	if slices.ContainsFunc(alternatives, func(c condition) bool { return c.words == "" }) {
		return condition{}, err // one of them passes every row
	}
	return joined(alternatives, " or ", eval.Or), err
}

func (b *filterBinder) bindEach(conditions []Condition, path string) ([]condition, error) {
	all := make([]condition, len(conditions))
	for i := range conditions {
		var err error
		if all[i], err = b.bind(&conditions[i], itemPath(path, i)); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (c condition) negated() func(*run) eval.Filter {
	return func(r *run) eval.Filter { return eval.Not(c.compile(r)) }
}

func joined(parts []condition, word string, join func(...eval.Filter) eval.Filter) condition {
	parts = slices.DeleteFunc(parts, func(c condition) bool { return c.words == "" })
	if len(parts) == 1 {
		return parts[0]
	}
	words := make([]string, len(parts))
	for i, part := range parts {
		if words[i] = part.words; part.joins {
			words[i] = "(" + part.words + ")"
		}
	}
	return condition{words: listWords(words, word, listedColumns), joins: true, compile: func(r *run) eval.Filter {
		filters := make([]eval.Filter, len(parts))
		for i := 0; i < len(parts) && !r.stopped(); i++ {
			filters[i] = parts[i].compile(r)
		}
		return join(filters...)
	}}
}

// whereStage is the filter of the table's rows.
type whereStage struct{ *filter }

func (s whereStage) run(r *run) {
	s.filter.run(r)
	r.matched = r.rows
}

// run applies the conditions that need no step first, so that steps are computed
// only for the rows that those leave.
func (f *filter) run(r *run) {
	needsStep := func(part filterPart) bool {
		return slices.ContainsFunc(part.uses, func(u use) bool { return u.column == nil })
	}
	var c compiled
	var later []filterPart
	for _, part := range f.parts {
		if needsStep(part) {
			later = append(later, part)
		} else {
			c.add(r, part)
		}
	}
	if later != nil {
		r.rows = r.rows.Where(r.ctx, eval.And(c.possible...))
	}
	for _, part := range later {
		c.add(r, part)
	}
	r.rows = c.apply(r, r.rows)
}

// apply returns those of rows that pass, and leaves the run's rows as they are.
func (f *filter) apply(r *run, rows *eval.Rows) *eval.Rows {
	var c compiled
	for _, part := range f.parts {
		c.add(r, part)
	}
	return c.apply(r, rows)
}

// compiled is conditions that are ready to test rows.
type compiled struct {
	passes []eval.Filter
	// possible is like passes, but also lets through a row that fails only because
	// a cell has no value, such as an error cell. The notes count only such rows.
	possible []eval.Filter
	uses     []use
}

func (c *compiled) add(r *run, part filterPart) {
	if r.stopped() {
		return
	}
	outcomes := []eval.Filter{part.compile(r)}
	for _, u := range part.uses {
		if column := r.column(u.field); u.mayHaveGaps() || (u.skipsInvalid && u.cells != nil && column.HasInvalid()) {
			outcomes = append(outcomes, eval.Not(column.Valid()))
		}
	}
	c.passes, c.possible, c.uses = append(c.passes, outcomes[0]), append(c.possible, eval.Or(outcomes...)), append(c.uses, part.uses...)
}

func (c *compiled) apply(r *run, rows *eval.Rows) *eval.Rows {
	if len(c.passes) == 0 || r.stopped() {
		return rows
	}
	passed := rows.Where(r.ctx, eval.And(c.passes...))
	for i, u := range c.uses {
		if r.notes.full() || r.stopped() {
			break
		}
		if u.ifNonePass != nil && passed.Len == 0 && i < nearestValues {
			u.ifNonePass()
		}
		undecided := func(among eval.Filter) *eval.Rows {
			return rows.Where(r.ctx, among).Where(r.ctx, eval.And(c.possible...))
		}
		// A long filter may test one column many times, and its cells need noting once.
		again := slices.ContainsFunc(c.uses[max(0, i-maxNotes):i], func(v use) bool { return v.field == u.field && v.skipsInvalid == u.skipsInvalid })
		if !again && u.skipsInvalid && u.cells != nil && u.column.HasInvalid() {
			r.noteInvalid(u.field, undecided(invalidIn(u.column)), "not compared")
		}
		if !again && u.step != nil { // a step may need a note even where it has a value
			r.noteGaps(u.field, undecided(eval.Filter{}))
		} else if !again && u.mayHaveGaps() {
			r.noteGaps(u.field, undecided(eval.Not(u.column.Filled())))
		}
		if u.equates != nil && u.equates.found != nil {
			r.noteTwoSpellings(u.field, u.column.SpellingsAmong(passed, u.equates.found))
		} else if u.equates != nil && !again {
			r.noteSpellings(u.field, passed)
		}
		r.noteBlankLabels(u.field, passed)
	}
	return passed
}
