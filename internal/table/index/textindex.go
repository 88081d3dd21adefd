package index

import (
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// textIndex narrows a search for a part of a text. It lists the texts that have each
// of the column's frequent words, so a part of such a word is found without reading
// any text. The other words are in n-grams, which only rule texts out.
//
// Long texts have no frequent words here: nearly each has them all, so the n-grams
// of whole texts rule out more.
type textIndex struct {
	frequent columnar.Strings
	segments []wordLists
	others   *grams
}

// A segment is a run of texts whose places fit in 16 bits, and which one core indexes.
const (
	textsPerSegment  = 16 * Block
	segmentBitmapLen = textsPerSegment / 64
)

// wordLists holds the texts of a segment that have each frequent word. A word has four
// lists, by whether it starts the text and whether it ends it. List i is places[starts[i]:starts[i+1]].
type wordLists struct {
	starts []int32
	places []uint16
}

// listOf returns the number of a word's list. Edges is a union of [AtStart] and [AtEnd].
func listOf(word int, edges Place) int { return 4*word + int(edges) }

func (x *Index) buildTextIndex() *textIndex {
	texts := &x.Cells.Strings
	n, size := texts.Len(), len(bytesBetween(texts, 0, texts.Len()))
	t := &textIndex{segments: make([]wordLists, (n+textsPerSegment-1)/textsPerSegment)}
	var frequent *wordTable
	var share float64
	if size/n < longText {
		frequent, share = x.frequentWords()
	}
	if frequent != nil {
		t.frequent = joinTexts(frequent.words)
	}
	t.others = newGrams(n, int(float64(size)*(1-share)))
	parallel.Each(len(t.segments), func(segment int) {
		first := segment * textsPerSegment
		t.segments[segment] = t.indexSegment(x, first, min(n, first+textsPerSegment), frequent)
	})
	return t
}

// indexSegment indexes the texts from first up to end. Frequent is nil if no word is.
func (t *textIndex) indexSegment(x *Index, first, end int, frequent *wordTable) wordLists {
	type occurrence struct{ list, place uint16 }
	var occurrences []occurrence
	others, starts := t.others.writer(), make([]int32, listOf(t.frequent.Len(), 0)+1)
	if frequent != nil {
		occurrences = make([]occurrence, 0, len(bytesBetween(&x.Cells.Strings, first, end))/4)
	}
	var folded columnar.Strings
	for from := first; from < end; from += Block {
		x.foldBlock(&folded, &x.Cells.Strings, from, min(end, from+Block))
		for i := range folded.Len() {
			text := folded.At(i)
			if frequent == nil {
				others.add(from+i, text)
				continue
			}
			for at := 0; at < len(text); {
				wordEnd, hash := wordAt(text, at)
				if number := frequent.number(text[at:wordEnd], hash); number != 0 {
					list := listOf(int(number), AtStart*Place(scalar.OneIf(at == 0))|AtEnd*Place(scalar.OneIf(wordEnd == len(text))))
					occurrences = append(occurrences, occurrence{uint16(list), uint16(from + i - first)})
					starts[list]++
				} else if wordEnd > at {
					others.add(from+i, text[at:wordEnd])
				}
				at = wordEnd + 1
			}
		}
		others.flush(from)
	}
	accumulate(starts)
	places := make([]uint16, len(occurrences))
	for _, o := range occurrences {
		starts[o.list]--
		places[starts[o.list]] = o.place
	}
	return wordLists{starts, places}
}

// A piece is a word of a part, or all of it if there are no frequent words. A
// text that has the piece is in one of these word lists, or passes all the sieves.
type piece struct {
	lists  []int
	sieves []columnar.Bitmap
}

// pieces returns the longest few pieces of a folded part that must stand at a place. It
// also reports whether there is only one, and every text in its lists matches.
func (t *textIndex) pieces(part string, place Place) (pieces []piece, isSettled bool) {
	const maxPieces = 4
	words := []string{part}
	if t.frequent.Len() > 0 {
		words = wordsOf(part)
		slices.SortFunc(words, func(a, b string) int { return len(b) - len(a) })
	}
	if isSettled = len(words) == 1 && words[0] == part && place != AsItem; !isSettled {
		place = Anywhere
	}
	for _, word := range words[:min(len(words), maxPieces)] {
		p := piece{sieves: t.others.sieves(word)}
		for number := range containing(&t.frequent, word) {
			for edges := Anywhere; edges <= Whole && place.Matches(t.frequent.At(number), word); edges++ {
				if edges&place == place {
					p.lists = append(p.lists, listOf(number, edges))
				}
			}
		}
		pieces = append(pieces, p)
	}
	return pieces, isSettled
}

// candidates marks the texts of a segment that are certain to match, and the others that may.
type candidates struct{ certain, possible *segmentBitmap }

type segmentBitmap = [segmentBitmapLen]uint64

// noTexts is shared by the candidates that have none of a kind.
var noTexts segmentBitmap

// candidates looks up the texts of a segment that may have all of pieces. IsSettled
// is as [textIndex.pieces] reports it.
func (t *textIndex) candidates(segment int, pieces []piece, isSettled bool) *candidates {
	var certain, possible segmentBitmap
	for i, p := range pieces {
		var listed, passed segmentBitmap
		t.segments[segment].mark(&listed, p.lists)
		copy(passed[:], p.sieves[0][segment*segmentBitmapLen:])
		for s := 1; s < len(p.sieves) && passed != noTexts; s++ {
			sieve := p.sieves[s][segment*segmentBitmapLen:]
			for at, marks := range sieve[:min(len(sieve), len(passed))] {
				passed[at] &= marks
			}
		}
		for at := range passed {
			switch {
			case isSettled:
				certain[at], possible[at] = listed[at], passed[at]&^listed[at]
			case i == 0:
				possible[at] = passed[at] | listed[at]
			default:
				possible[at] &= passed[at] | listed[at]
			}
		}
	}
	return &candidates{keepBitmap(&certain), keepBitmap(&possible)}
}

// keepBitmap returns a copy of a bitmap, which takes no memory if it is empty.
func keepBitmap(b *segmentBitmap) *segmentBitmap {
	if *b == noTexts {
		return &noTexts
	}
	return new(*b)
}

// mark marks the texts that are in any of some lists.
func (l wordLists) mark(texts *segmentBitmap, lists []int) {
	for _, list := range lists {
		for _, place := range l.places[l.starts[list]:l.starts[list+1]] {
			texts[place/64%segmentBitmapLen] |= 1 << (place % 64)
		}
	}
}

func (t *textIndex) size() int {
	if t == nil {
		return 0
	}
	n := bytesOf(t.frequent.Bytes) + bytesOf(t.frequent.Offsets) + t.others.size()
	for _, lists := range t.segments {
		n += bytesOf(lists.starts) + bytesOf(lists.places)
	}
	return n
}
