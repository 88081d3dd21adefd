package eval

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"strconv"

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
	of   *index.Index
}

// Sum adds up each group's numbers, times or durations. A merged cell counts once.
func (g *Groups) Sum(ctx context.Context, rows *Rows, c *Column) *Column {
	if c.Type == scalar.Number {
		return g.sums(scalar.Number, g.total(ctx, rows, c.x))
	}
	return g.sums(scalar.Duration, g.total(ctx, rows, c.x))
}

// SumProduct adds up a times b for each group. Rows count once where both
// their cells are merged with each other's.
func (g *Groups) SumProduct(ctx context.Context, rows *Rows, a, b *Column) *Column {
	rows = rows.Where(ctx, And(marked(a.x.Cells.Valid), marked(b.x.Cells.Valid)))
	rows = g.oncePerMerge(ctx, rows, overlaps(a.x.Cells.Merges, b.x.Cells.Merges))
	t := &totals{counts: g.count(ctx, rows), scale: a.x.Cells.Scale + b.x.Cells.Scale}
	x, y := a.x.Order(), b.x.Order()
	if a.x.Cells.Floats != nil || b.x.Cells.Floats != nil || x.Mass*y.Range.Size() >= maxMass {
		t.large, t.scale = g.addExactly(ctx, rows, termsOf(a.x), termsOf(b.x))
	} else {
		t.small = g.add(ctx, rows, x, y)
	}
	return g.sums(scalar.Number, t)
}

func (g *Groups) total(ctx context.Context, rows *Rows, x *index.Index) *totals {
	key := totalKey{rows, x}
	if t := g.totaled[key]; t != nil {
		return t
	}
	rows = g.oncePerMerge(ctx, rows, x.Cells.Merges)
	t := &totals{counts: g.countMarked(ctx, rows, x.Cells.Valid), scale: x.Cells.Scale}
	if x.Cells.Floats != nil || x.Order().Mass >= maxMass {
		t.large, t.scale = g.addExactly(ctx, rows, termsOf(x), terms{})
	} else {
		t.small = g.add(ctx, rows, x.Order(), nil)
	}
	g.totaled[key] = t
	return t
}

// add sums by group the keys of x, times those of y unless that is nil, where
// that cannot overflow. Empty cells hold 0.
func (g *Groups) add(ctx context.Context, rows *Rows, x, y *index.Order) []int64 {
	sumsBy := perPart[int64](partsFor(rows.Len, g.len), g.len)
	var direct groupAdder
	var masked func(part, from int, mask *blockMask)
	if codes := g.direct(); codes != nil && y == nil {
		direct = codes.groupAdder(x)
		masked = func(part, from int, mask *blockMask) { direct.addMasked(sumsBy[part], from, mask) }
	}
	rows.scanOrMask(ctx, len(sumsBy), func(part int, b *batch) {
		if direct != nil {
			direct.add(sumsBy[part], b.span)
			return
		}
		terms := b.keys(x, 0)
		if y != nil {
			factors, products := b.keys(y, 1)[:len(terms)], b.keyRoom[0][:len(terms)]
			for i, term := range terms {
				products[i] = term * factors[i]
			}
			terms = products
		}
		if g.len == 1 {
			sumsBy[part][0] += addAll(terms)
		} else {
			addLoaded(sumsBy[part], g.of(b), terms)
		}
	}, masked)
	for _, sums := range sumsBy[1:] {
		for group, all := 0, sumsBy[0][:len(sums)]; group < len(sums); group++ {
			all[group] += sums[group]
		}
	}
	return sumsBy[0]
}

