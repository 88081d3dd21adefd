package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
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
	// gap bounds it, or the next column starts over with it.
	proven bool
	bold   bool      // its label is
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
		if !b.showsGroups(g, column) {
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

// showsGroups reports whether it is plain that a column's labels were typed once for
// each group. Blanks at regular steps are enough only where nothing suggests a
// status, which is left blank in the rows that it does not apply to.
func (b *block) showsGroups(g grouping, column *Column) bool {
	if g.count(group.hasBlanks) < 2 || !b.mayHoldLabels(column.Index) {
		return false
	}
	isStatus := namesStatus(column.Name) || b.sample.any(column.Index, nil, func(c cell) bool { return isStatusWord(c.Text) })
	isProven := func(g group) bool { return g.proven || g.bold && !isStatus }
	isRegular := g.nearlyAll(group.hasBlanks) && g.blanks > 2 && b.isPivotShaped(column.Index)
	return g.nearlyAll(isProven) || isRegular && (!isStatus || b.detailsRecur(column.Index))
}

// detailsRecur reports whether the names that follow a column of labels come back
// in other groups and never within one, as they do in a pivot table.
func (b *block) detailsRecur(column int) bool {
	groupOf, group, recurring := map[string]int{}, 0, 0
	for _, r := range b.sample.rows {
		if r.fills(column) {
			group++
		}
		for _, c := range r.within(grid.Span{First: column + 1, Last: everything.Last}).where(isName) {
			last, seen := groupOf[c.Text]
			if seen && last == group {
				return false
			}
			groupOf[c.Text], recurring = group, recurring+countTrue(seen)
		}
	}
	return recurring*4 >= len(b.sample.rows)
}

func (g group) hasBlanks() bool { return g.blanks.First <= g.blanks.Last }

func (g grouping) count(test func(group) bool) (n int) {
	for _, group := range g.groups {
		n += countTrue(test(group))
	}
	return n
}

func (g grouping) nearlyAll(test func(group) bool) bool { return g.count(test)*5 >= len(g.groups)*4 }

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
		details += countTrue(other > column && !b.holdsAmounts(other) && b.sample.nearlyAll(other, func(cell) bool { return true }))
	}
	isNoName := func(c cell) bool { return !c.isWord() || isCode(c.Text) }
	return details == 1 && !b.sample.allText() && !b.sample.any(column, nil, isNoName)
}

// groupingOf reads a column's labels. It reports false if they are not typed
// once for a group: a first row has none, or two rows in a row have the same.
func (b *block) groupingOf(column, next int, outer []group) (g grouping, ok bool) {
	if ok = slices.ContainsFunc(b.sample.rows, func(r *row) bool { return !r.lone && !r.fills(column) }); !ok {
		return g, false
	}
	var above, firstDetail grid.Cell
	seen, row := map[content]bool{}, -1
	open := false    // a label stands above, which a blank may stand for
	bounded := false // a total or a gap has come since the last row of data
	read := func(s Segment, isData bool) {
		labels, details := s.Batch.Column(column), s.Batch.Column(next)
		for i := s.From; i < s.To && ok; i++ {
			label, number := b.Cell(s.Batch, labels, i), int(s.Batch.Rows[i])
			if len(outer) > 0 && outer[0].number <= number {
				outer, open, seen, above = outer[1:], false, map[content]bool{}, grid.Cell{}
			}
			if isData {
				row++
			} else if kind, _ := totals.ReadLabel(label.Text); kind != totals.NoLabel || label.Kind == grid.Empty || seen[contentOf(label)] {
				continue // a total gives its label to the rows under it only if that is a plain name
			}
			switch blank := label.Kind == grid.Empty; {
			case blank && !open, !blank && label == above:
				ok = false
			case blank:
				g.extend(row)
			case !g.recurs:
				detail := b.Cell(s.Batch, details, i)
				if row <= 0 {
					firstDetail, bounded = detail, true
				}
				proven := bounded || detail == firstDetail && detail.Kind != grid.Empty
				g.begin(group{label, number, proven, labels.Style(i).IsBold(), grid.Span{First: row + 1, Last: row}}, seen)
			}
			above, open, bounded = label, true, false
		}
	}
	for _, l := range b.lines {
		if open = open && l.role != roleSection; l.isData() || l.role == roleTotal {
			bounded = bounded || l.gap || !l.isData()
			b.segments(l.index, l.index+l.rows, func(s Segment) { read(s, l.isData()) })
		}
	}
	return g, ok
}

func (g *grouping) begin(next group, seen map[content]bool) {
	// Where labels far outnumber blanks, nothing will be filled, and they need not be kept.
	known := len(seen)
	seen[contentOf(next.label)] = true
	if g.recurs = len(seen) == known || len(g.groups) > g.blanks+shortTable; g.recurs {
		g.groups = nil
		return
	}
	g.groups = append(withRoom(g.groups), next)
}

func (g *grouping) extend(row int) {
	if g.blanks++; len(g.groups) > 0 {
		g.groups[len(g.groups)-1].blanks.Last = row
	}
}
