package eval_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/query"
)

// This file is the plain evaluator: row by row, in fractions, with no index.

func named(columns []*column, name string) *column {
	return columns[slices.IndexFunc(columns, func(c *column) bool { return c.name == name })]
}

func isValue(v *cell) bool { return v != nil && !v.invalid }

func compareValues(a, b *cell) int {
	if a.number == nil {
		return strings.Compare(a.sorted, b.sorted)
	}
	if a.number.IsInt() && b.number.IsInt() {
		return a.number.Num().Cmp(b.number.Num())
	}
	return a.number.Cmp(b.number)
}

// bounds returns the first and last values that a literal stands for, or nil if
// it is not of the column's type.
func bounds(c *column, text string) (low, high *cell) {
	var v *cell
	switch c.typ {
	case scalar.Text:
		if v = c.textCell(text); c.headers != nil {
			v.number = big.NewRat(int64(slices.Index(c.headers, text)), 1)
		}
	case scalar.Number:
		v = &cell{number: rat(text)}
	case scalar.Boolean:
		v = &cell{number: map[string]*big.Rat{"false": rat("0"), "true": rat("1")}[text]}
	case scalar.Duration:
		v = &cell{}
		hours, rest, _ := strings.Cut(strings.TrimPrefix(text, "-"), ":")
		if d, err := time.ParseDuration(strings.Replace(rest, ":", "m", 1) + "s"); err == nil {
			v.number = new(big.Rat).Mul(rat(hours), big.NewRat(scalar.Hour, 1))
			if v.number.Add(v.number, big.NewRat(d.Microseconds(), 1)); text[0] == '-' {
				v.number.Neg(v.number)
			}
		}
	default:
		const layout = "2006-01-02T15:04:05"
		from, err := time.Parse(layout[:min(len(layout), len(text))], text)
		if err != nil {
			return nil, nil
		}
		to := cmp.Or(map[int]time.Time{4: from.AddDate(1, 0, 0), 7: from.AddDate(0, 1, 0), 10: from.AddDate(0, 0, 1)}[len(text)], from.Add(time.Microsecond))
		return &cell{number: big.NewRat(from.UnixMicro(), 1)}, &cell{number: big.NewRat(to.UnixMicro()-1, 1)}
	}
	if c.typ != scalar.Text && v.number == nil {
		return nil, nil
	}
	return v, v
}

var complements = map[query.Op]query.Op{
	query.OpNe: query.OpEq, query.OpNotIn: query.OpIn, query.OpNotContains: query.OpContains, query.OpNotEmpty: query.OpIsEmpty,
	query.OpNotHas: query.OpHas,
}

func holds(op query.Op, againstLow, againstHigh int) bool {
	switch op {
	case query.OpGt:
		return againstHigh > 0
	case query.OpGte:
		return againstLow >= 0
	case query.OpLt:
		return againstLow < 0
	case query.OpLte:
		return againstHigh <= 0
	default:
		return againstLow >= 0 && againstHigh <= 0
	}
}

func passes(columns []*column, c query.Condition) func(row int) bool {
	var parts []func(int) bool
	for _, part := range slices.Concat(c.All, c.Any) {
		parts = append(parts, passes(columns, part))
	}
	switch pair, negates := complements[c.Op]; {
	case negates:
		c.Op = pair
		return passes(columns, query.Not(c))
	case c.Not != nil:
		inner := passes(columns, *c.Not)
		return func(row int) bool { return !inner(row) }
	case c.Any != nil:
		return func(row int) bool { return slices.ContainsFunc(parts, func(p func(int) bool) bool { return p(row) }) }
	case c.Op == "":
		return func(row int) bool { return !slices.ContainsFunc(parts, func(p func(int) bool) bool { return !p(row) }) }
	case c.OtherColumn != "":
		return columnsPass(named(columns, c.Column), c.Op, named(columns, c.OtherColumn))
	}
	col := named(columns, c.Column)
	var tests []func(*cell) bool
	for _, v := range c.Values {
		tests = append(tests, cellPasses(col, c.Op, v.String(), c.Values[len(c.Values)-1].String()))
	}
	if c.Op == query.OpBetween {
		tests = tests[:1]
	}
	return func(row int) bool {
		v := col.cells[row]
		return (c.Op == query.OpIsEmpty && v == nil) || slices.ContainsFunc(tests, func(test func(*cell) bool) bool { return test(v) })
	}
}

