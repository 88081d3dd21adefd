package query

import (
	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/tabular/tool"
)

// UnmarshalJSON reads a query as a model writes it, and replaces q with it.
//
// Decoding is lenient wherever the meaning is clear. It accepts another letter
// case, filler (null, "", 0 or false) in a field that does not apply, one item for
// a list, and a number, boolean or array inside a string. Among the operands of a step, a
// bare string is a column and a bare number a constant.
//
// An unknown or repeated key is a [*tool.Error], and so
// is a query past 1 MiB, 256 conditions, 8 levels or 10,000 listed values.
// Names, operators and values are checked when the query runs.
func (q *Query) UnmarshalJSON(data []byte) error {
	root := lenient.Parse(data)
	o := root.Object("table", "totals", "unpivot", "derive", "where", "select", "distinct", "group_by", "aggregates",
		"then", "having", "order_by", "limit_per", "limit", "offset")
	decoded := Query{
		Table:      o.Get("table").Name(),
		Totals:     o.Get("totals").Bool(),
		Unpivot:    o.Get("unpivot").Names(),
		Derive:     decodeList(o.Get("derive"), decodeStep),
		Where:      decodeWhere(o.Get("where")),
		Select:     o.Get("select").Names(),
		Distinct:   o.Get("distinct").Bool(),
		GroupBy:    decodeList(o.Get("group_by"), decodeGroup),
		Aggregates: decodeList(o.Get("aggregates"), decodeAggregate),
		Then:       decodeList(o.Get("then"), decodeStep),
		Having:     decodeWhere(o.Get("having")),
		OrderBy:    decodeList(o.Get("order_by"), decodeOrder),
		LimitPer:   decodeLimitPer(o.Get("limit_per")),
		Limit:      o.Get("limit").Int(),
		Offset:     o.Get("offset").Int(),
	}
	if err := root.Err(); err != nil {
		return err
	}
	*q = decoded
	return nil
}

// decodeList reads a list, less the items that decode finds to be all filler.
func decodeList[T any](v *lenient.Value, decode func(*lenient.Value) (T, bool)) []T {
	var list []T
	for item := range v.Items() {
		if decoded, meant := decode(item); meant {
			list = append(list, decoded)
		}
	}
	return list
}

func decodeGroup(v *lenient.Value) (g Group, meant bool) {
	if v.IsScalar() {
		g.Column = v.Name()
	} else {
		o := v.Object("column", "by", "as")
		g = Group{Column: o.Get("column").Name(), By: Bucket(o.Get("by").Word()), As: o.Get("as").Name()}
	}
	return g, g != Group{}
}

func decodeOrder(v *lenient.Value) (order Order, meant bool) {
	if v.IsScalar() {
		order.Column = v.Name()
	} else {
		o := v.Object("column", "desc")
		order = Order{Column: o.Get("column").Name(), Desc: o.Get("desc").Bool()}
	}
	return order, order != Order{}
}

func decodeAggregate(v *lenient.Value) (a Aggregate, meant bool) {
	if v.IsScalar() {
		a.Fn = Fn(v.Word())
	} else {
		o := v.Object("fn", "column", "other_column", "p", "as", "where")
		a = Aggregate{
			Fn: Fn(o.Get("fn").Word()), Column: o.Get("column").Name(), OtherColumn: o.Get("other_column").Name(),
			As: o.Get("as").Name(), Where: decodeWhere(o.Get("where")),
		}
		// For a percentile, 0 is a value and not filler.
		if p, given := o.Get("p").Number(); given && (p != 0 || plan.TakesP(string(a.Fn))) {
			a.P = &p
		}
	}
	return a, a.Fn != "" || a.P != nil || a.Column != "" || a.OtherColumn != "" || a.As != "" || a.Where.All != nil
}

func decodeStep(v *lenient.Value) (s Step, meant bool) {
	o := v.Object("as", "fn", "of", "within", "along")
	s = Step{As: o.Get("as").Name(), Fn: StepFn(o.Get("fn").Word()), Of: decodeList(o.Get("of"), decodeOperand), Within: o.Get("within").Names()}
	for item := range o.Get("along").Items() {
		if along, meant := decodeOrder(item); meant && s.Along != (Order{}) {
			item.Fail(tool.InvalidQuery, `"along" takes one column.`)
		} else if meant {
			s.Along = along
		}
	}
	// A model that must fill every field picks some function.
	return s, s.As != "" || s.Of != nil || s.Within != nil || s.Along != Order{}
}

func decodeOperand(v *lenient.Value) (operand Operand, meant bool) {
	switch {
	case v.IsNumber():
		operand.Value = v.Cell()
	case v.IsScalar():
		operand.Column = v.Name()
	default:
		o, arity := v.Object("column", "value"), lenient.None
		if operand.Column = o.Get("column").Name(); operand.Column == "" || lenient.IsNothing(operand.Column) {
			arity = lenient.One
		}
		values := o.Operands(arity)
		if len(values) > 1 {
			v.Fail(tool.InvalidQuery, "An operand has one value. Make each an item of its own.")
		} else if len(values) == 1 {
			operand.Value = values[0]
		}
	}
	return operand, operand != Operand{}
}

func decodeLimitPer(v *lenient.Value) LimitPer {
	o := v.Object("rows", "within")
	return LimitPer{Rows: o.Get("rows").Int(), Within: o.Get("within").Names()}
}

func decodeWhere(v *lenient.Value) Condition { return And(decodeConditions(v, 1)...) }

func decodeConditions(v *lenient.Value, level int) []Condition {
	return decodeList(v, func(item *lenient.Value) (Condition, bool) { return decodeCondition(item, level) })
}

func decodeCondition(v *lenient.Value, level int) (c Condition, meant bool) {
	if !v.Condition(level) {
		return c, false
	}
	o := v.Object("column", "op", "value", "values", "other_column", "any", "all", "not")
	c = Condition{
		Column: o.Get("column").Name(), Op: Op(o.Get("op").Word()), OtherColumn: o.Get("other_column").Name(),
		Any: decodeConditions(o.Get("any"), level+1), All: decodeConditions(o.Get("all"), level+1),
	}
	switch negated := decodeConditions(o.Get("not"), level+1); len(negated) {
	case 0:
	case 1:
		c.Not = &negated[0]
	default:
		o.Get("not").Fail(tool.InvalidQuery, `"not" takes one condition. Put several under "any" or "all".`)
	}
	c.Values = o.Operands(plan.Arity(c.Column, string(c.Op), c.OtherColumn))
	if c.Column != "" || c.OtherColumn != "" || c.Values != nil {
		return c, true
	}
	if c.Op == OpEq || c.Any != nil || c.All != nil || c.Not != nil {
		c.Op = "" // a model that must fill every field picks some operator
	}
	if o.Get("any") != nil && o.Get("column") == nil && c.Any == nil && c.All == nil && c.Not == nil {
		return Or(), true // an empty OR passes no row, so dropping it would change the answer
	}
	return c, c.Op != "" || c.Any != nil || c.All != nil || c.Not != nil
}
