package layout

import "github.com/rowcall/rowcall/internal/table/totals"

// This file weighs the rows that are marked as totals, but add nothing up exactly.
// A total may be stale, may hold averages, or may include rows that the table does not list.

func (f *totalFinder) markByPlace() {
	category := f.totalIsCategory()
	for i := range f.entries {
		switch e := &f.entries[i]; {
		case !e.isCandidate():
		case e.traits != nil && e.traits.sumFormula && !f.running:
			f.record(i, verdictOf(e.traits.blanks || f.closes(i) && f.sizeAt(i) > small, true), sumByFormula)
		case e.label() == totals.PlainLabel && category && !e.traits.blanks:
		case e.label() > totals.GroupLabel:
			f.record(i, f.weighPlace(i), sumDisagrees)
		case (e.unusual || f.isEdge(i) || f.isParent(i)) && !f.isRecord(e.line) && !f.tallyAt(i).sum.areZero():
			f.record(i, f.weighSize(i), "is about as large as the rows next to it together")
		}
	}
}

// weighPlace weighs a row that has a total's label by where it stands.
func (f *totalFinder) weighPlace(i int) verdict {
	t := f.traitsAt(i)
	switch {
	case t.label == totals.SureLabel:
		return totalIf(!f.hasOwnDetails(i) && !f.isSubtotalValue(t) && (t.numbers > 0 || f.closesRows(i)))
	case t.numbers == 0:
		return totalIf(t.label == totals.PlainLabel && t.others == 0 && f.closesRows(i) && f.sample.isDense())
	case f.found == 0 && f.rows > 3 && f.labelled*2 > f.rows:
		return isData // most rows are totals of something that is not in the table
	case f.hasOwnDetails(i):
		return f.weighDetailed(i)
	case t.dated:
		return possibleIf(t.blanks || t.label == totals.PlainLabel && f.closesRows(i))
	case t.label == totals.PlainLabel:
		return f.weighPlain(i)
	}
	return f.weighPartial(i)
}

// isSetOff reports whether an entry looks unlike a record: it has blanks, its label
// stands among values, or it is bold.
func (f *totalFinder) isSetOff(i int) bool {
	t := f.traitsAt(i)
	return t.blanks || t.misplaced || f.sample.standsOut(f.rowAt(i).first())
}

// weighDetailed weighs a labelled row that has details of its own, such as a
// country's code. It can be a total only of the whole table.
func (f *totalFinder) weighDetailed(i int) verdict {
	if !f.isEdge(i) {
		return isData
	}
	t, size := f.traitsAt(i), f.sizeAt(i)
	largeEnough := size >= aboutSum && t.numbers > 2 || size > small && t.label == totals.PlainLabel && f.report
	likeRecord := t.dated || t.readsAsName && !f.report
	return verdictOf(largeEnough && !likeRecord, size >= aboutSum && t.numbers > 1)
}

// weighPlain weighs a row that is called just Total. The more numbers it has, the less else it needs.
func (f *totalFinder) weighPlain(i int) verdict {
	t, opens := f.traitsAt(i), f.opens(i)
	if f.closesRows(i) || t.numbers > 2 || t.numbers > 1 && (opens || f.isSetOff(i)) {
		return isTotal
	}
	size := f.sizeAt(i)
	return verdictOf(opens && size > small, opens || t.blanks || size >= aboutSum || size == farAboveSum)
}

// weighPartial weighs a row with a label such as "Total exports".
func (f *totalFinder) weighPartial(i int) verdict {
	t := f.traitsAt(i)
	if t.readsAsName && f.isKnownName(i) {
		return isData
	}
	size, placed, setOff := f.sizeAt(i), f.opens(i) || f.closesRows(i), f.isSetOff(i)
	namesRows := f.namesSection(i) || i > 0 && f.namesGroupOf(i, f.row(f.entries[i].index-1))
	if size == farAboveSum {
		if !t.trails && !setOff && !namesRows {
			return possibleIf(placed || f.report) // "Total visits" among other measures is likely to be one itself
		}
		size = aboutSum
	}
	large := size >= aboutSum
	switch {
	case t.readsAsName && !setOff && f.found == 0 && !f.report:
		return verdictOf(placed && large && t.numbers > 2, namesRows || placed && large)
	case f.namesSection(i), f.followsTotal(i) && f.closes(i), large && f.report:
		return isTotal
	}
	likely := large || setOff && placed || size >= aboveParts && f.report
	return verdictOf(t.numbers > 1 && (likely || size >= aboveParts && placed), likely || namesRows)
}

// totalIsCategory reports whether Total is one of its column's values, as in
// Partial and Total for kinds of loss. It then recurs, never adds anything up,
// and comes neither at regular steps nor at the same end of each group.
func (f *totalFinder) totalIsCategory() bool {
	var at []int
	allOpen, allClose := true, true
	for i := range f.entries {
		if e := &f.entries[i]; e.label() == totals.PlainLabel {
			if !e.isData() {
				return false
			}
			at, allOpen, allClose = append(at, e.index), allOpen && e.opens, allClose && f.closes(i)
		}
	}
	regular := len(at) > 2 && at[1]-at[0] > 2
	for n := 2; n < len(at); n++ {
		regular = regular && at[n]-at[n-1] == at[1]-at[0]
	}
	return len(at) > 1 && !allOpen && !allClose && !regular && !f.report
}