func isListSeparator(r rune) bool { return r == ',' || r == ';' || r == '|' }

func cellPasses(c *column, op query.Op, text, last string) func(*cell) bool {
	folded := c.fold(text)
	if has := map[query.Op]func(string, string) bool{
		query.OpContains: strings.Contains, query.OpStartsWith: strings.HasPrefix, query.OpEndsWith: strings.HasSuffix,
		query.OpHas: func(text, item string) bool {
			return slices.ContainsFunc(strings.FieldsFunc(text, isListSeparator), func(s string) bool { return strings.TrimSpace(s) == item })
		},
	}[op]; has != nil {
		return func(v *cell) bool { return v != nil && has(v.folded, folded) }
	}
	if text == "" {
		return func(v *cell) bool { return v == nil }
	}
	low, high := bounds(c, text)
	if op == query.OpBetween {
		_, high = bounds(c, last)
	}
	return func(v *cell) bool {
		if v != nil && v.invalid {
			return (op == query.OpEq || op == query.OpIn) && v.folded == folded
		}
		return v != nil && low != nil && holds(op, compareValues(v, low), compareValues(v, high))
	}
}

func columnsPass(a *column, op query.Op, b *column) func(int) bool {
	common := &column{caseSensitive: a.caseSensitive || b.caseSensitive}
	return func(row int) bool {
		x, y := a.cells[row], b.cells[row]
		switch {
		case !isValue(x) || !isValue(y):
			return false
		case a.caseSensitive != b.caseSensitive:
			x, y = common.textCell(x.text), common.textCell(y.text)
		case a.typ != b.typ:
			x, y = temporalCell(scalar.Date, x.number.Num().Int64()), temporalCell(scalar.Date, y.number.Num().Int64())
		}
		return holds(op, compareValues(x, y), compareValues(x, y))
	}
}

func keep(rows []int, test func(int) bool) []int {
	return slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return !test(row) })
}

func upTo(n int) []int {
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i
	}
	return rows
}

func bucketed(c *column, by query.Bucket) *column {
	if by == "" {
		return c
	}
	out := &column{typ: c.typ, isBucket: true, cells: slices.Clone(c.cells)}
	for row, v := range c.cells {
		if !isValue(v) {
			continue
		}
		t := time.UnixMicro(v.number.Num().Int64()).UTC()
		text, place := strconv.Itoa(t.Year()), t.Year()
		switch by {
		case query.Quarter:
			text, place = fmt.Sprintf("%s-Q%d", text, (t.Month()-1)/3+1), place*4+int(t.Month()-1)/3
		case query.Month:
			text, place = t.Format("2006-01"), place*12+int(t.Month())
		case query.Week:
			year, week := t.ISOWeek()
			text, place = fmt.Sprintf("%d-W%02d", year, week), year*100+week
		case query.Day:
			text, place = t.Format(time.DateOnly), place*400+t.YearDay()
		case query.Weekday:
			text, place = t.Weekday().String(), (int(t.Weekday())+6)%7
		case query.Hour:
			text, place = strconv.Itoa(t.Hour()), t.Hour()
		}
		out.cells[row] = &cell{text: text, folded: text, number: big.NewRat(int64(place), 1)}
	}
	return out
}

func identity(v *cell) string {
	if v == nil {
		return ""
	}
	return v.folded
}

// groupRows splits rows by columns, in order of first appearance.
func groupRows(rows []int, by []*column) [][]int {
	if len(by) == 0 {
		return [][]int{rows}
	}
	var groups [][]int
	numbers := map[[3]string]int{}
	for _, row := range rows {
		var key [3]string
		for i, c := range by {
			key[i] = identity(c.cells[row])
		}
		if _, known := numbers[key]; !known {
			numbers[key], groups = len(groups), append(groups, nil)
		}
		groups[numbers[key]] = append(groups[numbers[key]], row)
	}
	return groups
}

var (
	summable = []scalar.Type{scalar.Number, scalar.Duration}
	ordinal  = []scalar.Type{scalar.Number, scalar.Duration, scalar.Date, scalar.DateTime}
)

