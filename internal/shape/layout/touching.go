package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// This file finds tables that touch, with no blank column between them. A side is
// the columns of what may be one of them. Its first column is its key.

// cutsAtSeams returns the columns at which a table starts that touches the one to
// its left. It marks the block if there may be one more.
func (b *block) cutsAtSeams() (cuts []int) {
	if b.touchAt > 0 {
		return []int{b.touchAt}
	}
	seams := b.seams()
	if len(seams) == 0 || b.dataRows() < 2 {
		return nil
	}
	seams = append(seams, b.columns[len(b.columns)-1]+1)
	start := b.columns[0]
	for i, seam := range seams[:len(seams)-1] {
		left, right := grid.Span{First: start, Last: seam - 1}, grid.Span{First: seam, Last: seams[i+1] - 1}
		switch signs := b.signsOfTwoTables(left, right); {
		case signs > 1:
			cuts, start = append(cuts, seam), seam
		case signs == 1 && b.mayCutAt == 0:
			b.mayCutAt = seam
		}
	}
	return cuts
}

// seams returns the columns at which a second table could start: those that repeat
// the first heading, or else those of names or dates that stand between numbers.
func (b *block) seams() []int {
	var repeats, keys []int
	for n := 2; n+1 < len(b.columns); n++ {
		before, column, after := b.columns[n-1], b.columns[n], b.columns[n+1]
		switch {
		case !b.adjoin(before, column):
		case b.shareHeading(before, column): // an export repeats a merged heading in each of its cells
		case b.holdsFigures(column):
		case b.shareHeading(b.columns[0], column):
			repeats = append(repeats, column)
		case b.sample.typeOf(before) == scalar.Number && b.mayBeKey(column) && b.adjoin(column, after):
			keys = append(keys, column)
		}
	}
	if len(repeats) > 0 {
		return repeats
	}
	return keys
}

// holdsFigures reports whether a column of text has no name, but only text such as "45 (12%)" or marks.
func (b *block) holdsFigures(column int) bool {
	isLikeName := func(c cell) bool { return c.isWord() && !looksLikeFigure(c.Text) && !isPlaceholder(c) }
	return b.sample.typeOf(column) == scalar.Text && !b.sample.any(column, nil, isLikeName)
}

// signsOfTwoTables counts the signs that two sides are different tables. One sign
// is a close call, and a sign that leaves no doubt counts as two.
func (b *block) signsOfTwoTables(left, right grid.Span) (signs int) {
	if len(b.header) == 0 {
		return 0
	}
	if b.hasHeaderFurtherDown(left, right) || b.hasHeaderFurtherDown(right, left) {
		return 2
	}
	if !b.lastHeaderRow().fills(right.First) {
		return 0
	}
	if b.shareHeading(left.First, right.First) && !b.holdsAmounts(right.First) {
		return b.signsUnderOneKey(left, right)
	}
	if !b.holdsNumbers(right) || namesQuantity(b.headingAt(left.Last)) && namesPrice(b.headingAt(right.Last)) {
		return 0
	}
	repeats := b.repeatedHeadings(left, right)
	switch leftEnds, rightEnds := b.endsOf(left, right); {
	case leftEnds != nil && !isFooter(b.row(leftEnds.index+1).within(right)):
		// Records of one table do not go on without their names. But a single such row
		// may be a typo, and a single row of names may stand for all the rows.
		signs = 1 + countTrue(leftEnds.index > b.body && b.lastDataRow().index > leftEnds.index+1)
	case !b.listsNames(right.First) || b.sample.typeOf(left.First) != scalar.Text:
		return 0 // it reads as more details of the same records
	case rightEnds != nil && rightEnds.index > b.body && b.row(rightEnds.index+1).fills(left.Last):
		// The last records of one table may lack details too, even under a heading that recurs.
		signs, repeats = 1+countTrue(isTotalLabel(rightEnds.get(right.First).Text)), repeats-1
	}
	return signs + countTrue(repeats > 0, b.hasTitleOverEach(left, right), nameOpposites(b.headingAt(left.First), b.headingAt(right.First)))
}

// signsUnderOneKey is [block.signsOfTwoTables] for sides whose keys have the same heading.
func (b *block) signsUnderOneKey(left, right grid.Span) int {
	switch leftEnds, rightEnds := b.endsOf(left, right); {
	case leftEnds != nil || rightEnds != nil && b.holdsNumbers(right):
		return 2
	case !b.holdsNumbers(right):
		return countTrue(rightEnds != nil) // as with a second name and address in each record
	case !slices.ContainsFunc(b.sample.rows, func(r *row) bool { return !saysSame(r.get(left.First), r.get(right.First)) }):
		return 0 // each row is one record, whose name is repeated for the reader
	case b.arePaired(left.First, right.First):
		return 1
	}
	return 2
}

