package snapshot

import (
	"errors"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/metadata"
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

// marksRecord returns a record with a row for each of a table's marks.
func marksRecord(t *columnar.Table) arrow.RecordBatch {
	b := array.NewRecordBuilder(memory.NewGoAllocator(), marksSchema())
	add := func(m metadata.Mark, column int) {
		b.Field(0).(*array.Uint8Builder).Append(uint8(m.Kind))
		for i, n := range [...]int32{int32(column), m.Row, m.Value} {
			b.Field(1 + i).(*array.Int32Builder).Append(n)
		}
		b.Field(4).(*array.LargeStringBuilder).Append(m.Text)
	}
	for m := range metadata.RowMarks(t) {
		add(m, 0)
	}
	for i, column := range t.Columns {
		for m := range metadata.CellMarks(column.Cells()) {
			add(m, i)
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
		m := metadata.Mark{Kind: metadata.Kind(kinds.Value(i)), Row: rows.Value(i), Value: values.Value(i), Text: texts.Value(i)}
		if err := m.AddTo(t, int(columns.Value(i))); err != nil {
			return err
		}
	}
	return nil
}
