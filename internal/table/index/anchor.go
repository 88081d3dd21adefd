package index

import (
	"bytes"
	"encoding/binary"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/scalar"
)

// An anchor is a piece of a folded part that can be found in text which is not
// folded. It has no character that combines with another, so a text can spell it
// in only two ways:
//
//   - The usual spelling has, for each of its characters, one of the same length,
//     such as the capital. Such characters differ in only a few bits, so one
//     search that ignores those bits finds them all.
//   - An unusual spelling has some character of another length, such as ß for ss,
//     a full-width letter or a combining accent. Each of those is searched for by its rarest byte.
type anchor struct {
	x     *Index
	text  string // is empty for a part of only accents
	start int    // where text stands in the part
	// ignored holds, for each byte of text, the bits in which usual spellings differ.
	ignored [maxAnchor]byte
	// words holds text eight bytes at a time, for comparing.
	words     [maxAnchor / 8]anchorWord
	wordCount int
	// first and second are the places of the two bytes that are rarest in the column.
	first, second int

	// These are filled in when the first text outside ASCII is met.
	once    sync.Once
	unusual []rune
	clues   []byte // each unusual character has one of these
}

// anchorWord is eight bytes of an anchor, with the bits of them that every usual
// spelling shares, and those that it shares if it differs only by ASCII capitals.
type anchorWord struct{ text, usual, literal uint64 }

// maxAnchor bounds the bytes of an anchor, and so the cost of trying it at one place.
const maxAnchor = 32

// choose makes a the anchor of a part: its longest run of characters that stand alone.
func (a *anchor) choose(x *Index, part string) {
	a.x = x
	start := 0
	for at, r := range part {
		if end := at + utf8.RuneLen(r); r >= utf8.RuneSelf && !x.folding.StandsAlone(r) {
			_, size := utf8.DecodeRuneInString(part[at:])
			start = at + size
		} else if end-start > len(a.text) && end-start <= maxAnchor {
			a.text, a.start = part[start:end], start
		}
	}
	for at, r := range a.text {
		a.ignoreDifferences(at, r)
	}
	for at := range len(a.text) {
		w, shift := &a.words[at/8], at%8*8
		w.text |= uint64(a.text[at]) << shift
		w.usual |= uint64(^a.ignored[at]) << shift
		w.literal |= uint64(^(a.ignored[at] * byte(scalar.OneIf(a.text[at] < utf8.RuneSelf)))) << shift
	}
	a.wordCount = (len(a.text) + 7) / 8
	a.chooseRarest()
}

// ignoreDifferences notes the bits in which the usual spellings of the character at a place differ.
func (a *anchor) ignoreDifferences(at int, r rune) {
	if r < utf8.RuneSelf {
		if b := byte(r); a.x.lower(b^caseBit) == b {
			a.ignored[at] = caseBit
		}
		return
	}
	for _, source := range a.x.folding.Sources(r) {
		if a.isUsual(source, r) {
			for i, b := range []byte(string(source)) {
				a.ignored[at+i] |= b ^ a.text[at+i]
			}
		}
	}
}

// isUsual reports whether source is a usual spelling of r.
func (a *anchor) isUsual(source, r rune) bool {
	return utf8.RuneLen(source) == utf8.RuneLen(r) && a.x.folding.StandsAlone(source) && a.x.foldsTo(string(source), string(r))
}

func (a *anchor) chooseRarest() {
	var matches [maxAnchor]int32 // how many bytes of a sample each place would match
	counts := a.x.byteCounts()
	for at := range len(a.text) {
		for flipped := a.ignored[at]; ; flipped = (flipped - 1) & a.ignored[at] {
			if matches[at] += counts[a.text[at]^flipped]; flipped == 0 {
				break
			}
		}
		if matches[at] < matches[a.first] {
			a.first = at
		}
	}
	// Bytes that stand close together often occur together, so they rule out less.
	cost := func(at int) int32 { return (1 + matches[at]) << (2 * scalar.OneIf(max(at-a.first, a.first-at) <= 1)) }
	a.second = a.first
	for at := range len(a.text) {
		if at != a.first && (a.second == a.first || cost(at) < cost(a.second)) {
			a.second = at
		}
	}
}

// byteCounts returns how often each byte occurs in a sample of the column's texts.
func (x *Index) byteCounts() *[256]int32 {
	return x.byteSample.get(func() *[256]int32 {
		const pieces, pieceSize = 8, 512
		counts, all := new([256]int32), x.Cells.Strings.Bytes
		for at := 0; at < len(all); at += max(pieceSize, len(all)/pieces) {
			for _, b := range all[at:min(len(all), at+pieceSize)] {
				counts[b]++
			}
		}
		return counts
	})
}

// unusualClues returns some bytes, of which every unusual spelling has one.
func (a *anchor) unusualClues() []byte {
	a.once.Do(func() {
		counts := a.x.byteCounts()
		for _, r := range a.text {
			for _, source := range a.x.folding.Sources(r) {
				if slices.Contains(a.unusual, source) || a.isUsual(source, r) {
					continue
				}
				a.unusual = append(a.unusual, source)
				if spelling := []byte(string(source)); !slices.ContainsFunc(spelling, func(b byte) bool { return slices.Contains(a.clues, b) }) {
					a.clues = append(a.clues, slices.MinFunc(spelling, func(p, q byte) int { return int(counts[p] - counts[q]) }))
				}
			}
		}
	})
	return a.clues
}

// nextUnusual returns the first place in text, from at on, where a clue is part
// of an unusual character, or -1.
func (a *anchor) nextUnusual(clue byte, text []byte, at int) int {
	for ; ; at++ {
		skipped := bytes.IndexByte(text[at:], clue)
		if skipped < 0 {
			return -1
		}
		at += skipped
		start := at
		for start > max(0, at-utf8.UTFMax) && !utf8.RuneStart(text[start]) {
			start--
		}
		if r, _ := utf8.DecodeRune(text[start:]); slices.Contains(a.unusual, r) {
			return at
		}
	}
}

// nextUsual returns the first place in text, from at on, that may have a usual
// spelling, or -1. It also reports whether that is the anchor's own, apart from
// ASCII capitals. It may read text's spare capacity.
func (a *anchor) nextUsual(text []byte, at int) (place int, literal bool) {
	places := len(text) - len(a.text) + 1
	if at >= places {
		return -1, false
	}
	readable := min(places+stride-1, cap(text)-max(a.first, a.second))
	firsts, seconds := text[a.first:][:readable], text[a.second:][:readable]
	for ; ; at++ {
		if at = nextPair(firsts, seconds, a.text[a.first], a.text[a.second], a.ignored[a.first]|a.ignored[a.second], at); at >= places {
			return -1, false
		}
		here := text[at:cap(text)]
		if len(here) < maxAnchor {
			var padded [maxAnchor]byte
			copy(padded[:], here)
			here = padded[:]
		}
		var unusual, respelled uint64
		for i, w := range a.words[:a.wordCount] {
			differing := binary.LittleEndian.Uint64(here[8*i:]) ^ w.text
			unusual, respelled = unusual|differing&w.usual, respelled|differing&w.literal
		}
		if unusual == 0 {
			return at, respelled == 0
		}
	}
}
