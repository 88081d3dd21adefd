package csv

import (
	"encoding/binary"
	"math/bits"
)

// stopBlock is how many bytes one word of stops covers.
const stopBlock = 64

const (
	eachByte = 0x0101010101010101
	lowBits  = 0x7f * eachByte
)

// stopsIn marks the bytes of a block at which a bare cell may end: separators,
// which has that byte eight times, and control characters up to CR. Finding them
// a block at a time leaves no branch that depends on a cell's length.
func stopsIn(block *[stopBlock]byte, separators uint64) uint64 {
	of := func(b []byte) uint64 {
		word := binary.LittleEndian.Uint64(b)
		low := word & lowBits
		others := ((low^separators)+lowBits)&(low+(0x7f-'\r')*eachByte) | word // in each high bit
		return (^others &^ lowBits) * 0x0002040810204081 >> 56
	}
	return of(block[0:]) | of(block[8:])<<8 | of(block[16:])<<16 | of(block[24:])<<24 |
		of(block[32:])<<32 | of(block[40:])<<40 | of(block[48:])<<48 | of(block[56:])<<56
}

// stops lists the stops of the block that ends at end, less those passed.
type stops struct {
	end  int
	mask uint64
}

// from returns the stops from pos on. Outside the block, the next starts at pos.
func (s stops) from(pos int) stops {
	if passed := pos - (s.end - stopBlock); uint(passed) < stopBlock {
		return stops{s.end, s.mask >> passed << passed}
	}
	return stops{end: pos}
}

func (s stops) first() int { return s.end - stopBlock + bits.TrailingZeros64(s.mask) }
