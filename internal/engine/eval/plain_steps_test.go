package eval_test

import (
	"math/big"
	"regexp"
	"slices"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/query"
)

// This file is the plain evaluator's steps, unpivot and limit_per.

// origin is how a step's column was computed, row by row.
type origin struct {
	fn       query.StepFn
	operands []*column
}

func hours(c *column, v *cell) *big.Rat {
	if c.typ == scalar.Number {
		return v.number
	}
	return new(big.Rat).Quo(v.number, big.NewRat(scalar.Hour, 1))
}

func plainQuotient(a, b *big.Rat) *big.Rat {
	if b.Sign() == 0 {
		return nil
	}
	return toFifteenDigits(new(big.Rat).Quo(a, b))
}

func floor(n *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(n.Num(), n.Denom())) }

func timeOf(v *cell) time.Time { return time.UnixMicro(v.number.Num().Int64()).UTC() }

var digitRun = regexp.MustCompile(`[0-9]+`)

// plainSteps gives a row's value from its operands, none of which is empty or invalid.
var plainSteps = map[query.StepFn]func(of []*column, v []*cell) *big.Rat{
	query.StepAdd:      func(_ []*column, v []*cell) *big.Rat { return sumOf(v) },
	query.StepSubtract: func(_ []*column, v []*cell) *big.Rat { return new(big.Rat).Sub(v[0].number, v[1].number) },
	query.StepMultiply: func(of []*column, v []*cell) *big.Rat {
		product := rat("1")
		for i := range v {
			product.Mul(product, hours(of[i], v[i]))
		}
		if slices.ContainsFunc(of, func(c *column) bool { return c.typ != scalar.Number }) {
			return toFifteenDigits(product)
		}
		return product
	},
	query.StepDivide: func(of []*column, v []*cell) *big.Rat { return plainQuotient(hours(of[0], v[0]), hours(of[1], v[1])) },
	query.StepPercentChange: func(_ []*column, v []*cell) *big.Rat {
		return plainQuotient(new(big.Rat).Sub(v[1].number, v[0].number), new(big.Rat).Abs(v[0].number))
	},
	query.StepAbs: func(_ []*column, v []*cell) *big.Rat { return new(big.Rat).Abs(v[0].number) },
	query.StepBin: func(_ []*column, v []*cell) *big.Rat {
		if v[1].number.Sign() <= 0 {
			return nil
		}
		return new(big.Rat).Mul(floor(new(big.Rat).Quo(v[0].number, v[1].number)), v[1].number)
	},
	query.StepDaysBetween: func(_ []*column, v []*cell) *big.Rat {
		const day = 24 * time.Hour
		return big.NewRat(int64(timeOf(v[1]).Truncate(day).Sub(timeOf(v[0]).Truncate(day))/day), 1)
	},
	query.StepHoursBetween: func(_ []*column, v []*cell) *big.Rat {
		return plainQuotient(new(big.Rat).Sub(v[1].number, v[0].number), big.NewRat(scalar.Hour, 1))
	},
	query.StepYearsBetween: func(_ []*column, v []*cell) *big.Rat {
		from, to, sign := timeOf(v[0]), timeOf(v[1]), int64(1)
		if to.Before(from) {
			from, to, sign = to, from, -1
		}
		years := to.Year() - from.Year()
		if to.Format("01-02") < from.Format("01-02") {
			years--
		}
		return big.NewRat(sign*int64(years), 1)
	},
	query.StepNumberIn: func(_ []*column, v []*cell) *big.Rat {
		if v[0].number != nil {
			return v[0].number
		}
		return rat(digitRun.FindString(v[0].text))
	},
}

func adds(fn query.StepFn) bool { return fn == query.StepAdd || fn == query.StepSubtract }

func cellOf(t scalar.Type, n *big.Rat) *cell {
	switch {
	case n == nil:
		return nil
	case t == scalar.Number:
		return numberCell(n)
	}
	return temporalCell(t, floor(n).Num().Int64())
}

