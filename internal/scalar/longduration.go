package scalar

import (
	"math/big"
	"strings"
)

// SpellLongDuration spells a duration of any number of microseconds.
func SpellLongDuration(micros *big.Int) string {
	if micros.BitLen() < 63 {
		return string(AppendTemporal(nil, Duration, micros.Int64()))
	}
	hours, rest := new(big.Int).QuoRem(micros, big.NewInt(Hour), new(big.Int))
	return hours.String() + string(AppendTemporal(nil, Duration, rest.Abs(rest).Int64())[len("00"):])
}

// ParseLongDuration reads a duration with more hours than [ParseMoment] takes. No
// cell holds one, but a sum of cells can.
func ParseLongDuration(s string) (micros *big.Int, ok bool) {
	const mostDigits = 100
	unsigned, negative := strings.CutPrefix(s, "-")
	hours, rest, _ := strings.Cut(unsigned, ":")
	if len(hours) <= maxHourDigits || len(hours) > mostDigits || strings.Trim(hours, "0123456789") != "" {
		return nil, false
	}
	m, ok := ParseMoment("0:"+rest, DayFirst)
	if !ok || m.Type != Time || m.Micros >= Hour {
		return nil, false
	}
	micros, _ = new(big.Int).SetString(hours, 10) // digits alone
	if micros.Add(micros.Mul(micros, big.NewInt(Hour)), big.NewInt(m.Micros)); negative {
		micros.Neg(micros)
	}
	return micros, true
}
