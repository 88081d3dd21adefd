package scalar

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"
)

// MaxScale is the most digits after the point that an int64 column holds.
const MaxScale = 18

// Pow10 holds the powers of ten that fit an int64.
var Pow10 = [MaxScale + 1]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// Decimal is the number Coef × 10^-Scale. Scale is negative for large numbers.
type Decimal struct {
	Coef  int64
	Scale int
}

// At returns d's coefficient at a scale no smaller than its own, and whether
// that has at most 18 digits.
func (d Decimal) At(scale int) (int64, bool) {
	shift := scale - d.Scale
	if d.Coef == 0 {
		return 0, true
	}
	if shift < 0 || shift > MaxScale || max(d.Coef, -d.Coef) >= Pow10[MaxScale-shift] {
		return 0, false
	}
	return d.Coef * Pow10[shift], true
}

// Float returns the float64 nearest to d.
func (d Decimal) Float() float64 {
	switch size := max(d.Coef, -d.Coef); {
	case d.Scale < 0 || d.Scale > MaxScale || size < 0:
	case size < 1<<53:
		return float64(d.Coef) / float64(Pow10[d.Scale])
	default:
		return math.Copysign(quotient(uint64(size), uint64(Pow10[d.Scale])), float64(d.Coef))
	}
	var buf [32]byte
	s := strconv.AppendInt(append(strconv.AppendInt(buf[:0], d.Coef, 10), 'e'), int64(-d.Scale), 10)
	f, _ := strconv.ParseFloat(string(s), 64) // out of range is ±Inf
	return f
}

// quotient returns the float64 nearest to a/b. Both are positive, and less than 1<<63.
func quotient(a, b uint64) float64 {
	// The integer quotient is given 62 or 63 bits, of which the last says that there is a remainder.
	shift := 62 + bits.Len64(b) - bits.Len64(a)
	high, low := a>>uint(64-shift)|a<<uint(shift-64), a<<uint(shift) // a shift by a negative count gives 0
	q, remainder := bits.Div64(high, low, b)
	return float64(int64(q|min(remainder, 1))) * math.Float64frombits(uint64(1023-shift)<<52)
}

// Append appends d's exact spelling.
func (d Decimal) Append(dst []byte) []byte {
	if d.Scale < 0 {
		if coef, ok := d.At(0); ok {
			return strconv.AppendInt(dst, coef, 10)
		}
		return AppendFloat(dst, d.Float())
	}
	return AppendDecimal(dst, d.Coef, d.Scale)
}

// Round15 returns the finite number f at Excel's 15 significant digits, with
// no trailing zeros after the point.
func Round15(f float64) Decimal {
	size := math.Abs(f)
	// Most numbers are whole or have a few decimals, and need no formatting.
	if size < 1e15 && f == math.Trunc(f) {
		return Decimal{Coef: int64(f)}
	}
	if size < 1e11 {
		if scaled := math.RoundToEven(f * 1e4); scaled/1e4 == f {
			return Decimal{int64(scaled), 4}.Trimmed()
		}
	}
	var buf [32]byte
	s := strconv.AppendFloat(buf[:0], size, 'e', 14, 64) // d.dddddddddddddde±dd
	coef := int64(s[0] - '0')
	for _, digit := range s[2:16] {
		coef = coef*10 + int64(digit-'0')
	}
	exponent, _ := strconv.Atoi(string(s[17:]))
	if f < 0 {
		coef = -coef
	}
	return Decimal{coef, 14 - exponent}.Trimmed()
}

// Trimmed returns d with no trailing zeros after the point.
func (d Decimal) Trimmed() Decimal {
	for d.Scale > 0 && d.Coef%10 == 0 {
		d = Decimal{d.Coef / 10, d.Scale - 1}
	}
	return d
}

// Equal reports whether d and other are one number.
func (d Decimal) Equal(other Decimal) bool {
	scale := max(d.Scale, other.Scale)
	a, aFits := d.At(scale)
	b, bFits := other.At(scale)
	return aFits && bFits && a == b
}

// FloatDecimal returns the shortest decimal that reads back as f. That is the number
// which a float cell stands for: 0.1, and not the binary fraction nearest to it.
func FloatDecimal(f float64) Decimal {
	var buf [32]byte
	digits, exponent, _ := bytes.Cut(strconv.AppendFloat(buf[:0], math.Abs(f), 'e', -1, 64), []byte("e"))
	power, _ := strconv.Atoi(string(exponent)) // as AppendFloat wrote it
	d := Decimal{Scale: -power - 1}
	for _, digit := range digits {
		if digit != '.' {
			d = Decimal{Coef: d.Coef*10 + int64(digit-'0'), Scale: d.Scale + 1}
		}
	}
	if f < 0 {
		d.Coef = -d.Coef
	}
	return d
}

// SurvivesFloat reports whether d is the number that its nearest float stands for; see [FloatDecimal].
func (d Decimal) SurvivesFloat() bool {
	size := max(d.Coef, -d.Coef)
	if d.Scale >= 0 && d.Scale <= MaxScale && size < Pow10[MaxScale] {
		// Most long numbers were written from a float. They pass this test, which formats nothing:
		// the float rounds to d's digits, and no decimal with a digit less is within its reach.
		// The distances count units of d's last digit.
		f, unit, near := Decimal{size, d.Scale}.Float(), float64(Pow10[d.Scale]), float64(size)
		off := math.FMA(f, unit, -near) - float64(size-int64(near))
		reach, aboveShorter := (math.Nextafter(f, math.Inf(1))-f)*unit*0.501, float64(size%10)+off
		if math.Abs(off) < 0.499 && min(aboveShorter, 10-aboveShorter) > reach {
			return true
		}
	}
	return d.Equal(FloatDecimal(d.Float()))
}
