package index

import (
	"hash/maphash"
	"math/bits"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
)

// keyTable is a hash table of the rows of a column whose values are mostly different.
// It holds no value, and takes five bytes a row where the classes take about twenty.
type keyTable struct {
	seed maphash.Seed
	// Each segment covers a run of rows, so that several cores can build the table.
	segments []keySegment
	// rowBits are the bits of an entry that hold its row. The others hold part of the hash.
	rowBits uint32
}

// keySegment lists rows by their hash. Those that lead to bucket b are
// entries[starts[b]:starts[b+1]], in order.
type keySegment struct {
	starts  []int32
	entries []uint32
}

// maxFound is the most rows of one value that a [keyTable] lists. Classes test
// more than that quicker.
const maxFound = 4 * Block

func (x *Index) buildKeys() *keyTable {
	const maxSegments = 4
	n := x.Cells.Len
	t := &keyTable{seed: maphash.MakeSeed(), segments: make([]keySegment, min(maxSegments, 1+n/(64*Block))), rowBits: 1<<bits.Len(uint(n)) - 1}
	hashes := x.hashRows(t.seed)
	parallel.Each(len(t.segments), func(i int) {
		from, to := n*i/len(t.segments), n*(i+1)/len(t.segments)
		t.segments[i] = newKeySegment(hashes[from:to], from, t.rowBits)
	})
	return t
}

// newKeySegment lists the rows from first on, which have the given hashes.
func newKeySegment(hashes []uint32, first int, rowBits uint32) keySegment {
	buckets := len(hashes)/4 + 1
	starts := make([]int32, buckets+1)
	for _, hash := range hashes {
		starts[placeOf(hash, buckets)] += int32(scalar.OneIf(hash != 0))
	}
	accumulate(starts)
	entries := make([]uint32, starts[buckets])
	for i := len(hashes) - 1; i >= 0; i-- {
		if hash := hashes[i]; hash != 0 {
			start := &starts[placeOf(hash, buckets)]
			*start--
			entries[*start] = tagOf(hash, rowBits) | uint32(first+i)
		}
	}
	return keySegment{starts, entries}
}

// find returns the rows that have a hash and pass a test, unless there are too many.
func (t *keyTable) find(hash uint32, isSought func(row int) bool) (rows []int32, ok bool) {
	for _, s := range t.segments {
		bucket := placeOf(hash, len(s.starts)-1)
		for _, entry := range s.entries[s.starts[bucket]:s.starts[bucket+1]] {
			if row := entry & t.rowBits; entry^row == tagOf(hash, t.rowBits) && isSought(int(row)) {
				if rows = append(rows, int32(row)); len(rows) > maxFound {
					return nil, false
				}
			}
		}
	}
	return rows, true
}

func (t *keyTable) size() (n int) {
	for i := 0; t != nil && i < len(t.segments); i++ {
		n += bytesOf(t.segments[i].starts) + bytesOf(t.segments[i].entries)
	}
	return n
}
