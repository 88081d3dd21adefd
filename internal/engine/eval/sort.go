package eval

import (
	"context"
	"math"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// SortBy is one column to sort by.
type SortBy struct {
	Column *Column
	Desc   bool
}

// Invalid cells sort after values in both directions, and empty cells after those.
const (
	invalidPlace = math.MaxInt64 - 1
	emptyPlace   = math.MaxInt64
)

// sortKey gives each row a place: an integer that is lower for an earlier row.
type sortKey struct {
	*index.Order
	flip int64 // all ones to turn the order around
}

func sortKeys(by []SortBy) []sortKey {
	keys := make([]sortKey, len(by))
	for i, b := range by {
		keys[i] = sortKey{b.Column.order(), -int64(scalar.OneIf(b.Desc))}
	}
	return keys
}

func (k sortKey) place(row int32) int64 {
	switch {
	case isMarked(k.Valid, int(row)):
		return k.Key(int(row)) ^ k.flip
	case isMarked(k.Filled, int(row)):
		return invalidPlace
	}
	return emptyPlace
}

// First returns the first n of r in the given order. Ties keep the order of the rows.
func (r *Rows) First(ctx context.Context, n int, by []SortBy) []int32 {
	n = min(n, r.Len)
	if len(by) == 0 || r.Len == 1 || n == 0 {
		first := make([]int32, 0, n)
		for row := range r.All() {
			if len(first) == n {
				break
			}
			first = append(first, int32(row))
		}
		return first
	}
	keys := sortKeys(by)
	var items []index.Keyed
	if r.list == nil && n < r.Len/16 {
		items = r.contenders(ctx, n, keys)
	} else {
		items = make([]index.Keyed, 0, r.Len)
		for row := range r.All() {
			items = append(items, index.Keyed{Item: int32(row)})
		}
	}
	n = min(n, len(items))
	sortItems(ctx, items, make([]index.Keyed, len(items)), keys, n)
	first := make([]int32, n)
	for i := range first {
		first[i] = items[i].Item
	}
	return first
}

// sortItems sorts rows by keys, as far as it takes to settle the first n.
func sortItems(ctx context.Context, items, spare []index.Keyed, keys []sortKey, n int) {
	if len(items) > index.Block && ctx.Err() != nil {
		return
	}
	for i := range items {
		items[i].Key = keys[0].place(items[i].Item)
	}
	index.Sort(items, spare)
	if len(keys) == 1 || n == 0 {
		return
	}
	for n < len(items) && items[n].Key == items[n-1].Key {
		n++
	}
	index.EachTie(items[:n], func(tie []index.Keyed) { sortItems(ctx, tie, spare, keys[1:], len(tie)) })
}