// apply returns a step's value in a row, given how to get its operands' cells.
func (o *origin) apply(t scalar.Type, row int, cellIn func(*column) *cell) *cell {
	values, anyFilled := make([]*cell, len(o.operands)), false
	for i, c := range o.operands {
		values[i] = cellIn(c)
		anyFilled = anyFilled || (values[i] != nil && !c.isConstant)
		switch {
		case values[i] == nil && adds(o.fn) && !c.firstRows[row]:
			values[i] = numberCell(new(big.Rat))
		case values[i] == nil, values[i].invalid && o.fn != query.StepNumberIn:
			return nil
		}
	}
	if !anyFilled {
		return nil
	}
	return cellOf(t, plainSteps[o.fn](o.operands, values))
}

// mergeIn names the merged cells that a row shows in all of columns, or is "".
func mergeIn(row int, columns ...*column) (merge string) {
	for _, c := range columns {
		own := mergeIn(row, c.mergedAs...)
		if v := c.cells[row]; v != nil {
			own = v.merge
		}
		if !c.isConstant && own == "" {
			return ""
		}
		merge += "(" + own + ")"
	}
	return merge
}

func withMerge(v *cell, merge string) *cell {
	if v == nil {
		return nil
	}
	copied := *v
	copied.merge = merge
	return &copied
}

// plainStep computes a step for rows, which are in their natural order.
func plainStep(columns []*column, s query.Step, rows []int) *column {
	n := len(columns[0].cells)
	out, o := &column{name: s.As, typ: scalar.Number, like: "float", cells: make([]*cell, n), firstRows: map[int]bool{}}, &origin{fn: s.Fn}
	for _, operand := range s.Of {
		if operand.Column != "" {
			o.operands = append(o.operands, named(columns, operand.Column))
			continue
		}
		c := &column{typ: scalar.Type(operand.Value.Type()), isConstant: true}
		value, _ := bounds(c, operand.Value.String())
		c.cells, o.operands = slices.Repeat([]*cell{value}, n), append(o.operands, c)
	}
	if slices.Contains([]query.StepFn{query.StepAdd, query.StepSubtract, query.StepAbs, query.StepBin, query.StepTotal, query.StepAverage, query.StepRunningTotal, query.StepPrevious}, s.Fn) {
		if first := o.operands[0]; first.typ != scalar.Number {
			out.typ, out.like, out.caseSensitive = first.typ, first.like, first.caseSensitive
		}
	}
	if plainSteps[s.Fn] == nil {
		plainWindow(columns, s, rows, o.operands, out)
		return out
	}
	out.origin, out.mergedAs = o, o.operands
	for _, row := range rows {
		out.cells[row] = withMerge(o.apply(out.typ, row, func(c *column) *cell { return c.cells[row] }), mergeIn(row, o.operands...))
	}
	return out
}

// isLinear reports whether a sum of the step is made of the sums of its operands.
func (o *origin) isLinear() bool {
	columns := slices.DeleteFunc(slices.Clone(o.operands), func(c *column) bool { return c.isConstant })
	return adds(o.fn) || (len(columns) == 1 && (o.fn == query.StepMultiply || (o.fn == query.StepDivide && columns[0] == o.operands[0])))
}

// addends returns what each of a group's rows adds to the sum of a column, in
// which a merged cell counts once, even as one part of a step.
func addends(c *column, rows []int) map[int]*cell {
	type place struct {
		*column
		merge string
	}
	first := map[place]int{}
	var once func(c *column, row int) *cell
	once = func(c *column, row int) *cell {
		v := c.cells[row]
		if !isValue(v) {
			return v
		}
		if at, seen := first[place{c, v.merge}]; v.merge != "" && seen && at != row {
			return &cell{number: new(big.Rat), merge: "repeat"}
		}
		if first[place{c, v.merge}] = row; c.origin != nil && c.origin.isLinear() {
			return c.origin.apply(c.typ, row, func(operand *column) *cell { return once(operand, row) })
		}
		return v
	}
	parts := map[int]*cell{}
	for _, row := range slices.Sorted(slices.Values(rows)) {
		if v := c.cells[row]; isValue(v) {
			if v = once(c, row); v.merge != "repeat" {
				parts[row] = v
			}
		}
	}
	return parts
}

