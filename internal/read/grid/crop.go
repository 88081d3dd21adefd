package grid

import (
	"slices"
	"sort"
)

// Crop returns the part of the batch that lies in a range, or nil if no filled
// cell does. The part may share its cells with the batch.
func (b *Batch) Crop(to Range) *Batch {
	first, end, left, right := b.bounds(to)
	if end-first == len(b.Rows) && right-left == len(b.Columns) {
		return b
	}
	part := &Batch{Rows: b.Rows[first:end], Text: b.Text, Long: slices.Clip(b.Long)}
	for _, c := range b.Columns[left:right] {
		part.Columns = append(part.Columns, Column{c.Index, cut(c.Refs, first, end), cut(c.Kinds, first, end), cut(c.Numbers, first, end), cut(c.Styles, first, end)})
	}
	return part.Without(func(int) bool { return false })
}

// Cleared returns the batch less the cells in some ranges and the rows that
// this leaves blank, or nil if no row is left. It does not change the batch.
func (b *Batch) Cleared(ranges []Range) *Batch {
	if len(ranges) == 0 {
		return b
	}
	rest := *b
	rest.Columns, rest.Long = slices.Clone(b.Columns), slices.Clip(b.Long)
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
