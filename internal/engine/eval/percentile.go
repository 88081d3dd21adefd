package eval

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Percentile returns the value that stands p percent of the way through each
// group's sorted values. Between two values it is interpolated, exactly for
// numbers, and rounded down for temporal values. A merged cell counts once.
func (g *Groups) Percentile(ctx context.Context, rows *Rows, c *Column, p scalar.Decimal) *Column {
	rows = g.counting(ctx, rows, c)
	order, fraction := c.order(), short(scalar.Decimal{Coef: p.Coef, Scale: p.Scale + 2}.Trimmed())
	results := make([]result, g.len)
	g.eachGroup(ctx, rows, func(b *batch) []int64 { return b.keys(order) }, func() func(int, []int64) {
		return func(group int, keys []int64) {
			position := fraction.times(whole(len(keys) - 1))
			lower := position.floorOver(whole(1))
			past := position.minus(lower)
			low, high := selectTwo(keys, int(lower.coef), int(lower.coef)+past.sign())
			value := c.valueOfKey(low)
			if high != low {
				value = value.plus(c.valueOfKey(high).minus(value).times(past))
			}
			if c.Type != scalar.Number {
				value = value.floorOver(whole(1))
			}
			results[group] = result{value, int32(group), true}
		}
	})
	return collect(c.Type, g.len, results)
}

// selectTwo returns the keys that would stand at lower and upper if keys were
// sorted, where upper is lower or the next place. It reorders keys, by quickselect.
func selectTwo(keys []int64, lower, upper int) (low, high int64) {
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
		return slices.Max(keys[:upper]), keys[upper]
	}
	return keys[lower], keys[upper]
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
	at := int(int64(place) * int64(len(sample)) / int64(len(keys))) // the product may need more than 32 bits
	return sample[at+(len(sample)/2-at)/6]
}

// moveBelow moves the keys that are below pivot to the front, with no branch to
// mispredict, and returns how many there are.
func moveBelow(keys []int64, pivot int64) int {
	below := 0
	for i, key := range keys {
		keys[i], keys[below] = keys[below], key
		below += scalar.OneIf(key < pivot)
	}
	return below
}
