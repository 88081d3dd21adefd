package xlsx

import (
	"encoding/binary"
	"math/bits"

	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// This file holds the helpers that read eight bytes at a time.

// repeatedDigits reads a number quickly if it is the same as the last one, as
// the row number is for each cell of a row.
type repeatedDigits struct {
	text, mask uint64 // the last number's digits and the byte after them
	n, length  int
}

// at is [xmlscan.DigitsAt].
func (r *repeatedDigits) at(buf []byte, i int) (n, end int) {
	if i+8 > len(buf) {
		return xmlscan.DigitsAt(buf, i)
	}
	word := binary.LittleEndian.Uint64(buf[i:])
	if word&r.mask == r.text && r.mask != 0 {
		return r.n, i + r.length
	}
	if n, end = xmlscan.DigitsAt(buf, i); end-i < 8 {
		mask := uint64(1)<<(8*(end-i+1)) - 1
		*r = repeatedDigits{word & mask, mask, n, end - i}
	}
	return n, end
}

// countValues counts the </v> tags in buf, less any in its last few bytes. It
// is several times as fast as bytes.Count where they are dense.
func countValues(buf []byte) (n int64) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	word := func(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
	for ; len(buf) >= 10; buf = buf[8:] {
		differs := (word(buf) ^ '/'*ones) | (word(buf[1:]) ^ 'v'*ones) | (word(buf[2:]) ^ '>'*ones)
		n += int64(bits.OnesCount64(highs &^ (differs | ((differs | highs) - ones))))
	}
	return n
}
