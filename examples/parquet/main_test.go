package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
)

func TestEveryRowGroupIsRead(t *testing.T) {
	schema := arrow.NewSchema([]arrow.Field{
		{Name: "Item", Type: arrow.BinaryTypes.String},
		{Name: "Price", Type: &arrow.Decimal128Type{Precision: 10, Scale: 2}},
		{Name: "Due", Type: arrow.FixedWidthTypes.Date32, Nullable: true},
	}, nil)
	batch, _, err := array.RecordFromJSON(memory.DefaultAllocator, schema, strings.NewReader(`[
		{"Item": "Hammer", "Price": "12.50", "Due": "2026-01-31"}, {"Item": "Saw", "Price": "8"}, {"Item": "File", "Price": "3.25", "Due": "2026-02-01"}]`))
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "orders.parquet")
	out, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	const rowsPerGroup = 2
	if err := pqarrow.WriteTable(array.NewTableFromRecords(batch.Schema(), []arrow.RecordBatch{batch}), out, rowsPerGroup, nil, pqarrow.DefaultWriterProps()); err != nil {
		t.Fatal(err)
	}
	orders, err := readParquet(t.Context(), "Orders", path)
	if err != nil {
		t.Fatal(err)
	}
	table := orders.Tables()[0]
	if got, want := fmt.Sprint(table.Len(), table.Row(0), table.Row(2)), "3 [Hammer 12.5 2026-01-31] [File 3.25 2026-02-01]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
