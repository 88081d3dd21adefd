package layout

import (
	"slices"
	"sync"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// markTotalBesideRecord looks for a row in which one side has its total and the other
// a record. It keeps such a row as data, and as a possible total. If the record's
// table goes on under it alone, it also notes where to cut the block.
func (b *block) markTotalBesideRecord() {
	if b.declaration.last > 0 || len(b.lines) < 3 {
		return
	}
	leftTotal := sync.OnceValue(func() *line { return b.firstTotalIn(b.sample.order[0]) })
	for n := 1; n+1 < len(b.sample.order); n++ {
		column := b.sample.order[n]
		if b.sample.typeOf(b.sample.order[n-1]) != scalar.Number || !b.mayBeKey(column) {
			continue
		}
		left, right := grid.Span{First: 0, Last: column - 1}, grid.Span{First: column, Last: everything.Last}
		if b.endsAtTotal(leftTotal(), left, right) || b.endsAtTotal(b.firstTotalIn(column), right, left) {
			b.touchAt = column
			return
		}
	}
}

// firstTotalIn returns the first line whose first row has a total's label in a column, or nil.
func (b *block) firstTotalIn(column int) *line {
	for i := range b.lines {
		if l := &b.lines[i]; isTotalLabel(b.cellAt(l.index, column).Text) {
			return l
		}
	}
	return nil
}

// endsAtTotal marks a line, which may be nil, if it is a total on one side and a
// record on the other. It reports whether the next row is blank on the total's
// side, which shows that its table has ended.
func (b *block) endsAtTotal(l *line, totalSide, recordSide grid.Span) bool {
	if l == nil || l.index < b.body+2 {
		return false
	}
	r := b.row(l.index)
	total, record := b.traitsWithin(r, totalSide), b.traitsWithin(r, recordSide)
	if !total.isMarkedTotal() || !record.isPlainRecord() || record.label != totals.NoLabel || !b.isNewName(b.othersOf(&row{cells: r.within(recordSide)})[0], r) {
		return false
	}
	if b.matchAbove(r, recordSide).equal > 0 || !b.matchAbove(r, totalSide).agrees() && l.role != roleTotal {
		return false
	}
	l.set(roleData, "may be a total: it has a total in some columns, and a record of another table in the others")
	l.ambiguity = mayBeTotal
	if l.index+1 == b.end || b.afterGap(l.index+1) {
		return false
	}
	next := b.row(l.index + 1)
	return len(next.within(totalSide)) == 0 && b.traitsWithin(next, recordSide).numbers > 0
}

// namesNoRecord reports whether a cell is a unit, a prompt or a word such as "All" or "Average".
func namesNoRecord(c cell) bool {
	return isUnit(c) || isPlaceholder(c) || totals.NamesWhole(c.Text) || isStatistic(c.Text) || namesStatistic(c.Text) || isPrompt(c.Text)
}

// isNewName reports whether a cell names one more record, in a column in which no name recurs.
// A remark such as "3 suppliers" or "on average" starts unlike the name above it.
func (b *block) isNewName(name cell, r *row) bool {
	above := b.row(r.index - 1).get(name.column).Text
	isRemark := name.isWord() && (startsLower(name.Text) && !startsLower(above) || startsWithDigit(name.Text) && !startsWithDigit(above))
	if isRemark || namesNoRecord(name) || b.sample.any(name.column, r, func(c cell) bool { return saysSame(c, name) }) {
		return false
	}
	names, first := cells{name}, max(b.body, r.index-shortTable)
	for i := first; i < r.index; i++ {
		if c := b.row(i).get(name.column); c.typ == name.typ && !c.missing {
			names = append(names, c)
		}
	}
	return len(names)*4 > (r.index-first+1)*3 && names.distinct() == len(names)
}

// matchAbove compares a row's amounts on one side with the sums of all the rows above it.
func (b *block) matchAbove(r *row, side grid.Span) agreement {
	columns := slices.DeleteFunc(b.chooseSummed(), func(c summed) bool { return !side.Contains(c.index) })
	return b.compareRows(columns, r.index, 1, b.body, r.index)
}
