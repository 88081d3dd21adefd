package tabular

import (
	"errors"
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/metadata"
)

// Arrow returns the table as an Arrow record over the same memory, which the
// caller must not change and need not release.
//
// Text is a string array, or a dictionary of them where it repeats. A number
// is an integer or a decimal of 32 or 64 bits, whichever holds the whole column,
// or else a float64, and its field's metadata has any "unit". A date is a
// date32; the other temporal types count microseconds. An invalid cell is null.
//
// The metadata of the schema and its fields also holds what the arrays cannot,
// such as merged cells, invalid cells, row numbers and total rows. From that,
// [FromArrow] makes a table that gives the same answers.
func (t *Table) Arrow() arrow.RecordBatch {
	var arrays []arrow.Array
	for _, c := range opaque.Open(t).Columns {
		arrays = append(arrays, c.Cells().Arrow())
	}
	return array.NewRecordBatch(metadata.Schema(opaque.Open(t), arrays), arrays, int64(t.Len()))
}

// FromArrow copies a record into a table whose rows are numbered from 1. The
// caller may release the record afterwards.
//
// It takes strings, integers, floats, decimals, booleans, dates, timestamps,
// times and durations, and dictionaries of them. Any other type is an error,
// and so is a blank or repeated column name. Text is trimmed, NaN is an empty
// cell, a timestamp is read on the wall clock of its zone, and a column with
// an integer of 19 digits or more is text.
//
// A record from [Table.Arrow] keeps its row numbers and all else in its metadata,
// also if columns were added, dropped or renamed. Once its rows are sorted,
// filtered or changed, only what describes whole columns is kept.
func FromArrow(name string, record arrow.RecordBatch) (*Table, error) {
	if record == nil {
		return nil, errors.New("tabular: FromArrow needs a record")
	}
	var values []*columnar.Cells
	seen := map[string]bool{"": true}
	for i, field := range record.Schema().Fields() {
		key := scalar.Fold(field.Name)
		if seen[key] {
			return nil, fmt.Errorf("tabular: column %d of %q has a blank or repeated name %q", i+1, name, field.Name)
		}
		seen[key] = true
		rows := array.NewSlice(record.Column(i), 0, record.NumRows()) // a column may be longer than its record
		cells, err := columnar.Convert(rows)
		rows.Release()
		if err != nil {
			return nil, fmt.Errorf("tabular: column %q of %q: %w", field.Name, name, err)
		}
		values = append(values, cells)
	}
	table, err := metadata.FromSchema(name, record.Schema(), int(record.NumRows()), values)
	if err != nil {
		return nil, fmt.Errorf("tabular: table %q: %w", name, err)
	}
	return opaque.Seal[Table](table), nil
}
