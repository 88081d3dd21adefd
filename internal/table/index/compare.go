package index

import (
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Comparer returns a function that compares a row of x with a row of y by their
// folded texts. Letter case must matter in both columns or in neither. Unless
// ordered is set, the result only says whether they are equal.
func (x *Index) Comparer(y *Index, ordered bool) func(xRow, yRow int) int {
	xTexts, yTexts := x.copies.get(x.buildCopies), y.copies.get(y.buildCopies)
	return func(xRow, yRow int) int {
		a, b := xTexts.of(xRow), yTexts.of(yRow)
		if a == b {
			return 0
		}
		if ordered {
			a, b = scalar.SortKey(a), scalar.SortKey(b)
		}
		return x.compareLowered(a, b)
	}
}

// foldedCopies holds a folded copy of the texts that folding changes by more than
// their ASCII capitals.
type foldedCopies struct {
	cells  *columnar.Cells
	copied columnar.Bitmap
	blocks []columnar.Strings // with "" for a text that is not copied
}

// of returns the text of a row, which is folded except that it may have ASCII capitals.
func (c *foldedCopies) of(row int) string {
	if c.cells.IsDictionary() {
		row = c.cells.Codes.At(row)
	}
	if c.copied.Has(row) {
		return c.blocks[row/Block].At(row % Block)
	}
	return c.cells.Strings.At(row)
}

func (x *Index) buildCopies() *foldedCopies {
	texts := &x.Cells.Strings
	c := &foldedCopies{x.Cells, columnar.NewBitmap(texts.Len()), make([]columnar.Strings, Blocks(texts.Len()))}
	eachBlock(texts.Len(), func(from, to int) {
		if isASCII(bytesBetween(texts, from, to)) {
			return
		}
		var room foldRoom
		var copies []byte
		offsets := make([]int32, 1, to-from+1)
		for i := from; i < to; i++ {
			if folded := room.fold(x, texts.At(i)); !x.lowersTo(texts.At(i), folded) {
				copies = append(copies, folded...)
				c.copied.Set(i)
			}
			offsets = append(offsets, int32(len(copies)))
		}
		if copies != nil {
			c.blocks[from/Block] = columnar.Strings{Offsets: offsets, Bytes: slices.Clone(copies)}
		}
	})
	return c
}

func (c *foldedCopies) size() int {
	if c == nil {
		return 0
	}
	n := bytesOf(c.copied) + bytesOf(c.blocks)
	for _, block := range c.blocks {
		n += bytesOf(block.Bytes) + bytesOf(block.Offsets)
	}
	return n
}
