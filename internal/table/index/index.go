// Package index builds what makes a column quick to query: its values as
// ordered integers, its classes of equal cells, the words and n-grams of its text and its
// date buckets. Each is built when first asked for, in about linear time, and lives
// as long as the column's cells. All are safe for concurrent use, and nothing
// that they return may be changed.
package index

import (
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Block is the number of rows that are summarized, or worked on, together.
const Block = 1024

// WordsPerBlock is the number of words that a block takes in a bitmap.
const WordsPerBlock = Block / 64

// Index is the indexes of one column.
type Index struct {
	Cells         *columnar.Cells
	caseSensitive bool
	folding       *scalar.Mapping

	filled   lazy[columnar.Bitmap]
	order    lazy[*Order]
	classes  lazy[*Classes]
	keys     lazy[*keyTable]
	decimals lazy[Decimals]
	buckets  [bucketCount]lazy[*Buckets]

	// These are for text.
	text     lazy[*textIndex]
	counts   lazy[*[256]int32]
	copies   lazy[*foldedCopies]
	lists    lazy[*sample]
	accented lazy[*sample]

	// These are columns made from this one.
	periods, days, asText lazy[*Index]
	// sensitive is the same column with regard to letter case.
	sensitive lazy[*Index]
}

// New returns the indexes of cells that one query or one index has computed. Their
// text compares without regard to letter case.
func New(cells *columnar.Cells) *Index { return &Index{Cells: cells, folding: scalar.Folding(false)} }

// Of returns the indexes that are kept with a table's cells, whose text compares
// with or without regard to letter case.
func Of(cells *columnar.Cells, caseSensitive bool) *Index {
	x := columnar.Memo(cells, New)
	if !caseSensitive || cells.Type != scalar.Text {
		return x
	}
	return x.sensitive.get(func() *Index { return &Index{Cells: cells, folding: scalar.Folding(true), caseSensitive: true} })
}

// CaseSensitive reports whether letter case tells the column's texts apart.
func (x *Index) CaseSensitive() bool { return x.caseSensitive }

// Filled marks the rows that hold a value or an invalid cell. It is nil where all do.
func (x *Index) Filled() columnar.Bitmap {
	if len(x.Cells.Invalid) == 0 {
		return x.Cells.Valid
	}
	return x.filled.get(func() columnar.Bitmap {
		filled := slices.Clone(x.Cells.Valid)
		for _, cell := range x.Cells.Invalid {
			filled.Set(int(cell.Row))
		}
		return filled
	})
}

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

// oneIf compiles to no branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
