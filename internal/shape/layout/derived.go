package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

const difference = "is the difference of two totals"

// markDerived finds the rows that are worked out from totals or from whole
// columns, such as a net income or an average. They count as totals.
func (f *totalFinder) markDerived() {
	var found []int
	for i := range f.entries {
		e := &f.entries[i]
		switch n := len(found); {
		case !e.isCandidate() || i == 0:
		case n > 1 && f.followsTotal(i) && f.isDifference(i, found[max(n-fewRows, 0):n-1], found[n-1]):
			f.record(i, isTotal, difference)
		case f.followsTotal(i) && slices.Equal(f.tallyAt(i).sum, f.tallyAt(i-1).sum) && f.isBroughtForward(i):
			f.record(i, isTotal, "repeats the total above it")
		case (e.unusual || f.isParent(i-1) || f.isEdge(i)) && totals.NamesPart(f.rowAt(i).first().Text):
			f.record(i, isPossible, "is a part of another row")
		case i+fewRows >= len(f.entries) && !f.isRecord(e.line):
			f.record(i, f.weighStatistic(i), "is worked out from the rows above")
		}
		if !e.isData() {
			found = append(found, i)
		}
	}
}

// isBroughtForward reports whether a row that equals the total above it is a copy
// of it: a formula, or a second name for a difference.
func (f *totalFinder) isBroughtForward(i int) bool {
	t := f.traitsAt(i)
	return t.numbers > 0 && (!t.entered && !t.dated || f.entries[i-1].reason == difference)
}

// markSideCalculations finds side calculations in the last few rows, if the table seems to
// end above them: at its only total, or at a gap after which typed numbers give way to formulas.
func (f *totalFinder) markSideCalculations() {
	last := len(f.entries) - 1
	computed := true
	for start := last; start > max(2, last-fewRows) && f.entries[start].rows == 1; start-- {
		computed = computed && !f.traitsAt(start).entered && !f.traitsAt(start).dated
		above := &f.entries[start-1]
		afterTotal := !above.isData() && f.isClosingTotal(start-1)
		if !afterTotal && (!computed || !f.entries[start].gap || !f.followsEntered(start)) {
			continue
		}
		for i := start; i <= last; i++ {
			if t := f.traitsAt(i); f.entries[i].isData() && t.numbers > 0 && !f.isRecord(f.entries[i].line) {
				f.record(i, verdictOf(!t.entered && !t.dated && (afterTotal || t.blanks), !t.dated), "stands under the end of the table")
			}
		}
		return
	}
}

// isClosingTotal reports whether an entry is the table's first total, is called
// just that, and has no other like it below.
func (f *totalFinder) isClosingTotal(i int) bool {
	t := f.traitsAt(i)
	first := !slices.ContainsFunc(f.entries[:i], func(e entry) bool { return !e.isData() })
	last := !slices.ContainsFunc(f.entries[i+1:], func(e entry) bool { return e.label() > totals.GroupLabel })
	return t.label >= totals.PlainLabel && !t.subtotal && first && last
}

// markWholeGroups marks the rows of a group that is named for everything, as Both
// sexes is beside Men and Women. They repeat what the other groups hold.
func (f *totalFinder) markWholeGroups() {
	if f.rows > shortTable {
		return
	}
	var marked []*line
	groups, whole := 0, false
	for i := range f.lines {
		l := &f.lines[i]
		if l.role == roleSection || l.index+1 < f.end && f.labelsBlanks(l.index) {
			name := f.rowOf(l).first().Text
			groups, whole = groups+1, isTotalLabel(name) || totals.NamesWhole(name)
		}
		if whole && l.isData() {
			marked = append(marked, l)
		}
	}
	for _, l := range marked {
		if groups > 2 {
			l.ambiguity, l.reason = mayBeTotal, "may be a total: its group is named for all the others together"
		}
	}
}

// labelsBlanks reports whether a row starts further left than the next, and than most.
func (f *totalFinder) labelsBlanks(index int) bool {
	if len(f.sample.order) == 0 || f.sample.isUsual(f.sample.order[0]) {
		return false
	}
	return f.row(index).fills(f.sample.order[0]) && !f.row(index+1).fills(f.sample.order[0])
}

// isDifference reports whether a row is one of some totals less another.
func (f *totalFinder) isDifference(i int, minuends []int, subtrahend int) bool {
	negative := f.tallyAt(subtrahend)
	negative.sum = negative.sum.times(-1)
	return slices.ContainsFunc(minuends, func(minuend int) bool {
		w := window{columns: f.columns}
		w.addPart(f.tallyAt(minuend))
		w.addPart(negative)
		m := w.compare(f.tallyAt(i).sum)
		return m.proofs > 0 && m.inMostColumns()
	})
}

// weighStatistic weighs one of the last rows, which may be an average or the like.
func (f *totalFinder) weighStatistic(i int) verdict {
	r := f.rowAt(i)
	if !r.isSummary() && !namesStatistic(r.first().Text) && !f.sample.lacksKey(r) {
		return isData
	}
	t := f.traitsAt(i)
	afterTotal, beforeTotal := f.followsTotal(i), i+1 < len(f.entries) && !f.entries[i+1].isData()
	computed := !t.entered && (afterTotal || f.followsEntered(i))
	switch {
	case t.numbers == 0 || t.dated || !f.closes(i) && (!computed || f.traitsAt(i+1).entered):
		return isData
	case r.isSummary():
		apart := t.blanks || t.misplaced || f.entries[i].gap
		return verdictOf(afterTotal || computed || apart || t.numbers > 1 && f.isMean(i), f.isMean(i) || t.numbers > 1 && f.report)
	case namesStatistic(r.first().Text):
		return verdictOf(t.numbers > 1 && (afterTotal || beforeTotal || f.isMean(i)), f.found > 0 || f.isMean(i))
	}
	// The row lacks the key.
	amongAmounts := func(c cell) bool { return f.sample.typeOf(c.column) == scalar.Number } // as "VAT 20%" under the prices
	betweenTotals := afterTotal && beforeTotal && f.othersOf(r).all(amongAmounts)
	return totalIf(t.others < 2 && (betweenTotals || computed && (afterTotal || t.numbers > 1)))
}

// isMean reports whether a row is named for a mean, and holds the means of the data above it.
func (f *totalFinder) isMean(i int) bool {
	if !slices.ContainsFunc(strings.Fields(f.rowAt(i).first().Text), isAverage) {
		return false
	}
	above, stated := f.group(i, up), f.tallyAt(i).sum
	for j := range stated {
		if mean := above.sum[j] / float64(max(above.parts, 1)); stated[j] != 0 && math.Abs(stated[j]-mean) > math.Abs(mean)/100 {
			return false
		}
	}
	return above.parts > 1
}
