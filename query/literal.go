package query

import (
	"reflect"
	"strconv"
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/tabular"
)

// Literal is a Go value that a [Condition] can compare with: text, a boolean,
// a number, a [time.Duration], a [time.Time], or a cell of an earlier result.
//
// A time.Time is the instant that its own wall clock shows, since cells have
// no zone. For a whole day, month or year, pass text such as "2026-01".
type Literal interface {
	~string | ~bool | ~float32 | ~float64 |
		~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		time.Time | tabular.Value
}

func literalValue[T Literal](literal T) tabular.Value {
	spelled := func(t scalar.Type, s string) tabular.Value { return tabular.Value(scalar.NewValue(t, s)) }
	temporal := func(t scalar.Type, n int64) tabular.Value {
		return spelled(t, string(scalar.AppendTemporal(nil, t, n)))
	}
	switch v := any(literal).(type) {
	case tabular.Value:
		return v
	case time.Duration:
		return temporal(scalar.Duration, v.Microseconds())
	case time.Time:
		_, offset := v.Zone()
		return temporal(scalar.DateTime, v.UnixMicro()+int64(offset)*scalar.Second)
	}
	switch v := reflect.ValueOf(literal); {
	case v.CanInt():
		return spelled(scalar.Number, strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		return spelled(scalar.Number, strconv.FormatUint(v.Uint(), 10))
	case v.CanFloat():
		return spelled(scalar.Number, strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits()))
	case v.Kind() == reflect.Bool:
		return spelled(scalar.Boolean, strconv.FormatBool(v.Bool()))
	default:
		return spelled(scalar.Text, v.String())
	}
}
