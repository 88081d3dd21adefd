package tabular

import (
	"math/big"
	"strconv"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Value is one cell or one computed answer, held exactly. The zero Value is an
// empty cell. Values are equal under == when their type and spelling are.
type Value scalar.Value

// IsEmpty reports whether v is an empty cell, or an aggregate over no cells.
func (v Value) IsEmpty() bool { return v == Value{} }

// Type returns the value's type. An empty cell is [Text], and so is an invalid
// cell such as "TBD" in a number column.
func (v Value) Type() Type { return Type(scalar.Value(v).Type()) }

// String returns the value with every digit, as JSON spells it but without
// quotes: 1234.5, true, 2026-01-31, 2026-01-31T08:30:00, 08:30:00, 37:30:00.
// An empty cell is "".
func (v Value) String() string { return scalar.Value(v).String() }

// MarshalJSON writes a number or boolean as such, an empty cell as null, and
// anything else as a string.
func (v Value) MarshalJSON() ([]byte, error) { return scalar.Value(v).AppendJSON(nil), nil }

// Rat returns a number exactly. It reports false for any other value.
func (v Value) Rat() (*big.Rat, bool) {
	if v.Type() != Number {
		return nil, false
	}
	return new(big.Rat).SetString(v.String())
}

// Float64 returns the float64 nearest to a number. It reports false for any
// other value.
func (v Value) Float64() (float64, bool) {
	if v.Type() != Number {
		return 0, false
	}
	f, err := strconv.ParseFloat(v.String(), 64)
	return f, err == nil
}

// Int64 returns a whole number that fits. It reports false for any other value.
func (v Value) Int64() (int64, bool) {
	n, err := strconv.ParseInt(v.String(), 10, 64)
	if err != nil || v.Type() != Number {
		return 0, false
	}
	return n, true
}

// Bool returns a boolean. It reports false for any other value.
func (v Value) Bool() (value, ok bool) {
	if v.Type() != Boolean {
		return false, false
	}
	return scalar.ParseBool(v.String())
}

// Time returns a date or a datetime, with its wall clock given as UTC. It
// reports false for any other value.
func (v Value) Time() (time.Time, bool) {
	if v.Type() != Date && v.Type() != DateTime {
		return time.Time{}, false
	}
	m, ok := scalar.ParseMoment(v.String(), scalar.DayFirst)
	return time.UnixMicro(m.Micros).UTC(), ok
}

// Duration returns a duration, or a time as the time since midnight. It
// reports false for any other value, and for a sum of over 292 years.
func (v Value) Duration() (time.Duration, bool) {
	if v.Type() != Time && v.Type() != Duration {
		return 0, false
	}
	if micros, ok := scalar.ParseLongDuration(v.String()); ok {
		if nanos := micros.Mul(micros, big.NewInt(int64(time.Microsecond))); nanos.IsInt64() {
			return time.Duration(nanos.Int64()), true
		}
	}
	m, ok := scalar.ParseMoment(v.String(), scalar.DayFirst)
	return time.Duration(m.Micros) * time.Microsecond, ok
}
