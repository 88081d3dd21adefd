package eval

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strconv"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Count counts each group's rows. Here and in the other aggregates, rows are
// some of those that were grouped, and columns have a row for each of the table's.
func (g *Groups) Count(ctx context.Context, rows *Rows) *Column {
	return g.counts(g.count(ctx, rows))
}

// CountFilled counts each group's values and invalid cells.
func (g *Groups) CountFilled(ctx context.Context, rows *Rows, c *Column) *Column {
	return g.counts(g.countMarked(ctx, rows, c.Index().Filled()))
}

// CountDistinct counts each group's different values and invalid cells.
func (g *Groups) CountDistinct(ctx context.Context, rows *Rows, c *Column) *Column {
	classes, distinct := c.Index().Classes(), make([]int32, g.len)
	switch {
	case classes.Unique():
		return g.CountFilled(ctx, rows, c)
	case g.len == 1 && rows.Len == rows.table:
		distinct[0] = int32(classes.Distinct())
	case int64(g.len)*int64(classes.Len()) <= 4*int64(rows.Len):
		g.countSeen(ctx, rows, classes, distinct)
	default:
		load := func(b *batch) []int64 {
			return gather(b.keyRoom[:], b.codes(&classes.Codes, &b.classRoom), span{len: b.len})
		}
		g.eachGroup(ctx, rows, load, func() func(int, []int64) {
			seenIn := make([]int32, classes.Len())
			return func(group int, codes []int64) {
				stamp, count := int32(group+1), int32(0)
				seenIn[0] = stamp
				for _, class := range codes {
					count += int32(scalar.OneIf(seenIn[class] != stamp))
					seenIn[class] = stamp
				}
				distinct[group] = count
			}
		})
	}
	return g.counts(distinct)
}

// countSeen counts distinct classes with a byte for each pair of group and class.
func (g *Groups) countSeen(ctx context.Context, rows *Rows, classes *index.Classes, distinct []int32) {
	width := classes.Len()
	seenBy := perPart[uint8](partsFor(rows.Len, g.len*width/2), g.len*width)
	rows.scan(ctx, len(seenBy), func(part int, b *batch) {
		seen, groups := seenBy[part], g.of(b)
		for i, class := range b.codes(&classes.Codes, &b.classRoom)[:len(groups)] {
			seen[int(groups[i])*width+int(class)] = 1
		}
	})
	for _, seen := range seenBy[1:] {
		for i, all := 0, seenBy[0][:len(seen)]; i < len(seen); i++ {
			all[i] |= seen[i]
		}
	}
	group := 0
	for seen := range slices.Chunk(seenBy[0], width) {
		distinct[group] = int32(bytes.Count(seen[1:], []byte{1}))
		group++
	}
}

func (g *Groups) count(ctx context.Context, rows *Rows) []int32 {
	if g.len == 1 {
		return []int32{int32(rows.Len)}
	}
	if g.counted[rows] == nil {
		g.counted[rows], _ = g.tally(ctx, rows)
	}
	return g.counted[rows]
}

// countMarked counts each group's rows that a bitmap has, where nil has all.
func (g *Groups) countMarked(ctx context.Context, rows *Rows, by columnar.Bitmap) []int32 {
	if by == nil {
		return g.count(ctx, rows)
	}
	if g.counted[rows] == nil {
		return g.count(ctx, rows.Where(ctx, marked(by)))
	}
	// The rows left out are usually the fewer.
	counts := slices.Clone(g.counted[rows])
	for group, count := range g.count(ctx, rows.Where(ctx, Not(marked(by)))) {
		counts[group] -= count
	}
	return counts
}

func (g *Groups) counts(counts []int32) *Column {
	c := g.computed(scalar.Number, func() *columnar.Cells {
		return &columnar.Cells{Ints: gather(make([]int64, g.len), counts, span{len: g.len})}
	})
	c.spell = func(group int) scalar.Value { return scalar.NewValue(scalar.Number, strconv.Itoa(int(counts[group]))) }
	return c
}

// nonZero marks the groups whose count is not zero.
func (g *Groups) nonZero(counts []int32) columnar.Bitmap {
	if g.Used.bits != nil && &counts[0] == &g.counted[g.rows][0] {
		return g.Used.bits
	}
	marks := columnar.NewBitmap(len(counts))
	for word := range marks {
		marks[word] = inRange(counts[word*64:], index.Range{Low: 1, High: math.MaxInt32}, index.FirstBits(len(counts)-word*64))
	}
	return marks
}
