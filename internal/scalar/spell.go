package scalar

import (
	"math"
	"strconv"
	"time"
)

// AppendDecimal appends coef × 10^-scale with no exponent and no trailing
// zeros after the point. The scale is not negative.
func AppendDecimal(dst []byte, coef int64, scale int) []byte {
	var buf [20]byte
	return AppendScaled(dst, strconv.AppendInt(buf[:0], coef, 10), scale)
}

// AppendScaled is [AppendDecimal] for a coefficient of any size, given as its
// sign and digits.
func AppendScaled(dst, digits []byte, scale int) []byte {
	if digits[0] == '-' {
		dst, digits = append(dst, '-'), digits[1:]
	}
	for scale > 0 && len(digits) > 1 && digits[len(digits)-1] == '0' {
		digits, scale = digits[:len(digits)-1], scale-1
	}
	if scale == 0 || digits[0] == '0' {
		return append(dst, digits...)
	}
	whole := len(digits) - scale
	if whole > 0 {
		return append(append(append(dst, digits[:whole]...), '.'), digits[whole:]...)
	}
	dst = append(dst, "0."...)
	for range -whole {
		dst = append(dst, '0')
	}
	return append(dst, digits...)
}

// AppendFloat appends the shortest spelling of the finite number f, with an
// exponent only where JavaScript would use one.
func AppendFloat(dst []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case size == 0:
		return append(dst, '0')
	case size < 1e-6 || size >= 1e21:
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, 64)
}

// AppendTemporal appends n, in the units of the temporal type t, as
// 2026-01-31, 2026-01-31T08:30:00, 08:30:00 or 37:30:00. A fraction of a
// second follows, in three or six digits, where it is not zero.
func AppendTemporal(dst []byte, t Type, n int64) []byte {
	switch t {
	case Date:
		year, month, day := time.Unix(n*(Day/Second), 0).UTC().Date()
		dst = append(appendPadded(dst, int64(year), 4), '-')
		dst = append(appendPadded(dst, int64(month), 2), '-')
		return appendPadded(dst, int64(day), 2)
	case DateTime:
		day := DayOf(n)
		return AppendTemporal(append(AppendTemporal(dst, Date, day), 'T'), Time, n-day*Day)
	}
	if n < 0 {
		dst, n = append(dst, '-'), -n
	}
	dst = append(appendPadded(dst, n/Hour, 2), ':')
	dst = append(appendPadded(dst, n/Minute%60, 2), ':')
	dst = appendPadded(dst, n/Second%60, 2)
	switch fraction := n % Second; {
	case fraction == 0:
		return dst
	case fraction%1000 == 0:
		return appendPadded(append(dst, '.'), fraction/1000, 3)
	default:
		return appendPadded(append(dst, '.'), fraction, 6)
	}
}

func appendPadded(dst []byte, n int64, width int) []byte {
	for ; width > 1 && n >= 0 && n < Pow10[width-1]; width-- {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, n, 10)
}
