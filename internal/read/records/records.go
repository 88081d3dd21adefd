// Package records reads rows of Go values into a grid.
package records

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// Read returns a sheet of rows, which are numbered from 1. Where a field has no
// type and all its values have the same one, the sheet's schema gives it that type.
func Read(ctx context.Context, fields []grid.Field, rows iter.Seq2[[]any, error], meter *grid.Meter) (*grid.Sheet, error) {
	if len(fields) == 0 {
		return nil, fmt.Errorf("%w: it has no columns", grid.ErrEmpty)
	}
	sheet := &grid.Sheet{Schema: fields}
	b := grid.NewBuilder(sheet, meter)
	seen := make([]typesSeen, len(fields))
	number := 0
	for row, err := range rows {
		if err := errors.Join(err, ctx.Err(), b.Err()); err != nil {
			return nil, err
		}
		if number++; len(row) != len(fields) {
			return nil, fmt.Errorf("row %d has %d values for %d columns", number, len(row), len(fields))
		}
		filled := false
		for column, value := range row {
			text, t, err := spell(value)
			if err != nil {
				return nil, fmt.Errorf("row %d, column %q: %w", number, fields[column].Name, err)
			}
			if text = scalar.Trim(text); text != "" {
				filled = true
				seen[column].add(t, text)
				b.Text(number, column, text, 0)
			}
		}
		if !filled { // a grid keeps only rows that have a cell, so put one past the last column
			b.Boolean(number, len(fields), true, 0)
		}
	}
	for i := range fields {
		fields[i].Type = seen[i].common(fields[i].Type)
	}
	return sheet, b.Finish()
}

// typesSeen records the types of a column's values.
type typesSeen struct {
	has  [scalar.Duration + 1]bool
	long bool // an integer has more digits than a number keeps, so it is an identifier
}

func (s *typesSeen) add(t scalar.Type, text string) {
	s.has[t] = true
	s.long = s.long || t == scalar.Number && len(text) > scalar.MaxScale && len(strings.TrimLeft(text, "-")) > scalar.MaxScale && !strings.ContainsAny(text, ".e")
}

// common returns the type of all the values, or else the declared one, which may be nil.
func (s *typesSeen) common(declared *scalar.Type) *scalar.Type {
	if s.long {
		return new(scalar.Text)
	}
	var widest *scalar.Type
	for i, has := range s.has {
		switch t := scalar.Type(i); {
		case !has:
		case t == scalar.Text, widest != nil && widest.Family() != t.Family():
			return declared
		default:
			widest = &t
		}
	}
	if widest == nil {
		return declared
	}
	return widest
}

// spell returns a value's spelling and type. An empty spelling is an empty cell.
func spell(value any) (string, scalar.Type, error) {
	v := reflect.ValueOf(value)
	if !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
		return "", scalar.Text, nil
	}
	switch value := value.(type) {
	case scalar.Value:
		return value.String(), value.Type(), nil
	case *time.Time:
		return spell(*value)
	case time.Time:
		return spellTime(value)
	case *time.Duration:
		return spell(*value)
	case time.Duration:
		return string(scalar.AppendTemporal(nil, scalar.Duration, value.Microseconds())), scalar.Duration, nil
	case []byte:
		if !utf8.Valid(value) {
			return "", 0, errors.New("its bytes are not UTF-8 text")
		}
		return string(value), scalar.Text, nil
	case driver.Valuer:
		plain, err := value.Value()
		if err != nil || !driver.IsValue(plain) {
			return "", 0, errors.Join(fmt.Errorf("the Value method of %T gave no value", value), err)
		}
		return spell(plain)
	case fmt.Stringer:
		return strings.ToValidUTF8(value.String(), "\ufffd"), scalar.Text, nil
	}
	return spellBasic(v)
}

func spellBasic(v reflect.Value) (string, scalar.Type, error) {
	switch {
	case v.Kind() == reflect.Pointer && v.Elem().Kind() != reflect.Pointer && v.Elem().Kind() != reflect.Interface:
		return spell(v.Elem().Interface())
	case v.Kind() == reflect.String:
		return strings.ToValidUTF8(v.String(), "\ufffd"), scalar.Text, nil
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), scalar.Boolean, nil
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), scalar.Number, nil
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), scalar.Number, nil
	case v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return "", scalar.Number, nil
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits()), scalar.Number, nil
	}
	return "", 0, fmt.Errorf("a %s cannot be a cell; convert it to a string, a number, a boolean or a time", v.Type())
}

// spellTime gives a time on its own wall clock, and as a date if that is midnight.
func spellTime(t time.Time) (string, scalar.Type, error) {
	_, offset := t.Zone()
	micros := t.UnixMicro() + int64(offset)*scalar.Second
	switch {
	case t.IsZero():
		return "", scalar.Date, nil
	case t.Year() == 0 && t.YearDay() == 1: // how drivers give an SQL TIME
		return t.Format("15:04:05.999999"), scalar.Time, nil
	case t.Year() < 1 || t.Year() > 9999:
		return "", 0, fmt.Errorf("the year %d is out of range", t.Year())
	case micros%scalar.Day == 0:
		return string(scalar.AppendTemporal(nil, scalar.Date, micros/scalar.Day)), scalar.Date, nil
	}
	return string(scalar.AppendTemporal(nil, scalar.DateTime, micros)), scalar.DateTime, nil
}