func (b *block) headingAt(column int) string { return b.lastHeaderRow().get(column).Text }

// holdsNumbers reports whether a side has a column of numbers after its key.
func (b *block) holdsNumbers(side grid.Span) bool {
	after, _ := slices.BinarySearch(b.sample.typed, side.First+1)
	for _, column := range b.sample.typed[after:] {
		if column > side.Last || b.sample.typeOf(column) == scalar.Number {
			return column <= side.Last
		}
	}
	return false
}

// hasHeaderFurtherDown reports whether the header names only the other side, and a
// side starts with a row of words over its numbers.
func (b *block) hasHeaderFurtherDown(side, other grid.Span) bool {
	if !b.hasHeading(other.First) || b.hasHeading(side.First) || b.hasHeading(side.Last) {
		return false
	}
	for index := b.body; index < min(b.body+sampleRows, b.end-1); index++ {
		if top := b.row(index).within(side); len(top) > 0 {
			return len(top) > 1 && top.all(cell.isWord) && top.any(b.sample.isHeading) && b.row(index+1).within(side).any(cell.isValue)
		}
	}
	return false
}

// endsOf returns the last row of the side that ends before the other, and nil for
// the other. It returns two nils if neither does, or if they differ before that row
// too, as columns do that are just sparse.
func (b *block) endsOf(left, right grid.Span) (leftEnds, rightEnds *row) {
	if last := b.lastDataRow(); last.fills(left.First) && last.fills(right.First) {
		return nil, nil
	}
	leftKey, rightKey := b.newStrip([]int{left.First}), b.newStrip([]int{right.First})
	end := func(side grid.Span, key, other *strip) *row {
		last := b.body + key.last
		if key.rows == 0 || key.last >= other.last || !slices.Equal(key.filled[:key.last+1], other.filled[:key.last+1]) {
			return nil
		}
		next := last + 1 + slices.Index(other.filled[key.last+1:], true)
		if len(b.row(next).within(side)) > 0 || len(b.row(b.body+other.last).within(side)) > 0 {
			return nil // only its key is blank
		}
		return b.row(last)
	}
	return end(left, leftKey, rightKey), end(right, rightKey, leftKey)
}

// isFooter reports whether some cells start the lines under an invoice's items, as Shipping does.
func isFooter(cs cells) bool { return len(cs) > 0 && (namesCharge(cs[0].Text) || isPrompt(cs[0].Text)) }

// namesIn returns the words of the sample in a column.
func (b *block) namesIn(column int) (names cells) {
	for _, r := range b.sample.rows {
		if c := r.get(column); c.isWord() {
			names = append(names, c)
		}
	}
	return names
}

// listsNames reports whether a column has a different name in each row, as a key does.
func (b *block) listsNames(column int) bool {
	names := b.namesIn(column)
	isDetail := func(c cell) bool { return isCode(c.Text) || isPlaceholder(c) }
	return b.sample.typeOf(column) == scalar.Text && names.distinct() == len(names) && !names.any(isDetail) && !names.all(isUnit)
}

// arePaired reports whether two columns draw again and again on the same names, as
// the teams in a list of matches do.
func (b *block) arePaired(column, other int) bool {
	one, two := b.namesIn(column), b.namesIn(other)
	return one.distinct()+two.distinct() < len(one)+len(two) && slices.Concat(one, two).distinct() < one.distinct()+two.distinct()
}

// repeatedHeadings counts the headings that stand on both sides, as far from the key on each.
func (b *block) repeatedHeadings(left, right grid.Span) (n int) {
	for offset := range min(left.Last-left.First, right.Last-right.First) + 1 {
		n += countTrue(b.shareHeading(left.First+offset, right.First+offset))
	}
	return n
}

// hasTitleOverEach reports whether the row above the headings has one cell for each side, over its key.
func (b *block) hasTitleOverEach(left, right grid.Span) bool {
	above := b.lastHeaderRow().index - 1
	hasTitle := func(side grid.Span) bool {
		r := b.row(above)
		return r.fills(side.First) && len(r.within(side)) == 1
	}
	return above >= b.start && hasTitle(right) && hasTitle(left)
}
