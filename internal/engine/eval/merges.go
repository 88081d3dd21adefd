package eval

import (
	"context"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// repeats marks each of rows that shows the same merged cell as an earlier one
// of its group.
func (g *Groups) repeats(rows *Rows, merges []columnar.Merge) columnar.Bitmap {
	repeats, lastMerge := columnar.NewBitmap(rows.table), make([]int32, g.len)
	for i, merge := range merges {
		for row := int(merge.First); row <= int(merge.Last); row++ {
			if !rows.Has(row) {
				continue
			}
			if last := &lastMerge[g.ofRow(row)]; *last == int32(i+1) {
				repeats.Set(row)
			} else {
				*last = int32(i + 1)
			}
		}
	}
	return repeats
}

// oncePerMerge leaves out the rows that repeat a merged cell within their group.
func (g *Groups) oncePerMerge(ctx context.Context, rows *Rows, merges []columnar.Merge) *Rows {
	if len(merges) == 0 {
		return rows
	}
	return rows.Where(ctx, Not(marked(g.repeats(rows, merges))))
}

// ZeroRepeats returns c with 0 in each of rows that repeats a merged cell within
// its group. Adding it to other columns then counts that cell once.
func (g *Groups) ZeroRepeats(ctx context.Context, rows *Rows, c *Column) *Column {
	if len(c.Merges()) == 0 {
		return c
	}
	values, repeats := c.terms(), g.repeats(rows, c.Merges())
	zeroed := compute(ctx, c.Type, rows.Where(ctx, marked(c.valid())), func() func(int) (decimal, bool) {
		return func(row int) (decimal, bool) {
			if repeats.Has(row) {
				return decimal{}, true
			}
			return values.at(row), true
		}
	}).merged(c.Merges())
	// An invalid cell has become an empty one, which a sum must not take for 0.
	if valid, filled := c.validAndFilled(); valid != nil {
		zeroed.present = columnar.NewBitmap(c.len)
		for word := range zeroed.present {
			zeroed.present[word] = valid[word] | ^wordOf(filled, word)
		}
	}
	return zeroed
}

// RepeatsAmong reports whether two of rows show one merged cell that has a value.
func (c *Column) RepeatsAmong(rows *Rows) bool {
	for _, merge := range c.Merges() {
		shown := 0
		for row := int(merge.First); row <= int(merge.Last) && isMarked(c.valid(), row); row++ {
			if shown += scalar.OneIf(rows.Has(row)); shown == 2 {
				return true
			}
		}
	}
	return false
}

// sharedMerges returns the runs of rows that lie within one merge of each of the
// columns that are not constants.
func sharedMerges(columns []*Column) (shared []columnar.Merge) {
	first := true
	for _, c := range columns {
		switch {
		case c.constant != nil:
		case first:
			shared, first = c.Merges(), false
		default:
			shared = overlaps(shared, c.Merges())
		}
	}
	return shared
}

// overlaps returns the runs of rows that lie within one merge of a and one of b.
func overlaps(a, b []columnar.Merge) []columnar.Merge {
	var both []columnar.Merge
	for len(a) > 0 && len(b) > 0 {
		if m := (columnar.Merge{First: max(a[0].First, b[0].First), Last: min(a[0].Last, b[0].Last)}); m.First < m.Last {
			both = append(both, m)
		}
		if a[0].Last < b[0].Last {
			a = a[1:]
		} else {
			b = b[1:]
		}
	}
	return both
}
