package plan

import (
	"errors"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/tabular"
)

type conditionJSON struct {
	Column      string           `json:"column,omitzero"`
	Op          string           `json:"op,omitzero"`
	Value       jsontext.Value   `json:"value,omitzero"`
	Values      []jsontext.Value `json:"values,omitzero"`
	OtherColumn string           `json:"other_column,omitzero"`
	Any         []conditionJSON  `json:"any,omitzero"`
	All         []conditionJSON  `json:"all,omitempty"`
	Not         *conditionJSON   `json:"not,omitzero"`
}

// MarshalJSON writes the conditions, less those that pass every row.
func (list Conditions) MarshalJSON() ([]byte, error) {
	var e encoder
	written := e.all(list, 1)
	if e.err != nil {
		return nil, e.err
	}
	return json.Marshal(written)
}

// encoder keeps the error for the first condition that JSON cannot express.
type encoder struct{ err error }

func (e *encoder) all(list []Condition, level int) []conditionJSON {
	var out []conditionJSON
	for i := range list {
		if written, passesAll := e.condition(&list[i], level); !passesAll {
			out = append(out, written)
		}
	}
	return out
}

// nested writes a condition under an OR or a NOT. There, one that passes every
// row cannot be written, because it would be read back as filler and dropped.
func (e *encoder) nested(c *Condition, level int) conditionJSON {
	written, passesAll := e.condition(c, level)
	if passesAll && e.err == nil {
		e.err = errors.New("query: JSON cannot hold an empty condition under Or or Not")
	}
	return written
}

func (e *encoder) condition(c *Condition, level int) (out conditionJSON, passesAll bool) {
	if level > lenient.MaxLevels {
		e.err = errors.New("query: conditions nest deeper than JSON may")
		return out, false
	}
	out = conditionJSON{Column: c.Column, Op: c.Op, OtherColumn: c.OtherColumn, All: e.all(c.All, level+1)}
	for _, v := range c.Values {
		out.Values = append(out.Values, encodeValue(v))
	}
	if len(out.Values) == 1 && Arity(c.Column, c.Op, c.OtherColumn) == lenient.One {
		out.Value, out.Values = out.Values[0], nil
	}
	if c.Any != nil {
		out.Any = make([]conditionJSON, len(c.Any))
		for i := range c.Any {
			out.Any[i] = e.nested(&c.Any[i], level+1)
		}
	}
	if c.Not != nil {
		out.Not = new(e.nested(c.Not, level+1))
	}
	return out, !c.isTest() && c.Any == nil && c.Not == nil && out.All == nil
}

func encodeValue(v tabular.Value) jsontext.Value {
	if v.IsEmpty() {
		return jsontext.Value(`""`) // null would mean that it was left out
	}
	return scalar.Value(v).AppendJSON(nil)
}
