package eval

import (
	"math"
	"math/big"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/index"
)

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
		number = short(n.Decimal).rat()
	}
	if cells.Floats != nil {
		nearest, _ := number.Float64()
		nearest = max(-math.MaxFloat64, min(nearest, math.MaxFloat64))
		key, side := index.FloatKey(nearest), int64(short(scalar.FloatDecimal(nearest)).rat().Cmp(number))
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
