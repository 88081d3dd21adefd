package index

import (
	"bytes"
	"math/bits"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/scalar"
)

// ListHolding returns a cell of a text column that lists item among others, or "".
func (x *Index) ListHolding(item string) string {
	if item = x.Fold(item); strings.ContainsAny(item, ListSeparators) {
		return ""
	}
	lists := x.lists.get(x.sampleLists)
	for i := range containing(&lists.folded, item) {
		if hasItem(lists.folded.At(i), item) {
			return x.Cells.Strings.At(int(lists.places[i]))
		}
	}
	return ""
}

// sampleLists keeps the texts that hold a list.
func (x *Index) sampleLists() *sample {
	hasSeparator := func(text []byte) bool {
		return slices.ContainsFunc([]byte(ListSeparators), func(b byte) bool { return bytes.IndexByte(text, b) >= 0 })
	}
	return x.buildSample(func(all []byte) bool { return hasSeparator(all) || !isASCII(all) }, func(dst []byte, text string) []byte {
		if with := x.folding.Append(dst, text); hasSeparator(with[len(dst):]) {
			return with
		}
		return dst
	})
}

// sampleAccented keeps the texts that have accents, without them.
func (x *Index) sampleAccented() *sample {
	return x.buildSample(func(all []byte) bool { return !isASCII(all) }, func(dst []byte, text string) []byte {
		var room foldRoom
		folded := room.fold(x, text)
		if with := appendUnaccented(dst, folded); string(with[len(dst):]) != folded {
			return with
		}
		return dst
	})
}

// MatchingButForAccents returns up to n cells of a text column that do not match
// part, but would if accents did not matter.
func (x *Index) MatchingButForAccents(part string, place Place, n int) (cells []string) {
	all, part := &x.Cells.Strings, x.Fold(part)
	plainPart := string(appendUnaccented(nil, part))
	if !takesAccents(plainPart) {
		return nil
	}
	try := func(at int, plain string) {
		if cell := all.At(at); len(cells) < n && place.Matches(plain, plainPart) && !slices.Contains(cells, cell) && !place.Matches(x.Fold(cell), part) {
			cells = append(cells, cell)
		}
	}
	accented := x.accented.get(x.sampleAccented)
	for i := range containing(&accented.folded, plainPart) {
		try(int(accented.places[i]), accented.folded.At(i))
	}
	if plainPart != part { // texts with no accents may match too
		needle := x.newNeedle(plainPart)
		for first, end := 0, x.sampledLen(); first < end && len(cells) < n; first += 64 {
			for found := needle.containing(textsFrom(all, first), FirstBits(end-first)); found != 0; found &= found - 1 {
				at := first + bits.TrailingZeros64(found)
				try(at, x.Fold(all.At(at)))
			}
		}
	}
	return cells
}

// AnyMatchingButForAccents is for a part that matches no cell, where a miss matters
// most. It searches further than [Index.MatchingButForAccents], and keeps nothing.
func (x *Index) AnyMatchingButForAccents(part string, place Place) (cells []string) {
	const searchedBytes = 16 << 20
	all, part := &x.Cells.Strings, x.Fold(part)
	n := sort.Search(all.Len(), func(i int) bool { return all.Offsets[i] > searchedBytes })
	plainPart := string(appendUnaccented(nil, part))
	if n <= x.sampledLen() || !takesAccents(plainPart) {
		return nil
	}
	found := collectBlocks(n, func(from, to int) []int32 {
		if plainPart == part && isASCII(bytesBetween(all, from, to)) {
			return nil
		}
		var folded, plain []byte
		for at := from; at < to; at++ {
			folded = x.folding.Append(folded[:0], all.At(at))
			plain = appendUnaccented(plain[:0], asString(folded))
			if place.Matches(asString(plain), plainPart) && !place.Matches(asString(folded), part) {
				return []int32{int32(at)}
			}
		}
		return nil
	})
	if found == nil {
		return nil
	}
	return []string{all.At(int(found[0]))}
}

// takesAccents reports whether text has a Latin or Greek letter.
func takesAccents(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Greek) })
}

// strokes holds the letters with a mark that Unicode does not count as an accent.
var strokes = [...]struct{ marked, plain string }{{"ø", "o"}, {"ł", "l"}, {"đ", "d"}, {"ı", "i"}}

// appendUnaccented appends folded text without the accents and strokes of its Latin and Greek letters.
func appendUnaccented(dst []byte, folded string) []byte {
	if !scalar.MayHaveAccents(folded) {
		return append(dst, folded...)
	}
	start := len(dst)
	dst = scalar.AppendUnaccented(dst, folded)
	for _, letter := range strokes {
		if plain := asString(dst[start:]); strings.Contains(plain, letter.marked) {
			dst = append(dst[:start], strings.ReplaceAll(plain, letter.marked, letter.plain)...)
		}
	}
	return dst
}
