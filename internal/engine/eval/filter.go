package eval

import (
	"context"
	"math/bits"
	"slices"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// rowsPerCandidate is how many rows a scan tests in the time that it takes to
// fetch and test one from an index.
const rowsPerCandidate = 128

// Filter is a test of rows. The zero Filter passes all.
type Filter struct {
	// test returns those of the live rows that pass, among the 64 from word*64 on.
	test func(word int, live uint64) uint64
	// seek, if not nil, lists in order some rows that include all that pass,
	// unless that takes more than limit.
	seek func(limit int) ([]int32, bool)
	// cost is about how many times as long as a test of keys this one takes, and 0 for such a test.
	cost int
}

func (f Filter) candidates(limit int) ([]int32, bool) {
	if f.seek == nil {
		return nil, false
	}
	return f.seek(limit)
}

// keep returns those of rows, which are in order, that pass.
func (f Filter) keep(ctx context.Context, rows []int32) []int32 {
	kept := make([]int32, 0, len(rows))
	for i, tests := 0, 1; i < len(rows) && (tests%index.Block != 0 || ctx.Err() == nil); tests++ {
		word, live := rows[i]>>6, uint64(0)
		for ; i < len(rows) && rows[i]>>6 == word; i++ {
			live |= 1 << (rows[i] & 63)
		}
		for w := f.test(int(word), live); w != 0; w &= w - 1 {
			kept = append(kept, word<<6+int32(bits.TrailingZeros64(w)))
		}
	}
	return kept
}

// And passes the rows that pass all of filters. It tries the quickest first.
func And(filters ...Filter) Filter {
	filters = slices.DeleteFunc(slices.Clone(filters), func(f Filter) bool { return f.test == nil })
	slices.SortStableFunc(filters, func(a, b Filter) int { return a.cost - b.cost })
	switch len(filters) {
	case 0:
		return Filter{}
	case 1:
		return filters[0]
	}
	return Filter{
		cost: filters[len(filters)-1].cost,
		test: func(word int, live uint64) uint64 {
			for i := 0; i < len(filters) && live != 0; i++ {
				live = filters[i].test(word, live)
			}
			return live
		},
		seek: func(limit int) (fewest []int32, found bool) {
			for _, f := range filters {
				if rows, ok := f.candidates(limit); ok {
					fewest, found, limit = rows, true, len(rows)
				}
			}
			return fewest, found
		},
	}
}

// Or passes the rows that pass any of filters.
func Or(filters ...Filter) Filter {
	if len(filters) == 1 {
		return filters[0]
	}
	complements := make([]Filter, len(filters))
	for i, f := range filters {
		complements[i] = Not(f)
	}
	or := Not(And(complements...))
	or.seek = func(limit int) ([]int32, bool) {
		var all []int32
		for _, f := range filters {
			rows, ok := f.candidates(limit - len(all))
			if !ok {
				return nil, false
			}
			all = append(all, rows...)
		}
		slices.Sort(all)
		return slices.Compact(all), true
	}
	return or
}

// Not passes the rows that f does not.
func Not(f Filter) Filter {
	if f.test == nil {
		return none()
	}
	return Filter{cost: f.cost, test: func(word int, live uint64) uint64 { return live &^ f.test(word, live) }}
}

func none() Filter {
	return Filter{
		test: func(int, uint64) uint64 { return 0 },
		seek: func(int) ([]int32, bool) { return nil, true },
	}
}

// marked passes the rows that a bitmap has, where nil has all.
func marked(b columnar.Bitmap) Filter {
	if b == nil {
		return Filter{}
	}
	return Filter{test: func(word int, live uint64) uint64 { return live & b[word] }}
}

// Listed passes the rows in any of lists, each of which is in order.
func Listed(lists [][]int32) Filter {
	rows := slices.Concat(lists...)
	slices.Sort(rows)
	rows = slices.Compact(rows)
	return Filter{
		test: func(word int, live uint64) (listed uint64) {
			at, _ := slices.BinarySearch(rows, int32(word*64))
			for ; at < len(rows) && int(rows[at]>>6) == word; at++ {
				listed |= 1 << (rows[at] & 63)
			}
			return live & listed
		},
		seek: func(limit int) ([]int32, bool) { return rows, len(rows) <= limit },
	}
}

// rowByRow makes a filter of a test of one row.
func rowByRow(passes func(row int) bool) Filter {
	return Filter{cost: 2, test: func(word int, live uint64) uint64 {
		for w := live; w != 0; w &= w - 1 {
			if bit := bits.TrailingZeros64(w); !passes(word*64 + bit) {
				live &^= 1 << bit
			}
		}
		return live
	}}
}

// Filled passes the rows that hold a value or an invalid cell.
func (c *Column) Filled() Filter {
	if c.outline != nil {
		return marked(c.outline.valid)
	}
	return c.through(marked(c.Index().Filled()))
}

// Valid passes the rows that hold a value of the column's type and, in a text
// column that is ordered by places, have a place.
func (c *Column) Valid() Filter {
	if c.outline != nil {
		return marked(c.outline.valid)
	}
	return c.through(marked(c.keys().Cells.Valid))
}

// FilledDown passes the rows of a table's column that are blank in the sheet,
// and were given the cell above them. The column must have some.
func (c *Column) FilledDown() Filter {
	return marked(c.x.Cells.FilledDown)
}

// HasInvalid reports whether any row may be [Column.Filled] but not [Column.Valid].
func (c *Column) HasInvalid() bool { return c.outline == nil && len(c.keys().Cells.Invalid) > 0 }

// through turns a filter of c's cells that passes no empty one into a filter
// of its rows.
func (c *Column) through(f Filter) Filter {
	if c.via == nil {
		return f
	}
	return rowByRow(func(i int) bool {
		row := c.via[i]
		return row >= 0 && (f.test == nil || f.test(int(row>>6), 1<<(row&63)) != 0)
	})
}
