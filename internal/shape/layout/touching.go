package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file finds tables that touch, with no blank column between them. A side is
// the columns of what may be one of them, and a seam is where a side starts. Its
// first column is its key.

// cutsAtSeams returns the columns at which a table starts that touches the one to
// its left. It marks the block if there may be one more.
func (b *block) cutsAtSeams() (cuts []int) {
	if b.touchAt > 0 {
		return []int{b.touchAt}
	}
	seams := b.seams()
	if len(seams) == 0 || len(b.header) == 0 || b.dataRows() < 2 {
		return nil
	}
	seams = append(seams, b.columns[len(b.columns)-1]+1)
	start := b.columns[0]
	for i, seam := range seams[:len(seams)-1] {
		left, right := grid.Span{First: start, Last: seam - 1}, grid.Span{First: seam, Last: seams[i+1] - 1}
		switch two, mayBeTwo := b.weighSides(left, right, len(seams)); {
		case two:
			cuts, start = append(cuts, seam), seam
		case mayBeTwo && b.mayCutAt == 0:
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

// weighSides reports whether two neighbouring sides are different tables, and whether
// they may be. sides is how many the block has.
//
// Headings that recur, and a title over each side, are just as common in one table,
// as with home and away teams. So they count only where the lengths differ too. A
// right side that is shorter shows less than one that is longer, because the last
// records of any table may lack their details.
func (b *block) weighSides(left, right grid.Span, sides int) (two, mayBeTwo bool) {
	if b.hasHeaderFurtherDown(left, right) || b.hasHeaderFurtherDown(right, left) {
		return true, true
	}
	sameKey := b.shareHeading(left.First, right.First) && !b.holdsAmounts(right.First)
	isInvoice := namesQuantity(b.headingAt(left.Last)) && namesPrice(b.headingAt(right.Last))
	if !b.lastHeaderRow().fills(right.First) || !sameKey && (!b.mayBeKey(left.First) || !b.holdsNumbers(right) || isInvoice) {
		return false, false
	}
	repeats := b.repeatedHeadings(left, right)
	leftTitle, rightTitle := b.titleOver(left), b.titleOver(right)
	titled := leftTitle != "" && rightTitle != ""
	alike := repeats > 0 || titled
	mirrored := sameKey && repeats > max(left.Last-left.First, right.Last-right.First)
	opposite := nameOpposites(b.headingAt(left.First), b.headingAt(right.First)) || nameOpposites(leftTitle, rightTitle)
	twoLists := b.listsNames(left.First) && b.listsNames(right.First)

	switch shared, leftOnly, rightOnly := b.lengthsOf(left, right); {
	case rightOnly > 0:
		// The last order of a few may be the only one to have further lines, but hardly the last of many.
		const beyondChance = 8
		goesOn := shared > 1 && rightOnly > 1
		return sameKey || opposite || goesOn && (alike || twoLists && (shared-1)*rightOnly >= beyondChance), goesOn || alike
	case !b.holdsNumbers(right) || b.repeatsKey(left.First, right.First):
		return false, false
	case mirrored && sides > 2, opposite && shared > 0 && (leftOnly > 0 || alike) && b.listsNames(right.First):
		return true, true
	case leftOnly > 0:
		return mirrored && twoLists && leftOnly > 1, sameKey || opposite || titled && twoLists
	default:
		twoSeries := mirrored && b.sample.typeOf(right.First) != scalar.Text // of dates or years
		return false, shared > 0 && (opposite || sameKey && twoLists || twoSeries)
	}
}

// repeatsKey reports whether two columns say the same in every row, as where the
// names are repeated for the reader of a wide table.
func (b *block) repeatsKey(key, other int) bool {
	return !slices.ContainsFunc(b.sample.rows, func(r *row) bool { return !saysSame(r.get(key), r.get(other)) })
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

// lengthsOf counts the records that two sides have beside each other, and those that
// one has under the end of the other. All are 0 if the sides differ higher up too, as
// columns do that are just sparse.
func (b *block) lengthsOf(left, right grid.Span) (shared, leftOnly, rightOnly int) {
	if last := b.lastDataRow(); last.fills(left.First) && last.fills(right.First) {
		if slices.ContainsFunc(b.sample.rows, func(r *row) bool { return !r.lone && r.fills(left.First) != r.fills(right.First) }) {
			return 0, 0, 0
		}
		return b.dataRows(), 0, 0
	}
	short, long, shortSide, longSide := b.newStrip([]int{left.First}), b.newStrip([]int{right.First}), left, right
	if short.last > long.last {
		short, long, shortSide, longSide = long, short, right, left
	}
	end := short.last + 1
	if short.rows == 0 || long.last < end || !slices.Equal(short.filled[:end], long.filled[:end]) {
		return 0, 0, 0
	}
	next, last := b.row(b.body+end+slices.Index(long.filled[end:], true)), b.row(b.body+long.last)
	switch {
	case len(next.within(shortSide)) > 0 || len(last.within(shortSide)) > 0:
		return 0, 0, 0 // only its key is blank
	case longSide == left && next.fills(left.Last):
		return short.rows, long.rows - short.rows, 0
	case longSide == right && !startsFooter(b.row(b.body+end), right):
		return short.rows, 0, long.rows - short.rows
	}
	return short.rows, 0, 0
}

// startsFooter reports whether a row starts the lines that sum up a table under one
// of its sides, as Shipping does under an invoice's items.
func startsFooter(r *row, side grid.Span) bool {
	name := r.get(side.First)
	kind, _ := totals.ReadLabel(name.Text)
	return r.afterGap || kind != totals.NoLabel || namesCharge(name.Text) || namesDifference(name.Text) || namesNoRecord(name)
}

// listsNames reports whether a column has a different name in each row, as a key does.
func (b *block) listsNames(column int) bool {
	var names cells
	for _, r := range b.sample.rows {
		if c := r.get(column); c.isWord() {
			names = append(names, c)
		}
	}
	isDetail := func(c cell) bool { return isCode(c.Text) || isPlaceholder(c) }
	return b.sample.typeOf(column) == scalar.Text && names.distinct() == len(names) && !names.any(isDetail) && !names.all(isUnit)
}

// repeatedHeadings counts the headings that stand on both sides, as far from the key on each.
func (b *block) repeatedHeadings(left, right grid.Span) (n int) {
	for offset := range min(left.Last-left.First, right.Last-right.First) + 1 {
		n += countTrue(b.shareHeading(left.First+offset, right.First+offset))
	}
	return n
}

// titleOver returns the text over a side's key in the row above the headings, if that
// row has no other cell on the side. Otherwise it returns "".
func (b *block) titleOver(side grid.Span) string {
	if above := b.lastHeaderRow().index - 1; above >= b.start && len(b.row(above).within(side)) == 1 {
		return b.row(above).get(side.First).Text
	}
	return ""
}
