package index

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"unsafe"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
)

// ListSeparators are the characters that separate the items of a list in a cell.
const ListSeparators = ",;|\n\r"

// HasItem reports whether item is the whole of a text, or one of the items of
// the list that it holds.
func HasItem(text, item string) bool {
	for strings.Contains(text, item) {
		end := strings.IndexAny(text, ListSeparators)
		if end < 0 {
			return scalar.Trim(text) == item
		}
		if scalar.Trim(text[:end]) == item {
			return true
		}
		text = text[end+1:]
	}
	return false
}

// A search for near misses runs with every filter, so it reads only the start of
// a column: so many texts, and at most so many bytes.
const (
	sampledTexts = 20_000
	sampledBytes = 256 << 10
)

// sample holds some of the first Strings of a text column, for finding cells that
// a filter narrowly misses.
type sample struct {
	texts    int           // how many were read
	lists    []sampledText // those that hold a list
	accented []sampledText // those that have accents
	bytes    int           // of the copies in those
}

type sampledText struct {
	folded string // in accented, without its accents
	at     int
}

func (x *Index) sampled() *sample {
	return x.sample.get(func() *sample {
		all := &x.Cells.Strings
		s := &sample{texts: sort.Search(min(all.Len(), sampledTexts), func(i int) bool { return all.Offsets[i] > sampledBytes })}
		if s.texts == 0 {
			return s
		}
		start := all.Bytes[:all.Offsets[s.texts]]
		if isASCII(start) && !slices.ContainsFunc([]byte(ListSeparators), func(b byte) bool { return bytes.IndexByte(start, b) >= 0 }) {
			return s
		}
		folded, plain := make([]string, s.texts), make([]string, s.texts)
		parallel.Each(Blocks(s.texts), func(block int) {
			for at := block * Block; at < min(s.texts, (block+1)*Block); at++ {
				folded[at] = x.Fold(all.At(at))
				plain[at] = unaccented(folded[at])
			}
		})
		for at, text := range folded {
			if strings.ContainsAny(text, ListSeparators) {
				s.lists, s.bytes = append(s.lists, sampledText{text, at}), s.bytes+len(text)
			}
			if plain[at] != text {
				s.accented, s.bytes = append(s.accented, sampledText{plain[at], at}), s.bytes+len(plain[at])
			}
		}
		return s
	})
}

// ListHolding returns a cell of a text column that lists item among others, or "".
func (x *Index) ListHolding(item string) string {
	if item = x.Fold(item); strings.ContainsAny(item, ListSeparators) {
		return ""
	}
	for _, list := range x.sampled().lists {
		if HasItem(list.folded, item) {
			return x.Cells.Strings.At(list.at)
		}
	}
	return ""
}

// MatchingButForAccents returns up to n cells of a text column that do not match
// part, but would if accents did not matter.
func (x *Index) MatchingButForAccents(part string, matches func(text, part string) bool, n int) (cells []string) {
	s, part := x.sampled(), x.Fold(part)
	plainPart := unaccented(part)
	try := func(plain string, at int) {
		if cell := x.Cells.Strings.At(at); len(cells) < n && matches(plain, plainPart) && !slices.Contains(cells, cell) && !matches(x.Fold(cell), part) {
			cells = append(cells, cell)
		}
	}
	for _, text := range s.accented {
		try(text.folded, text.at)
	}
	for at := 0; plainPart != part && at < s.texts; at++ {
		if text := x.Cells.Strings.At(at); isASCII(unsafe.Slice(unsafe.StringData(text), len(text))) {
			try(x.Fold(text), at)
		}
	}
	return cells
}

// AnyMatchingButForAccents is for a part that matches no cell, where a miss matters
// most. It searches further than [Index.MatchingButForAccents], and keeps nothing.
func (x *Index) AnyMatchingButForAccents(part string, matches func(text, part string) bool) (cells []string) {
	const searchedBytes = 16 << 20
	all, part := &x.Cells.Strings, x.Fold(part)
	n := sort.Search(all.Len(), func(i int) bool { return all.Offsets[i] > searchedBytes })
	if n <= x.sampled().texts {
		return nil
	}
	plainPart := unaccented(part)
	found := collectBlocks(n, func(from, to int) []int32 {
		if plainPart == part && isASCII(all.Bytes[all.Offsets[from]:all.Offsets[to]]) {
			return nil
		}
		for at := from; at < to; at++ {
			if text := x.Fold(all.At(at)); matches(unaccented(text), plainPart) && !matches(text, part) {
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

// strokes removes the marks that Unicode does not count as accents.
var strokes = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i")

// unaccented returns folded text without the accents of its Latin and Greek letters.
func unaccented(folded string) string {
	key := scalar.SortKey(folded)
	if len(key) == len(folded) {
		return folded
	}
	return strokes.Replace(key[:len(key)-len(folded)-1]) // a key is that, a zero byte, and the text
}
