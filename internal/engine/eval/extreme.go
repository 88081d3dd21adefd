package eval

import (
	"context"
	"math"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Extreme returns each group's lowest or highest value, as the first row that
// has it spells it.
func (g *Groups) Extreme(ctx context.Context, rows *Rows, c *Column, highest bool) *Column {
	type extreme struct {
		lead int64 // how far the key is ahead of the worst there can be
		row  int32
	}
	order, flip := c.order(), -int64(scalar.OneIf(!highest))
	rows = rows.Where(ctx, marked(order.Valid))
	bestBy := perPart[extreme](partsFor(rows.Len, g.len), g.len)
	rows.scan(ctx, len(bestBy), func(part int, b *batch) {
		best, groups := bestBy[part], g.of(b)
		for i, key := range b.keys(order)[:len(groups)] {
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
