package layout

// This file weighs the rows that add nothing up exactly. A total may be stale,
// may hold averages, or may include rows that the table does not list.

func (f *totalFinder) markByPlace() {
	category := f.totalIsCategory()
	for i := range f.entries {
		switch e := &f.entries[i]; {
		case !e.isCandidate():
		case e.traits != nil && e.traits.sumFormula && !f.running:
			f.record(i, verdictOf(e.traits.blanks || f.closes(i) && f.weight(i) > light, true), sumByFormula)
		case e.label() == plainLabel && category && !e.traits.blanks:
		case e.label() > groupLabel:
			f.record(i, f.weighPlace(i), sumDisagrees)
		case !f.isRecord(e.line) && e.tally.size != amounts{}:
			f.record(i, f.weighSize(i), "is about as large as the rows next to it together")
		}
	}
}

// weighPlace weighs a row that has a total's label by where it stands.
func (f *totalFinder) weighPlace(i int) verdict {
	t := f.traitsAt(i)
	closes, opens := i > 0 && f.closes(i), f.entries[i].opens || f.followsTotal(i)
	apart := t.blanks || t.misplaced || f.sample.standsOut(f.rowAt(i).first())
	switch {
	case t.label == sureLabel:
		isValue := f.subtotalIsValue && t.subtotal && !t.blanks
		return verdictOf(!f.hasOwnDetails(i) && !isValue && (t.numbers > 0 || closes), false)
	case t.numbers == 0:
		return verdictOf(t.label == plainLabel && closes && t.others == 0 && f.sample.isDense(), false)
	case f.labelled*2 > f.rows && f.rows > 3 && f.found == 0:
		return isData // most rows are totals of something that is not in the table
	case f.hasOwnDetails(i):
		return f.weighDetailed(i)
	case t.dated:
		return verdictOf(false, t.blanks || closes && t.label == plainLabel)
	case t.label == plainLabel:
		total := closes || t.numbers > 2 || t.numbers > 1 && (apart || opens) || opens && f.weight(i) > light
		return verdictOf(total, t.blanks || opens || f.weight(i) >= covers || f.weight(i) == dwarfs)
	}
	return f.weighPartial(i, closes || opens, apart)
}

// weighDetailed weighs a labelled row that has details of its own, such as a
// country's code. It can be a total only of the whole table.
func (f *totalFinder) weighDetailed(i int) verdict {
	if !f.isEdge(i) {
		return isData
	}
	t, weight := f.traitsAt(i), f.weight(i)
	total := weight >= covers && t.numbers > 2 || weight > light && t.label == plainLabel && f.report
	return verdictOf(total && !t.dated && (!t.readsAsName || f.report), weight >= covers && t.numbers > 1)
}

// weighPartial weighs a row with a label such as "Total exports". It is placed
// if it opens or closes a group, and apart if it has blanks or is bold.
func (f *totalFinder) weighPartial(i int, placed, apart bool) verdict {
	t, weight := f.traitsAt(i), f.weight(i)
	named := f.namesSection(i) || i > 0 && f.namesGroupOf(i, f.row(f.entries[i].index-1))
	if weight == dwarfs && (t.trails || apart || named) {
		weight = covers // only "Total visits" among other measures is likely to be a measure itself
	}
	switch {
	case t.readsAsName && f.isKnownName(i):
		return isData
	case weight == dwarfs:
		return verdictOf(false, placed || f.report)
	case t.readsAsName && !apart && f.found == 0 && !f.report:
		return verdictOf(placed && weight >= covers && t.numbers > 2, named || placed && weight >= covers)
	case f.namesSection(i), f.followsTotal(i) && f.closes(i), weight >= covers && f.report:
		return isTotal
	}
	total := t.numbers > 1 && (apart && placed || weight >= covers || weight >= leads && (placed || f.report))
	return verdictOf(total, named || apart && placed || weight >= covers || weight >= leads && f.report)
}

// weighSize weighs a row with no label by its size, if it stands where a total would.
func (f *totalFinder) weighSize(i int) verdict {
	e := &f.entries[i]
	if !f.isEdge(i) && !e.unusual && !f.isParent(i) {
		return isData
	}
	t, name := f.traitsAt(i), f.rowAt(i).first()
	switch {
	case t.dated:
	case t.isNameless():
		weight := f.weigh(i, f.group(i, up))
		computed := !t.typed && f.followsTyped(i)
		return verdictOf(f.closes(i) && (weight == nearly || computed && weight >= leads), i == len(f.entries)-1 && weight >= covers && t.numbers > 1)
	case f.isEdge(i):
		rest := f.allBut(i)
		weight := f.weigh(i, rest)
		if name.isWord() && namesWhole(name.Text) {
			return verdictOf(weight >= covers && t.numbers > 1 && rest.parts > 2, weight >= leads || f.report)
		}
		return verdictOf(weight == nearly && rest.parts > 3, weight >= covers && rest.parts > 3 && f.report && !f.isRanking())
	case f.isParent(i):
		weight := f.weigh(i, f.children(i))
		return verdictOf(weight == nearly || weight >= leads && f.unlabelled, weight >= covers)
	}
	return isData
}

// totalIsCategory reports whether Total is one of its column's values, as in
// Partial and Total for kinds of loss. It then recurs, never adds anything up,
// and comes neither at regular steps nor at the same end of each group.
func (f *totalFinder) totalIsCategory() bool {
	var at []int
	allOpen, allClose := true, true
	for i := range f.entries {
		if e := &f.entries[i]; e.label() == plainLabel {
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

func (f *totalFinder) weigh(i int, w window) weight {
	return w.weigh(&f.entries[i].tally.sum)
}

// weight returns how a row compares in size with the group above it, the group
// below it, or all the other rows, whichever makes it heaviest.
func (f *totalFinder) weight(i int) weight {
	weight := max(f.weigh(i, f.group(i, up)), f.weigh(i, f.group(i, down)))
	if f.isEdge(i) {
		weight = max(weight, f.weigh(i, f.allBut(i)))
	}
	return weight
}