func plainWindow(columns []*column, s query.Step, rows []int, of []*column, out *column) {
	var within []*column
	for _, name := range s.Within {
		within = append(within, named(columns, name))
	}
	if rows = slices.Clone(rows); s.Along.Column != "" {
		slices.SortStableFunc(rows, compareRows([]*column{named(columns, s.Along.Column)}, []query.Order{s.Along}))
	}
	for _, part := range groupRows(rows, within) {
		var whole, soFar *cell
		var parts map[int]*cell
		if s.Fn != query.StepRank && s.Fn != query.StepPrevious {
			parts = addends(of[0], part)
			fn := map[bool]query.Fn{false: query.FnSum, true: query.FnAvg}[s.Fn == query.StepAverage]
			whole = aggregateOf(of, query.Aggregate{Fn: fn, Column: of[0].name}, part)
		}
		for i, row := range part {
			switch s.Fn {
			case query.StepTotal, query.StepAverage:
				out.cells[row] = whole
			case query.StepShare:
				out.mergedAs = of
				if v := of[0].cells[row]; isValue(v) {
					out.cells[row] = withMerge(cellOf(scalar.Number, plainQuotient(v.number, whole.number)), v.merge)
				}
			case query.StepRunningTotal:
				if parts[row] != nil {
					soFar = cellOf(out.typ, sumOf(slices.DeleteFunc([]*cell{soFar, parts[row]}, func(v *cell) bool { return v == nil })))
				}
				out.cells[row] = soFar
			case query.StepPrevious:
				if out.firstRows[row] = i == 0; i > 0 {
					out.cells[row] = withMerge(of[0].cells[part[i-1]], "")
				}
			case query.StepRank:
				by := named(columns, s.Along.Column).cells
				if out.cells[row] = cellOf(scalar.Number, big.NewRat(int64(i+1), 1)); !isValue(by[row]) {
					out.cells[row] = nil
				} else if i > 0 && compareValues(by[row], by[part[i-1]]) == 0 {
					out.cells[row] = out.cells[part[i-1]]
				}
			default:
				panic("the plain evaluator has no step " + s.Fn)
			}
		}
	}
}

// plainUnpivot returns the new columns, and the row that each of theirs came from.
func plainUnpivot(columns []*column, listed []string) (long []*column, from []int) {
	header, value := &column{name: "Column", typ: scalar.Text, headers: listed}, &column{name: "Value", like: "float"}
	for _, name := range listed {
		if c := named(columns, name); c.typ >= value.typ && c.typ != scalar.Number {
			value.typ, value.like = c.typ, c.like
		} else if c.typ == scalar.Number {
			value.typ = c.typ
		}
	}
	for row := range columns[0].cells {
		for _, name := range listed {
			cells := named(columns, name).cells
			v := cells[row]
			if v == nil || (row > 0 && v.merge != "" && cells[row-1] != nil && cells[row-1].merge == v.merge) {
				continue
			}
			if isValue(v) && value.typ == scalar.DateTime {
				v = cellOf(value.typ, v.number)
			}
			label, _ := bounds(header, name)
			from, header.cells, value.cells = append(from, row), append(header.cells, label), append(value.cells, withMerge(v, ""))
		}
	}
	for _, c := range columns {
		if !slices.Contains(listed, c.name) {
			kept := *c
			kept.cells = make([]*cell, len(from))
			for i, row := range from {
				kept.cells[i] = c.cells[row]
			}
			long = append(long, &kept)
		}
	}
	return append(long, header, value), from
}

func plainLimitPer(columns []*column, per query.LimitPer, rows []int) []int {
	var within []*column
	for _, name := range per.Within {
		within = append(within, named(columns, name))
	}
	kept := map[int]bool{}
	for _, part := range groupRows(rows, within) {
		for _, row := range part[:min(len(part), per.Rows)] {
			kept[row] = true
		}
	}
	return keep(rows, func(row int) bool { return kept[row] || per.Rows == 0 })
}
