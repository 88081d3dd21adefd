package plan

import (
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular/tool"
)

// bindSelect starts a query for the table's rows, whose later parts may name any column.
func (p *Plan) bindSelect() (*scope, error) {
	p.ran.what = "rows"
	return p.columns, p.checkHaving()
}

// checkHaving refuses a having in a query that has neither groups nor steps in then.
func (p *Plan) checkHaving() error {
	q := p.request
	if len(q.Then) == 0 && slices.ContainsFunc(q.Having, func(c Condition) bool { return c.forms() > 0 }) {
		return mistake(tool.InvalidQuery, "having", `"having" tests groups, aggregates and the steps of "then", and this query has none. To test rows, use "where".`)
	}
	return nil
}

// bindDistinct groups the rows by the selected columns, and returns those.
func (p *Plan) bindDistinct() (*scope, error) {
	q := p.request
	isStep := func(name string) bool {
		return slices.ContainsFunc(q.Then, func(s Step) bool { return suggest.SameName(s.As, name) })
	}
	fields, err := p.columns.selected(slices.DeleteFunc(slices.Clone(q.Select), isStep))
	if err != nil || len(fields) == 0 {
		return p.columns, err
	}
	s := new(groupStage)
	result := &scope{plan: p, grouping: s}
	for _, f := range fields {
		s.keys = append(s.keys, keyOf(f))
		result.add(s.keys[len(s.keys)-1].out)
	}
	p.stages, p.grouped, p.ran.what = append(p.stages, s), true, "distinct "+fieldWords(fields, ", ")
	return result, p.checkHaving()
}

// selected returns the columns that a select names, or all of them.
func (s *scope) selected(names []string) ([]*field, error) {
	if len(names) > 1 || (len(names) == 1 && !s.meansAll(names[0])) {
		return s.findAll(names, "select")
	}
	for i := range s.fields {
		if _, err := s.field(i); err != nil {
			return nil, err
		}
	}
	return s.fields, nil
}

// bindOutput settles which of the result's columns are returned.
func (p *Plan) bindOutput(result *scope) (err error) {
	q := p.request
	if p.grouped {
		p.output = result.fields
	} else if p.output, err = result.selected(q.Select); err != nil {
		return err
	}
	for _, f := range result.fields[len(result.fields)-len(q.Then):] {
		if !slices.Contains(p.output, f) {
			p.output = append(p.output, f)
		}
	}
	p.notes.showsScaled = p.notes.showsScaled || slices.ContainsFunc(p.output, isScaled)
	if q.isGrouped() {
		return p.checkSelect(result)
	}
	return nil
}

// checkSelect allows a select beside groups if it asks only for what the output has.
func (p *Plan) checkSelect(result *scope) error {
	q := p.request
	for i, name := range q.Select {
		isUsed := func(column string) bool { return column != "" && scalar.Fold(column) == scalar.Fold(name) }
		if result.place(name) >= 0 || p.columns.meansAll(name) ||
			slices.ContainsFunc(q.GroupBy, func(g Group) bool { return isUsed(g.Column) }) ||
			slices.ContainsFunc(q.Aggregates, func(a Aggregate) bool { return isUsed(a.Column) }) {
			continue
		}
		path := itemPath("select", i)
		if _, err := p.columns.find(name, path); err != nil {
			return err
		}
		return mistake(tool.InvalidQuery, path, `The output is the group columns and then the aggregates, so it cannot show %s. `+
			`Move that to "group_by", or leave out "select". For the row with the highest value, use "order_by" and "limit" with no aggregate.`, suggest.Quote(name))
	}
	return nil
}
