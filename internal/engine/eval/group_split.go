package eval

import (
	"context"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// split divides the groups by one more column where another digit would leave
// most numbers unused, and numbers the new groups in order of appearance.
func (g *Groups) split(ctx context.Context, rows *Rows, by *index.Classes) {
	numbers, count := make([]uint32, rows.table), 0
	if rows.Len < rowsPerPart {
		pairs := index.NewNumbering(index.Range{High: int64(g.len) * int64(by.Len())}, rows.Len)
		for row := range rows.All() {
			numbers[row] = pairs.Add(int64(g.ofRow(row))*int64(by.Len())+int64(by.Codes.At(row))) - 1
		}
		count = pairs.Len()
	} else {
		g.markLeaders(ctx, rows, by, numbers)
		for row := range rows.All() {
			if leader := numbers[row]; leader == uint32(row) {
				numbers[row] = uint32(count)
				count++
			} else {
				numbers[row] = numbers[leader]
			}
		}
	}
	g.len = max(1, count)
	g.digits = []digit{{&columnar.Codes{U32: numbers}, g.len}}
}

// markLeaders notes, for each row, the first row of its group and class. It
// hashes nothing, so it stays quick when there are as many of those as rows.
func (g *Groups) markLeaders(ctx context.Context, rows *Rows, by *index.Classes, leaders []uint32) {
	classAndRow := func(b *batch) []int64 {
		pairs := b.keyRoom[:b.len]
		for i, class := range b.codes(&by.Codes, &b.classRoom) {
			pairs[i] = int64(class)<<32 | int64(b.row(i))
		}
		return pairs
	}
	g.eachGroup(ctx, rows, classAndRow, func() func(int, []int64) {
		type sighting struct{ group, row uint32 }
		seen := make([]sighting, by.Len())
		return func(group int, pairs []int64) {
			for _, pair := range pairs {
				first := &seen[pair>>32]
				if first.group != uint32(group+1) {
					*first = sighting{uint32(group + 1), uint32(pair)}
				}
				leaders[uint32(pair)] = first.row
			}
		}
	})
}
