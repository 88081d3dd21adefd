package eval

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A Step computes a column from others, row by row. The result is filled in for
// rows only. Unless a Step says otherwise, a row is empty where any operand has
// no value. Rows that show one merged cell in every operand do so in the result.
type Step func(ctx context.Context, rows *Rows, of []*Column) *Column

// Add adds numbers, or times and durations. An empty cell counts as 0 where
// another column is filled.
func Add(ctx context.Context, rows *Rows, of []*Column) *Column {
	return signedSum(ctx, SummedType(of[0].Type), rows, of, slices.Repeat([]int64{1}, len(of)), addable(of))
}

// Subtract takes the second operand from the first, with empty cells as in [Add].
func Subtract(ctx context.Context, rows *Rows, of []*Column) *Column {
	return signedSum(ctx, SummedType(of[0].Type), rows, of, []int64{1, -1}, addable(of))
}

// signedSum adds up columns, each times its sign, in the rows that valid marks.
func signedSum(ctx context.Context, t scalar.Type, rows *Rows, of []*Column, signs []int64, valid columnar.Bitmap) *Column {
	if f := sumFormula(of, signs); f != nil {
		return f.column(ctx, t, rows, valid).merged(sharedMerges(of))
	}
	return rowWiseAmong(ctx, t, rows, of, valid, func(values []decimal) (sum decimal, ok bool) {
		for i, v := range values {
			sum = sum.plus(v.times(whole(signs[i])))
		}
		return sum, true
	})
}

// Multiply multiplies numbers exactly. A time or a duration counts as hours, and
// the product is then rounded as a quotient is.
func Multiply(ctx context.Context, rows *Rows, of []*Column) *Column {
	divisor, exact := whole(1), true
	for _, c := range of {
		divisor, exact = divisor.times(c.unit()), exact && c.Type == scalar.Number
	}
	if f := productFormula(of); f != nil && exact {
		return f.column(ctx, scalar.Number, rows, allValid(of)).merged(sharedMerges(of))
	}
	return rowWise(ctx, scalar.Number, rows, of, func(values []decimal) (decimal, bool) {
		product := values[0]
		for _, v := range values[1:] {
			product = product.times(v)
		}
		if exact {
			return product, true
		}
		return product.over(divisor), true
	})
}

// Divide divides the first operand by the second, to 15 significant digits. A
// time or a duration counts as hours. Division by zero gives an empty cell.
func Divide(ctx context.Context, rows *Rows, of []*Column) *Column {
	first, second := of[0].unit(), of[1].unit()
	return rowWise(ctx, scalar.Number, rows, of, func(values []decimal) (decimal, bool) {
		if first != second {
			return quotient(values[0].times(second), values[1].times(first))
		}
		return quotient(values[0], values[1])
	})
}

// PercentChange gives (to - from) / abs(from) of its operands from and to.
func PercentChange(ctx context.Context, rows *Rows, of []*Column) *Column {
	return rowWise(ctx, scalar.Number, rows, of, func(values []decimal) (decimal, bool) {
		return quotient(values[1].minus(values[0]), values[0].abs())
	})
}

// Abs drops the sign of a number or a duration.
func Abs(ctx context.Context, rows *Rows, of []*Column) *Column {
	return rowWise(ctx, SummedType(of[0].Type), rows, of, func(values []decimal) (decimal, bool) { return values[0].abs(), true })
}

// Bin rounds the first operand down to a multiple of the second, and gives an
// empty cell where that is not above zero.
func Bin(ctx context.Context, rows *Rows, of []*Column) *Column {
	return rowWise(ctx, SummedType(of[0].Type), rows, of, func(values []decimal) (decimal, bool) {
		if values[1].sign() <= 0 {
			return decimal{}, false
		}
		return values[0].floorOver(values[1]).times(values[1]), true
	})
}

func quotient(a, b decimal) (decimal, bool) {
	if b.sign() == 0 {
		return decimal{}, false
	}
	return a.over(b), true
}

// unit returns what a term of c is divided by to give a plain number, which for
// a time or a duration is its hours.
func (c *Column) unit() decimal {
	if c.Type == scalar.Number {
		return whole(1)
	}
	return whole(scalar.Hour)
}

// SummedType returns the type of a sum of values of type t.
func SummedType(t scalar.Type) scalar.Type {
	if t == scalar.Time {
		return scalar.Duration
	}
	return t
}

// rowWise applies a function to the rows in which every operand has a value.
func rowWise(ctx context.Context, t scalar.Type, rows *Rows, of []*Column, function func(values []decimal) (decimal, bool)) *Column {
	return rowWiseAmong(ctx, t, rows, of, allValid(of), function)
}

// rowWiseAmong applies a function to the rows that valid marks.
func rowWiseAmong(ctx context.Context, t scalar.Type, rows *Rows, of []*Column, valid columnar.Bitmap, function func([]decimal) (decimal, bool)) *Column {
	operands := make([]terms, len(of))
	for i, c := range of {
		operands[i] = c.terms()
	}
	return compute(ctx, t, rows.Where(ctx, marked(valid)), func() func(int) (decimal, bool) {
		values := make([]decimal, len(of), len(of)+8) // the spare room keeps cores off each other's cache lines
		return func(row int) (decimal, bool) {
			for i := range operands {
				values[i] = operands[i].at(row)
			}
			return function(values)
		}
	}).merged(sharedMerges(of))
}

// allValid marks the rows in which every column has a value. Nil marks all.
func allValid(of []*Column) (all columnar.Bitmap) {
	for _, c := range of {
		valid := c.valid()
		if all != nil && valid != nil {
			both := make(columnar.Bitmap, len(all))
			for word := range both {
				both[word] = all[word] & valid[word]
			}
			valid = both
		}
		if valid != nil {
			all = valid
		}
	}
	return all
}

// addable marks the rows in which some column has a value, and none has an
// invalid cell or no cell at all. Nil marks all.
func addable(of []*Column) columnar.Bitmap {
	all := allValid(of)
	if all == nil {
		return nil
	}
	some, spoiled := make(columnar.Bitmap, len(all)), make(columnar.Bitmap, len(all))
	for _, c := range of {
		valid, filled := c.validAndFilled()
		for word := 0; c.constant == nil && word < len(all); word++ {
			some[word] |= wordOf(valid, word)
			spoiled[word] |= wordOf(filled, word)&^wordOf(valid, word) | ^wordOf(c.present, word)
		}
	}
	rows := AllRows(slices.MaxFunc(of, func(a, b *Column) int { return a.len - b.len }).len)
	for word := range some {
		some[word] &= rows.word(word) &^ spoiled[word]
	}
	return some
}
