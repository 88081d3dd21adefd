package index

import (
	"unsafe"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Size returns about how many bytes the indexes of cells take so far, apart
// from the cells themselves. It builds none.
func Size(cells *columnar.Cells) int {
	both := indexesOf(cells)
	return both.folded.size() + both.caseSensitive.size()
}

// CellsSize returns about how many bytes the values of cells take.
func CellsSize(c *columnar.Cells) int {
	return 8*(len(c.Valid)+len(c.Ints)+len(c.Floats)+len(c.Bools)) + 4*(len(c.Narrow)+len(c.Strings.Offsets)+len(c.Codes.U32)) +
		2*len(c.Codes.U16) + len(c.Codes.U8) + len(c.Strings.Bytes)
}

func (x *Index) size() int {
	n := bytesOf(x.filled.peek()) + bytesOf(x.decimals.peek().Rows)
	if o := x.order.peek(); o != nil {
		n += bytesOf(o.Ranges) + bytesOf(o.Sums) + bytesOf(o.sorted)
		if x.Cells.Narrow == nil && x.Cells.Ints == nil {
			n += bytesOf(o.Wide) + bytesOf(o.Narrow)
		}
	}
	if t := x.texts.peek(); t != nil {
		n += bytesOf(t.copied) + bytesOf(t.copies)
		for _, block := range t.copies {
			n += bytesOf(block.Bytes) + bytesOf(block.Offsets)
		}
	}
	if g := x.grams.peek(); g != nil {
		n += len(g.bitmaps) * bytesOf(g.bitmaps[0])
	}
	if t := x.keys.peek(); t != nil {
		n += bytesOf(t.starts) + bytesOf(t.rows)
	}
	if s := x.sample.peek(); s != nil {
		n += bytesOf(s.lists) + bytesOf(s.accented) + s.bytes
	}
	for i := range x.buckets {
		if b := x.buckets[i].peek(); b != nil {
			n += b.Classes.size() + b.Keys.sizeWithCells()
		}
	}
	return n + x.classes.peek().size() + x.periods.peek().sizeWithCells() + x.days.peek().sizeWithCells()
}

func (c *Classes) size() int {
	if c == nil {
		return 0
	}
	p := c.postings.peek()
	n := bytesOf(c.Counts) + bytesOf(c.First) + bytesOf(c.Respelled) + bytesOf(p.starts) + bytesOf(p.rows) +
		bytesOf(c.keys.keys) + bytesOf(c.keys.slots) + bytesOf(c.texts.slots)
	if &c.texts.places[0] != &c.First[0] {
		n += bytesOf(c.texts.places)
	}
	if c.ownCodes {
		n += bytesOf(c.Codes.U8) + bytesOf(c.Codes.U16) + bytesOf(c.Codes.U32)
	}
	return n
}

// sizeWithCells is the size of a column that an index made, which may be nil.
func (x *Index) sizeWithCells() int {
	if x == nil {
		return 0
	}
	return bytesOf(x.Cells.Narrow) + x.size()
}

func bytesOf[T any](items []T) int {
	var item T
	return cap(items) * int(unsafe.Sizeof(item))
}
