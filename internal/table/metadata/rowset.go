package metadata

import (
	"bytes"
	"math/bits"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// rowSet holds a bit for each row, lowest first, up to the last byte that has one
// set. JSON writes it in base64.
type rowSet []byte

func rowSetOf(b columnar.Bitmap) rowSet { return bytes.TrimRight(arrow.GetBytes(b), "\x00") }

func rowSetOfList(rows []int32, tableLen int) rowSet {
	if len(rows) == 0 {
		return nil
	}
	b := columnar.NewBitmap(tableLen)
	for _, row := range rows {
		b.Set(int(row))
	}
	return rowSetOf(b)
}

// rowSetReader reads the sets of one table, and notes any that do not fit it.
type rowSetReader struct {
	rows   int
	failed bool
}

// bitmap returns nil for an empty set.
func (r *rowSetReader) bitmap(set rowSet) columnar.Bitmap {
	if len(set) == 0 {
		return nil
	}
	if last := len(set) - 1; 8*last+bits.Len8(set[last]) > r.rows {
		r.failed = true
		return nil
	}
	b := columnar.NewBitmap(r.rows)
	copy(arrow.GetBytes(b), set)
	return b
}
