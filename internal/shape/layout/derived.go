package layout

// markDerived finds the rows that are worked out from totals or from whole
// columns, such as a net income or an average. They count as totals.
func (a *audit) markDerived() {
	var totals []*entry
	for i := range a.entries {
		e := &a.entries[i]
		switch n := len(totals); {
		case !e.isCandidate() || i == 0:
		case n > 1 && a.followsTotal(i) && a.isDifference(e, totals[n-2], totals[n-1]):
			a.record(i, isTotal, "is the difference of two totals")
		case i+maxTitleLines >= len(a.entries) && !a.isRecord(e.line):
			a.record(i, a.weighStatistic(i), "is worked out from the rows above")
		}
		if !e.isData() {
			totals = append(totals, e)
		}
	}
}

func (a *audit) isDifference(e, minuend, subtrahend *entry) bool {
	negative := subtrahend.tally
	for j := range negative.sum {
		negative.sum[j] = -negative.sum[j]
	}
	var w window
	w.addPart(&minuend.tally)
	w.addPart(&negative)
	m := compare(a.columns, &e.tally.sum, &w)
	return m.proofs > 0 && m.most()
}

// weighStatistic weighs one of the last rows, which may be an average or the like.
func (a *audit) weighStatistic(i int) verdict {
	t, r := a.traitsAt(i), a.rowAt(i)
	hasNext, afterTotal := i+1 < len(a.entries), a.followsTotal(i)
	computed := !t.typed && (afterTotal || a.followsTyped(i))
	switch {
	case t.numbers == 0 || t.dated || !a.closes(i) && (!computed || a.traitsAt(i+1).typed):
		return isData
	case r.isSummary():
		return verdictOf(afterTotal || computed || t.blanks || t.misplaced || a.entries[i].gap, t.numbers > 1 && a.report)
	case namesStatistic(r.first().Text):
		besideTotal := afterTotal || hasNext && !a.entries[i+1].isData()
		return verdictOf(besideTotal && t.numbers > 1, a.found > 0)
	}
	keyless := a.sample.key() >= 0 && !r.fills(a.sample.key()) && len(t.others) < 2
	return verdictOf(computed && keyless && (afterTotal || t.numbers > 1), false)
}
