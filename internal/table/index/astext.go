package index

import (
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// AsText returns the text column that spells the column's cells. For a text
// column, that is the column itself.
func (x *Index) AsText() *Index {
	c := x.Cells
	if c.Type == scalar.Text {
		return x
	}
	return x.asText.get(func() *Index {
		return OfSpellings(c.Len, func(dst []byte, row int) []byte {
			if c.IsValid(row) {
				return c.AppendSpelling(dst, row)
			}
			return append(dst, c.Value(row).String()...)
		})
	})
}

// OfSpellings returns a text column of n rows, each of which holds what spell
// appends for it. It calls spell on several cores.
func OfSpellings(n int, spell func(dst []byte, row int) []byte) *Index {
	cells := &columnar.Cells{Type: scalar.Text, Len: n, Valid: columnar.NewBitmap(n)}
	offsets, blocks := make([]int32, n+1), make([][]byte, Blocks(n))
	eachBlock(n, func(from, to int) {
		bytes := make([]byte, 0, 8*(to-from))
		for row := from; row < to; row++ {
			start := len(bytes)
			if bytes = spell(bytes, row); len(bytes) > start {
				cells.Valid.Set(row)
			}
			offsets[row+1] = int32(len(bytes) - start)
		}
		blocks[from/Block] = bytes
	})
	accumulate(offsets)
	cells.Strings = columnar.Strings{Offsets: offsets, Bytes: slices.Concat(blocks...)}
	return New(cells)
}
