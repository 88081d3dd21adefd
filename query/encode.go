package query

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/tabular"
)

type queryJSON struct {
	Table      string          `json:"table,omitzero"`
	Where      []conditionJSON `json:"where,omitempty"`
	Select     []string        `json:"select,omitempty"`
	Distinct   bool            `json:"distinct,omitzero"`
	GroupBy    []groupJSON     `json:"group_by,omitempty"`
	Aggregates []aggregateJSON `json:"aggregates,omitempty"`
	Having     []conditionJSON `json:"having,omitempty"`
	OrderBy    []orderJSON     `json:"order_by,omitempty"`
	Limit      int             `json:"limit,omitzero"`
	Offset     int             `json:"offset,omitzero"`
}

type conditionJSON struct {
	Column      string           `json:"column,omitzero"`
	Op          Op               `json:"op,omitzero"`
	Value       jsontext.Value   `json:"value,omitzero"`
	Values      []jsontext.Value `json:"values,omitzero"`
	OtherColumn string           `json:"other_column,omitzero"`
	Any         []conditionJSON  `json:"any,omitzero"`
	All         []conditionJSON  `json:"all,omitempty"`
	Not         *conditionJSON   `json:"not,omitzero"`
}

type groupJSON struct {
	Column string `json:"column"`
	By     Bucket `json:"by,omitzero"`
	As     string `json:"as,omitzero"`
}

type aggregateJSON struct {
	Fn          Fn              `json:"fn"`
	Column      string          `json:"column,omitzero"`
	OtherColumn string          `json:"other_column,omitzero"`
	As          string          `json:"as,omitzero"`
	Where       []conditionJSON `json:"where,omitempty"`
}

type orderJSON struct {
	Column string `json:"column"`
	Desc   bool   `json:"desc,omitzero"`
}

// MarshalJSON writes the query as a tool takes it. Conditions that nest deeper
// than the tool's schema use the keys "all" and "not", which a tool accepts too.
func (q Query) MarshalJSON() ([]byte, error) {
	var e encoder
	out := queryJSON{
		Table: q.Table, Where: e.where(q.Where), Select: q.Select, Distinct: q.Distinct,
		Having: e.where(q.Having), Limit: q.Limit, Offset: q.Offset,
	}
	for _, g := range q.GroupBy {
		out.GroupBy = append(out.GroupBy, groupJSON(g))
	}
	for _, a := range q.Aggregates {
		out.Aggregates = append(out.Aggregates, aggregateJSON{a.Fn, a.Column, a.OtherColumn, a.As, e.where(a.Where)})
	}
	for _, o := range q.OrderBy {
		out.OrderBy = append(out.OrderBy, orderJSON(o))
	}
	if e.err != nil {
		return nil, e.err
	}
	return json.Marshal(out)
}

// encoder keeps the first condition that JSON cannot say.
type encoder struct{ err error }

func (e *encoder) where(c Condition) []conditionJSON {
	if onlyAll(c) {
		return e.conditions(c.All, 1)
	}
	return e.conditions([]Condition{c}, 1)
}

func onlyAll(c Condition) bool {
	return c.Column == "" && c.Op == "" && len(c.Values) == 0 && c.OtherColumn == "" && c.Any == nil && c.Not == nil
}

// conditions writes an AND, less the conditions in it that pass every row.
func (e *encoder) conditions(list []Condition, level int) []conditionJSON {
	var out []conditionJSON
	for _, c := range list {
		if written := e.condition(c, level); !onlyAll(c) || written.All != nil {
			out = append(out, written)
		}
	}
	return out
}

// operand writes a condition under an OR or a NOT. There, one that passes
// every row would be read back as filler, and dropped.
func (e *encoder) operand(c Condition, level int) conditionJSON {
	written := e.condition(c, level)
	if onlyAll(c) && written.All == nil && e.err == nil {
		e.err = errors.New("query: JSON cannot hold an empty condition under Or or Not")
	}
	return written
}

func (e *encoder) condition(c Condition, level int) conditionJSON {
	if level > lenient.MaxLevels {
		e.err = errors.New("query: conditions nest deeper than JSON may")
		return conditionJSON{}
	}
	out := conditionJSON{Column: c.Column, Op: c.Op, OtherColumn: c.OtherColumn, All: e.conditions(c.All, level+1)}
	for _, v := range c.Values {
		out.Values = append(out.Values, encodeValue(v))
	}
	if len(out.Values) == 1 && arityOf(c) == lenient.One {
		out.Value, out.Values = out.Values[0], nil
	}
	if c.Any != nil {
		out.Any = make([]conditionJSON, len(c.Any))
		for i, either := range c.Any {
			out.Any[i] = e.operand(either, level+1)
		}
	}
	if c.Not != nil {
		out.Not = new(e.operand(*c.Not, level+1))
	}
	return out
}

func encodeValue(v tabular.Value) jsontext.Value {
	if v.IsEmpty() {
		return jsontext.Value(`""`) // null would mean that it was left out
	}
	return scalar.Value(v).AppendJSON(nil)
}
