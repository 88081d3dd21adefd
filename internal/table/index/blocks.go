package index

import (
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
)

// Block is the number of rows that are summarized, or worked on, together.
const Block = 1024

// WordsPerBlock is the number of words that a block takes in a bitmap.
const WordsPerBlock = Block / 64

// Blocks returns the number of blocks that n rows take.
func Blocks(n int) int { return (n + Block - 1) / Block }

// FirstBits returns a word whose first n bits are set, or all 64 if n is more.
func FirstBits(n int) uint64 { return ^uint64(0) >> max(0, 64-n) }

// eachBlock calls build with the bounds of each block of n rows, on several
// cores where there are many. An index serves every later caller, so no one
// caller's context stops it.
func eachBlock(n int, build func(from, to int)) {
	const rowsPerTask = 16 * Block
	parallel.Each((n+rowsPerTask-1)/rowsPerTask, func(task int) {
		for from := task * rowsPerTask; from < min(n, (task+1)*rowsPerTask); from += Block {
			build(from, min(n, from+Block))
		}
	})
}

// collectBlocks joins, in order, what search finds in each block of n rows.
func collectBlocks(n int, search func(from, to int) []int32) []int32 {
	found := make([][]int32, Blocks(n))
	eachBlock(n, func(from, to int) { found[from/Block] = search(from, to) })
	return slices.Concat(found...)
}

// accumulate replaces each count with the sum of it and those before it.
func accumulate(counts []int32) {
	sum := int32(0)
	for i, count := range counts {
		sum += count
		counts[i] = sum
	}
}
