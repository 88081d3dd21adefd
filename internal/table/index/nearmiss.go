package index

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// ListSeparators are the characters that part the items of a list in a cell.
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

// sampledTexts is how many of a column's texts are searched for near misses.
// A search runs with every filter, so it must not grow with the column.
const sampledTexts = 20_000

// sample holds the first of a text column's [Texts], for finding cells that a
// filter narrowly misses.
type sample struct {
	lists    []int32        // the texts that hold a list
	accented []accentedText // the texts that have accents
}

type accentedText struct {
	plain string
	at    int32
}

func (x *Index) sampled() *sample {
	return x.sample.get(func() *sample {
		s, texts := new(sample), x.Texts()
		for i := range min(texts.Len, sampledTexts) {
			text := texts.At(i)
			if strings.ContainsAny(text, ListSeparators) {
				s.lists = append(s.lists, int32(i))
			}
			if plain := unaccented(text); plain != text {
				s.accented = append(s.accented, accentedText{plain, int32(i)})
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
	for _, at := range x.sampled().lists {
		if HasItem(x.Texts().At(int(at)), item) {
			return x.Cells.Strings.At(int(at))
		}
	}
	return ""
}

// MatchingButForAccents returns up to n cells of a text column that do not match
// part, but would if accents did not matter.
func (x *Index) MatchingButForAccents(part string, matches func(text, part string) bool, n int) (cells []string) {
	part = x.Fold(part)
	texts, plainPart := x.Texts(), unaccented(part)
	try := func(plain string, at int) {
		if matches(plain, plainPart) && !matches(texts.At(at), part) && !slices.Contains(cells, x.Cells.Strings.At(at)) {
			cells = append(cells, x.Cells.Strings.At(at))
		}
	}
	for i, accented := 0, x.sampled().accented; i < len(accented) && len(cells) < n; i++ {
		try(accented[i].plain, int(accented[i].at))
	}
	for at := 0; plainPart != part && at < min(texts.Len, sampledTexts) && len(cells) < n; at++ {
		try(texts.At(at), at)
	}
	return cells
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
