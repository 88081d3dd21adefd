package eval

import (
	"math"
	"math/big"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// terms reads a column's rows as decimals, however they are held. A date counts
// days, and other temporal values microseconds. A row with no value reads as 0.
type terms struct {
	// At most one of these is set. With none, every row reads as constant.
	keys     *index.Order
	decimals []scalar.Decimal
	long     []big.Int

	constant decimal
	via      []int32
	scale    int // the greatest of any row
}

// ones is 1 in every row.
var ones = terms{constant: whole(1)}

func (c *Column) terms() terms {
	switch {
	case c.constant != nil:
		return terms{constant: *c.constant, scale: c.constant.scale}
	case c.exact != nil:
		return terms{long: c.exact.coefs, via: c.via, scale: c.exact.scale}
	case c.rounded != nil:
		return terms{decimals: c.rounded.Rows, via: c.via, scale: c.rounded.Scale}
	}
	x := c.Index()
	if x.Cells.Floats != nil {
		return terms{decimals: x.Decimals().Rows, via: c.via, scale: x.Decimals().Scale}
	}
	return terms{keys: x.Order(), via: c.via, scale: x.Cells.Scale}
}

func (t *terms) at(row int) decimal {
	if t.via != nil {
		if row = int(t.via[row]); row < 0 {
			return decimal{}
		}
	}
	switch {
	case t.keys != nil:
		return decimal{coef: t.keys.Key(row), scale: t.scale}
	case t.decimals != nil:
		return short(t.decimals[row])
	case t.long != nil:
		return fromBig(&t.long[row], t.scale)
	}
	return t.constant
}

// valueOfKey returns the number that one of the column's keys stands for.
func (c *Column) valueOfKey(key int64) decimal {
	switch cells := c.Index().Cells; {
	case c.exact != nil:
		return fromBig(c.exact.sorted[key], c.exact.scale)
	case cells.Floats != nil:
		return short(scalar.FloatDecimal(index.KeyFloat(key)))
	default:
		return decimal{coef: key, scale: cells.Scale}
	}
}

// Digits returns about how many digits it takes to write any of the column's
// numbers with as many decimals as the finest has.
func (c *Column) Digits() int {
	wholeDigits := func(size float64) int { return int(math.Log10(max(1, size))) + 1 }
	if s, ok := c.integers(); ok {
		return max(s.scale, wholeDigits(s.size))
	}
	t := c.terms()
	switch {
	case t.long != nil:
		digits := t.scale
		for i := range t.long {
			digits = max(digits, digitsOfBig(&t.long[i]))
		}
		return digits
	case t.decimals != nil:
		largest := 0
		for _, d := range t.decimals {
			largest = max(largest, digitsOf(magnitude(d.Coef))-d.Scale)
		}
		return t.scale + largest
	}
	return max(t.scale, -t.scale) + scalar.MaxScale
}
