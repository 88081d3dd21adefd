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

// NextUpTo returns the first filled row in a range that may sort no later than a sort
// key, or else the end of the range. It looks at only the start of each text. The
// column must have no dictionary.
func (x *Index) NextUpTo(key string, desc bool, from, to int) int {
	offsets, bytes := x.Cells.Strings.Offsets[:to+1], x.Cells.Strings.Bytes
	lowers, flip, later := -uint64(scalar.OneIf(!x.caseSensitive)), -uint64(scalar.OneIf(desc)), 1-2*scalar.OneIf(desc)
	// Seven bytes are compared as a number. An accent may follow the eighth, and change it.
	var first [8]byte
	copy(first[1:], key)
	bound := binary.BigEndian.Uint64(first[:]) ^ flip
	for row := from; row < to; row++ {
		start, end := int(offsets[row]), int(offsets[row+1])
		word := scalar.TopBits
		if start+8 <= len(bytes) {
			word = binary.BigEndian.Uint64(bytes[start:start+8]) &^ (^uint64(0) >> (8 * uint(end-start)))
		}
		if word&scalar.TopBits != 0 {
			if start < end && x.folding.CompareStart(asString(bytes[start:end]), key) != later {
				return row
			}
		} else if leading := (word | scalar.Capitals(word)&lowers) >> 8; scalar.OneIf(leading^flip <= bound)&scalar.OneIf(start < end) != 0 {
			return row
		}
	}
	return to
}
