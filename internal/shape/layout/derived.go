package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

const difference = "is the difference of two totals"

// markDerived finds the rows that are worked out from totals or from whole
// columns, such as a net income or an average. They count as totals.
func (a *audit) markDerived() {
	var totals []*entry
	for i := range a.entries {
		e := &a.entries[i]
		switch n := len(totals); {
		case !e.isCandidate() || i == 0:
		case n > 1 && a.followsTotal(i) && a.isDifference(e, totals[max(n-maxTitleLines, 0):n-1], totals[n-1]):
			a.record(i, isTotal, difference)
		case a.followsTotal(i) && e.tally.sum == a.entries[i-1].tally.sum && a.isBroughtForward(i):
			a.record(i, isTotal, "repeats the total above it")
		case (e.unusual || a.isParent(i-1) || a.isEdge(i)) && namesPart(a.rowAt(i).first().Text):
			a.record(i, isPossible, "is a part of another row")
		case i+maxTitleLines >= len(a.entries) && !a.isRecord(e.line):
			a.record(i, a.weighStatistic(i), "is worked out from the rows above")
		}
		if !e.isData() {
			totals = append(totals, e)
		}
	}
}

// isBroughtForward reports whether a row that equals the total above it is a copy
// of it: a formula, or a second name for a difference.
func (a *audit) isBroughtForward(i int) bool {
	t := a.traitsAt(i)
	return t.numbers > 0 && (!t.typed && !t.dated || a.entries[i-1].reason == difference)
}

// markWorkings looks at the last few rows, if the table seems to end above them:
// at its one total, or at a gap after which typed numbers give way to formulas.
func (a *audit) markWorkings() {
	last := len(a.entries) - 1
	computed := true
	for start := last; start > max(2, last-maxTitleLines) && a.entries[start].rows == 1; start-- {
		computed = computed && !a.traitsAt(start).typed && !a.traitsAt(start).dated
		above := &a.entries[start-1]
		afterTotal := !above.isData() && a.isClosingTotal(start-1)
		if !afterTotal && (!computed || !a.entries[start].gap || !a.followsTyped(start)) {
			continue
		}
		for i := start; i <= last; i++ {
			if t := a.traitsAt(i); a.entries[i].isData() && t.numbers > 0 && !a.isRecord(a.entries[i].line) {
				a.record(i, verdictOf(!t.typed && !t.dated && (afterTotal || t.blanks), !t.dated), "stands under the end of the table")
			}
		}
		return
	}
}

// isClosingTotal reports whether an entry is the table's first total, is called
// just that, and has no other like it below.
func (a *audit) isClosingTotal(i int) bool {
	t := a.traitsAt(i)
	first := !slices.ContainsFunc(a.entries[:i], func(e entry) bool { return !e.isData() })
	last := !slices.ContainsFunc(a.entries[i+1:], func(e entry) bool { return e.label() > groupLabel })
	return t.label >= plainLabel && !t.subtotal && first && last
}

// markWholeGroups marks the rows of a group that is named for everything, as Both
// sexes is beside Men and Women. They repeat what the other groups hold.
func (a *audit) markWholeGroups() {
	if a.rows > shortTable {
		return
	}
	var marked []*line
	groups, whole := 0, false
	for i := range a.lines {
		l := &a.lines[i]
		if l.role == columnar.RoleSection || l.index+1 < a.end && a.labelsBlanks(l.index) {
			name := a.row(l.index).first().Text
			label, _ := readLabel(name)
			groups, whole = groups+1, label >= plainLabel || namesWhole(name)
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
func (a *audit) labelsBlanks(index int) bool {
	if len(a.sample.order) == 0 || a.sample.isUsual(a.sample.order[0]) {
		return false
	}
	return a.row(index).fills(a.sample.order[0]) && !a.row(index+1).fills(a.sample.order[0])
}

// isDifference reports whether a row is one of some totals less another.
func (a *audit) isDifference(e *entry, minuends []*entry, subtrahend *entry) bool {
	negative := *subtrahend.tally
	for j := range negative.sum {
		negative.sum[j] = -negative.sum[j]
	}
	return slices.ContainsFunc(minuends, func(minuend *entry) bool {
		var w window
		w.addPart(minuend.tally)
		w.addPart(&negative)
		m := compare(a.columns, &e.tally.sum, &w)
		return m.proofs > 0 && m.most()
	})
}

// weighStatistic weighs one of the last rows, which may be an average or the like.
func (a *audit) weighStatistic(i int) verdict {
	t, r := a.traitsAt(i), a.rowAt(i)
	afterTotal, beforeTotal := a.followsTotal(i), i+1 < len(a.entries) && !a.entries[i+1].isData()
	computed := !t.typed && (afterTotal || a.followsTyped(i))
	switch {
	case t.numbers == 0 || t.dated || !a.closes(i) && (!computed || a.traitsAt(i+1).typed):
		return isData
	case r.isSummary():
		apart := t.blanks || t.misplaced || a.entries[i].gap
		return verdictOf(afterTotal || computed || apart || t.numbers > 1 && a.isMean(i), a.isMean(i) || t.numbers > 1 && a.report)
	case namesStatistic(r.first().Text):
		return verdictOf(t.numbers > 1 && (afterTotal || beforeTotal || a.isMean(i)), a.found > 0 || a.isMean(i))
	}
	amongAmounts := func(c cell) bool { return a.sample.typeOf(c.column) == scalar.Number } // as "VAT 20%" under the prices
	keyless := a.sample.lacksKey(r) && len(t.others) < 2
	return verdictOf(keyless && (computed && (afterTotal || t.numbers > 1) || afterTotal && beforeTotal && t.others.all(amongAmounts)), false)
}

// isMean reports whether a row is named for a mean, and holds the means of the data above it.
func (a *audit) isMean(i int) bool {
	if !slices.ContainsFunc(strings.Fields(a.rowAt(i).first().Text), isAverage) {
		return false
	}
	above, stated := a.group(i, up), a.entries[i].tally.sum
	for j := range stated {
		if mean := above.sum[j] / float64(max(above.parts, 1)); stated[j] != 0 && math.Abs(stated[j]-mean) > math.Abs(mean)/100 {
			return false
		}
	}
	return above.parts > 1
}
