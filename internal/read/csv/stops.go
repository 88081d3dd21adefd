package csv

import (
	"encoding/binary"
	"math/bits"

	"github.com/rowcall/rowcall/internal/scalar"
)

// stopBlock is how many bytes one word of stops covers.
const stopBlock = 64

// stopsIn returns a bit for each stop in a block. A stop is a byte at which an
// unquoted cell may end: the separator, or a control character up to CR. Each of
// the eight bytes of separators is the separator. Finding stops a block at a time
// avoids a branch that depends on a cell's length.
func stopsIn(block *[stopBlock]byte, separators uint64) uint64 {
	const lowBits = ^scalar.TopBits
	of := func(b []byte) uint64 {
		word := binary.LittleEndian.Uint64(b)
		low := word & lowBits
		others := ((low^separators)+lowBits)&(low+(0x7f-'\r')*scalar.EachByte) | word // in each top bit
		return (^others &^ lowBits) * 0x0002040810204081 >> 56                        // gathers the top bits into one byte
	}
	return of(block[0:]) | of(block[8:])<<8 | of(block[16:])<<16 | of(block[24:])<<24 |
		of(block[32:])<<32 | of(block[40:])<<40 | of(block[48:])<<48 | of(block[56:])<<56
}

// stops lists the stops of the block that ends at end, except those already read.
type stops struct {
	end  int
	mask uint64
}

// from returns the stops from pos on. If pos is outside the block, the next block starts there.
func (s stops) from(pos int) stops {
	if passed := pos - (s.end - stopBlock); uint(passed) < stopBlock {
		return stops{s.end, s.mask >> passed << passed}
	}
	return stops{end: pos}
}

// first returns the position of the first stop.
func (s stops) first() int { return s.end - stopBlock + bits.TrailingZeros64(s.mask) }
