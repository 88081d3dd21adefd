package index

import (
	"encoding/binary"
	"math/bits"

	"github.com/rowcall/rowcall/internal/scalar"
)

// stride is how many places nextPair tries at a time.
const stride = 32

// nextPair returns the first place from at on where firsts has a and seconds has
// b, or else one too near their end to be tried. It compares neither the ignored
// bits nor the top one. That is several times as fast as bytes.Index where the
// first byte is a common one, as it always is outside ASCII.
func nextPair(firsts, seconds []byte, a, b, ignored byte, at int) int {
	const each = scalar.EachByte
	as, bs, compared := each*uint64(a), each*uint64(b), each*uint64(0x7f&^ignored)
	// The lowest top bit of the result marks the first of eight places that has both.
	try := func(f, s []byte) uint64 {
		return ((binary.LittleEndian.Uint64(f)^as)|(binary.LittleEndian.Uint64(s)^bs))&compared - each
	}
	for seconds = seconds[:len(firsts)]; at >= 0 && at <= len(firsts)-stride; at += stride {
		f, s := (*[stride]byte)(firsts[at:]), (*[stride]byte)(seconds[at:])
		w0, w1, w2, w3 := try(f[:], s[:]), try(f[8:], s[8:]), try(f[16:], s[16:]), try(f[24:], s[24:])
		if (w0|w1|w2|w3)&scalar.TopBits != 0 {
			// This gathers the marks with no branch: bit i stands for place at+i.
			marks := TopBitsOf(w0) | TopBitsOf(w1)<<8 | TopBitsOf(w2)<<16 | TopBitsOf(w3)<<24
			return at + bits.TrailingZeros64(marks)
		}
	}
	return at
}

// TopBitsOf returns the top bits of eight bytes, side by side.
func TopBitsOf(word uint64) uint64 { return word & scalar.TopBits * 0x0002040810204081 >> 56 }
