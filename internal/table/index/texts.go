package index

import (
	"bytes"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Texts holds a column's spellings, folded: one for each entry of its
// dictionary or, where it has none, for each row.
type Texts struct {
	Len    int
	blocks []columnar.Strings
	size   int // of the texts, in bytes
	copied int // bytes of the blocks that are not shared with the cells
	grams  lazy[[]columnar.Bitmap]
}

// At returns text i.
func (t *Texts) At(i int) string { return t.blocks[uint(i)/Block].At(int(uint(i) % Block)) }

// From returns the texts from i to the end of its block.
func (t *Texts) From(i int) columnar.Strings {
	block := &t.blocks[uint(i)/Block]
	return columnar.Strings{Offsets: block.Offsets[uint(i)%Block:], Bytes: block.Bytes}
}

// ByteCounts returns how often each byte occurs in a sample of the column's folded texts.
func (x *Index) ByteCounts() *[256]int32 {
	return x.counts.get(func() *[256]int32 {
		const sampledRows, sampledBytes = 256, 256
		counts := new([256]int32)
		for row := 0; row < x.Cells.Len; row += 1 + x.Cells.Len/sampledRows {
			text := x.Cells.Value(row).String()
			for _, b := range []byte(x.Fold(text[:min(len(text), sampledBytes)])) {
				counts[b]++
			}
		}
		return counts
	})
}

// Texts returns the column's folded spellings.
func (x *Index) Texts() *Texts {
	return x.texts.get(func() *Texts {
		t := &Texts{Len: x.Cells.Len}
		if x.Cells.IsDictionary() {
			t.Len = x.Cells.Strings.Len()
		}
		t.blocks = make([]columnar.Strings, Blocks(t.Len))
		eachBlock(t.Len, func(from, to int) { t.blocks[from/Block] = x.foldBlock(from, to) })
		for _, block := range t.blocks {
			t.size += int(block.Offsets[block.Len()] - block.Offsets[0])
			if unsafe.SliceData(block.Bytes) != unsafe.SliceData(x.Cells.Strings.Bytes) {
				t.copied += bytesOf(block.Bytes) + bytesOf(block.Offsets)
			}
		}
		return t
	})
}

// FoldedAt returns the folded spelling of a row.
func (x *Index) FoldedAt(row int) string { return x.Texts().At(x.entry(row)) }

// entry returns where a row stands among the column's Texts.
func (x *Index) entry(row int) int {
	if x.Cells.IsDictionary() {
		return x.Cells.Codes.At(row)
	}
	return row
}

func (x *Index) foldBlock(from, to int) (block columnar.Strings) {
	c := x.Cells
	if c.Type != scalar.Text {
		block.Offsets = make([]int32, 1, to-from+1)
		var spelling []byte
		for row := from; row < to; row++ {
			if c.IsValid(row) {
				spelling = c.AppendSpelling(spelling[:0], row)
			} else {
				spelling = append(spelling[:0], c.Value(row).String()...)
			}
			block.Bytes = x.appendFolded(block.Bytes, unsafe.String(unsafe.SliceData(spelling), len(spelling)))
			block.Offsets = append(block.Offsets, int32(len(block.Bytes)))
		}
		return block
	}
	block = columnar.Strings{Offsets: c.Strings.Offsets[from : to+1], Bytes: slices.Clip(c.Strings.Bytes)}
	start, end := block.Offsets[0], block.Offsets[to-from]
	x.WithFolded(from, to, func(folded columnar.Strings) {
		if !bytes.Equal(folded.Bytes, block.Bytes[start:end]) || !slices.EqualFunc(folded.Offsets, block.Offsets, func(a, b int32) bool { return a == b-start }) {
			block = columnar.Strings{Offsets: slices.Clone(folded.Offsets), Bytes: slices.Clone(folded.Bytes)}
		}
	})
	return block
}

// Sieves returns bitmaps over the texts, each of which marks every text that
// contains part, and some others. A text that they all mark is worth searching.
//
// Every run of three bytes hashes to one of the column's bitmaps. There are
// enough of those for an average text to be in under a third of them, which
// takes about half as much memory as the texts do.
func (t *Texts) Sieves(part string) []columnar.Bitmap {
	const maxSieves = 12
	if len(part) < 3 || t.Len < Block {
		return nil
	}
	grams := t.grams.get(t.buildGrams)
	var sieves []columnar.Bitmap
	for i, step := 0, 1+(len(part)-3)/maxSieves; i+3 <= len(part); i += step {
		sieves = append(sieves, grams[gramHash(uint32(part[i])<<16|uint32(part[i+1])<<8|uint32(part[i+2]), len(grams))])
	}
	return sieves
}

func (t *Texts) buildGrams() []columnar.Bitmap {
	const wordsPerBlock = Block / 64
	grams := make([]columnar.Bitmap, min(4096, max(64, 1<<bits.Len(uint(3*t.size/t.Len)))))
	for i := range grams {
		grams[i] = make(columnar.Bitmap, len(t.blocks)*wordsPerBlock)
	}
	eachBlock(t.Len, func(from, to int) {
		words := make([]uint64, wordsPerBlock*len(grams))
		for i := range uint(to - from) {
			text, gram := t.At(from+int(i)), uint32(0)
			word, bit := words[int(i/64)*len(grams):][:len(grams)], uint64(1)<<(i%64)
			for at := range len(text) {
				gram = gram<<8 | uint32(text[at])
				word[gramHash(gram, len(word))] |= bit
			}
		}
		for i, gram := range grams {
			for word := range wordsPerBlock {
				gram[from/64+word] = words[word*len(grams)+i]
			}
		}
	})
	return grams
}

// gramHash returns a number below n for the last three bytes of gram.
func gramHash(gram uint32, n int) uint64 { return uint64(gram&0xffffff*0x9e3779b1) * uint64(n) >> 32 }
