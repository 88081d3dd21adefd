package layout

import (
	"math"
	"slices"
	"strings"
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
		case a.entries[i-1].reason == difference && e.tally.sum == a.entries[i-1].tally.sum:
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

// isDifference reports whether a row is one of some totals less another.
func (a *audit) isDifference(e *entry, minuends []*entry, subtrahend *entry) bool {
	negative := subtrahend.tally
	for j := range negative.sum {
		negative.sum[j] = -negative.sum[j]
	}
	return slices.ContainsFunc(minuends, func(minuend *entry) bool {
		var w window
		w.addPart(&minuend.tally)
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
		return verdictOf(afterTotal || computed || t.blanks || t.misplaced || a.entries[i].gap || a.isMean(i), t.numbers > 1 && a.report)
	case namesStatistic(r.first().Text):
		return verdictOf((afterTotal || beforeTotal) && t.numbers > 1 || a.isMean(i), a.found > 0)
	}
	keyless := a.sample.lacksKey(r) && len(t.others) < 2
	return verdictOf(keyless && (computed && (afterTotal || t.numbers > 1) || afterTotal && beforeTotal), false)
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
