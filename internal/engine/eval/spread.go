package eval

import (
	"context"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Stddev returns the standard deviation of each group's values as a sample: of
// numbers to 15 significant digits, and of durations rounded down to the
// microsecond. It is empty for fewer than two. A merged cell counts once.
func (g *Groups) Stddev(ctx context.Context, rows *Rows, c *Column) *Column {
	rows = g.counting(ctx, rows, c)
	sums, squares := g.addUp(ctx, rows, c), g.addUp(ctx, rows, c, c)
	return g.eachGroupValue(ctx, SummedType(c.Type), func(group int) (decimal, bool) {
		n := int64(sums.counts[group])
		if n < 2 {
			return decimal{}, false
		}
		deviation := coMoment(squares, sums, sums, group).rootOver(whole(n * (n - 1)))
		if c.Type != scalar.Number {
			deviation = deviation.floorOver(whole(1))
		}
		return deviation, true
	})
}

// Correlation returns Pearson's coefficient of a and b for each group, to 15
// significant digits, over the rows that [Groups.SumProduct] counts. It is empty
// where either column has only one value.
func (g *Groups) Correlation(ctx context.Context, rows *Rows, a, b *Column) *Column {
	rows = g.counting(ctx, rows, a, b)
	x, y := g.addUp(ctx, rows, a), g.addUp(ctx, rows, b)
	xx, yy, xy := g.addUp(ctx, rows, a, a), g.addUp(ctx, rows, b, b), g.addUp(ctx, rows, a, b)
	return g.eachGroupValue(ctx, scalar.Number, func(group int) (decimal, bool) {
		spreads := coMoment(xx, x, x, group).times(coMoment(yy, y, y, group))
		if spreads.sign() <= 0 {
			return decimal{}, false
		}
		together := coMoment(xy, x, y, group)
		return together.times(together).rootOver(spreads).times(whole(together.sign())), true
	})
}

// coMoment returns n·Σxy - Σx·Σy for a group of n rows. In floats this formula
// loses digits, but these sums are exact. It is never negative where x is y,
// unless the context ended while they were added up.
func coMoment(xy, x, y *totals, group int) decimal {
	moment := xy.at(group).times(whole(x.counts[group])).minus(x.at(group).times(y.at(group)))
	if x == y {
		return moment.abs()
	}
	return moment
}
