package index

import (
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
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

// wordLists holds the texts of a segment that have each frequent word. Those of
// word w are places[starts[w]:starts[w+1]].
type wordLists struct {
	starts []int32
	places []uint16
}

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
	type occurrence struct{ word, place uint16 }
	var occurrences []occurrence
	others, starts := t.others.writer(), make([]int32, len(t.frequent.Offsets))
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
					occurrences = append(occurrences, occurrence{number, uint16(from + i - first)})
					starts[number]++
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
		starts[o.word]--
		places[starts[o.word]] = o.place
	}
	return wordLists{starts, places}
}

// A piece is a word of a part, or all of it if there are no frequent words. A
// text that has the piece has one of these frequent words, or passes all the sieves.
type piece struct {
	frequent []int
	sieves   []columnar.Bitmap
}

// pieces returns the longest few pieces of a folded part, and whether the one piece is all of it.
func (t *textIndex) pieces(part string) (pieces []piece, isWhole bool) {
	const maxPieces = 4
	words := []string{part}
	if t.frequent.Len() > 0 {
		words = wordsOf(part)
		slices.SortFunc(words, func(a, b string) int { return len(b) - len(a) })
	}
	for _, word := range words[:min(len(words), maxPieces)] {
		pieces = append(pieces, piece{slices.Collect(containing(&t.frequent, word)), t.others.sieves(word)})
	}
	return pieces, len(words) == 1 && words[0] == part
}

// candidates marks the texts of a segment that are certain to match, and the others that may.
type candidates struct{ certain, possible *segmentBitmap }

type segmentBitmap = [segmentBitmapLen]uint64

// noTexts is shared by the candidates that have none of a kind.
var noTexts segmentBitmap

// candidates looks up the texts of a segment that may have all of pieces. IsSettled
// says that there is one piece, and that any text which has it matches.
func (t *textIndex) candidates(segment int, pieces []piece, isSettled bool) *candidates {
	var certain, possible segmentBitmap
	for i, p := range pieces {
		var listed, passed segmentBitmap
		t.segments[segment].mark(&listed, p.frequent)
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

// mark marks the texts that have any of some frequent words.
func (l wordLists) mark(texts *segmentBitmap, words []int) {
	for _, word := range words {
		for _, place := range l.places[l.starts[word]:l.starts[word+1]] {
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
