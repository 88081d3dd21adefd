package index

import "github.com/rowcall/rowcall/internal/table/columnar"

// grams is an index of the short runs of bytes, or n-grams, in a column's texts.
// Each run hashes to one of the bitmaps, which marks the texts that have it.
// There are enough bitmaps for an average text to be in under a third of them,
// which takes about half as much memory as the texts do.
type grams struct {
	bitmaps []columnar.Bitmap
	lengths []int // of the runs
}

// longText is the average length from which a text has most of the trigrams of its
// language. Runs of six bytes, which span two words, still tell such texts apart.
const longText = 256

func (x *Index) buildGrams() *grams {
	texts := &x.Cells.Strings
	size := len(bytesBetween(texts, 0, texts.Len()))
	g := &grams{bitmaps: make([]columnar.Bitmap, min(4096, max(32, 4*size/texts.Len()))), lengths: []int{3}}
	if size/texts.Len() >= longText {
		g.lengths = []int{6, 3}
	}
	stride := Blocks(texts.Len()) * WordsPerBlock
	all := make(columnar.Bitmap, len(g.bitmaps)*stride)
	for i := range g.bitmaps {
		g.bitmaps[i] = all[i*stride:][:stride:stride]
	}
	x.eachFoldedBlock(texts, func(from int, folded *columnar.Strings) {
		// A block's words are gathered side by side, where they stay in the cache.
		words := make([]uint64, WordsPerBlock*len(g.bitmaps))
		for i := range folded.Len() {
			for _, length := range g.lengths {
				markGrams(words[i/64*len(g.bitmaps):][:len(g.bitmaps)], 1<<(i%64), folded.At(i), length)
			}
		}
		for i, bitmap := range g.bitmaps {
			for word := range WordsPerBlock {
				bitmap[from/64+word] = words[word*len(g.bitmaps)+i]
			}
		}
	})
	return g
}

// markGrams sets a bit in the word that each run of text hashes to.
func markGrams(words []uint64, bit uint64, text string, length int) {
	var last uint64
	for at := range len(text) {
		last = last<<8 | uint64(text[at])
		words[gramHash(last, length, len(words))] |= bit
	}
}

// sieves returns some bitmaps, each of which marks every text that contains part,
// and some others. Only a text that they all mark is worth searching.
func (g *grams) sieves(part string) (sieves []columnar.Bitmap) {
	const maxSieves = 12 // for each length
	for _, length := range g.lengths {
		last, step := uint64(0), 1+max(0, len(part)-length)/maxSieves
		for at := range len(part) {
			if last = last<<8 | uint64(part[at]); at+1 >= length && (at+1-length)%step == 0 {
				sieves = append(sieves, g.bitmaps[gramHash(last, length, len(g.bitmaps))])
			}
		}
	}
	return sieves
}

// gramHash returns a number below n for the lowest bytes of last.
func gramHash(last uint64, length, n int) uint64 {
	gram := last & (1<<(8*length&63) - 1)
	return gram * 0x9e3779b97f4a7c15 >> 32 * uint64(n) >> 32
}
