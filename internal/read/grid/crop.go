package grid

import (
	"slices"
	"sort"
)

// Crop returns the part of the batch that lies in a range, or nil if no filled
// cell does. Changing the part does not change the batch.
func (b *Batch) Crop(to Range) *Batch {
	first, end, left, right := b.bounds(to)
	part := b.share(left, right)
	if end-first == len(b.Rows) && right-left == len(b.Columns) {
		return part
	}
	part.Rows = part.Rows[first:end]
	for i := range part.Columns {
		c := &part.Columns[i]
		c.Refs, c.Kinds, c.Numbers, c.Styles = cut(c.Refs, first, end), cut(c.Kinds, first, end), cut(c.Numbers, first, end), cut(c.Styles, first, end)
	}
	return part.Without(func(int) bool { return false })
}

// Cleared returns the batch less the cells in some ranges and the rows that
// this leaves blank, or nil if no row is left. It does not change the batch.
func (b *Batch) Cleared(ranges []Range) *Batch {
	if len(ranges) == 0 {
		return b
	}
	rest := b.share(0, len(b.Columns))
	copied, emptied := map[int]bool{}, map[int]bool{}
	for _, r := range ranges {
		first, end, left, right := b.bounds(r)
		for i := left; i < right; i++ {
			c := &rest.Columns[i]
			if end-first == len(b.Rows) {
				emptied[c.Index] = true
				continue
			}
			if !copied[c.Index] {
				copied[c.Index], c.Refs, c.Kinds = true, slices.Clone(c.Refs), slices.Clone(c.Kinds)
			}
			clear(c.Refs[first:end])
			clear(cut(c.Kinds, first, end))
		}
	}
	return rest.Without(func(column int) bool { return emptied[column] })
}

// bounds returns the places of the batch's rows and columns that lie in a range.
func (b *Batch) bounds(r Range) (first, end, left, right int) {
	first = sort.Search(len(b.Rows), func(i int) bool { return int(b.Rows[i]) >= r.Rows.First })
	end = sort.Search(len(b.Rows), func(i int) bool { return int(b.Rows[i]) > r.Rows.Last })
	left, _ = b.search(r.Columns.First)
	right = sort.Search(len(b.Columns), func(i int) bool { return b.Columns[i].Index > r.Columns.Last })
	return first, max(first, end), left, max(left, right)
}

// cut slices values, which may be nil.
func cut[T any](values []T, first, end int) []T {
	if values == nil {
		return nil
	}
	return values[first:end]
}
