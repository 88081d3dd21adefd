package index

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// wordAt returns where the word at a place in a folded text ends, and a hash of it.
// Words are made of all bytes but ASCII's spaces and punctuation. No two of one length
// have the same hash, unless they have more than eight bytes.
func wordAt(text string, at int) (end int, hash uint64) {
	const each = scalar.EachByte
	for ; ; at += 8 {
		var eight uint64 // with zeros past the end of text
		if from := min(at, len(text)-8); from >= 0 {
			eight = binary.LittleEndian.Uint64(asBytes(text)[from:]) >> (8 * uint(at-from))
		} else {
			var padded [8]byte
			copy(padded[:], text[at:])
			eight = binary.LittleEndian.Uint64(padded[:])
		}
		ascii := eight &^ scalar.TopBits
		letters, digits := scalar.Capitals(ascii&^caseBits)<<2, (ascii+(0x80-'0')*each)&^(ascii+(0x7f-'9')*each)
		outside := scalar.TopBits &^ (eight | letters | digits)
		if hash = (hash ^ eight&((outside&-outside)>>7-1)) * goldenRatio; outside != 0 {
			return at + bits.TrailingZeros64(outside)/8, hash
		}
	}
}

// wordsOf returns the words of a folded text.
func wordsOf(text string) (words []string) {
	for at, end := 0, 0; at < len(text); at = end + 1 {
		if end, _ = wordAt(text, at); end > at {
			words = append(words, text[at:end])
		}
	}
	return words
}

// wordTable numbers the frequent words of a column from 1. It is about three times
// as quick as a map, because it leaves out a word whose slot a commoner one has taken.
type wordTable struct {
	slots  [1 << 16]uint16 // numbers, by the high bits of the hash
	words  []string
	hashes []uint64
}

// number returns the number of a word that has a hash, or 0 if it is not frequent.
func (t *wordTable) number(word string, hash uint64) uint16 {
	n := t.slots[hash>>48]
	if known := t.words[n]; t.hashes[n] != hash || len(known) != len(word) || (len(word) > 8 && known != word) {
		return 0
	}
	return n
}

// frequentWords returns the commonest words in a sample of the column's texts, and
// their share of its bytes. It returns nil if that would be small.
func (x *Index) frequentWords() (t *wordTable, share float64) {
	const sampled, leastCount, maxWords, leastShare = 4096, 4, 2048, 0.25
	texts, counts, size := &x.Cells.Strings, map[string]int{}, 0
	for i := 0; i < texts.Len(); i += 1 + texts.Len()/sampled {
		for _, word := range wordsOf(x.Fold(texts.At(i))) {
			counts[word]++
			size += len(word)
		}
	}
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count < leastCount })
	t = &wordTable{words: []string{""}, hashes: []uint64{0}}
	for _, word := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }) {
		if _, hash := wordAt(word, 0); t.slots[hash>>48] == 0 && len(t.words) <= maxWords {
			t.slots[hash>>48], t.words, t.hashes = uint16(len(t.words)), append(t.words, word), append(t.hashes, hash)
			share += float64(counts[word]*len(word)) / float64(size)
		}
	}
	if share < leastShare {
		return nil, 0
	}
	return t, share
}
