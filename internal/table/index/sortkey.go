package index

import (
	"encoding/binary"

	"github.com/rowcall/rowcall/internal/scalar"
)

// IsFirstSorted reports whether a long text column is being sorted for the first
// time. The caller should then scan for the rows that it needs, and leave ranking
// every text to the next.
func (x *Index) IsFirstSorted() bool { return x.isLongText() && x.order.isFirstUse() }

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
	if word&scalar.TopBits != 0 {
		return 0, false
	}
	if !x.caseSensitive {
		word |= scalar.Capitals(word)
	}
	return word >> 8, true // an accent may follow the eighth byte, and change it
}

// LeadingKeyOf is [Index.LeadingKey] for a sort key.
func LeadingKeyOf(sortKey string) uint64 {
	var first [8]byte
	copy(first[:], sortKey)
	return binary.BigEndian.Uint64(first[:]) >> 8
}
