package index

import (
	"hash/maphash"
	"sync"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// goldenRatio is a factor that spreads the bits of a number over the high bits of the product.
const goldenRatio = 0x9e3779b97f4a7c15

var foldedBlocks = sync.Pool{New: func() any { return new(columnar.Strings) }}

// hashFolded returns a hash of each of texts once it is folded.
func (x *Index) hashFolded(seed maphash.Seed, texts *columnar.Strings) []uint32 {
	hashes := make([]uint32, texts.Len())
	eachBlock(len(hashes), func(from, to int) {
		folded := foldedBlocks.Get().(*columnar.Strings)
		defer foldedBlocks.Put(folded)
		x.foldBlock(folded, texts, from, to)
		for i, hashes := 0, hashes[from:to]; i < len(hashes); i++ {
			hashes[i] = hashOf(seed, folded.At(i))
		}
	})
	return hashes
}

// hashRows returns a hash of each row of a column with no dictionary, and 0 where it has no value.
func (x *Index) hashRows(seed maphash.Seed) []uint32 {
	if x.Cells.Type == scalar.Text {
		return x.hashFolded(seed, &x.Cells.Strings)
	}
	hashes, order := make([]uint32, x.Cells.Len), x.Order()
	eachBlock(len(hashes), func(from, to int) {
		for row := from; row < to; row++ {
			if x.Cells.IsValid(row) {
				hashes[row] = hashOfKey(seed, order.Key(row))
			}
		}
	})
	return hashes
}

// hashOfKey returns a hash that is never 0.
func hashOfKey(seed maphash.Seed, key int64) uint32 {
	return max(1, uint32(maphash.Comparable(seed, key)))
}

// hashOf returns a hash that is 0 for an empty text, and for no other.
func hashOf(seed maphash.Seed, folded string) uint32 {
	if folded == "" {
		return 0
	}
	return max(1, uint32(maphash.Comparable(seed, folded)))
}

// placeOf returns which of n places a hash leads to. That depends on its high bits.
func placeOf(hash uint32, n int) int { return int(uint64(hash) * uint64(n) >> 32) }

// tagOf returns the low bits of a hash, moved above the bits that are taken. Kept
// beside a row, they tell most texts apart without reading them.
func tagOf(hash, taken uint32) uint32 { return hash * (taken + 1) }
