package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// grouping is the groups that a column's labels would make, if each blank cell
// stood for the label above it.
type grouping struct {
	groups []group // empty once a label has recurred
	blanks int
	recurs bool // a label recurs within one group of the column to the left
}

// group is a label and the blank cells under it.
type group struct {
	label  grid.Cell
	number int // of the label's row in the sheet
	// proven says that the group shows as one apart from its blanks: a total or a
	// gap bounds it, its label is bold, or the next column starts over with it.
	proven bool
	blanks grid.Span // rows of the table; Last is less than First if there are none
}

// fillDown gives the blank cells of the leading columns the label above them,
// where it is plain that each label was typed once for its group. It marks a
// column of which that is only likely.
func (b *block) fillDown(t *Table) {
	var outer []group
	for n := 0; n < min(len(t.Columns)-1, maxSectionDepth) && len(b.header) > 0 && !b.declaration.allData; n++ {
		column := &t.Columns[n]
		g, ok := b.groupingOf(column.Index, t.Columns[n+1].Index, outer)
		if !ok || g.blanks == 0 {
			return
		}
		plain := g.isProven() || g.isRegular() && b.isPivotShaped(column.Index)
		if !plain || !b.mayHoldLabels(column.Index) {
			column.LabelsOnce = !g.recurs || g.blanks*4 >= t.Len
			return
		}
		for _, group := range g.groups {
			for row := group.blanks.First; row <= group.blanks.Last; row++ {
				batch, i := t.Locate(row)
				batch.Set(column.Index, i, group.label)
			}
			if group.hasBlanks() {
				column.FilledDown = append(column.FilledDown, group.blanks)
			}
		}
		outer = g.groups
	}
}

func (g group) hasBlanks() bool { return g.blanks.First <= g.blanks.Last }

func (g grouping) count(test func(group) bool) (n int) {
	for _, group := range g.groups {
		if test(group) {
			n++
		}
	}
	return n
}

// isProven reports whether several groups have blanks, and nearly all show as groups in another way.
func (g grouping) isProven() bool {
	return g.count(group.hasBlanks) > 1 && g.count(func(g group) bool { return g.proven })*5 >= len(g.groups)*4
}

// isRegular reports whether there are several groups, and nearly all have blanks.
func (g grouping) isRegular() bool {
	long := g.count(group.hasBlanks)
	return long > 1 && long*5 >= len(g.groups)*4 && g.blanks > 2
}

// mayHoldLabels reports whether a column holds no amounts, and a further one
// tells the rows of a group apart.
func (b *block) mayHoldLabels(column int) bool {
	return !b.holdsAmounts(column) && slices.ContainsFunc(b.sample.usual, func(other int) bool { return other > column && !b.holdsAmounts(other) })
}

func (b *block) holdsAmounts(column int) bool {
	return b.sample.any(column, nil, func(c cell) bool { return c.isAmount() && !isYear(c) }) && b.sample.typeOf(column) != scalar.Text
}

// isPivotShaped reports whether a column of names is followed by one full column
// of names, and otherwise by amounts. With more than that it is rather a list
// with an optional first column, such as a title or a cheque's number.
func (b *block) isPivotShaped(column int) bool {
	details := 0
	for _, other := range b.sample.order {
		if other > column && !b.holdsAmounts(other) && b.sample.nearlyAll(other, func(cell) bool { return true }) {
			details++
		}
	}
	isNoName := func(c cell) bool { return !c.isWord() || isCode(c.Text) }
	return details == 1 && !b.sample.allText() && !b.sample.any(column, nil, isNoName)
}

// groupingOf reads a column's labels. It reports false if they are not typed
// once for a group: a first row has none, or two rows in a row have the same.
func (b *block) groupingOf(column, next int, outer []group) (g grouping, ok bool) {
	if !slices.ContainsFunc(b.sample.rows, func(r *row) bool { return !r.lone && !r.fills(column) }) {
		return g, false
	}
	var above, firstDetail grid.Cell
	bounded := false // by a total since the last row of data
	seen, row, open := map[grid.Cell]bool{}, -1, false
	for _, l := range b.lines {
		if !l.isData() && l.role != columnar.RoleTotal {
			open = open && l.role != columnar.RoleSection
			continue
		}
		bounded = bounded || l.gap || !l.isData()
		for index := l.index; index < l.index+l.rows; index++ {
			batch, i := b.locate(index)
			label, number := b.Cell(batch, batch.Column(column), i), int(batch.Rows[i])
			if len(outer) > 0 && outer[0].number <= number {
				outer, open, seen, above = outer[1:], false, map[grid.Cell]bool{}, grid.Cell{}
			}
			if l.isData() {
				row++
			} else if kind, _ := readLabel(label.Text); kind != noLabel || label.Kind == grid.Empty || seen[label] {
				continue // a total gives its label to the rows under it only if that is a plain name
			}
			switch blank := label.Kind == grid.Empty; {
			case blank && !open, !blank && label == above:
				return g, false
			case blank:
				g.extend(row)
			default:
				detail := b.Cell(batch, batch.Column(next), i)
				if row <= 0 {
					firstDetail, bounded = detail, true
				}
				proven := bounded || batch.Column(column).Style(i).IsBold() || detail == firstDetail && detail.Kind != grid.Empty
				g.begin(group{label, number, proven, grid.Span{First: row + 1, Last: row}}, seen)
			}
			above, open, bounded = label, true, false
		}
	}
	return g, true
}

func (g *grouping) begin(next group, seen map[grid.Cell]bool) {
	// Where labels far outnumber blanks, nothing will be filled, and they need not be kept.
	if g.recurs = g.recurs || seen[next.label] || len(g.groups) > g.blanks+shortTable; g.recurs {
		g.groups = nil
		return
	}
	seen[next.label], g.groups = true, append(g.groups, next)
}

func (g *grouping) extend(row int) {
	if g.blanks++; len(g.groups) > 0 {
		g.groups[len(g.groups)-1].blanks.Last = row
	}
}
