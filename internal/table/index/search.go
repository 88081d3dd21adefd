package index

import (
	"math/bits"
	"runtime"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A matcher returns those of the live texts that pass a test, among the first 64 of texts.
type matcher func(texts columnar.Strings, live uint64) uint64

// textByText returns those of the live texts that pass a test of one text.
func textByText(texts columnar.Strings, live uint64, passes func(text string) bool) uint64 {
	for w := live; w != 0; w &= w - 1 {
		i := bits.TrailingZeros64(w)
		live &^= uint64(scalar.OneIf(!passes(texts.At(i)))) << i
	}
	return live
}

// Search returns a test for a folded part, which is not empty, at a place in the texts
// of a text column. Those are the entries of its dictionary or, if it has none, its rows.
// The test returns those that pass among the live ones of the 64 from word*64 on. Search
// also returns about how many bytes the test reads for each text.
//
// Lasting says that later queries will search the same cells. The second search then builds a [textIndex].
func (x *Index) Search(part string, place Place, lasting bool) (test func(word int, live uint64) uint64, bytesPerText int) {
	texts, match := &x.Cells.Strings, x.newNeedle(part).at(place)
	bytesPerText = len(texts.Bytes) / max(1, texts.Len())
	scan := func(word int, live uint64) uint64 { return match(textsFrom(texts, word*64), live) }
	if !lasting || texts.Len() < Block || x.text.isFirstUse() {
		return scan, bytesPerText
	}
	index := x.text.get(x.buildTextIndex)
	pieces, isSettled := index.pieces(part, place)
	if pieces == nil { // the part has no word
		return scan, bytesPerText
	}
	segments := make([]lazy[*candidates], len(index.segments))
	return func(word int, live uint64) (found uint64) {
		segment, at := int(uint(word)/segmentBitmapLen), uint(word)%segmentBitmapLen
		c := segments[segment].peek()
		if c == nil {
			c = segments[segment].get(func() *candidates { return index.candidates(segment, pieces, isSettled) })
		}
		if at%WordsPerBlock == 0 && live == ^uint64(0) && c.possible != &noTexts {
			if block := c.possible[at:][:WordsPerBlock]; slices.Max(block) != 0 {
				prefetch(textsFrom(texts, word*64), block)
			}
		}
		if possible := live & c.possible[at]; possible != 0 {
			found = scan(word, possible)
		}
		return found | live&c.certain[at]
	}, bytesPerText / 4
}

// prefetch reads the start of the texts that a block's bitmap marks. Doing that
// before searching any of them lets the waits for memory overlap.
func prefetch(texts columnar.Strings, marked columnar.Bitmap) {
	var starts [Block / 2]int32
	n := 0
	for word, w := range marked {
		for w &^= w << 1; w != 0; w &= w - 1 { // the first of each run
			starts[n] = texts.Offsets[word*64+bits.TrailingZeros64(w)]
			n++
		}
	}
	var sum byte
	last := int32(len(texts.Bytes) - 1)
	for _, at := range starts[:n] {
		sum += texts.Bytes[at] + texts.Bytes[at+min(48, last-at)]
	}
	runtime.KeepAlive(sum)
}