// plainAggregates gives each aggregate of a group's values x, of which there is
// at least one, and of the values y that other_column has in the same rows.
var plainAggregates = map[query.Fn]struct {
	takes []scalar.Type // nil for all
	of    func(t scalar.Type, x, y []*cell, p *float64) *cell
}{
	query.FnMin:        {nil, func(_ scalar.Type, x, _ []*cell, _ *float64) *cell { return slices.MinFunc(x, compareValues) }},
	query.FnMax:        {nil, func(_ scalar.Type, x, _ []*cell, _ *float64) *cell { return slices.MaxFunc(x, compareValues) }},
	query.FnSum:        {summable, func(t scalar.Type, x, _ []*cell, _ *float64) *cell { return cellOf(t, sumOf(x)) }},
	query.FnAvg:        {ordinal, func(t scalar.Type, x, _ []*cell, _ *float64) *cell { return roundedCell(t, meanOf(x)) }},
	query.FnMedian:     {ordinal, func(t scalar.Type, x, _ []*cell, _ *float64) *cell { return cellOf(t, percentileOf(x, 50)) }},
	query.FnPercentile: {ordinal, func(t scalar.Type, x, _ []*cell, p *float64) *cell { return cellOf(t, percentileOf(x, *p)) }},
	query.FnSumProduct: {summable[:1], func(t scalar.Type, x, y []*cell, _ *float64) *cell {
		return cellOf(t, sumOfProducts(x, y, new(big.Rat), new(big.Rat)))
	}},
	query.FnStddev: {summable, func(t scalar.Type, x, _ []*cell, _ *float64) *cell {
		deviation := rootOfQuotient(sumOfProducts(x, x, meanOf(x), meanOf(x)), big.NewRat(int64(len(x)-1), 1))
		return cellOf(t, deviation)
	}},
	query.FnCorrelation: {ordinal, func(_ scalar.Type, x, y []*cell, _ *float64) *cell {
		xy, xx, yy := sumOfProducts(x, y, meanOf(x), meanOf(y)), sumOfProducts(x, x, meanOf(x), meanOf(x)), sumOfProducts(y, y, meanOf(y), meanOf(y))
		r := rootOfQuotient(new(big.Rat).Mul(xy, xy), xx.Mul(xx, yy))
		if r != nil && xy.Sign() < 0 {
			r.Neg(r)
		}
		return cellOf(scalar.Number, r)
	}},
}

func aggregateOf(columns []*column, a query.Aggregate, rows []int) *cell {
	count := func(n int) *cell { return numberCell(big.NewRat(int64(n), 1)) }
	if a.Column == "" {
		return count(len(rows))
	}
	c := named(columns, a.Column)
	other := named(columns, cmp.Or(a.OtherColumn, a.Column))
	var x, y []*cell
	switch filled := keep(rows, func(row int) bool { return c.cells[row] != nil }); a.Fn {
	case query.FnCount:
		return count(len(filled))
	case query.FnCountDistinct:
		return count(len(groupRows(filled, []*column{c})))
	case query.FnSum, query.FnAvg:
		x = slices.Collect(maps.Values(addends(c, rows)))
	default:
		seen := map[string]bool{}
		for _, row := range rows {
			if merge := mergeIn(row, c, other); isValue(c.cells[row]) && isValue(other.cells[row]) && !seen[merge] {
				x, y, seen[merge] = append(x, c.cells[row]), append(y, other.cells[row]), merge != ""
			}
		}
	}
	if len(x) == 0 {
		return nil
	}
	return withMerge(plainAggregates[a.Fn].of(c.typ, x, y, a.P), "")
}

func sumOf(values []*cell) *big.Rat {
	sum := new(big.Rat)
	for _, v := range values {
		sum.Add(sum, v.number)
	}
	return sum
}

func meanOf(values []*cell) *big.Rat {
	return new(big.Rat).Quo(sumOf(values), big.NewRat(int64(len(values)), 1))
}

func percentileOf(values []*cell, p float64) *big.Rat {
	slices.SortFunc(values, compareValues)
	position := new(big.Rat).Mul(rat(fmt.Sprint(p)), big.NewRat(int64(len(values)-1), 100))
	lower := int(floor(position).Num().Int64())
	step := new(big.Rat).Sub(values[min(lower+1, len(values)-1)].number, values[lower].number)
	return step.Add(values[lower].number, step.Mul(step, position.Sub(position, floor(position))))
}

