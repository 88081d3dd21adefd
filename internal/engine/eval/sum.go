package eval

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// maxMass bounds the sums that are kept in 64 bits, with room for the rounding
// of the bound itself.
const maxMass = 1 << 61

// totals holds each group's exact sum, in one of two forms.
type totals struct {
	small  []int64
	large  []big.Int
	scale  int
	counts []int32 // of the values that were added
}

type totalKey struct {
	rows *Rows
	of   *Column
}

func (t *totals) at(group int) decimal {
	if t.large != nil {
		return fromBig(&t.large[group], t.scale)
	}
	return decimal{coef: t.small[group], scale: t.scale}
}

// Sum adds up each group's numbers, times or durations. A merged cell counts once.
func (g *Groups) Sum(ctx context.Context, rows *Rows, c *Column) *Column {
	return g.sums(SummedType(c.Type), g.total(ctx, rows, c))
}

// SumProduct adds up a times b for each group. Rows count once where both
// their cells are merged with each other's.
func (g *Groups) SumProduct(ctx context.Context, rows *Rows, a, b *Column) *Column {
	return g.sums(scalar.Number, g.addUp(ctx, g.counting(ctx, rows, a, b), a, b))
}

// counting returns the rows in which all of columns have a value, less those
// that repeat a merged cell in all of them.
func (g *Groups) counting(ctx context.Context, rows *Rows, columns ...*Column) *Rows {
	return g.oncePerMerge(ctx, rows.Where(ctx, marked(allValid(columns))), sharedMerges(columns))
}

// total adds up a column, once for all the aggregates that ask.
func (g *Groups) total(ctx context.Context, rows *Rows, c *Column) *totals {
	key := totalKey{rows, c}
	if g.totaled[key] == nil {
		c = c.flat(ctx, rows)
		g.totaled[key] = g.addUp(ctx, g.oncePerMerge(ctx, rows, c.Merges()), c)
	}
	return g.totaled[key]
}

// addUp sums by group one column, or the product of two. Empty cells hold 0.
func (g *Groups) addUp(ctx context.Context, rows *Rows, factors ...*Column) *totals {
	c, t := factors[0], &totals{counts: g.countMarked(ctx, rows, allValid(factors))}
	f := c.formula
	if len(factors) > 1 {
		f = productFormula(factors)
	} else if c.x != nil {
		f = nil // its cells have been built, and are quicker to read
	}
	if f != nil && f.size*float64(rows.Len) < maxMass {
		t.small, t.scale = g.add(ctx, rows, f, nil), f.scale
		return t
	}
	x, y := c.terms(), ones
	if len(factors) > 1 {
		y = factors[1].terms()
	} else if x.keys != nil && x.keys.Mass() < maxMass {
		if t.scale = x.scale; g.len > cachedGroups && rows.Len > 4*g.len && x.keys.RoughSize()*float64(slices.Max(t.counts)) <= math.MaxInt32 {
			t.small = g.addNarrow(ctx, rows, x.keys)
		} else {
			t.small = g.add(ctx, rows, nil, x.keys)
		}
		return t
	}
	t.large, t.scale = g.addExactly(ctx, rows, x, y)
	return t
}

// add sums by group the values of f or, if that is nil, the keys that a column
// holds. The sums must not overflow.
func (g *Groups) add(ctx context.Context, rows *Rows, f *formula, held *index.Order) []int64 {
	if f == nil {
		sums := held.Sums()
		f = &formula{sumOf: func(block span) (int64, bool) { return sums[block.first/index.Block], true }}
	}
	load := func(b *batch) []int64 {
		if held != nil {
			return b.keys(held)
		}
		return f.values(b)
	}
	sumsBy := perPart[int64](partsFor(rows.Len, g.len), g.len)
	codes := g.direct()
	var direct groupAdder
	var masked func(part, from int, mask *blockMask)
	if codes != nil && held != nil {
		direct = codes.groupAdder(held)
		masked = func(part, from int, mask *blockMask) { direct.addMasked(sumsBy[part], from, mask) }
	}
	rows.scanOrMask(ctx, len(sumsBy), func(part int, b *batch) {
		if g.len == 1 && b.list == nil && f.sumOf != nil {
			if sum, ok := f.sumOf(b.span); ok {
				sumsBy[part][0] += sum
				return
			}
		}
		switch {
		case direct != nil:
			direct.add(sumsBy[part], b.span)
		case g.len == 1:
			sumsBy[part][0] += addAll(load(b))
		case codes != nil && b.list == nil:
			codes.addRun(sumsBy[part], b.first, load(b))
		default:
			addLoaded(sumsBy[part], g.of(b), load(b))
		}
	}, masked)
	return addParts(sumsBy[0], sumsBy[1:])
}

// cachedGroups is about the most groups whose sums a core's own cache holds.
const cachedGroups = 1 << 16

// addNarrow is add for sums that fit in 32 bits. With many groups, the time goes
// to waiting for memory, so it pays to use half as much.
func (g *Groups) addNarrow(ctx context.Context, rows *Rows, held *index.Order) []int64 {
	sumsBy := perPart[int32](partsFor(rows.Len, g.len), g.len)
	rows.scan(ctx, len(sumsBy), func(part int, b *batch) {
		if b.list == nil && held.Narrow != nil {
			addLoaded(sumsBy[part], g.of(b), held.Narrow[b.first:][:b.len])
		} else {
			addLoaded(sumsBy[part], g.of(b), b.keys(held))
		}
	})
	return addParts(make([]int64, g.len), sumsBy)
}

func (g *Groups) sums(t scalar.Type, of *totals) *Column {
	if of.large != nil {
		return (&bigNumbers{coefs: of.large, scale: of.scale, valid: g.nonZero(of.counts)}).column(t)
	}
	return g.computed(t, func() *columnar.Cells {
		return &columnar.Cells{Ints: of.small, Scale: of.scale, Valid: g.nonZero(of.counts)}
	})
}

// Avg returns each group's mean: of numbers to 15 digits, and of temporal values
// rounded down to their unit. A merged cell counts once.
func (g *Groups) Avg(ctx context.Context, rows *Rows, c *Column) *Column {
	t := g.total(ctx, rows, c)
	if c.Type != scalar.Number {
		return g.eachGroupValue(ctx, c.Type, func(group int) (decimal, bool) {
			return t.at(group).floorOver(whole(max(1, t.counts[group]))), t.counts[group] > 0
		})
	}
	// A float holds any 15 digits, and spells them as they are. Only the means
	// that are shown get computed, unless the column is filtered or sorted.
	mean := func(group int) float64 { return t.at(group).paddedOver(whole(t.counts[group])).float() }
	avg := g.computed(scalar.Number, func() *columnar.Cells {
		cells := &columnar.Cells{Floats: make([]float64, g.len), Valid: g.nonZero(t.counts)}
		AllRows(g.len).scan(ctx, partsFor(8*g.len, 0), func(_ int, b *batch) {
			for group := b.first; group < b.first+b.len; group++ {
				if t.counts[group] > 0 {
					cells.Floats[group] = mean(group)
				}
			}
		})
		return cells
	})
	avg.spell = func(group int) scalar.Value {
		if t.counts[group] == 0 {
			return scalar.Value{}
		}
		return scalar.NewValue(scalar.Number, string(scalar.AppendFloat(nil, mean(group))))
	}
	return avg
}
