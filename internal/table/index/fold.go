package index

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Fold returns text as the column compares it.
func (x *Index) Fold(text string) string {
	if x.caseSensitive {
		return scalar.Normalize(text)
	}
	return scalar.Fold(text)
}

func (x *Index) appendFolded(dst []byte, text string) []byte {
	if x.caseSensitive {
		return scalar.AppendNormalized(dst, text)
	}
	return scalar.AppendFolded(dst, text)
}

// lower returns a byte of text without its ASCII case, unless case matters in the column.
func (x *Index) lower(b byte) byte {
	if b-'A' <= 'Z'-'A' && !x.caseSensitive {
		return b + 'a' - 'A'
	}
	return b
}

func (x *Index) lowered(text string) string {
	lowered := []byte(text)
	for i, b := range lowered {
		lowered[i] = x.lower(b)
	}
	return asString(lowered)
}

// lowersTo reports whether [Index.lowered] turns text into folded.
func (x *Index) lowersTo(text, folded string) bool {
	return text == folded || (len(text) == len(folded) && x.compareLowered(text, folded) == 0)
}

func (x *Index) compareLowered(a, b string) int {
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] && x.lower(a[i]) != x.lower(b[i]) {
			return cmp.Compare(x.lower(a[i]), x.lower(b[i]))
		}
	}
	return cmp.Compare(len(a), len(b))
}

// foldsTo reports whether [Index.Fold] turns text into folded.
func (x *Index) foldsTo(text, folded string) bool {
	var room [128]byte
	return string(x.appendFolded(room[:0], text)) == folded
}

// hashFolded returns a hash of each of n texts once it is folded, and 0 for an empty one.
func (x *Index) hashFolded(seed maphash.Seed, n int, text func(i int) string) []uint64 {
	hashes := make([]uint64, n)
	eachBlock(n, func(from, to int) {
		var folded []byte
		for i := from; i < to; i++ {
			folded = x.appendFolded(folded[:0], text(i))
			hashes[i] = hashOf(seed, asString(folded))
		}
	})
	return hashes
}

func hashOf(seed maphash.Seed, folded string) uint64 {
	if folded == "" {
		return 0
	}
	return max(1, maphash.String(seed, folded))
}

// These masks let a uint64 stand for eight bytes.
const (
	eachByte uint64 = 0x0101010101010101
	topBits         = 0x80 * eachByte
	caseBits        = 0x20 * eachByte // tell ASCII capitals from small letters
)

func isASCII(bytes []byte) bool {
	var all uint64
	for ; len(bytes) >= 32 && all&topBits == 0; bytes = bytes[32:] {
		all |= binary.LittleEndian.Uint64(bytes) | binary.LittleEndian.Uint64(bytes[8:]) | binary.LittleEndian.Uint64(bytes[16:]) | binary.LittleEndian.Uint64(bytes[24:])
	}
	for _, b := range bytes {
		all |= uint64(b)
	}
	return all&topBits == 0
}

// SortKey returns the text whose bytes sort as a row of a text column does.
func (x *Index) SortKey(row int) string { return x.sortKeyOf(x.Cells.Text(row)) }

func (x *Index) sortKeyOf(text string) string { return scalar.SortKey(x.Fold(text)) }

// LeadingKey returns the first bytes of the sort key of a row in a column with no
// dictionary, as a number. It reports false unless they are ASCII, and so quick to get.
func (x *Index) LeadingKey(row int) (uint64, bool) {
	strings := &x.Cells.Strings
	start, end := int(strings.Offsets[row]), int(strings.Offsets[row+1])
	if start+8 > len(strings.Bytes) {
		return 0, false
	}
	word := binary.BigEndian.Uint64(strings.Bytes[start:]) &^ (^uint64(0) >> (8 * uint(end-start)))
	if word&topBits != 0 {
		return 0, false
	}
	if !x.caseSensitive {
		word |= (word + (0x80-'A')*eachByte) &^ (word + (0x7f-'Z')*eachByte) & topBits >> 2
	}
	return word >> 8, true // an accent may follow the eighth byte, and change it
}

// LeadingKeyOf is [Index.LeadingKey] for a sort key.
func LeadingKeyOf(sortKey string) uint64 {
	var first [8]byte
	copy(first[:], sortKey)
	return binary.BigEndian.Uint64(first[:]) >> 8
}
