package eval

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Rows is a set of a table's rows. It never changes.
type Rows struct {
	Len   int // how many are in the set
	table int // how many the table has
	// At most one of these is set, and neither for all rows.
	list []int32
	bits columnar.Bitmap
}

// AllRows returns every row of a table that has n.
func AllRows(n int) *Rows { return &Rows{Len: n, table: n} }

// Among returns those of rows, which are in order, that r has.
func (r *Rows) Among(rows []int32) *Rows {
	list := make([]int32, 0, min(len(rows), r.Len))
	for _, row := range rows {
		if r.Has(int(row)) {
			list = append(list, row)
		}
	}
	return r.listing(list)
}

func (r *Rows) listing(list []int32) *Rows {
	if list == nil {
		list = []int32{}
	}
	return &Rows{Len: len(list), table: r.table, list: list}
}

// Extent returns how many rows the table has, and so each column that is
// computed for the set.
func (r *Rows) Extent() int { return r.table }

// Has reports whether a row is in the set.
func (r *Rows) Has(row int) bool {
	if r.list != nil {
		_, found := slices.BinarySearch(r.list, int32(row))
		return found
	}
	return isMarked(r.bits, row)
}

// All yields the rows in order.
func (r *Rows) All() iter.Seq[int] { return r.Marked(nil) }

// Marked yields, in order, the rows that a bitmap has too. A nil one has all.
func (r *Rows) Marked(by columnar.Bitmap) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, row := range r.list {
			if isMarked(by, int(row)) && !yield(int(row)) {
				return
			}
		}
		for word := 0; r.list == nil && word*64 < r.table; word++ {
			for w := r.word(word) & wordOf(by, word); w != 0; w &= w - 1 {
				if !yield(word*64 + bits.TrailingZeros64(w)) {
					return
				}
			}
		}
	}
}

// word returns 64 rows of a set that is not a list.
func (r *Rows) word(word int) uint64 {
	if r.bits != nil {
		return r.bits[word]
	}
	return index.FirstBits(r.table - word*64)
}

// Where returns the rows of r that pass f.
func (r *Rows) Where(ctx context.Context, f Filter) *Rows {
	if f.test == nil || r.Len == 0 {
		return r
	}
	if r.list != nil {
		return r.listing(f.keep(ctx, r.list))
	}
	if candidates, ok := f.candidates(r.table / rowsPerCandidate); ok {
		return r.Among(f.keep(ctx, candidates))
	}
	passed := columnar.NewBitmap(r.table)
	counts := make([]int, partsFor(r.table*max(1, f.cost), 0))
	eachPart(ctx, len(counts), index.Blocks(r.table), func(part int, blocks iter.Seq[int]) {
		count := 0
		for block := range blocks {
			for word := block * index.WordsPerBlock; word < min(len(passed), (block+1)*index.WordsPerBlock); word++ {
				if live := r.word(word); live != 0 {
					passed[word] = f.test(word, live)
					count += bits.OnesCount64(passed[word])
				}
			}
		}
		counts[part] = count
	})
	kept := &Rows{table: r.table, bits: passed}
	for _, count := range counts {
		kept.Len += count
	}
	if kept.Len == r.Len {
		return r
	}
	return kept
}
