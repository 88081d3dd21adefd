package lenient

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Arity is how many values an operator takes.
type Arity uint8

// The arities.
const (
	None Arity = iota
	// Flag is for a test such as is_empty. It takes no value, but a model may send
	// true, which is ignored, or false, which is refused.
	Flag
	One
	Many
)

// Condition counts v as a condition at a level from 1 up, and reports whether
// the call is still within its limits.
func (v *Value) Condition(level int) bool {
	if v.call.conditions++; v.call.conditions > maxConditions {
		v.Fail(tool.LimitExceeded, `A call may have %d conditions. Use "in" for a list of values.`, maxConditions)
	}
	if level > MaxLevels {
		v.Fail(tool.LimitExceeded, "Conditions may nest %d levels deep.", MaxLevels)
	}
	return v.call.err == nil
}

// Operands reads a condition's "value" and "values". Either may stand in for
// the other. In the one that the operator does not take, filler is dropped.
// Whether their number suits the operator is for the caller to check.
func (o Object) Operands(arity Arity) []tabular.Value {
	own, spare := o.Get("value"), o.Get("values")
	if spare.unwrap(); arity == Many {
		own.unwrap()
		own, spare = spare, own
	}
	if arity == Flag && own != nil {
		switch strings.ToLower(own.text) {
		case "false":
			own.Fail(tool.InvalidQuery, `This condition takes no "value". For its opposite, use the opposite op.`)
		case "true":
			own = nil
		}
	}
	if arity < One && (own.IsFiller() || own.isPlaceholder()) {
		own = nil
	}
	values := own.cells()
	blank := len(values) == 0 || (own.kind == '"' && own.IsFiller())
	if blank && arity == Many {
		values = nil
	}
	if spare.isPlaceholder() && (!blank || arity < One) {
		return values
	}
	if spare.IsFiller() && (!blank || !spare.standsIn(arity, own)) {
		return values
	}
	others := spare.cells()
	if blank {
		return others
	}
	for _, other := range others {
		if !slices.ContainsFunc(values, func(v tabular.Value) bool { return v.String() == other.String() }) {
			spare.Fail(tool.InvalidQuery, `"value" and "values" disagree. Give only one of them.`)
			break
		}
	}
	return values
}

// standsIn reports whether v, which looks like filler, is really the value that
// own lacks. Examples are "values": [0] for eq, and a lone "value": 0 for in.
func (v *Value) standsIn(arity Arity, own *Value) bool {
	if v == nil || arity < One {
		return false
	}
	if v.kind == '[' {
		return v.first != nil
	}
	return own == nil && v.kind != '"'
}

// cells reads v as a list of cell values, in which 0 and "" count.
func (v *Value) cells() []tabular.Value {
	if v == nil || v.kind == 'n' || (v.kind == '{' && v.first == nil) {
		return nil
	}
	if v.kind != '[' {
		return []tabular.Value{v.Cell()}
	}
	var values []tabular.Value
	for item := range v.Items() {
		if v.call.listed++; v.call.listed > maxValues {
			v.Fail(tool.LimitExceeded, "A call may list %d values.", maxValues)
		}
		values = append(values, item.Cell())
	}
	return values
}

// Cell reads v as the value of a cell.
func (v *Value) Cell() tabular.Value {
	switch v.kind {
	case '"':
		return tabular.Value(scalar.NewValue(scalar.Text, v.text))
	case '0':
		return tabular.Value(scalar.NewValue(scalar.Number, v.text))
	case 't', 'f':
		return tabular.Value(scalar.NewValue(scalar.Boolean, v.text))
	case '[', '{':
		v.Fail(tool.InvalidQuery, "Expected a cell's value: a string, a number or a boolean.")
	}
	return tabular.Value{}
}
