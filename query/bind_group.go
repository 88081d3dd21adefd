package query

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/tabular/tool"
)

var indexBuckets = map[Bucket]index.Bucket{
	Year: index.Year, Quarter: index.Quarter, Month: index.Month, Week: index.Week,
	Day: index.Day, Weekday: index.Weekday, Hour: index.Hour,
}

// aggregate answers a query that has a grouping or an aggregate.
func (e *execution) aggregate(q *Query, rows *eval.Rows) (*output, error) {
	if q.Distinct && len(q.Aggregates) > 0 {
		return nil, mistake(tool.InvalidQuery, "distinct", `"distinct" does not go with aggregates. To count different values, use the fn count_distinct.`)
	}
	fields := make([]*field, len(q.GroupBy), len(q.GroupBy)+len(q.Aggregates))
	by, words := make([]*eval.Column, len(fields)), make([]string, cap(fields))
	for i, g := range q.GroupBy {
		var err error
		if fields[i], words[i], err = e.groupField(g, rows, itemPath("group_by", i)); err != nil {
			return nil, err
		}
		by[i] = fields[i].column
	}
	groups := eval.Group(e.ctx, rows, by)
	for _, f := range fields {
		f.column = groups.Key(f.column)
	}
	for i := range q.Aggregates {
		f, what, err := e.aggregateField(&q.Aggregates[i], groups, rows, itemPath("aggregates", i))
		if err != nil {
			return nil, err
		}
		words[len(fields)], fields = what, append(fields, f)
	}
	outputs, err := outputScope(q, fields)
	if err != nil {
		return nil, err
	}
	if err := e.checkSelect(q, outputs); err != nil {
		return nil, err
	}
	kept, having, err := e.filter(outputs, groups.Used, &q.Having, "having")
	if err != nil {
		return nil, err
	}
	sortFields, err := outputs.sortFields(q.OrderBy)
	if err != nil {
		return nil, err
	}

	out := &output{rows: kept, grouped: true, fields: fields, then: prefixed(", keeping ", having) + sortWords(q.OrderBy, sortFields)}
	out.what = cmp.Or(listWords(words[len(by):], ", ", listedColumns), "groups") + prefixed(" by ", listWords(words[:len(by)], ", ", listedColumns))
	for i, f := range sortFields {
		out.order = append(out.order, eval.SortBy{Column: f.column, Desc: q.OrderBy[i].Desc})
	}
	out.order = append(out.order, naturalOrder(groups, fields[:len(by)], by)...)
	return out, nil
}

// naturalOrder puts buckets in order of time, within the values of any columns
// before them, and all else in order of appearance.
func naturalOrder(groups *eval.Groups, keys []*field, by []*eval.Column) []eval.SortBy {
	var order []eval.SortBy
	for i, key := range keys {
		if key.by != "" {
			order = append(order, eval.SortBy{Column: key.column})
		} else if slices.ContainsFunc(keys[i:], func(later *field) bool { return later.by != "" }) {
			order = append(order, eval.SortBy{Column: groups.AppearanceOf(by[i])})
		}
	}
	return append(order, eval.SortBy{Column: groups.Appearance()})
}

// groupField returns what g groups the table's rows by, and that in words.
func (e *execution) groupField(g Group, rows *eval.Rows, path string) (*field, string, error) {
	f, err := e.columns.find(g.Column, path+".column")
	if err != nil {
		return nil, "", err
	}
	e.noteFaults(f, rows)
	if g.By == "" {
		e.noteSpellings(f, rows)
		return &field{Spec: f.Spec, column: f.column}, f.words(), nil
	}
	bucket, known := indexBuckets[g.By]
	if !known {
		return nil, "", unknownWord(path+".by", "by", g.By, allBuckets)
	}
	needs, other := "dates", scalar.Date
	if g.By == Hour {
		needs, other = "times of day", scalar.Time
	}
	column, err := f.as(path+".by", "Grouping by "+string(g.By)+" needs "+needs, scalar.DateTime, other)
	if err != nil {
		return nil, "", err
	}
	e.noteStrays(f, rows, "grouped apart, by text")
	key := &field{Spec: columnar.Spec{Name: f.Name}, column: column.Bucketed(bucket), by: g.By}
	if !bucket.Labelled() {
		key.Type = key.column.Type
	}
	return key, string(g.By) + " of " + f.words(), nil
}

// outputScope gives each output column a name of its own: the one that the
// query asks for or else its default, numbered if that is taken.
func outputScope(q *Query, fields []*field) (*scope, error) {
	s := &scope{names: make([]string, len(fields)), fields: fields}
	taken := make(map[string]bool, len(fields))
	for i := range fields {
		list, at := "group_by", i
		if i < len(q.GroupBy) {
			s.names[i] = scalar.Trim(q.GroupBy[i].As)
		} else {
			list, at = "aggregates", i-len(q.GroupBy)
			s.names[i] = scalar.Trim(q.Aggregates[at].As)
		}
		if name := s.names[i]; name != "" && taken[name] {
			return nil, mistake(tool.InvalidQuery, itemPath(list, at)+".as", "Two output columns are named %s. Give each a name of its own.", suggest.Quote(name))
		}
		taken[s.names[i]] = true
	}
	for i, f := range fields {
		if s.names[i] == "" {
			s.names[i] = f.Name
			for n := 2; taken[s.names[i]]; n++ {
				s.names[i] = f.Name + " (" + strconv.Itoa(n) + ")"
			}
			taken[s.names[i]] = true
		}
		f.Name = s.names[i]
	}
	return s, nil
}

// checkSelect lets pass a select that asks for nothing but what the output has.
func (e *execution) checkSelect(q *Query, outputs *scope) error {
	if len(q.Select) == 0 {
		return nil
	}
	var used []string
	for _, g := range q.GroupBy {
		used = append(used, scalar.Fold(g.Column))
	}
	for _, a := range q.Aggregates {
		if a.Column != "" {
			used = append(used, scalar.Fold(a.Column))
		}
	}
	for i, name := range q.Select {
		if outputs.finder.Find(name, outputs.names) >= 0 || slices.Contains(used, scalar.Fold(name)) || e.columns.meansAll(name) {
			continue
		}
		path := itemPath("select", i)
		if _, err := e.columns.find(name, path); err != nil {
			return err
		}
		return mistake(tool.InvalidQuery, path, `The output is the group columns and then the aggregates, so it cannot show %s. Move that to "group_by", or leave out "select". For the row with the highest value, use "order_by" and "limit" with no aggregate.`, suggest.Quote(name))
	}
	return nil
}
