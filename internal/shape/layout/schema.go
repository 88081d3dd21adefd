package layout

import (
	"cmp"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// FromSchema returns the table of a sheet that has a schema. Every row is data.
func FromSchema(sheet *grid.Sheet) *Table {
	t := &Table{Name: sheet.Name, Sheet: sheet}
	var claimed names
	for i, field := range sheet.Schema {
		t.Columns = append(t.Columns, Column{Index: i, Name: claimed.claim(cmp.Or(scalar.Trim(field.Name), letterName(i)))})
	}
	for _, batch := range sheet.Batches {
		t.Segments = append(t.Segments, Segment{Batch: batch, To: len(batch.Rows), Row: t.Len})
		t.Len += len(batch.Rows)
	}
	if t.Len > 0 {
		t.RowNumbers.Add(0, 1)
	}
	return t
}
