package eval

import (
	"context"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// CountUpTo counts rows, but at most each of any one group.
func (g *Groups) CountUpTo(ctx context.Context, rows *Rows, each int) (total int) {
	for _, count := range g.count(ctx, rows) {
		total += min(int(count), each)
	}
	return total
}

// FirstUpTo is [Rows.First], but passes over a row whose group has had each
// already. It sorts only as many rows as it takes to find n.
func (g *Groups) FirstUpTo(ctx context.Context, rows *Rows, n, each int, by []SortBy) []int32 {
	total := g.CountUpTo(ctx, rows, each)
	n = min(n, total)
	first, taken := make([]int32, 0, n), make([]int32, g.len)
	// If groups come one after another, this is about how many rows it takes to keep one.
	for batch := n * min(16, 1+3*rows.Len/max(1, 2*total)); len(first) < n && ctx.Err() == nil; batch *= 4 {
		next, seen := rows.First(ctx, batch, by), columnar.NewBitmap(rows.table)
		for _, row := range next {
			seen.Set(int(row))
			if count := &taken[g.ofRow(int(row))]; int(*count) < each && len(first) < n {
				*count, first = *count+1, append(first, row)
			}
		}
		if len(first) < n {
			rows = rows.Where(ctx, And(Not(marked(seen)), rowByRow(func(row int) bool { return int(taken[g.ofRow(row)]) < each })))
		}
	}
	return first
}
