package eval

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Groups is a set of rows, split by the values of some columns. Each group has
// a number, and the columns that Groups computes have a row for each number.
// Some numbers may go unused.
type Groups struct {
	// Used is the numbers that stand for a group.
	Used *Rows

	rows *Rows // that were grouped
	len  int
	// A row's group is the number whose digits are the row's codes. With no
	// digits, all rows are group 0.
	digits []digit
	first  []int32 // each group's first row, or -1

	// Aggregates over the same rows share their work.
	counted map[*Rows][]int32
	totaled map[totalKey]*totals
}

type digit struct {
	codes *columnar.Codes
	base  int
}

// Group splits rows by the values of columns. With no columns there
// is one group, even of no rows.
func Group(ctx context.Context, rows *Rows, by []*Column) *Groups {
	g := &Groups{Used: AllRows(1), rows: rows, len: 1, counted: map[*Rows][]int32{}, totaled: map[totalKey]*totals{}}
	if len(by) == 0 {
		return g
	}
	classes := make([]*index.Classes, len(by))
	for i, c := range by {
		classes[i] = c.classes()
	}
	slices.SortStableFunc(classes, func(a, b *index.Classes) int { return cmp.Compare(a.Len(), b.Len()) })
	if i := slices.IndexFunc(classes, (*index.Classes).Unique); i >= 0 {
		classes = classes[i : i+1] // no other column can split these further
	}
	for _, c := range classes {
		if int64(g.len)*int64(c.Len()) <= min(2*int64(rows.Len)+index.Block, math.MaxInt32) {
			g.len, g.digits = g.len*c.Len(), append(g.digits, digit{&c.Codes, c.Len()})
		} else {
			g.split(ctx, rows, c)
		}
	}
	if only := classes[0]; len(classes) == 1 && rows.Len == rows.table && g.digits[0].codes == &only.Codes {
		g.counted[rows], g.first = only.Counts(), only.First()
	} else {
		g.counted[rows], g.first = g.tally(ctx, rows)
	}
	used := &Rows{table: g.len, bits: g.nonZero(g.counted[rows])}
	used.Len = countBits(used.bits)
	g.Used = used
	return g
}

// classes sorts the column's rows into classes of equal cells.
func (c *Column) classes() *index.Classes {
	if c.buckets != nil {
		return c.buckets.Classes
	}
	classes := c.Index().Classes()
	if c.via == nil {
		return classes
	}
	codes := &columnar.Cells{Type: scalar.Number, Len: c.len, Narrow: make([]int32, c.len)}
	for i, row := range c.via {
		if row >= 0 {
			codes.Narrow[i] = int32(classes.Codes.At(int(row)))
		}
	}
	return index.New(codes).Classes()
}

// Len returns how many rows the columns that g computes have.
func (g *Groups) Len() int { return g.len }

// of returns the group of each row in a batch.
func (g *Groups) of(b *batch) []uint32 {
	if len(g.digits) == 0 {
		clear(b.groupRoom[:b.len])
		return b.groupRoom[:b.len]
	}
	groups := b.codes(g.digits[0].codes, &b.groupRoom)
	for _, d := range g.digits[1:] {
		codes, base, combined := b.codes(d.codes, &b.classRoom)[:len(groups)], uint32(d.base), b.groupRoom[:len(groups)]
		for i, group := range groups {
			combined[i] = group*base + codes[i]
		}
		groups = combined
	}
	return groups
}

func (g *Groups) ofRow(row int) int {
	group := 0
	for _, d := range g.digits {
		group = group*d.base + d.codes.At(row)
	}
	return group
}

// tally returns each group's number of rows, and its first.
func (g *Groups) tally(ctx context.Context, rows *Rows) (counts, first []int32) {
	parts := partsFor(rows.Len, g.len)
	countsBy, firstBy := perPart[int32](parts, g.len), perPart[int32](parts, g.len)
	direct := g.direct()
	var masked func(part, from int, mask *blockMask)
	if direct != nil && g.len <= index.Block { // with many groups, its branch is hard to predict
		masked = func(part, from int, mask *blockMask) { direct.tallyMasked(countsBy[part], firstBy[part], from, mask) }
	}
	rows.scanOrMask(ctx, parts, func(part int, b *batch) {
		if direct != nil {
			direct.tally(countsBy[part], firstBy[part], b.span)
		} else {
			tallyLoaded(countsBy[part], firstBy[part], g.of(b), b.span)
		}
	}, masked)
	counts, first = countsBy[0], firstBy[0]
	for part := 1; part < parts; part++ {
		for group, count := range countsBy[part] {
			if counts[group] == 0 {
				first[group] = firstBy[part][group]
			}
			counts[group] += count
		}
	}
	for group, count := range counts {
		if count == 0 {
			first[group] = -1
		}
	}
	return counts, first
}

// Key returns the column that shows c as each group's first row has it.
func (g *Groups) Key(c *Column) *Column { return c.at(g.first) }

// Appearance returns a column that sorts the groups in order of appearance.
func (g *Groups) Appearance() *Column {
	// Any type would do: dates are the one held in 32 bits.
	return g.computed(scalar.Date, func() *columnar.Cells { return &columnar.Cells{Narrow: g.first} })
}

// AppearanceOf returns a column that sorts the groups by where their value of c,
// one of the columns that they were split by, first appears.
func (g *Groups) AppearanceOf(c *Column) *Column {
	return g.computed(scalar.Date, func() *columnar.Cells {
		classes := c.classes()
		earliest := slices.Repeat([]int32{math.MaxInt32}, classes.Len())
		for group := range g.Used.All() {
			class := classes.Codes.At(int(g.first[group]))
			earliest[class] = min(earliest[class], g.first[group])
		}
		rows := make([]int32, g.len)
		for group := range g.Used.All() {
			rows[group] = earliest[classes.Codes.At(int(g.first[group]))]
		}
		return &columnar.Cells{Narrow: rows}
	})
}

// computed returns a column with a row for each group.
func (g *Groups) computed(t scalar.Type, build func() *columnar.Cells) *Column {
	return &Column{Type: t, len: g.len, build: func() *columnar.Cells {
		cells := build()
		cells.Type, cells.Len = t, g.len
		return cells
	}}
}
