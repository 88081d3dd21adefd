package eval

import (
	"math/bits"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// isMarked reports whether a bitmap has a row, where nil has all.
func isMarked(b columnar.Bitmap, row int) bool { return b == nil || b.Has(row) }

// wordOf returns 64 rows of a bitmap, where nil has all.
func wordOf(b columnar.Bitmap, word int) uint64 {
	if b == nil {
		return ^uint64(0)
	}
	return b[word]
}

func countBits(b columnar.Bitmap) int {
	count := 0
	for _, w := range b {
		count += bits.OnesCount64(w)
	}
	return count
}

// bitPlaces lists the set bits of each byte, and then how many there are.
var bitPlaces = func() (places [256][9]int32) {
	for b := range places {
		for w := uint8(b); w != 0; w &= w - 1 {
			places[b][places[b][8]] = int32(bits.TrailingZeros8(w))
			places[b][8]++
		}
	}
	return places
}()

// listBits writes the rows that a word marks to the start of room, which has
// eight to spare, and returns the rest of it.
func listBits(room []int32, w uint64, first int32) []int32 {
	at := int32(0)
	if bits.OnesCount64(w) <= fewRows {
		for ; w != 0; w &= w - 1 {
			room[at] = first + int32(bits.TrailingZeros64(w))
			at++
		}
	}
	for ; w != 0; w, first = w>>8, first+8 {
		p, to := &bitPlaces[uint8(w)], (*[8]int32)(room[at:at+8])
		to[0], to[1], to[2], to[3] = first+p[0], first+p[1], first+p[2], first+p[3]
		to[4], to[5], to[6], to[7] = first+p[4], first+p[5], first+p[6], first+p[7]
		at += p[8]
	}
	return room[at:]
}
