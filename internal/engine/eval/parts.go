package eval

import (
	"context"
	"iter"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/table/index"
)

// perPart returns n entries for each part, far enough apart that no two parts
// share a cache line.
func perPart[T any](parts, n int) [][]T {
	const gap = 128
	entries := make([][]T, parts)
	for part := range entries {
		entries[part] = make([]T, n, n+min(parts-1, 1)*gap)
	}
	return entries
}

// rowsPerPart is the least work that is worth another core.
const rowsPerPart = 32 * index.Block

// partsFor returns how many parts to split work on so many rows into, where
// each part needs so many entries of its own to work in.
func partsFor(rows, entries int) int {
	parts := parallel.Workers(min(rows/rowsPerPart, rows/(3*entries+1)))
	// Spare parts let a core that starts early take more than its share.
	if parts > 1 && rows/(4*parts) >= max(rowsPerPart, 32*entries) {
		return 4 * parts
	}
	return parts
}

// eachPart splits the numbers below n into runs, and works on them at once.
// The runs stop short when ctx ends.
func eachPart(ctx context.Context, parts, n int, work func(part int, run iter.Seq[int])) {
	parallel.Each(parts, func(part int) {
		if ctx.Err() != nil {
			return
		}
		work(part, func(yield func(int) bool) {
			for i := n * part / parts; i < n*(part+1)/parts; i++ {
				if (i%16 == 15 && ctx.Err() != nil) || !yield(i) {
					return
				}
			}
		})
	})
}

// addParts adds the sums of each part to totals, and returns those.
func addParts[S int32 | int64](totals []int64, sumsBy [][]S) []int64 {
	for _, sums := range sumsBy {
		for group, sum := range sums[:len(totals)] {
			totals[group] += int64(sum)
		}
	}
	return totals
}
