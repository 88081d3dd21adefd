package columnar

import (
	"iter"
	"math/bits"
	"slices"
)

// Bitmap holds a bit for each row, lowest first, as Arrow does.
type Bitmap []uint64

// NewBitmap returns a bitmap of n clear bits.
func NewBitmap(n int) Bitmap { return make(Bitmap, (n+63)/64) }

// Has reports whether bit i is set.
func (b Bitmap) Has(i int) bool { return b[i>>6]&(1<<(i&63)) != 0 }

// Set sets bit i.
func (b Bitmap) Set(i int) { b[i>>6] |= 1 << (i & 63) }

// Marks reports whether bit i is set in a bitmap that may be nil.
func (b Bitmap) Marks(i int) bool { return b != nil && b.Has(i) }

// Rows yields the positions of the set bits, in order.
func (b Bitmap) Rows() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// With sets in b, from start on, the bits that are set in other, and returns b.
// If b is nil and a bit has to be set, it makes a bitmap of n bits.
func (b Bitmap) With(other Bitmap, start int32, n int) Bitmap {
	for row := range other.Rows() {
		if b == nil {
			b = NewBitmap(n)
		}
		b.Set(int(start + row))
	}
	return b
}

// take returns the bits of the given rows, and whether all are set.
func (b Bitmap) take(rows []int32) (taken Bitmap, all bool) {
	if b == nil {
		return nil, true
	}
	taken, all = NewBitmap(len(rows)), true
	for i, row := range rows {
		if b.Has(int(row)) {
			taken.Set(i)
		} else {
			all = false
		}
	}
	return taken, all
}

// takeSparse returns the bits of the given rows, or nil if none is set.
func (b Bitmap) takeSparse(rows []int32) Bitmap {
	taken, _ := b.take(rows)
	if !slices.ContainsFunc(taken, func(word uint64) bool { return word != 0 }) {
		return nil
	}
	return taken
}
