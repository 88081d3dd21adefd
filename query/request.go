package query

import (
	"strconv"

	"github.com/go-json-experiment/json"

	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/tabular/tool"
)

// MarshalJSON writes the query as a tool takes it. Conditions that nest deeper
// than the tool's schema use the keys "all" and "not", which a tool accepts too.
func (q Query) MarshalJSON() ([]byte, error) {
	request, err := q.request()
	if err != nil {
		return nil, err
	}
	return json.Marshal(request)
}

// request returns the query as package plan takes it.
func (q *Query) request() (*plan.Request, error) {
	var c copier
	r := &plan.Request{
		Table: q.Table, Totals: q.Totals, Unpivot: q.Unpivot, Derive: copyList(q.Derive, copyStep),
		Where: c.where(&q.Where, "where"), Select: q.Select, Distinct: q.Distinct,
		GroupBy: copyList(q.GroupBy, func(g Group) plan.Group { return plan.Group{Column: g.Column, By: string(g.By), As: g.As} }),
		Then:    copyList(q.Then, copyStep), Having: c.where(&q.Having, "having"),
		OrderBy:  copyList(q.OrderBy, func(o Order) plan.Order { return plan.Order(o) }),
		LimitPer: plan.LimitPer(q.LimitPer), Limit: q.Limit, Offset: q.Offset,
	}
	for i, a := range q.Aggregates {
		where := c.where(&a.Where, "aggregates["+strconv.Itoa(i)+"].where")
		r.Aggregates = append(r.Aggregates, plan.Aggregate{Fn: string(a.Fn), Column: a.Column, OtherColumn: a.OtherColumn, P: a.P, As: a.As, Where: where})
	}
	return r, c.err
}

func copyList[From, To any](list []From, convert func(From) To) []To {
	copied := make([]To, len(list))
	for i, item := range list {
		copied[i] = convert(item)
	}
	return copied
}

func copyStep(s Step) plan.Step {
	of := copyList(s.Of, func(o Operand) plan.Operand { return plan.Operand(o) })
	return plan.Step{As: s.As, Fn: string(s.Fn), Of: of, Within: s.Within, Along: plan.Order(s.Along)}
}

// These stop a condition that refers to itself. The JSON form has lower limits.
const (
	maxConditionDepth = 1_000
	maxConditions     = 1_000_000
)

// copier copies the conditions of one query, and keeps the first error.
type copier struct {
	count    int
	exceeded bool
	err      error
}

// where returns a condition as a list of those that must all hold.
func (c *copier) where(where *Condition, path string) plan.Conditions {
	list := where.All
	if where.Column != "" || where.Op != "" || len(where.Values) > 0 || where.OtherColumn != "" || where.Any != nil || where.Not != nil {
		list = []Condition{*where}
	}
	copied := make(plan.Conditions, len(list))
	for i := range list {
		if copied[i] = c.condition(&list[i], 1); c.exceeded && c.err == nil {
			c.err = &tool.Error{Code: tool.LimitExceeded, Path: path + "[" + strconv.Itoa(i) + "]", Message: "The conditions are too many, or nested too deeply."}
		}
	}
	return copied
}

func (c *copier) condition(from *Condition, depth int) plan.Condition {
	if c.count++; c.exceeded || depth > maxConditionDepth || c.count > maxConditions {
		c.exceeded = true
		return plan.Condition{}
	}
	nested := func(inner Condition) plan.Condition { return c.condition(&inner, depth+1) }
	to := plan.Condition{Column: from.Column, Op: string(from.Op), Values: from.Values, OtherColumn: from.OtherColumn, All: copyList(from.All, nested)}
	if from.Any != nil {
		to.Any = copyList(from.Any, nested)
	}
	if from.Not != nil {
		to.Not = new(nested(*from.Not))
	}
	return to
}
