package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// This file finds two tables that touch, with no blank column between them.
// They show only where one has its total in a row in which the other has a record.

// markTouchingTables keeps such a row as data, and as a possible total. If the
// record's table goes on under it alone, it also notes where to cut the block.
func (b *block) markTouchingTables() {
	if b.declaration.last > 0 || b.end-b.body > shortTable {
		return
	}
	for n := 1; n+1 < len(b.sample.order); n++ {
		column := b.sample.order[n]
		if b.sample.typeOf(b.sample.order[n-1]) != scalar.Number || !b.mayBeKey(column) {
			continue
		}
		left, right := halves(column)
		if b.markTotalBesideRecord(left, right, b.sample.order[0]) || b.markTotalBesideRecord(right, left, column) {
			b.touchAt = column
			return
		}
	}
}

// halves returns the columns to the left of a column, and the rest.
func halves(column int) (left, right grid.Span) {
	return grid.Span{First: 0, Last: column - 1}, grid.Span{First: column, Last: everything.Last}
}

// touchingParts returns the columns of the two tables that touch in a block, or nil.
func (b *block) touchingParts() []grid.Span {
	if b.touchAt == 0 {
		return nil
	}
	left, right := halves(b.touchAt)
	return []grid.Span{left, right}
}

// markTotalBesideRecord marks the first row with a total's label in labelColumn, if
// it is a total on one side and a record on the other. It reports whether the
// next row is blank on the total's side, which shows that its table has ended.
func (b *block) markTotalBesideRecord(totalSide, recordSide grid.Span, labelColumn int) (ended bool) {
	i := slices.IndexFunc(b.lines, func(l line) bool {
		batch, at := b.locate(l.index)
		kind, _ := readLabel(b.Cell(batch, batch.Column(labelColumn), at).Text)
		return kind >= plainLabel
	})
	if i < 2 {
		return false
	}
	l := &b.lines[i]
	r := b.row(l.index)
	total, record := b.traitsOf(r.within(totalSide)), b.traitsOf(r.within(recordSide))
	if !total.isMarkedTotal() || !record.isPlainRecord() || record.label != noLabel || !b.isNewName(record.others[0], r) {
		return false
	}
	if b.matchAbove(r, recordSide).equal > 0 || !b.matchAbove(r, totalSide).agrees() && l.role != columnar.RoleTotal {
		return false
	}
	l.set(columnar.RoleData, "may be a total: it has a total in some columns, and a record of another table in the others")
	l.ambiguity = mayBeTotal
	if i+1 == len(b.lines) || b.lines[i+1].gap {
		return false
	}
	next := b.row(l.index + 1)
	return len(next.within(totalSide).cells) == 0 && b.traitsOf(next.within(recordSide)).numbers > 0
}

// isNewName reports whether a cell names one more record, in a column in which
// no name recurs. A unit, or a word such as "All" or "Average", does not.
func (b *block) isNewName(name cell, r *row) bool {
	if isUnit(name) || isPlaceholder(name) || namesWhole(name.Text) || isStatistic(name.Text) || namesStatistic(name.Text) || isPrompt(name.Text) {
		return false
	}
	names := cells{name}
	for i := b.body; i < r.index; i++ {
		if c := b.row(i).get(name.column); c.typ == name.typ && !c.missing {
			names = append(names, c)
		}
	}
	return len(names)*4 > (r.index-b.body+1)*3 && names.distinct() == len(names)
}

// matchAbove compares a row's amounts in some columns with the sums of all the rows above it.
func (b *block) matchAbove(r *row, columns grid.Span) agreement {
	summed := slices.DeleteFunc(b.chooseSummed(), func(c summed) bool { return !columns.Contains(c.index) })
	own, above := b.tallyOf(summed, r.index, r.index+1), b.tallyOf(summed, b.body, r.index)
	var w window
	w.addPart(&above)
	return compare(summed, &own.sum, &w)
}
