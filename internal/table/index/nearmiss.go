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

// sampleAccented keeps the texts that may have accents, without them.
func (x *Index) sampleAccented() *sample {
	return x.buildSample(func(all []byte) bool { return !isASCII(all) }, func(dst []byte, text string) []byte {
		if !scalar.MayHaveAccents(text) {
			return dst
		}
		return x.appendPlain(dst, text)
	})
}

// MatchingButForAccents returns up to n cells of a text column that do not match
// part, but would if accents did not matter.
func (x *Index) MatchingButForAccents(part string, place Place, n int) (cells []string) {
	all, part := &x.Cells.Strings, x.Fold(part)
	plainPart := string(x.appendPlain(nil, part))
	if !takesAccents(plainPart) {
		return nil
	}
	accented := x.accented.get(x.sampleAccented)
	if len(accented.places) == 0 && plainPart == part {
		return nil
	}
	matching := x.newNeedle(part).at(place)
	try := func(at int, plain string) {
		if len(cells) < n && matching(textsFrom(all, at), 1) == 0 && place.Matches(plain, plainPart) && !slices.Contains(cells, all.At(at)) {
			cells = append(cells, all.At(at))
		}
	}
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
	plainPart := string(x.appendPlain(nil, part))
	if n <= x.sampledLen() || !takesAccents(plainPart) {
		return nil
	}
	found := collectBlocks(n, func(from, to int) []int32 {
		if plainPart == part && isASCII(bytesBetween(all, from, to)) {
			return nil
		}
		var plain []byte
		for at := from; at < to; at++ {
			plain = x.appendPlain(plain[:0], all.At(at))
			if place.Matches(asString(plain), plainPart) && !place.Matches(x.Fold(all.At(at)), part) {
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

// appendPlain appends text folded, and without the accents of its Latin and Greek letters.
func (x *Index) appendPlain(dst []byte, text string) []byte {
	if !scalar.MayHaveAccents(text) {
		return x.folding.Append(dst, text)
	}
	return scalar.PlainFolding(x.caseSensitive).Append(dst, text)
}
