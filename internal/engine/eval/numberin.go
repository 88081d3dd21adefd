package eval

import (
	"context"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// NumberIn gives the first number in each cell, by [scalar.FirstNumber]. In a
// column of numbers, it is the invalid cells that are searched.
func NumberIn(ctx context.Context, rows *Rows, of []*Column) *Column {
	c := of[0]
	mark := c.decimalMark(ctx)
	if c.Type == scalar.Number {
		values, valid := c.terms(), c.valid()
		return compute(ctx, scalar.Number, rows, func() func(int) (decimal, bool) {
			return func(row int) (decimal, bool) {
				if isMarked(valid, row) {
					return values.at(row), true
				}
				return firstNumber(c.Value(row), mark)
			}
		}).merged(c.Merges())
	}
	return compute(ctx, scalar.Number, rows, func() func(int) (decimal, bool) {
		return func(row int) (decimal, bool) { return firstNumber(c.Value(row), mark) }
	}).merged(c.Merges())
}

func firstNumber(v scalar.Value, mark scalar.Mark) (decimal, bool) {
	n, _, ok := scalar.FirstNumber(v.String(), mark)
	return short(n.Decimal), ok
}

// decimalMark returns the mark by which to read a number such as 1.200 in c's
// texts: the column's own or, if it has none, the one that more of them prove.
func (c *Column) decimalMark(ctx context.Context) scalar.Mark {
	const sampled = 1000
	cells, commas := c.Index().Cells, 0
	for i := 0; i < min(cells.Strings.Len(), sampled) && c.Mark == 0 && ctx.Err() == nil; i++ {
		text := cells.Strings.At(i)
		if n, after, ok := scalar.FirstNumber(text, scalar.Point); ok && n.Evidence == scalar.Proof {
			number := text[:len(text)-len(after)]
			// The last separator is the mark, unless it also stands before, as in 1.200.300.
			if last := strings.LastIndexAny(number, ".,"); last > 0 && scalar.HasDigit(number[last:]) {
				isMark := strings.Count(number[strings.IndexAny(number, "0123456789"):], number[last:last+1]) == 1
				commas += 2*scalar.OneIf((number[last] == ',') == isMark) - 1
			}
		}
	}
	if commas > 0 {
		return scalar.Comma
	}
	return c.Mark
}

// Leftovers looks at what follows the first number in some of rows of c. It
// returns up to n different units, and a cell that has a second number, or "".
func (c *Column) Leftovers(rows *Rows, n int) (units []string, twoNumbers string) {
	const sampled = 10_000
	seen := 0
	for row := range rows.All() {
		if seen++; seen > sampled {
			break
		}
		text := c.Value(row).String()
		number, after, _ := scalar.FirstNumber(text, c.Mark)
		if twoNumbers == "" && scalar.HasDigit(after) {
			twoNumbers = text
		}
		unit := number.Unit
		if unit == "" {
			word := after[:strings.IndexAny(after+" ", " ,(")]
			_, unit = scalar.CutUnit("1 " + word)
		}
		if unit != "" && len(units) < n && !slices.ContainsFunc(units, func(known string) bool { return scalar.SameUnit(known, unit) }) {
			units = append(units, unit)
		}
	}
	return units, twoNumbers
}
