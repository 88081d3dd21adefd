package eval

import (
	"context"
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Tied reports whether two rows have the same value in the first of by, and sort
// alike by the others. Rows with no value there do not count as tied.
func Tied(a, b int32, by []SortBy) bool { return tied(a, b, sortKeys(by)) }

func tied(a, b int32, keys []sortKey) bool {
	return isMarked(keys[0].Valid, int(a)) && !slices.ContainsFunc(keys, func(k sortKey) bool { return k.place(a) != k.place(b) })
}

// TiedWith returns the rows of r that are [Tied] with one, itself included. That
// row must have a value in the first of by.
func (r *Rows) TiedWith(ctx context.Context, row int32, by []SortBy) *Rows {
	var alike []Filter
	for _, k := range sortKeys(by) {
		if key, place := k.Key(int(row)), k.place(row); place < invalidPlace {
			alike = append(alike, within(k.Order, index.Range{Low: key, High: key}))
		} else {
			alike = append(alike, rowByRow(func(other int) bool { return k.place(int32(other)) == place }))
		}
	}
	return r.Where(ctx, And(alike...))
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
		if taken[group]++; taken[group] == each && int(counts[group]) > each && isMarked(keys[0].Valid, int(row)) {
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
