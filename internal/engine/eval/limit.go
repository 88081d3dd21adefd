package eval

import (
	"context"
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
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

// Tied reports whether two rows have the same value in the first of by, and sort
// alike by the others. Rows with no value there do not count as tied.
func Tied(a, b int32, by []SortBy) bool { return tied(a, b, sortKeys(by)) }

func tied(a, b int32, keys []sortKey) bool {
	return marks(keys[0].Valid, int(a)) && !slices.ContainsFunc(keys, func(k sortKey) bool { return k.place(a) != k.place(b) })
}

// TiedWith returns the rows of r that are [Tied] with one, itself included.
func (r *Rows) TiedWith(ctx context.Context, row int32, by []SortBy) *Rows {
	keys := sortKeys(by)
	lead := keys[0].Key(int(row))
	return r.Where(ctx, And(
		within(keys[0].Order, index.Range{Low: lead, High: lead}),
		rowByRow(func(other int) bool { return tied(row, int32(other), keys) })))
}

// TiesLeftOut looks at the groups that have had each of their rows in kept,
// which [Groups.FirstUpTo] returned. It counts the other rows that are [Tied]
// with the last one kept of their group, and the groups that have any.
func (g *Groups) TiesLeftOut(ctx context.Context, rows *Rows, kept []int32, each int, by []SortBy) (tiedRows, groups int) {
	keys, counts := sortKeys(by), g.count(ctx, rows)
	taken, lastOf := map[int]int{}, map[int]int32{}
	leads := index.Range{Low: math.MaxInt64, High: math.MinInt64}
	isKept := columnar.NewBitmap(rows.table)
	for _, row := range kept {
		isKept.Set(int(row))
		group := g.ofRow(int(row))
		if taken[group]++; taken[group] == each && int(counts[group]) > each && marks(keys[0].Valid, int(row)) {
			lastOf[group] = row
			leads = index.Range{Low: min(leads.Low, keys[0].Key(int(row))), High: max(leads.High, keys[0].Key(int(row)))}
		}
	}
	left := rows.Where(ctx, And(within(keys[0].Order, leads), Not(marked(isKept)), rowByRow(func(row int) bool {
		last, cut := lastOf[g.ofRow(row)]
		return cut && tied(last, int32(row), keys)
	})))
	withTies := map[int]bool{}
	for row := range left.All() {
		withTies[g.ofRow(row)] = true
	}
	return left.Len, len(withTies)
}
