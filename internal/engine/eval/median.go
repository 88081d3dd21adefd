package eval

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Extreme returns each group's lowest or highest value, as the first row that
// has it spells it.
func (g *Groups) Extreme(ctx context.Context, rows *Rows, c *Column, highest bool) *Column {
	type extreme struct {
		lead int64 // how far the key is ahead of the worst there can be
		row  int32
	}
	order, flip := c.x.Order(), -int64(oneIf(!highest))
	rows = rows.Where(ctx, marked(order.Valid))
	bestBy := perPart[extreme](partsFor(rows.Len, g.len), g.len)
	rows.scan(ctx, len(bestBy), func(part int, b *batch) {
		best, groups := bestBy[part], g.of(b)
		for i, key := range b.keys(order, 0)[:len(groups)] {
			if lead := key ^ flip ^ math.MinInt64; uint64(lead) > uint64(best[groups[i]].lead) {
				best[groups[i]] = extreme{lead, b.row(i)}
			}
		}
	})
	found := make([]int32, g.len)
	for group := range found {
		winner := extreme{row: -1}
		for _, best := range bestBy {
			if uint64(best[group].lead) > uint64(winner.lead) {
				winner = best[group]
			}
		}
		found[group] = winner.row
	}
	return c.at(found)
}

// Median returns each group's middle value, or the mean of its middle two: exact
// for numbers, and rounded down for temporal values. A merged cell counts once.
func (g *Groups) Median(ctx context.Context, rows *Rows, c *Column) *Column {
	cells, order := c.x.Cells, c.x.Order()
	rows = g.oncePerMerge(ctx, rows.Where(ctx, marked(cells.Valid)), cells.Merges)
	middles, counts := make([][2]int64, g.len), make([]int32, g.len)
	g.eachGroup(ctx, rows, func(b *batch) []int64 { return b.keys(order, 0) }, func() func(int, []int64) {
		return func(group int, keys []int64) { middles[group], counts[group] = middleTwo(keys), int32(len(keys)) }
	})
	if c.Type != scalar.Number {
		return g.temporal(c.Type, counts, func(group int) int64 { return (middles[group][0] + middles[group][1]) >> 1 })
	}
	// Half of a sum is five times it, at one more decimal place.
	t := &totals{counts: counts}
	if cells.Floats == nil && 10*order.Range.Size() < maxMass {
		t.small, t.scale = make([]int64, g.len), cells.Scale+1
		for group, two := range middles {
			t.small[group] = 5 * (two[0] + two[1])
		}
		return g.sums(scalar.Number, t)
	}
	t.large, t.scale = make([]big.Int, g.len), termsOf(c.x).scale+1
	var sum adder
	for group := range AllRows(g.len).Marked(nonZero(counts)) {
		for _, key := range middles[group] {
			d := decimalOfKey(cells, key)
			sum.add(d.Coef, 5, t.scale-1-d.Scale)
		}
		sum.drain(&t.large[group])
	}
	return g.sums(scalar.Number, t)
}

func decimalOfKey(cells *columnar.Cells, key int64) scalar.Decimal {
	if cells.Floats != nil {
		return scalar.FloatDecimal(index.KeyFloat(key))
	}
	return scalar.Decimal{Coef: key, Scale: cells.Scale}
}

// middleTwo returns the two middle keys, which are one for an odd number of
// them. It reorders keys, by quickselect.
func middleTwo(keys []int64) [2]int64 {
	lower, upper := (len(keys)-1)/2, len(keys)/2
	// Keys before from are no greater than any after, and so for to.
	from, to := 0, len(keys)
	for to-from > 12 {
		part := keys[from:to]
		pivot := pivotFor(part, upper-from)
		below := from + moveBelow(part, pivot)
		if below == from { // the pivot is the least, so set its equals aside
			if below += moveBelow(part, pivot+1); upper < below {
				to = from
			}
		}
		if upper < below {
			to = min(to, below)
		} else {
			from = below
		}
	}
	slices.Sort(keys[from:to])
	if lower < from && lower < upper {
		return [2]int64{slices.Max(keys[:upper]), keys[upper]}
	}
	return [2]int64{keys[lower], keys[upper]}
}

// pivotFor returns a key that is likely to stand near place once keys are
// sorted, and a little towards the middle, so that place falls on the short side.
func pivotFor(keys []int64, place int) int64 {
	var room [127]int64
	sample := room[:min(len(room), 1+len(keys)/128*2)]
	for i := range sample {
		sample[i] = keys[rand.IntN(len(keys))]
	}
	slices.Sort(sample)
	at := place * len(sample) / len(keys)
	return sample[at+(len(sample)/2-at)/6]
}

// moveBelow moves the keys that are below pivot to the front, with no branch to
// mispredict, and returns how many there are.
func moveBelow(keys []int64, pivot int64) int {
	below := 0
	for i, key := range keys {
		keys[i], keys[below] = keys[below], key
		below += oneIf(key < pivot)
	}
	return below
}
