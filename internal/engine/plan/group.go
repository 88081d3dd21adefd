package plan

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular/tool"
)

// groupStage turns the rows into groups, and computes the aggregates.
type groupStage struct {
	keys         []groupKey
	aggregations []*aggregation
}

// groupKey is a column to group by, and the output column that shows it.
type groupKey struct {
	of, out *field
	// bucket is set if it groups by one.
	bucket *bucket
}

// bindGroups binds group_by and the aggregates, and returns the result's columns.
func (p *Plan) bindGroups() (*scope, error) {
	q, s := p.request, new(groupStage)
	if q.Distinct && len(q.Aggregates) > 0 {
		return nil, mistake(tool.InvalidQuery, "distinct", `"distinct" does not go with aggregates. To count different values, use the fn count_distinct.`)
	}
	var fields []*field
	var keyWords, words []string
	for i, g := range q.GroupBy {
		key, err := p.bindKey(g, itemPath("group_by", i))
		if err != nil {
			return nil, err
		}
		s.keys, fields, keyWords = append(s.keys, key), append(fields, key.out), append(keyWords, key.words())
	}
	for i := range q.Aggregates {
		a, err := p.bindAggregation(&q.Aggregates[i], itemPath("aggregates", i))
		if err != nil {
			return nil, err
		}
		s.aggregations, fields, words = append(s.aggregations, a), append(fields, a.out), append(words, a.phrase)
	}
	result, err := p.outputScope(fields)
	if err != nil {
		return nil, err
	}
	for i := 0; i < len(words) && len(q.Then) > 0; i++ { // the words for "then" use these names
		words[i] += " as " + s.aggregations[i].out.words()
	}
	p.ran.what = cmp.Or(listWords(words, ", ", listedColumns), "groups") + prefixed(" by ", listWords(keyWords, ", ", listedColumns))
	p.stages, p.grouped = append(p.stages, s), true
	result.grouping = s
	return result, nil
}

func keyOf(f *field) groupKey {
	out := f.showing()
	out.Name, out.Aliases = f.Name, f.Aliases
	return groupKey{of: f, out: out}
}

func (p *Plan) bindKey(g Group, path string) (groupKey, error) {
	f, err := p.columns.find(g.Column, path+".column")
	if err != nil {
		return groupKey{}, err
	}
	if g.By == "" {
		return keyOf(f), nil
	}
	b, err := lookUp(p, buckets, g.By, path, "by")
	if err != nil {
		return groupKey{}, err
	}
	if !slices.Contains(b.calendars, f.Calendar) {
		if f, err = f.as(path+".by", "Grouping by "+b.Name, b.takes); err != nil {
			return groupKey{}, err
		}
	}
	p.notes.aboutZone(f)
	out := computedField(b.shownType(), "")
	out.Name, out.Aliases, out.bucket, out.shows = f.Name, f.Aliases, b, f.shows
	return groupKey{f, out, b}, nil
}

func (k groupKey) words() string {
	if k.bucket != nil {
		return k.bucket.Name + " of " + k.of.words()
	}
	return k.of.words()
}

// outputScope gives each output column a name of its own: the one that the
// query asks for or else its default, numbered if that is taken.
func (p *Plan) outputScope(fields []*field) (*scope, error) {
	q, s := p.request, &scope{plan: p, names: make([]string, len(fields)), fields: fields}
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
			s.names[i] = unusedName(f.Name, func(name string) bool { return taken[name] })
			taken[s.names[i]] = true
		}
		f.Name = s.names[i]
	}
	return s, nil
}

// unusedName returns name or, if that is taken, name with the first free number after it.
func unusedName(name string, isTaken func(string) bool) string {
	unused := name
	for n := 2; isTaken(unused); n++ {
		unused = name + " (" + strconv.Itoa(n) + ")"
	}
	return unused
}

// Bytes that a query keeps for each group, or for each row that it splits into groups.
const (
	bytesPerAggregate = 32
	bytesPerSplitRow  = 4
)

func (s *groupStage) run(r *run) {
	by := make([]*eval.Column, len(s.keys))
	for i, key := range s.keys {
		by[i] = key.column(r)
	}
	if r.fails(r.reserve("group_by", max(0, len(by)-1)*bytesPerSplitRow*r.rows.Extent())) {
		return
	}
	groups := eval.Group(r.ctx, r.rows, by)
	// An aggregate also keeps a bitmap of the rows that it read.
	if r.fails(r.reserve("aggregates", (len(by)+len(s.aggregations))*(bytesPerAggregate*groups.Len()+r.rows.Extent()/8))) {
		return
	}
	for i, key := range s.keys {
		key.out.column = groups.Key(by[i])
	}
	for i := 0; i < len(s.aggregations) && !r.stopped(); i++ {
		s.aggregations[i].run(r, groups)
	}
	r.rows, r.natural = groups.Used, s.naturalOrder(groups, by)
}

// column returns what the rows are grouped by.
func (k groupKey) column(r *run) *eval.Column {
	r.noteGaps(k.of, r.rows)
	r.noteBlankLabels(k.of, r.rows)
	if k.bucket == nil {
		r.noteSpellings(k.of, r.rows)
		return r.column(k.of)
	}
	r.noteInvalid(k.of, r.rows, "grouped apart, by text")
	return r.column(k.of).Bucketed(k.bucket.index)
}

// hasOwnOrder reports whether unsorted groups come in the order of this key.
func (k groupKey) hasOwnOrder() bool { return k.bucket != nil || k.of.unpivoted }

// naturalOrder puts buckets in order of time, and unpivoted headers as they were
// listed, within the values of any columns before them. All else is in order of appearance.
func (s *groupStage) naturalOrder(groups *eval.Groups, by []*eval.Column) []eval.SortBy {
	var order []eval.SortBy
	for i, key := range s.keys {
		if key.hasOwnOrder() {
			order = append(order, eval.SortBy{Column: key.out.column})
		} else if slices.ContainsFunc(s.keys[i:], groupKey.hasOwnOrder) {
			order = append(order, eval.SortBy{Column: groups.AppearanceOf(by[i])})
		}
	}
	return append(order, eval.SortBy{Column: groups.Appearance()})
}
