package eval

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/rowcall/rowcall/internal/scalar"
)

// roundedDigits is how many significant digits a quotient or a root keeps.
const roundedDigits = 15

// decimal is an exact number of any size: its coefficient × 10^-scale. The
// coefficient is long if that is set, and otherwise coef. Arithmetic allocates
// only where 64 bits are too few.
type decimal struct {
	coef  int64
	scale int
	long  *big.Int // never changed
}

func short(d scalar.Decimal) decimal { return decimal{coef: d.Coef, scale: d.Scale} }

func whole[T int | int32 | int64](n T) decimal { return decimal{coef: int64(n)} }

// fromBig returns coef × 10^-scale, and keeps coef.
func fromBig(coef *big.Int, scale int) decimal {
	if coef.BitLen() <= 62 {
		return decimal{coef: coef.Int64(), scale: scale}
	}
	return decimal{long: coef, scale: scale}
}

// small returns a decimal that is not long.
func (d decimal) small() scalar.Decimal { return scalar.Decimal{Coef: d.coef, Scale: d.scale} }

// at returns d's coefficient at a scale no smaller than its own. The caller
// must not change it.
func (d decimal) at(scale int) *big.Int {
	coef := d.long
	if coef == nil {
		coef = big.NewInt(d.coef)
	}
	if scale == d.scale {
		return coef
	}
	return new(big.Int).Mul(coef, pow10(scale-d.scale))
}

// aligned returns the coefficients of d and e at one scale, if both have at
// most 18 digits there.
func aligned(d, e decimal) (x, y int64, scale int, ok bool) {
	scale = max(d.scale, e.scale)
	x, fitsX := d.small().At(scale)
	y, fitsY := e.small().At(scale)
	return x, y, scale, fitsX && fitsY && d.long == nil && e.long == nil
}

func (d decimal) sign() int {
	if d.long != nil {
		return d.long.Sign()
	}
	return scalar.OneIf(d.coef > 0) - scalar.OneIf(d.coef < 0)
}

func (d decimal) negated() decimal {
	if d.long != nil {
		return decimal{long: new(big.Int).Neg(d.long), scale: d.scale}
	}
	return decimal{coef: -d.coef, scale: d.scale}
}

func (d decimal) abs() decimal {
	if d.sign() < 0 {
		return d.negated()
	}
	return d
}

func (d decimal) plus(e decimal) decimal {
	x, y, scale, ok := aligned(d, e)
	if ok {
		return decimal{coef: x + y, scale: scale}
	}
	return fromBig(new(big.Int).Add(d.at(scale), e.at(scale)), scale)
}

func (d decimal) minus(e decimal) decimal { return d.plus(e.negated()) }

func (d decimal) compare(e decimal) int {
	x, y, scale, ok := aligned(d, e)
	if ok {
		return scalar.OneIf(x > y) - scalar.OneIf(x < y)
	}
	if d.long == nil && e.long == nil { // floats tell most pairs apart, and allocate nothing
		if a, b := d.small().Float(), e.small().Float(); a != b {
			return scalar.OneIf(a > b) - scalar.OneIf(a < b)
		}
	}
	return d.at(scale).Cmp(e.at(scale))
}

func (d decimal) times(e decimal) decimal {
	high, low := bits.Mul64(magnitude(d.coef), magnitude(e.coef))
	if d.long == nil && e.long == nil && high == 0 && low < 1<<62 {
		return decimal{coef: d.coef * e.coef, scale: d.scale + e.scale}
	}
	return fromBig(new(big.Int).Mul(d.at(d.scale), e.at(e.scale)), d.scale+e.scale)
}

// floorOver returns the greatest whole number that is at most d over e, where e
// is above zero.
func (d decimal) floorOver(e decimal) decimal {
	x, y, scale, ok := aligned(d, e)
	if ok {
		return whole(x/y - int64(scalar.OneIf(x%y < 0)))
	}
	return fromBig(new(big.Int).Div(d.at(scale), e.at(scale)), 0)
}

// over returns d divided by e, which is not zero, at 15 significant digits.
func (d decimal) over(e decimal) decimal { return d.paddedOver(e).trimmed() }

