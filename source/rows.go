package source

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"reflect"
	"strings"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/records"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/structs"
	"github.com/rowcall/rowcall/tabular"
)

// Column names a column of [Rows].
type Column struct {
	Name string
	// Unit, such as "EUR" or "kg", is that of the column's numbers. It may be empty.
	Unit string
}

// Rows is one table whose rows the program supplies. The name is that of the
// source and of the table. Every row is data, and they are numbered from 1. The
// sequence may reuse its slice, and an error from it ends the load.
//
// A value may be a string, a number, a bool, a [time.Time], a [time.Duration], a
// [tabular.Value], a [database/sql/driver.Valuer], a [fmt.Stringer], or a pointer
// to one. Nil, NaN and the zero time are empty cells. A column of strings is typed
// as a column of a file is, so "9 kg" is a number and "00123" is text.
func Rows(name string, columns []Column, rows iter.Seq2[[]any, error]) *Origin {
	return fixedRows(name, func(ctx context.Context, meter *grid.Meter) (*grid.Sheet, error) {
		if rows == nil {
			return nil, errors.New("the sequence of rows is nil")
		}
		fields := make([]grid.Field, len(columns))
		for i, c := range columns {
			fields[i] = grid.Field{Name: c.Name, Unit: c.Unit}
		}
		return records.Read(ctx, fields, withScalars(rows), meter)
	})
}

// Structs is [Rows] for a slice of structs, or of pointers to them. Each exported
// field is a column. A tag such as `rowcall:"Unit price,unit=EUR"` gives it another
// name or a unit, and `rowcall:"-"` leaves it out. Do not change rows during a load.
func Structs[T any](name string, rows []T) *Origin {
	t := reflect.TypeFor[T]()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	fields, err := structs.Fields(t)
	if err != nil {
		return fixedRows(name, func(context.Context, *grid.Meter) (*grid.Sheet, error) { return nil, err })
	}
	columns := make([]Column, len(fields))
	for i, f := range fields {
		columns[i] = Column{f.Column, f.Unit}
	}
	return Rows(name, columns, func(yield func([]any, error) bool) {
		values := make([]any, len(fields))
		for i := range rows {
			row := reflect.Indirect(reflect.ValueOf(&rows[i]).Elem())
			if !row.IsValid() {
				yield(nil, fmt.Errorf("row %d is nil", i+1))
				return
			}
			clear(values)
			for j, f := range fields {
				if v, err := row.FieldByIndexErr(f.Index); err == nil { // else it lies in a nil embedded struct
					values[j] = v.Interface()
				}
			}
			if !yield(values, nil) {
				return
			}
		}
	})
}

// SQL is [Rows] for the result of a database query. A [Source] calls query again
// for each refresh, as it does for any remote origin, and closes the rows.
func SQL(name string, query func(ctx context.Context) (*sql.Rows, error)) *Origin {
	o := rowsOrigin(name, func(ctx context.Context, meter *grid.Meter) (*grid.Sheet, error) {
		if query == nil {
			return nil, errors.New("the query function is nil")
		}
		rows, err := query(ctx)
		if err != nil {
			return nil, err
		}
		defer func() { _ = rows.Close() }()
		types, err := rows.ColumnTypes()
		if err != nil {
			return nil, err
		}
		fields := make([]grid.Field, len(types))
		for i, t := range types {
			fields[i].Name = t.Name()
			// Drivers give these as text, in which 1.234 is never a thousand.
			switch kind, _, _ := strings.Cut(strings.ToUpper(t.DatabaseTypeName()), "("); kind {
			case "DECIMAL", "NUMERIC", "NUMBER", "FLOAT", "DOUBLE", "REAL":
				fields[i].Type = new(scalar.Number)
			}
		}
		return records.Read(ctx, fields, scanAll(rows, len(fields)), meter)
	})
	o.Remote = true
	return opaque.Seal[Origin](o)
}

// scanAll yields each row of a result.
func scanAll(rows *sql.Rows, width int) iter.Seq2[[]any, error] {
	return func(yield func([]any, error) bool) {
		values, targets := make([]any, width), make([]any, width)
		for i := range values {
			targets[i] = &values[i]
		}
		for rows.Next() {
			if !yield(values, rows.Scan(targets...)) {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(nil, err)
		}
	}
}

// withScalars converts each [tabular.Value] to a [scalar.Value], which package records takes.
func withScalars(rows iter.Seq2[[]any, error]) iter.Seq2[[]any, error] {
	return func(yield func([]any, error) bool) {
		var own []any
		for row, err := range rows {
			own = append(own[:0], row...)
			for i, value := range own {
				if v, ok := value.(tabular.Value); ok {
					own[i] = scalar.Value(v)
				}
			}
			if !yield(own, err) {
				return
			}
		}
	}
}

type readRows func(context.Context, *grid.Meter) (*grid.Sheet, error)

func fixedRows(name string, read readRows) *Origin {
	o := rowsOrigin(name, read)
	o.Fixed = true
	return opaque.Seal[Origin](o)
}

func rowsOrigin(name string, read readRows) *origin.Origin {
	return &origin.Origin{Name: name, Place: name, Fetch: func(ctx context.Context, meter *grid.Meter) (*origin.Content, error) {
		if scalar.Trim(name) == "" {
			return nil, errors.New("rows need a name")
		}
		sheet, err := parallel.Call(ctx, func() (*grid.Sheet, error) { return read(ctx, meter) })
		if err != nil {
			return nil, err
		}
		sheet.Name = name
		return &origin.Content{Name: name, Format: "rows", Workbook: &grid.Workbook{Sheets: []*grid.Sheet{sheet}}}, nil
	}}
}