// sumOfProducts adds up (x - a) times (y - b).
func sumOfProducts(x, y []*cell, a, b *big.Rat) *big.Rat {
	sum := new(big.Rat)
	for i := range x {
		sum.Add(sum, new(big.Rat).Mul(new(big.Rat).Sub(x[i].number, a), new(big.Rat).Sub(y[i].number, b)))
	}
	return sum
}

func rootOfQuotient(a, b *big.Rat) *big.Rat {
	if b.Sign() == 0 {
		return nil
	}
	square := new(big.Float).SetPrec(512).SetRat(new(big.Rat).Quo(a, b))
	return toFifteenDigits(rat(square.Sqrt(square).Text('e', 60)))
}

// roundedCell rounds a number to 15 digits, and any other value down.
func roundedCell(t scalar.Type, n *big.Rat) *cell {
	if t == scalar.Number {
		n = toFifteenDigits(n)
	}
	return cellOf(t, n)
}

func toFifteenDigits(n *big.Rat) *big.Rat {
	_, exponent, _ := strings.Cut(new(big.Float).SetPrec(512).SetRat(n).Text('e', 60), "e")
	unit := rat("1e" + exponent)
	return new(big.Rat).Mul(rat(new(big.Rat).Quo(n, unit).FloatString(14)), unit)
}

// plainOutput returns the columns of q's output before having, and what sorts
// its rows where order_by does not.
func plainOutput(columns []*column, q *query.Query, rows []int) (outputs, natural []*column) {
	at := func(c *column, name string, rows []int) *column {
		out := &column{name: name, typ: c.typ, like: c.like, caseSensitive: c.caseSensitive, isBucket: c.isBucket, headers: c.headers}
		for _, row := range rows {
			out.cells = append(out.cells, withMerge(c.cells[row], ""))
		}
		return out
	}
	var by []*column
	for _, g := range append(query.By(q.Select...), q.GroupBy...) {
		by = append(by, bucketed(named(columns, g.Column), g.By))
	}
	groups := groupRows(rows, by)
	var firsts []int
	for _, group := range groups {
		firsts = append(firsts, group[:min(1, len(group))]...)
	}
	hasOwnOrder := func(c *column) bool { return c.isBucket || c.headers != nil }
	for i, g := range append(query.By(q.Select...), q.GroupBy...) {
		key := at(by[i], cmp.Or(g.As, g.Column), firsts)
		if outputs = append(outputs, key); hasOwnOrder(key) {
			natural = append(natural, key)
		} else if slices.ContainsFunc(by[i:], hasOwnOrder) {
			appearance := &column{cells: make([]*cell, len(groups))}
			for place, same := range groupRows(upTo(len(groups)), []*column{key}) {
				for _, group := range same {
					appearance.cells[group] = &cell{number: big.NewRat(int64(place), 1)}
				}
			}
			natural = append(natural, appearance)
		}
	}
	for _, a := range q.Aggregates {
		out, own := &column{name: a.As, typ: scalar.Number, like: "whole"}, passes(columns, a.Where)
		if a.Fn != query.FnCount && a.Fn != query.FnCountDistinct && a.Fn != query.FnCorrelation {
			out = at(named(columns, a.Column), a.As, nil)
		}
		for _, group := range groups {
			out.cells = append(out.cells, aggregateOf(columns, a, keep(group, own)))
		}
		outputs = append(outputs, out)
	}
	return outputs, natural
}

// compareRows orders rows by columns, the first of which go as orderBy says.
func compareRows(by []*column, orderBy []query.Order) func(i, j int) int {
	kind := func(v *cell) int { return slices.Index([]bool{isValue(v), v != nil, true}, true) }
	return func(i, j int) int {
		for k, c := range by {
			order := kind(c.cells[i]) - kind(c.cells[j])
			if order == 0 && isValue(c.cells[i]) {
				if order = compareValues(c.cells[i], c.cells[j]); k < len(orderBy) && orderBy[k].Desc {
					order = -order
				}
			}
			if order != 0 {
				return order
			}
		}
		return 0
	}
}
