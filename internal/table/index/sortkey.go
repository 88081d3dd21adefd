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

// NextUpTo returns the first filled row in a range that may sort no later than bound,
// or else the end of the range. It looks at only the first bytes of each text. The
// column must have no dictionary.
func (x *Index) NextUpTo(bound SortBound, from, to int) int {
	offsets, bytes := x.Cells.Strings.Offsets[:to+1], x.Cells.Strings.Bytes
	lowers := -uint64(oneIf(!x.caseSensitive))
	for row := from; row < to; row++ {
		start, end := int(offsets[row]), int(offsets[row+1])
		word := scalar.TopBits
		if start+8 <= len(bytes) {
			word = binary.BigEndian.Uint64(bytes[start:start+8]) &^ (^uint64(0) >> (8 * uint(end-start)))
		}
		// An accent may follow the eighth byte and change it, so seven are used.
		leading, known := (word|scalar.Capitals(word)&lowers)>>8, true
		if word&scalar.TopBits != 0 {
			leading, known = x.folding.LeadingSortKey(asString(bytes[start:end]))
		}
		if oneIf(!known)|oneIf(leading^bound.flip <= bound.leading)&oneIf(start < end) != 0 {
			return row
		}
	}
	return to
}

// SortBound is the first seven bytes of a sort key, and the direction of the sort.
type SortBound struct{ leading, flip uint64 }

// NewSortBound returns the bound for a sort key.
func NewSortBound(sortKey string, desc bool) SortBound {
	var first [8]byte
	copy(first[1:], sortKey)
	flip := -uint64(oneIf(desc))
	return SortBound{binary.BigEndian.Uint64(first[:]) ^ flip, flip}
}
