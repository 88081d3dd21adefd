package query

import (
	"slices"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/tabular/tool"
)

// listedColumns is how many columns of a list a result spells out.
const listedColumns = 12

// selectRows answers a query that has no grouping or aggregate.
func (e *execution) selectRows(q *Query, rows *eval.Rows) (*output, error) {
	if q.Having.parts() > 0 {
		return nil, mistake(tool.InvalidQuery, "having", `"having" tests groups and aggregates, and this query has none. To test rows, use "where".`)
	}
	fields, err := e.selected(q.Select)
	if err != nil {
		return nil, err
	}
	sortFields, err := e.columns.sortFields(q.OrderBy)
	if err != nil {
		return nil, err
	}
	out := &output{rows: rows, fields: fields, what: "rows", then: sortWords(q.OrderBy, sortFields)}
	for i, f := range sortFields {
		out.order = append(out.order, eval.SortBy{Column: f.column, Desc: q.OrderBy[i].Desc})
		e.noteStrays(f, rows, "sorted last")
		e.noteFaults(f, rows)
	}
	if q.Distinct && len(fields) > 0 {
		e.keepDistinct(out, sortFields)
	}
	return out, nil
}

func (e *execution) selected(names []string) ([]*field, error) {
	if len(names) == 0 || (len(names) == 1 && e.columns.meansAll(names[0])) {
		for i := range e.columns.fields {
			e.columns.field(i)
		}
		return e.columns.fields, nil
	}
	fields := make([]*field, len(names))
	for i, name := range names {
		var err error
		if fields[i], err = e.columns.find(name, itemPath("select", i)); err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// keepDistinct turns out's rows into groups of equal rows. A group sorts where
// the earliest of its rows would, by each of sortFields.
func (e *execution) keepDistinct(out *output, sortFields []*field) {
	rows, fields := out.rows, out.fields
	columns, words := make([]*eval.Column, len(fields)), make([]string, len(fields))
	for i, f := range fields {
		columns[i], words[i] = f.column, f.words()
		e.noteFaults(f, rows)
		e.noteSpellings(f, rows)
	}
	groups := eval.Group(e.ctx, rows, columns)
	out.rows, out.grouped, out.what = groups.Used, true, "distinct "+listWords(words, ", ", listedColumns)
	out.fields = make([]*field, len(fields))
	for i, f := range fields {
		out.fields[i] = &field{Spec: f.Spec, column: groups.Key(f.column)}
	}
	for i, f := range sortFields {
		if by := &out.order[i]; slices.Contains(fields, f) {
			by.Column = groups.Key(f.column)
		} else {
			by.Column = groups.Extreme(e.ctx, rows, f.column, by.Desc)
		}
	}
	out.order = append(out.order, eval.SortBy{Column: groups.Appearance()})
}

func (s *scope) sortFields(orderBy []Order) ([]*field, error) {
	fields := make([]*field, len(orderBy))
	for i, order := range orderBy {
		path := itemPath("order_by", i) + ".column"
		f, err := s.find(order.Column, path)
		if err != nil {
			return nil, err
		}
		if err := f.needOrder(path); err != nil {
			return nil, err
		}
		fields[i] = f
	}
	return fields, nil
}

func sortWords(orderBy []Order, fields []*field) string {
	words := make([]string, len(fields))
	for i, f := range fields {
		if words[i] = f.words(); orderBy[i].Desc {
			words[i] += " descending"
		}
	}
	return prefixed(", sorted by ", listWords(words, ", then ", listedColumns))
}
