package columnar

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Convert copies a host's Arrow array of any scalar type.
func Convert(a arrow.Array) (*Cells, error) {
	values, at := a, func(row int) int { return row }
	if d, ok := a.(*array.Dictionary); ok {
		values, at = d.Dictionary(), d.GetValueIndex
	}
	isFilled := func(row int) bool {
		return a.DataType().ID() != arrow.NULL && a.IsValid(row) && values.IsValid(at(row))
	}
	t, set, err := setterFor(values)
	if err != nil {
		return nil, err
	}
	if t == scalar.Text {
		text := func(row int) string {
			if !isFilled(row) {
				return ""
			}
			return scalar.Trim(strings.ToValidUTF8(values.ValueStr(at(row)), "\ufffd"))
		}
		return BuildText(a.Len(), text)
	}
	b := NewBuilder(t, a.Len())
	for row := range a.Len() {
		if isFilled(row) {
			set(b, row, at(row))
		}
	}
	return b.Finish(), nil
}

// A setter copies entry i of an array to a row.
type setter func(b *Builder, row, i int)

// setterFor returns the type that an array becomes and its setter. Text has none.
func setterFor(a arrow.Array) (scalar.Type, setter, error) {
	micros := func(t scalar.Type, value func(i int) int64) (scalar.Type, setter, error) {
		return t, func(b *Builder, row, i int) { b.SetMicros(row, value(i)) }, nil
	}
	switch a := a.(type) {
	case *array.String, *array.LargeString, *array.StringView, *array.Null:
		return scalar.Text, nil, nil
	case *array.Boolean:
		return scalar.Boolean, func(b *Builder, row, i int) { b.SetBool(row, a.Value(i)) }, nil
	case *array.Date32:
		return micros(scalar.Date, func(i int) int64 { return int64(a.Value(i)) * scalar.Day })
	case *array.Date64:
		return micros(scalar.Date, func(i int) int64 { return int64(a.Value(i)) * 1000 })
	case *array.Time32:
		return micros(scalar.Time, func(i int) int64 { return toMicros(int64(a.Value(i)), a) })
	case *array.Time64:
		return micros(scalar.Time, func(i int) int64 { return toMicros(int64(a.Value(i)), a) })
	case *array.Duration:
		return micros(scalar.Duration, func(i int) int64 { return toMicros(int64(a.Value(i)), a) })
	case *array.Timestamp:
		toTime, err := a.DataType().(*arrow.TimestampType).GetToTimeFunc()
		if err != nil {
			return 0, nil, err
		}
		return micros(scalar.DateTime, func(i int) int64 {
			t := toTime(a.Value(i))
			_, offset := t.Zone()
			return t.UnixMicro() + int64(offset)*scalar.Second
		})
	}
	switch id := a.DataType().ID(); {
	case arrow.IsInteger(id) && hasLongInteger(a):
		return scalar.Text, nil, nil
	case arrow.IsInteger(id), arrow.IsFloating(id), arrow.IsDecimal(id):
		return scalar.Number, func(b *Builder, row, i int) {
			if n, ok := scalar.ParseNumber(spellNumber(a, i), scalar.Point); ok { // NaN and infinities are empty
				b.SetNumber(row, n.Decimal)
			}
		}, nil
	}
	return 0, nil, unsupported(a)
}

// spellNumber returns a number's exact spelling, or a float's shortest.
func spellNumber(a arrow.Array, i int) string {
	switch a := a.(type) {
	case *array.Decimal32:
		return spellDecimal(strconv.Itoa(int(a.Value(i))), a)
	case *array.Decimal64:
		return spellDecimal(strconv.FormatInt(int64(a.Value(i)), 10), a)
	case *array.Decimal128:
		return spellDecimal(a.Value(i).BigInt().String(), a)
	case *array.Decimal256:
		return spellDecimal(a.Value(i).BigInt().String(), a)
	}
	return a.ValueStr(i)
}

func spellDecimal(coef string, a arrow.Array) string {
	return coef + "e" + strconv.Itoa(-int(a.DataType().(arrow.DecimalType).GetScale()))
}

// hasLongInteger reports whether an integer has more digits than a number
// column keeps. Such integers are identifiers.
func hasLongInteger(a arrow.Array) bool {
	for i := range a.Len() {
		var size float64
		switch a := a.(type) {
		case *array.Int64:
			size = math.Abs(float64(a.Value(i)))
		case *array.Uint64:
			size = float64(a.Value(i))
		}
		if size >= 1e18 && a.IsValid(i) {
			return true
		}
	}
	return false
}

func toMicros(n int64, a arrow.Array) int64 {
	unit := a.DataType().(arrow.TemporalWithUnit).TimeUnit().Multiplier()
	if unit < time.Microsecond {
		return n / int64(time.Microsecond/unit)
	}
	return n * unit.Microseconds()
}