// trimmed drops the zeros that end a decimal which is not long.
func (d decimal) trimmed() decimal { return short(d.small().Trimmed()) }

// paddedOver is over, but may leave zeros at the end.
func (d decimal) paddedOver(e decimal) decimal {
	sign, scale := d.sign()*e.sign(), d.scale-e.scale
	if d.long != nil || e.long != nil {
		x, y := d.at(d.scale), e.at(e.scale)
		extra := max(0, digitsOfBig(y)-digitsOfBig(x)+roundedDigits+3)
		quotient := new(big.Int).Mul(x, pow10(extra))
		return roundBig(sign, quotient.Quo(quotient, y), scale+extra)
	}
	// Long division, until there is a digit more than will be kept.
	divisor := magnitude(e.coef)
	size, rest := magnitude(d.coef)/divisor, magnitude(d.coef)%divisor
	for rest != 0 && size < 1e15 {
		more := roundedDigits + 1 - digitsOf(size)
		high, low := bits.Mul64(rest, uint64(scalar.Pow10[more]))
		var next uint64
		next, rest = bits.Div64(high, low, divisor)
		size, scale = size*uint64(scalar.Pow10[more])+next, scale+more
	}
	return round(sign, size, scale)
}

// rootOver returns the square root of d over e at 15 significant digits. Both
// are above zero, or d is zero.
func (d decimal) rootOver(e decimal) decimal {
	scale := max(d.scale, e.scale)
	x, y := d.at(scale), e.at(scale)
	places := max(0, (digitsOfBig(y)-digitsOfBig(x))/2+roundedDigits+3)
	root := new(big.Int).Mul(x, pow10(2*places))
	return roundBig(1, root.Sqrt(root.Quo(root, y)), places).trimmed()
}

// round returns sign × size × 10^-scale at 15 significant digits, with a half
// rounded away from zero. Size may have been cut off after its 16th digit.
func round(sign int, size uint64, scale int) decimal {
	if size == 0 {
		return decimal{}
	}
	if size >= 1e15 && size < 1e16 { // the usual case, and a constant is quicker to divide by
		size, scale = (size+5)/10, scale-1
	} else if excess := digitsOf(size) - roundedDigits; excess > 0 {
		unit := uint64(scalar.Pow10[excess])
		size, scale = (size+unit/2)/unit, scale-excess
	}
	return decimal{coef: int64(sign) * int64(size), scale: scale}
}

// roundBig is round for a size of any length, whose own sign it ignores.
func roundBig(sign int, size *big.Int, scale int) decimal {
	text := size.Abs(size).String()
	kept := min(len(text), roundedDigits+1)
	leading, _ := strconv.ParseUint(text[:kept], 10, 64) // digits alone
	return round(sign, leading, scale-(len(text)-kept))
}

// float returns the finite float nearest to a decimal that is not long.
func (d decimal) float() float64 {
	return max(-math.MaxFloat64, min(d.small().Float(), math.MaxFloat64))
}

func (d decimal) rat() *big.Rat {
	scale := max(0, d.scale)
	return new(big.Rat).SetFrac(d.at(scale), pow10(scale))
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

// digitsOf counts the digits of n, which is below 2^63. Zero has none.
func digitsOf(n uint64) int {
	least := digitsOfBits(bits.Len64(n))
	return least + scalar.OneIf(n >= uint64(scalar.Pow10[least]))
}

// digitsOfBig counts the digits of n, or one fewer.
func digitsOfBig(n *big.Int) int { return digitsOfBits(n.BitLen()) }

func digitsOfBits(n int) int { return n * 78913 >> 18 } // 78913 / 2^18 is just under log10(2)

func pow10(n int) *big.Int {
	if n <= scalar.MaxScale {
		return big.NewInt(scalar.Pow10[n])
	}
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil)
}

// scientific spells d with an exponent, and with digits enough for a float.
func (d decimal) scientific() string {
	text := d.at(d.scale).String()
	kept := min(len(text), 2*scalar.MaxScale)
	return text[:kept] + "e" + strconv.Itoa(len(text)-kept-d.scale)
}
