package index

import (
	"unsafe"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Size returns about how many bytes the indexes of cells take so far, apart
// from the cells themselves. It builds none.
func Size(cells *columnar.Cells) int {
	x := Of(cells, false)
	if sensitive := x.sensitive.peek(); sensitive != nil {
		return x.size() + sensitive.size()
	}
	return x.size()
}

// CellsSize returns about how many bytes the values of cells take.
func CellsSize(c *columnar.Cells) int {
	return 8*(len(c.Valid)+len(c.Ints)+len(c.Floats)+len(c.Bools)) + 4*(len(c.Narrow)+len(c.Strings.Offsets)) +
		sizeOfCodes(&c.Codes) + len(c.Strings.Bytes)
}

func (x *Index) size() int {
	n := bytesOf(x.filled.peek()) + bytesOf(x.decimals.peek().Rows)
	if o := x.order.peek(); o != nil {
		n += o.summariesSize() + bytesOf(o.rankOf) + bytesOf(o.sorted)
		if x.Cells.Narrow == nil && x.Cells.Ints == nil {
			n += bytesOf(o.Wide) + bytesOf(o.Narrow)
		}
	}
	for i := range x.buckets {
		if b := x.buckets[i].peek(); b != nil {
			n += b.Classes.size() + b.Keys.sizeWithCells()
		}
	}
	n += x.classes.peek().size() + x.keys.peek().size() + x.text.peek().size() + x.copies.peek().size() + x.lists.peek().size() + x.accented.peek().size()
	return n + x.periods.peek().sizeWithCells() + x.days.peek().sizeWithCells() + x.asText.peek().sizeWithCells()
}

// sizeWithCells is the size of a column that an index made, which may be nil.
func (x *Index) sizeWithCells() int {
	if x == nil {
		return 0
	}
	return CellsSize(x.Cells) + x.size()
}

func bytesOf[T any](items []T) int {
	var item T
	return cap(items) * int(unsafe.Sizeof(item))
}
