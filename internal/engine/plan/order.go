package plan

import (
	"fmt"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular/tool"
)

// orderStage sorts the rows, and cuts them to limit_per, the offset and the limit.
// These are one stage because only the rows that are returned need sorting.
type orderStage struct {
	by []sortField
	// within is the columns of limit_per.
	within []*field
}

// sortField is one column to sort by.
type sortField struct {
	*field
	desc bool
}

func (f sortField) words() string {
	if f.desc {
		return f.field.words() + " descending"
	}
	return f.field.words()
}

func (s *scope) sortField(order Order, path string) (sortField, error) {
	f, err := s.find(order.Column, path+".column")
	if err != nil {
		return sortField{}, err
	}
	return sortField{f, order.Desc}, s.plan.useOrder(f, path+".column")
}

func (p *Plan) bindOrder(result *scope) error {
	q, s := p.request, new(orderStage)
	words := make([]string, len(q.OrderBy))
	for i, order := range q.OrderBy {
		// Distinct rows may be sorted by a column that they do not show.
		in, hidden := result, p.grouped && !q.isGrouped() && result.place(order.Column) < 0
		if hidden {
			in = p.columns
		}
		by, err := in.sortField(order, itemPath("order_by", i))
		if err != nil {
			return err
		}
		if words[i] = by.words(); hidden {
			by.field = result.grouping.firstBy(by)
		}
		s.by = append(s.by, by)
	}
	p.stages, p.ran.order = append(p.stages, s), listWords(words, ", then ", listedColumns)
	return s.bindLimitPer(p, result)
}

// firstBy adds an aggregate that holds, for each group, the value of the row
// that would sort first, and returns its field.
func (s *groupStage) firstBy(by sortField) *field {
	a := &aggregation{aggregate: named(aggregates, "min"), of: []*field{by.field}, out: by.showing()}
	if a.out.Name = by.Name; by.desc {
		a.aggregate = named(aggregates, "max")
	}
	s.aggregations = append(s.aggregations, a)
	return a.out
}

func (s *orderStage) bindLimitPer(p *Plan, result *scope) (err error) {
	per := p.request.LimitPer
	switch {
	case per.Rows == 0 && len(per.Within) == 0:
		return nil
	case per.Rows <= 0:
		return mistake(tool.InvalidQuery, "limit_per.rows", `"limit_per" needs "rows": how many to keep of each, from 1 up.`)
	case len(per.Within) == 0:
		return mistake(tool.InvalidQuery, "limit_per.within", `"limit_per" needs "within": the columns to split the rows by. To cut the whole result, use "limit". %s`,
			suggest.Hint("", result.names))
	}
	if s.within, err = result.findAll(per.Within, "limit_per.within"); err != nil {
		return err
	}
	p.ran.limitPer = fmt.Sprintf("the first %d for each %s", per.Rows, fieldWords(s.within, " and "))
	return nil
}

// sortColumns returns the columns of fields, ready to sort the run's rows by.
func (r *run) sortColumns(fields []sortField, invalidCells string) []eval.SortBy {
	by := make([]eval.SortBy, len(fields), len(fields)+len(r.natural))
	for i, f := range fields {
		by[i] = eval.SortBy{Column: r.column(f.field), Desc: f.desc}
		r.noteInvalid(f.field, r.rows, invalidCells)
		r.noteGaps(f.field, r.rows)
	}
	return by
}

// awaitOrder waits until the rows are quick to sort, and reports whether the run goes on.
func (r *run) awaitOrder(by []eval.SortBy) bool {
	for i := 0; i < len(by) && r.rows.Len > 1 && r.err == nil; i++ {
		r.fails(by[i].Column.AwaitOrder(r.ctx))
	}
	return !r.stopped()
}

// splitBy splits the run's rows by the values of fields.
func (r *run) splitBy(fields []*field) *eval.Groups {
	by := make([]*eval.Column, len(fields))
	for i, f := range fields {
		by[i] = groupKey{of: f}.column(r)
	}
	return eval.Group(r.ctx, r.rows, by)
}

func (s *orderStage) run(r *run) {
	q, by := r.request, append(r.sortColumns(s.by, "sorted last"), r.natural...)
	asked, candidates := by[:len(s.by)], r.rows
	first := func(n int) []int32 { return candidates.First(r.ctx, n, by) }
	var parts *eval.Groups
	if r.total = r.rows.Len; s.within != nil {
		parts = r.splitBy(s.within)
		r.total = parts.CountUpTo(r.ctx, r.rows, q.LimitPer.Rows)
		first = func(n int) []int32 { return parts.FirstUpTo(r.ctx, r.rows, n, q.LimitPer.Rows, by) }
	}
	end := r.total
	for _, limit := range [...]int{q.Limit, r.options.MaxRows} {
		if limit > 0 && limit < end-q.Offset {
			end = q.Offset + limit
		}
	}
	if r.truncated = end < r.total; q.Offset >= end {
		return
	}
	if r.truncated && len(asked) > 0 && parts == nil {
		candidates, by[0].Column = eval.ForFirst(r.ctx, r.rows, end+1, by[0])
	}
	if !r.awaitOrder(by) {
		return
	}
	// One row more shows whether the query's own limit cuts through a tie.
	mayCutTie := r.truncated && len(asked) > 0 && end-q.Offset == q.Limit
	sorted := first(end + scalar.OneIf(mayCutTie))
	if r.stopped() {
		return
	}
	r.shown = sorted[q.Offset:end]
	if mayCutTie && eval.Tied(sorted[end-1], sorted[end], asked) {
		tied := candidates.TiedWith(r.ctx, sorted[end], asked)
		kept, count := sorted[:end], tied.Len
		if parts != nil { // limit_per may drop some of them
			count = countAmong(first(end+tied.Len), tied)
		}
		s.noteTie(r, sorted[end], count, countAmong(kept, tied))
	}
	if parts != nil && len(asked) > 0 {
		s.noteTiesPer(r, parts, sorted[:end], asked)
	}
}

func countAmong(list []int32, rows *eval.Rows) (n int) {
	for _, row := range list {
		n += scalar.OneIf(rows.Has(int(row)))
	}
	return n
}
