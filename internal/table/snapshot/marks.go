package snapshot

import (
	"errors"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A mark is something that a table knows of a row and that its arrays cannot hold.
const (
	markRowNumber uint8 = iota // value is the row's number, and later rows count on
	markInvalid                // text is the cell as typed
	markError
	markUnsaved
	markMerge // value is the last row
)

func marksSchema() *arrow.Schema {
	return arrow.NewSchema([]arrow.Field{
		{Name: "kind", Type: arrow.PrimitiveTypes.Uint8},
		{Name: "column", Type: arrow.PrimitiveTypes.Int32},
		{Name: "row", Type: arrow.PrimitiveTypes.Int32},
		{Name: "value", Type: arrow.PrimitiveTypes.Int32},
		{Name: "text", Type: arrow.BinaryTypes.LargeString},
	}, nil)
}

func marksRecord(t *columnar.Table) arrow.RecordBatch {
	b := array.NewRecordBuilder(memory.NewGoAllocator(), marksSchema())
	add := func(kind uint8, column int, row, value int32, text string) {
		b.Field(0).(*array.Uint8Builder).Append(kind)
		for i, n := range [...]int32{int32(column), row, value} {
			b.Field(1 + i).(*array.Int32Builder).Append(n)
		}
		b.Field(4).(*array.LargeStringBuilder).Append(text)
	}
	for _, run := range t.RowNumbers {
		add(markRowNumber, 0, run.Row, run.Number, "")
	}
	for i, column := range t.Columns {
		cells := column.Cells()
		for _, stray := range cells.Invalid {
			add(markInvalid, i, stray.Row, 0, stray.Text)
		}
		for _, fault := range cells.Errors {
			kind := markError
			if fault.Unsaved {
				kind = markUnsaved
			}
			add(kind, i, fault.Row, 0, "")
		}
		for _, merge := range cells.Merges {
			add(markMerge, i, merge.First, merge.Last, "")
		}
	}
	return b.NewRecordBatch()
}

func restoreMarks(t *columnar.Table, record arrow.RecordBatch) error {
	if !record.Schema().Equal(marksSchema()) {
		return errors.New("its marks have other columns")
	}
	kinds, texts := record.Column(0).(*array.Uint8), record.Column(4).(*array.LargeString)
	columns, rows, values := record.Column(1).(*array.Int32), record.Column(2).(*array.Int32), record.Column(3).(*array.Int32)
	for i := range kinds.Len() {
		kind, column, row, value := kinds.Value(i), int(columns.Value(i)), rows.Value(i), values.Value(i)
		if kind == markRowNumber {
			t.RowNumbers = append(t.RowNumbers, columnar.RowRun{Row: row, Number: value})
			continue
		}
		if kind > markMerge || uint(column) >= uint(len(t.Columns)) || uint(row) >= uint(t.Len) {
			return errors.New("a mark lies outside its table")
		}
		switch cells := t.Columns[column].Cells(); kind {
		case markInvalid:
			cells.Invalid = append(cells.Invalid, columnar.InvalidCell{Row: row, Text: texts.Value(i)})
		case markMerge:
			cells.Merges = append(cells.Merges, columnar.Merge{First: row, Last: value})
		default:
			cells.Errors = append(cells.Errors, columnar.ErrorCell{Row: row, Unsaved: kind == markUnsaved})
		}
	}
	return nil
}