// oncePerMerge leaves out each row that shows the same merged cell as an
// earlier one of its group.
func (g *Groups) oncePerMerge(ctx context.Context, rows *Rows, merges []columnar.Merge) *Rows {
	if len(merges) == 0 {
		return rows
	}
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
	return rows.Where(ctx, Not(marked(repeats)))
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

func (g *Groups) sums(t scalar.Type, of *totals) *Column {
	if of.large != nil {
		return g.bigColumn(t, &bigNumbers{coefs: of.large, scale: of.scale, valid: nonZero(of.counts)})
	}
	return g.computed(t, func() *columnar.Cells {
		return &columnar.Cells{Ints: of.small, Scale: of.scale, Valid: nonZero(of.counts)}
	})
}

// Avg returns each group's mean: of numbers to 15 digits, and of temporal values
// rounded down to their unit. A merged cell counts once.
func (g *Groups) Avg(ctx context.Context, rows *Rows, c *Column) *Column {
	t := g.total(ctx, rows, c.x)
	if c.Type != scalar.Number {
		return g.temporal(c.Type, t.counts, t.floorOfMean)
	}
	// A float holds any 15 digits, and spells them as they are.
	avg := g.computed(scalar.Number, func() *columnar.Cells {
		cells := &columnar.Cells{Floats: make([]float64, g.len), Valid: nonZero(t.counts)}
		for group := range AllRows(g.len).Marked(cells.Valid) {
			cells.Floats[group] = t.mean(group)
		}
		return cells
	})
	avg.spell = func(group int) scalar.Value {
		if t.counts[group] == 0 {
			return scalar.Value{}
		}
		return scalar.NewValue(scalar.Number, string(scalar.AppendFloat(nil, t.mean(group))))
	}
	return avg
}

// temporal returns the column of a key for each group that has a count.
func (g *Groups) temporal(t scalar.Type, counts []int32, keyOf func(group int) int64) *Column {
	return g.computed(t, func() *columnar.Cells {
		cells := &columnar.Cells{Ints: make([]int64, g.len), Valid: nonZero(counts)}
		for group := range AllRows(g.len).Marked(cells.Valid) {
			cells.Ints[group] = keyOf(group)
		}
		if t == scalar.Date {
			cells.Narrow, cells.Ints = gather(make([]int32, g.len), cells.Ints, span{len: g.len}), nil
		}
		return cells
	})
}

func (t *totals) floorOfMean(group int) int64 {
	count := int64(t.counts[group])
	if t.large != nil {
		return new(big.Int).Div(&t.large[group], big.NewInt(count)).Int64()
	}
	return t.small[group]/count - int64(oneIf(t.small[group]%count < 0))
}

// mean returns a group's mean at 15 digits, with a half rounded away from zero.
func (t *totals) mean(group int) float64 {
	const digits = 15
	// First the quotient, cut off after at least one digit more than that.
	var size uint64
	count, scale, sign := uint64(t.counts[group]), t.scale, int64(1)
	if t.large != nil {
		const extra = 26 // ten digits for the count, and sixteen to keep
		quotient := new(big.Int).Mul(&t.large[group], pow10(extra))
		sign = int64(quotient.Sign())
		text := quotient.Quo(quotient.Abs(quotient), new(big.Int).SetUint64(count)).String()
		kept := min(len(text), digits+1)
		size, _ = strconv.ParseUint(text[:kept], 10, 64) // digits alone
		scale += extra - (len(text) - kept)
	} else {
		sum := t.small[group]
		if sum < 0 {
			sum, sign = -sum, -1
		}
		size = uint64(sum) / count
		for rest := uint64(sum) % count; rest != 0 && size < 1e15; {
			more := digits + 1 - digitsOf(size)
			high, low := bits.Mul64(rest, uint64(scalar.Pow10[more]))
			var next uint64
			next, rest = bits.Div64(high, low, count)
			size, scale = size*uint64(scalar.Pow10[more])+next, scale+more
		}
	}
	if excess := digitsOf(size) - digits; excess > 0 {
		unit := uint64(scalar.Pow10[excess])
		size, scale = (size+unit/2)/unit, scale-excess
	}
	mean := scalar.Decimal{Coef: sign * int64(size), Scale: scale}.Float()
	return max(-math.MaxFloat64, min(mean, math.MaxFloat64))
}

// digitsOf counts the digits of n, which is below 2^62. Zero has none.
func digitsOf(n uint64) int {
	least := bits.Len64(n) * 1233 >> 12 // 1233/4096 is just under log10(2)
	return least + oneIf(n >= uint64(scalar.Pow10[least]))
}
