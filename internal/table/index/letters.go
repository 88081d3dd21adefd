package index

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// letterFilter rules out the texts that lack one of the letters or digits of a
// part, which is much quicker than folding them. Letters are compared folded and
// decomposed (NFD). In that form a text has the same ones as its characters have
// when each is folded alone, so the filter can look them up in a table.
type letterFilter struct {
	x       *Index
	letters []rune
	// lacks has an entry for each pair of bytes, filled in when the pair is first
	// met. It has the bit of each letter that no character starting with that
	// pair folds to, and the bit known.
	lacks [1 << 16]atomic.Uint32
}

const (
	maxLetters = 31
	known      = 1 << maxLetters
)

func newLetterFilter(x *Index, part string) *letterFilter {
	f := &letterFilter{x: x}
	for _, r := range norm.NFD.String(part) {
		if (unicode.IsLetter(r) || unicode.IsDigit(r)) && !slices.Contains(f.letters, r) && len(f.letters) < maxLetters {
			f.letters = append(f.letters, r)
		}
	}
	return f
}

// among returns those of the live texts that may have all the letters.
func (f *letterFilter) among(texts columnar.Strings, live uint64) uint64 {
	for w := live; w != 0; w &= w - 1 {
		i := bits.TrailingZeros64(w)
		text := texts.Bytes[texts.Offsets[i]:texts.Offsets[i+1]]
		lacks := f.lackedBy(text)
		if lacks&known == 0 {
			f.learn(text)
			lacks = f.lackedBy(text)
		}
		live &^= uint64(oneIf(lacks != known)) << i
	}
	return live
}

// lackedBy returns the bits that the entries of all the pairs in text share.
func (f *letterFilter) lackedBy(text []byte) uint32 {
	lacks := known | (uint32(1)<<len(f.letters) - 1)
	for ; len(text) >= 8; text = text[7:] {
		w := binary.LittleEndian.Uint64(text)
		lacks &= f.lacks[uint16(w)].Load() & f.lacks[uint16(w>>8)].Load() & f.lacks[uint16(w>>16)].Load() & f.lacks[uint16(w>>24)].Load() &
			f.lacks[uint16(w>>32)].Load() & f.lacks[uint16(w>>40)].Load() & f.lacks[uint16(w>>48)].Load()
	}
	for at := range text {
		lacks &= f.lacks[pairAt(text, at)].Load()
	}
	return lacks
}

// pairAt returns the byte at a place in text, below the next one or else 0.
func pairAt(text []byte, at int) uint16 {
	if at+1 == len(text) {
		return uint16(text[at])
	}
	return binary.LittleEndian.Uint16(text[at:])
}

// learn fills in the entries of the pairs in text.
func (f *letterFilter) learn(text []byte) {
	for at := range text {
		if pair := pairAt(text, at); f.lacks[pair].Load() == 0 {
			f.lacks[pair].Store(known | ^f.lettersOf(byte(pair), byte(pair>>8)))
		}
	}
}

// lettersOf returns the bits of the letters that a character which starts with
// two bytes may fold to.
func (f *letterFilter) lettersOf(first, second byte) (has uint32) {
	add := func(character ...byte) {
		var room [16]byte
		for _, r := range norm.NFD.String(string(f.x.appendFolded(room[:0], string(character)))) {
			if i := slices.Index(f.letters, r); i >= 0 {
				has |= 1 << i
			}
		}
	}
	switch {
	case first < utf8.RuneSelf:
		add(first)
	case !utf8.RuneStart(first):
	case first < 0xe0:
		add(first, second)
	case first < 0xf0:
		for third := byte(0x80); third < 0xc0; third++ {
			add(first, second, third)
		}
	default:
		return ^uint32(0) // thousands of characters start with these two
	}
	return has
}
