package index

import (
	"math/bits"
	"runtime"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A Matcher returns those of the live texts that pass a test, among the first 64 of texts.
type Matcher func(texts columnar.Strings, live uint64) uint64

// textByText returns those of the live texts that pass a test of one text.
func textByText(texts columnar.Strings, live uint64, passes func(text string) bool) uint64 {
	for w := live; w != 0; w &= w - 1 {
		i := bits.TrailingZeros64(w)
		live &^= uint64(oneIf(!passes(texts.At(i)))) << i
	}
	return live
}

// Search returns a test of the 64 texts of a text column from word*64 on, which are
// the entries of its dictionary or, if it has none, its rows. Match must pass only
// texts that contain part, which is folded. Lasting says that later queries will
// search the same cells, which makes it worth building the n-grams on the second search.
// It also returns about how many bytes the test reads for each text.
func (x *Index) Search(part string, match Matcher, lasting bool) (test func(word int, live uint64) uint64, bytesPerText int) {
	texts := &x.Cells.Strings
	var sieves []columnar.Bitmap
	if lasting && texts.Len() >= Block && !x.grams.isFirstUse() {
		sieves = x.grams.get(x.buildGrams).sieves(part)
	}
	if bytesPerText = len(texts.Bytes) / max(1, texts.Len()); sieves != nil {
		bytesPerText /= 4
	}
	return func(word int, live uint64) uint64 {
		if sieves != nil && word%WordsPerBlock == 0 && live == ^uint64(0) {
			prefetch(texts, sieves, word)
		}
		for _, sieve := range sieves {
			live &= sieve[word]
		}
		if live == 0 {
			return 0
		}
		return match(textsFrom(texts, word*64), live)
	}, bytesPerText
}

// prefetch reads the start of the texts that pass all sieves, in the block that starts
// at a word. Doing that before searching any of them lets the waits for memory overlap.
func prefetch(texts *columnar.Strings, sieves []columnar.Bitmap, first int) {
	var starts [Block / 2]int32
	n, end := 0, texts.Len()
	for word := first; word < first+WordsPerBlock && word*64 < end; word++ {
		passed := ^uint64(0)
		for _, sieve := range sieves {
			passed &= sieve[word]
		}
		for passed &^= passed << 1; passed != 0; passed &= passed - 1 { // the first of each run
			starts[n] = texts.Offsets[word*64+bits.TrailingZeros64(passed)]
			n++
		}
	}
	var sum byte
	last := int32(len(texts.Bytes) - 1)
	for _, at := range starts[:n] {
		sum += texts.Bytes[min(at, last)] + texts.Bytes[min(at, last-48)+48]
	}
	runtime.KeepAlive(sum)
}

func textsFrom(texts *columnar.Strings, i int) columnar.Strings {
	return columnar.Strings{Offsets: texts.Offsets[i:], Bytes: texts.Bytes}
}

// AsText returns the text column that spells the column's cells. For a text
// column, that is the column itself.
func (x *Index) AsText() *Index {
	c := x.Cells
	if c.Type == scalar.Text {
		return x
	}
	return x.asText.get(func() *Index {
		return OfSpellings(c.Len, func(dst []byte, row int) []byte {
			if c.IsValid(row) {
				return c.AppendSpelling(dst, row)
			}
			return append(dst, c.Value(row).String()...)
		})
	})
}

// OfSpellings returns a text column of n rows, each of which holds what spell
// appends for it. It calls spell on several cores.
func OfSpellings(n int, spell func(dst []byte, row int) []byte) *Index {
	cells := &columnar.Cells{Type: scalar.Text, Len: n, Valid: columnar.NewBitmap(n)}
	offsets, blocks := make([]int32, n+1), make([][]byte, Blocks(n))
	eachBlock(n, func(from, to int) {
		bytes := make([]byte, 0, 8*(to-from))
		for row := from; row < to; row++ {
			start := len(bytes)
			if bytes = spell(bytes, row); len(bytes) > start {
				cells.Valid.Set(row)
			}
			offsets[row+1] = int32(len(bytes) - start)
		}
		blocks[from/Block] = bytes
	})
	for row := range n {
		offsets[row+1] += offsets[row]
	}
	cells.Strings = columnar.Strings{Offsets: offsets, Bytes: slices.Concat(blocks...)}
	return New(cells)
}
