package eval

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/rowcall/rowcall/internal/parallel"
)

// partitions keeps the room that eachGroup needs, which is as large as a column.
var partitions = sync.Pool{New: func() any { return new([]int64) }}

// eachGroup loads an item for each row, and visits each group that has any with
// its items in the order of their rows. Each core gets a visitor of its own,
// which may reorder the items but not keep them.
func (g *Groups) eachGroup(ctx context.Context, rows *Rows, load func(*batch) []int64, newVisitor func() func(group int, items []int64)) {
	parts := partsFor(rows.Len, g.len)
	next := perPart[int32](parts, g.len)
	rows.scan(ctx, parts, func(part int, b *batch) {
		counts := next[part]
		if g.len == 1 {
			counts[0] += int32(b.len)
			return
		}
		for _, group := range g.of(b) {
			counts[group]++
		}
	})
	starts := make([]int32, g.len+1)
	for group := range g.len {
		at := starts[group]
		for _, counts := range next {
			counts[group], at = at, at+counts[group]
		}
		starts[group+1] = at
	}

	room := partitions.Get().(*[]int64)
	defer partitions.Put(room)
	*room = slices.Grow((*room)[:0], rows.Len)
	items := (*room)[:rows.Len]
	rows.scan(ctx, parts, func(part int, b *batch) {
		next, loaded := next[part], load(b)
		if g.len == 1 {
			next[0] += int32(copy(items[next[0]:], loaded))
			return
		}
		scatter(items, next, g.of(b), loaded)
	})

	// Each core takes a run of groups with about its share of the items.
	cores := parallel.Workers(min(g.len, rows.Len/rowsPerPart))
	eachPart(ctx, cores, cores, func(core int, _ iter.Seq[int]) {
		from, _ := slices.BinarySearch(starts, int32(rows.Len*core/cores))
		end, visit := int32(rows.Len*(core+1)/cores), newVisitor()
		for group := from; group < g.len && starts[group] < end && (group%256 != 255 || ctx.Err() == nil); group++ {
			if starts[group] < starts[group+1] {
				visit(group, items[starts[group]:starts[group+1]])
			}
		}
	})
}
