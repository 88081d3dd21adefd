// Package structs says which column each field of a struct stands for.
package structs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Field is a struct field that stands for a column.
type Field struct {
	reflect.StructField
	Column, Unit string
}

// Fields returns the exported fields of a struct type, with those of embedded
// structs among them. A tag such as `rowcall:"Unit price,unit=EUR"` gives a field's
// column another name or a unit, and `rowcall:"-"` leaves the field out.
func Fields(t reflect.Type) ([]Field, error) {
	if t.Kind() != reflect.Struct {
		return nil, fmt.Errorf("%s is not a struct", t)
	}
	var fields []Field
	var closed []int // an embedded struct whose own fields are not columns
	for _, f := range reflect.VisibleFields(t) {
		if closed != nil && len(f.Index) > len(closed) && slices.Equal(f.Index[:len(closed)], closed) {
			continue
		}
		tag := f.Tag.Get("rowcall")
		if f.Anonymous && tag == "" && hasExportedFields(f.Type) {
			continue
		}
		if closed = f.Index; tag == "-" || !f.IsExported() {
			continue
		}
		name, unit, _ := strings.Cut(tag, ",unit=")
		if name == "" {
			name = f.Name
		}
		fields = append(fields, Field{f, name, unit})
	}
	return fields, nil
}

func hasExportedFields(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Kind() == reflect.Struct {
		for _, f := range reflect.VisibleFields(t) {
			if f.IsExported() {
				return true
			}
		}
	}
	return false
}
