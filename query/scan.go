package query

import (
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/structs"
	"github.com/rowcall/rowcall/tabular"
)

// Scan returns the rows of a result as structs of type T.
//
// Each exported field takes the column of its name, or of the name in a tag such
// as `rowcall:"Unit price"`. Letter case, spaces and underscores do not matter. A
// field with no column is an error, unless its tag is `rowcall:"-"`, and so is a
// column in another unit than a tag such as `rowcall:"Price,unit=EUR"` names.
//
// A field may be a string, a bool, a number, a [time.Time] (the wall clock, as UTC),
// a [time.Duration], a [tabular.Value], an [encoding.TextUnmarshaler] such as a
// [math/big.Rat], or a pointer to one of those. Nothing is lost silently: a fraction in
// an integer, an invalid cell in anything but a string or a Value, and an empty
// cell in anything but those or a pointer are errors.
func Scan[T any](r *Result) ([]T, error) {
	if r == nil {
		return nil, errors.New("query: Scan needs a result")
	}
	fields, err := structs.Fields(reflect.TypeFor[T]())
	if err != nil {
		return nil, fmt.Errorf("query: %w", err)
	}
	rows := make([]T, len(r.Rows))
	for _, f := range fields {
		column, err := columnOf(f, r.Columns)
		if err != nil {
			return nil, fmt.Errorf("query: field %s: %w", f.Name, err)
		}
		for i, row := range r.Rows {
			target, err := reflect.ValueOf(&rows[i]).Elem().FieldByIndexErr(f.Index)
			if err == nil {
				err = scanValue(target, row[column])
			}
			if err != nil {
				return nil, fmt.Errorf("query: field %s of row %d: %w", f.Name, i+1, err)
			}
		}
	}
	return rows, nil
}

// columnOf returns the index of the column that a field takes.
func columnOf(f structs.Field, columns []Column) (int, error) {
	loosely := func(name string) string {
		return strings.Join(strings.FieldsFunc(scalar.Fold(name), func(r rune) bool { return unicode.IsSpace(r) || r == '_' }), "")
	}
	var names []string
	var matches []int
	for i, c := range columns {
		if names = append(names, c.Name); loosely(c.Name) == loosely(f.Column) {
			matches = append(matches, i)
		}
	}
	if exact := slices.Index(names, f.Column); exact >= 0 {
		matches = []int{exact}
	}
	if len(matches) != 1 {
		return 0, fmt.Errorf("%d columns match %q among %q; name one in a rowcall tag", len(matches), f.Column, names)
	}
	if c := columns[matches[0]]; f.Unit != "" && c.Unit != "" && !scalar.SameUnit(f.Unit, c.Unit) {
		return 0, fmt.Errorf("column %q is in %s, not %s", c.Name, c.Unit, f.Unit)
	}
	return matches[0], nil
}

func scanValue(target reflect.Value, v tabular.Value) error {
	switch {
	case target.Type() == reflect.TypeFor[tabular.Value]():
		target.Set(reflect.ValueOf(v))
	case v.IsEmpty() && (target.Kind() == reflect.Pointer || target.Kind() == reflect.String):
	case v.IsEmpty():
		return fmt.Errorf("the cell is empty; make the field a *%s", target.Type())
	case target.Kind() == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return scanValue(target.Elem(), v)
	case !convertInto(target, v):
		return fmt.Errorf("a %s cannot hold the %s %q", target.Type(), v.Type(), v)
	}
	return nil
}

// convertInto stores a value that is not empty, and reports whether the target can hold it.
func convertInto(target reflect.Value, v tabular.Value) (ok bool) {
	switch p := target.Addr().Interface().(type) {
	case *time.Time:
		*p, ok = v.Time()
		return ok
	case *time.Duration:
		*p, ok = v.Duration()
		return ok
	case encoding.TextUnmarshaler:
		return p.UnmarshalText([]byte(v.String())) == nil
	}
	whole, isWhole := v.Int64()
	switch {
	case target.Kind() == reflect.String:
		target.SetString(v.String())
		return true
	case target.Kind() == reflect.Bool:
		b, ok := v.Bool()
		target.SetBool(b)
		return ok
	case target.CanInt():
		target.SetInt(whole)
		return isWhole && !target.OverflowInt(whole)
	case target.CanUint():
		target.SetUint(uint64(whole))
		return isWhole && whole >= 0 && !target.OverflowUint(uint64(whole))
	case target.CanFloat():
		f, ok := v.Float64()
		target.SetFloat(f)
		return ok && !target.OverflowFloat(f)
	}
	return false
}
