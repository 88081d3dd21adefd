package eval

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Relation says whether a value passes when it is below, equal to or above another.
type Relation struct{ Below, Equal, Above bool }

// Compare passes the rows in which a and b both hold a value, and a's relates to
// b's. Both are text, numbers, booleans, dates and datetimes, or times and
// durations. A date stands for its whole day.
func Compare(a *Column, relation Relation, b *Column) Filter {
	if f, ok := compareKeys(a, relation, b); ok {
		return And(a.Valid(), b.Valid(), f)
	}
	compare, passes := comparer(a, b, relation.Below != relation.Above), [3]bool{relation.Below, relation.Equal, relation.Above}
	return And(a.Valid(), b.Valid(), rowByRow(func(row int) bool { return passes[compare(a.cellOf(row), b.cellOf(row))+1] }))
}

// compareKeys is the quick form of Compare, for columns whose keys compare as
// their values do once both are at one scale.
func compareKeys(a *Column, relation Relation, b *Column) (Filter, bool) {
	if a.via != nil || b.via != nil || a.exact != nil || b.exact != nil || a.Type != b.Type || a.Type == scalar.Text {
		return Filter{}, false
	}
	first, second := a.Index().Cells, b.Index().Cells
	x, y, scale := a.x.Order(), b.x.Order(), max(first.Scale, second.Scale)
	shifts := [2]int{scale - first.Scale, scale - second.Scale}
	size := max(x.Range.Size()*math.Pow10(shifts[0]), y.Range.Size()*math.Pow10(shifts[1]))
	if first.Floats != nil || second.Floats != nil || scale > scalar.MaxScale || size >= maxMass {
		return Filter{}, false
	}
	factors, all := [2]int64{scalar.Pow10[shifts[0]], scalar.Pow10[shifts[1]]}, func(b bool) uint64 { return -uint64(oneIf(b)) }
	return Filter{test: func(word int, live uint64) uint64 {
		var below, above uint64
		switch from, to := word*64, min(a.len, word*64+64); {
		case x.Wide != nil && y.Wide != nil:
			below, above = sides(x.Wide[from:to], y.Wide[from:to], factors)
		case x.Wide != nil:
			below, above = sides(x.Wide[from:to], y.Narrow[from:to], factors)
		case y.Wide != nil:
			below, above = sides(x.Narrow[from:to], y.Wide[from:to], factors)
		default:
			below, above = sides(x.Narrow[from:to], y.Narrow[from:to], factors)
		}
		return live & (below&all(relation.Below) | above&all(relation.Above) | ^(below|above)&all(relation.Equal))
	}}, true
}

// sides marks where x is below y and where above, each times its factor.
func sides[X, Y int32 | int64](x []X, y []Y, factors [2]int64) (below, above uint64) {
	y = y[:len(x)]
	for i := range x {
		gap := int64(x[i])*factors[0] - int64(y[i])*factors[1]
		below, above = below<<1|uint64(gap)>>63, above<<1|uint64(-gap)>>63
	}
	return bits.Reverse64(below) >> (64 - len(x)), bits.Reverse64(above) >> (64 - len(x))
}

// comparer returns the function that compares a cell of a with a cell of b.
func comparer(a, b *Column, ordered bool) func(i, j int) int {
	if a.Type == scalar.Text {
		caseSensitive := a.x.CaseSensitive() || b.x.CaseSensitive()
		x, y := index.Of(a.x.Cells, caseSensitive), index.Of(b.x.Cells, caseSensitive)
		if !ordered {
			return func(i, j int) int { return strings.Compare(x.FoldedAt(i), y.FoldedAt(j)) }
		}
		return func(i, j int) int {
			return strings.Compare(scalar.SortKey(x.FoldedAt(i)), scalar.SortKey(y.FoldedAt(j)))
		}
	}
	x, y := a.Index().Order(), b.Index().Order()
	switch first, second := a.x.Cells, b.x.Cells; {
	case a.exact != nil || b.exact != nil:
		return func(i, j int) int { return a.rat(i).Cmp(b.rat(j)) }
	case a.Type == scalar.Date && b.Type == scalar.DateTime:
		return func(i, j int) int { return cmp.Compare(x.Key(i), scalar.DayOf(y.Key(j))) }
	case a.Type == scalar.DateTime && b.Type == scalar.Date:
		return func(i, j int) int { return cmp.Compare(scalar.DayOf(x.Key(i)), y.Key(j)) }
	case (first.Floats == nil) == (second.Floats == nil) && first.Scale == second.Scale:
		return func(i, j int) int { return cmp.Compare(x.Key(i), y.Key(j)) }
	}
	left, right := termsOf(a.x), termsOf(b.x)
	return func(i, j int) int { return compareDecimals(left.at(i), right.at(j)) }
}

func compareDecimals(a, b scalar.Decimal) int {
	scale := max(a.Scale, b.Scale)
	x, fitsX := a.At(scale)
	y, fitsY := b.At(scale)
	if fitsX && fitsY {
		return cmp.Compare(x, y)
	}
	if order := cmp.Compare(a.Float(), b.Float()); order != 0 {
		return order
	}
	return decimalRat(a).Cmp(decimalRat(b))
}

// rat returns the value of a cell of a number, time or duration column.
func (c *Column) rat(cell int) *big.Rat {
	if c.exact != nil {
		return new(big.Rat).SetFrac(&c.exact.coefs[cell], pow10(c.exact.scale))
	}
	return decimalRat(termsOf(c.x).at(cell))
}

// Number is an exact number from a query.
type Number struct {
	scalar.Decimal
	// Long, if not nil, holds the number in place of Decimal.
	Long *big.Rat
}

// KeysOf returns the keys of a number column that equal n. If there are none,
// Low is the first key above it and High the last key below. For a time or a
// duration, n counts microseconds.
func (c *Column) KeysOf(n Number) index.Range {
	cells := c.Index().Cells
	if key, ok := n.At(cells.Scale); ok && n.Long == nil && cells.Floats == nil && c.exact == nil {
		return index.Range{Low: key, High: key}
	}
	number := n.Long
	if number == nil {
		number = decimalRat(n.Decimal)
	}
	if cells.Floats != nil {
		nearest, _ := number.Float64()
		nearest = max(-math.MaxFloat64, min(nearest, math.MaxFloat64))
		key, side := index.FloatKey(nearest), int64(decimalRat(scalar.FloatDecimal(nearest)).Cmp(number))
		return index.Range{Low: key - min(side, 0), High: key - max(side, 0)}
	}
	scale := cells.Scale
	if c.exact != nil {
		scale = c.exact.scale
	}
	floor, rest := new(big.Int).DivMod(new(big.Int).Mul(number.Num(), pow10(scale)), number.Denom(), new(big.Int))
	ceiling := new(big.Int).Add(floor, big.NewInt(int64(rest.Sign())))
	if c.exact != nil {
		return c.exact.ranksOf(ceiling, floor)
	}
	if floor.BitLen() > 62 { // past every key
		beyond := int64(floor.Sign()) * (math.MaxInt64 - 1)
		return index.Range{Low: beyond, High: beyond}
	}
	return index.Range{Low: ceiling.Int64(), High: floor.Int64()}
}

func decimalRat(d scalar.Decimal) *big.Rat {
	coef := big.NewInt(d.Coef)
	return new(big.Rat).SetFrac(coef.Mul(coef, pow10(max(0, -d.Scale))), pow10(max(0, d.Scale)))
}

func pow10(n int) *big.Int {
	if n <= scalar.MaxScale {
		return big.NewInt(scalar.Pow10[n])
	}
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil)
}
