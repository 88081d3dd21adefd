package index

import "github.com/rowcall/rowcall/internal/table/columnar"

// grams is an index of the short runs of bytes, or n-grams, in a list of texts.
// Each run hashes to one of the bitmaps, which marks the texts that have it.
// There are enough bitmaps for an average text to be in under a third of them,
// which takes about half as much memory as the texts do.
type grams struct {
	bitmaps []columnar.Bitmap
	filled  columnar.Bitmap // the texts that are not empty
	lengths []int           // of the runs
}

// longText is the average length from which a text has most of the trigrams of its
// language. Runs of six bytes, which span two words, still tell such texts apart.
const longText = 256

// newGrams returns an empty index for n texts of so many bytes in all.
func newGrams(n, size int) *grams {
	g := &grams{bitmaps: make([]columnar.Bitmap, min(4096, max(16, 4*size/n))), lengths: []int{3}}
	if size/n >= longText {
		g.lengths = []int{6, 3}
	}
	stride := Blocks(n) * WordsPerBlock
	all := make(columnar.Bitmap, len(g.bitmaps)*stride)
	for i := range g.bitmaps {
		g.bitmaps[i] = all[i*stride:][:stride:stride]
	}
	g.filled = make(columnar.Bitmap, stride)
	return g
}

// gramWriter adds texts to the index. It gathers a block's marks side by side,
// where they stay in the cache, and writes them when it is flushed.
type gramWriter struct {
	*grams
	marks []uint64
}

func (g *grams) writer() gramWriter {
	return gramWriter{g, make([]uint64, WordsPerBlock*len(g.bitmaps))}
}

// add adds some or all of the text at a place, which is in the current block.
func (w gramWriter) add(place int, text string) {
	if text != "" {
		w.filled.Set(place)
	}
	for _, length := range w.lengths {
		markGrams(w.marks[place%Block/64*len(w.bitmaps):][:len(w.bitmaps)], 1<<(place%64), text, length)
	}
}

// flush ends the block that starts at a place.
func (w gramWriter) flush(first int) {
	for i, bitmap := range w.bitmaps {
		for word := range WordsPerBlock {
			bitmap[first/64+word] = w.marks[word*len(w.bitmaps)+i]
		}
	}
	clear(w.marks)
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
	sieves = append(make([]columnar.Bitmap, 0, 1+maxSieves), g.filled)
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
	return gram * goldenRatio >> 32 * uint64(n) >> 32
}

func (g *grams) size() int { return (1 + len(g.bitmaps)) * bytesOf(g.filled) }
