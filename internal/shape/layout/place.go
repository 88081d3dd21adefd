package layout

import "github.com/rowcall/rowcall/internal/scalar"

// This file weighs the rows that add nothing up exactly. A total may be stale,
// may hold averages, or may include rows that the table does not list.

func (a *audit) markByPlace() {
	category := a.totalIsCategory()
	for i := range a.entries {
		switch e := &a.entries[i]; {
		case !e.isCandidate():
		case e.traits != nil && e.traits.sumFormula && !a.running:
			a.record(i, verdictOf(e.traits.blanks || a.closes(i) && a.weight(i) > light, true), sumByFormula)
		case e.label() == plainLabel && category && !e.traits.blanks:
		case e.label() > groupLabel:
			a.record(i, a.weighPlace(i), sumDisagrees)
		case !a.isRecord(e.line) && e.tally.size != amounts{}:
			a.record(i, a.weighSize(i), "is about as large as the rows next to it together")
		}
	}
}

// weighPlace weighs a row that has a total's label by where it stands.
func (a *audit) weighPlace(i int) verdict {
	t := a.traitsAt(i)
	closes, opens := i > 0 && a.closes(i), a.entries[i].opens || a.followsTotal(i)
	apart := t.blanks || t.misplaced || a.sample.standsOut(a.rowAt(i).first())
	switch {
	case t.label == sureLabel:
		isValue := a.subtotalIsValue && t.subtotal && !t.blanks
		return verdictOf(!a.hasOwnDetails(i) && !isValue && (t.numbers > 0 || closes), false)
	case t.numbers == 0:
		return verdictOf(t.label == plainLabel && closes && len(t.others) == 0 && a.sample.isDense(), false)
	case a.labelled*2 > a.rows && a.rows > 3 && a.found == 0:
		return isData // most rows are totals of something that is not in the table
	case a.hasOwnDetails(i):
		return a.weighDetailed(i)
	case t.dated:
		return verdictOf(false, t.blanks || closes && t.label == plainLabel)
	case t.label == plainLabel:
		total := closes || t.numbers > 2 || t.numbers > 1 && (apart || opens) || opens && a.weight(i) > light
		return verdictOf(total, t.blanks || opens || a.weight(i) >= covers || a.weight(i) == dwarfs)
	}
	return a.weighPartial(i, closes || opens, apart)
}

// weighDetailed weighs a labelled row that has details of its own, such as a
// country's code. It can be a total only of the whole table.
func (a *audit) weighDetailed(i int) verdict {
	if !a.isEdge(i) {
		return isData
	}
	t, weight := a.traitsAt(i), a.weight(i)
	total := weight >= covers && t.numbers > 2 || weight > light && t.label == plainLabel && a.report
	return verdictOf(total && !t.dated && (!t.readsAsName || a.report), weight >= covers && t.numbers > 1)
}

// weighPartial weighs a row with a label such as "Total exports". It is placed
// if it opens or closes a group, and apart if it has blanks or is bold.
func (a *audit) weighPartial(i int, placed, apart bool) verdict {
	t, weight := a.traitsAt(i), a.weight(i)
	named := a.namesSection(i) || i > 0 && a.namesGroupOf(i, a.row(a.entries[i].index-1))
	if weight == dwarfs && (t.trails || apart || named) {
		weight = covers // only "Total visits" among other measures is likely to be a measure itself
	}
	switch {
	case t.readsAsName && a.isKnownName(i):
		return isData
	case weight == dwarfs:
		return verdictOf(false, placed || a.report)
	case t.readsAsName && !apart && a.found == 0 && !a.report:
		return verdictOf(placed && weight >= covers && t.numbers > 2, named || placed && weight >= covers)
	case a.namesSection(i), a.followsTotal(i) && a.closes(i), weight >= covers && a.report:
		return isTotal
	}
	total := t.numbers > 1 && (apart && placed || weight >= covers || weight >= leads && (placed || a.report))
	return verdictOf(total, named || apart && placed || weight >= covers || weight >= leads && a.report)
}

// weighSize weighs a row with no label by its size, if it stands where a total would.
func (a *audit) weighSize(i int) verdict {
	e := &a.entries[i]
	if !a.isEdge(i) && !e.unusual && !a.isParent(i) {
		return isData
	}
	t, name := a.traitsAt(i), a.rowAt(i).first()
	switch {
	case t.dated:
	case t.isNameless():
		weight := a.weigh(i, a.group(i, up))
		computed := !t.typed && a.followsTyped(i)
		return verdictOf(a.closes(i) && (weight == nearly || computed && weight >= leads), i == len(a.entries)-1 && weight >= covers && t.numbers > 1)
	case a.isEdge(i):
		rest := a.allBut(i)
		weight := a.weigh(i, rest)
		if name.isWord() && namesWhole(name.Text) {
			return verdictOf(weight >= covers && t.numbers > 1 && rest.parts > 2, weight >= leads || a.report)
		}
		return verdictOf(weight == nearly && rest.parts > 3, weight >= covers && rest.parts > 3 && a.report)
	case a.isParent(i):
		weight := a.weigh(i, a.children(i))
		return verdictOf(weight == nearly || weight >= leads && a.unlabelled, weight >= covers)
	}
	return isData
}

// totalIsCategory reports whether Total is one of its column's values, as in
// Partial and Total for kinds of loss. It then recurs, never adds anything up,
// and comes neither at regular steps nor at the same end of each group.
func (a *audit) totalIsCategory() bool {
	var at []int
	allOpen, allClose := true, true
	for i := range a.entries {
		if e := &a.entries[i]; e.label() == plainLabel {
			if !e.isData() {
				return false
			}
			at, allOpen, allClose = append(at, e.index), allOpen && e.opens, allClose && a.closes(i)
		}
	}
	regular := len(at) > 2 && at[1]-at[0] > 2
	for n := 2; n < len(at); n++ {
		regular = regular && at[n]-at[n-1] == at[1]-at[0]
	}
	return len(at) > 1 && !allOpen && !allClose && !regular && !a.report
}

func (a *audit) weigh(i int, w window) weight { return w.weigh(a.columns, &a.entries[i].tally.sum) }

// weight returns how a row compares in size with the group above it, the group
// below it, or all the other rows, whichever makes it heaviest.
func (a *audit) weight(i int) weight {
	weight := max(a.weigh(i, a.group(i, up)), a.weigh(i, a.group(i, down)))
	if a.isEdge(i) {
		weight = max(weight, a.weigh(i, a.allBut(i)))
	}
	return weight
}

// group returns the window of the data on one side of an entry, up to the edge
// of its group or the next row that may be a total. It passes over a few such
// rows that stand right next to the entry.
func (a *audit) group(i int, dir direction) (w window) {
	for j, steps := i+int(dir), 0; j >= 0 && j < len(a.entries); j, steps = j+int(dir), steps+1 {
		e := &a.entries[j]
		if !e.isData() || e.label() > groupLabel || e.traits != nil && (e.traits.isNameless() || e.traits.sumFormula) {
			if w.parts > 0 || steps > maxTitleLines {
				break
			}
			continue
		}
		if dir == down && e.opens && w.parts > 1 {
			break
		}
		if w.addPart(e.tally); dir == up && e.opens && w.parts > 1 {
			break
		}
	}
	return w
}

// allBut returns the window of all the data but one entry.
func (a *audit) allBut(i int) (w window) {
	for j := range a.entries {
		if e := &a.entries[j]; j != i && e.isData() {
			w.addPart(e.tally)
		}
	}
	return w
}

// children returns the window of the data that is indented one step under an entry.
func (a *audit) children(i int) (w window) {
	for j := i + 1; j < len(a.entries) && a.indentAt(j) > a.indentAt(i); j++ {
		if e := &a.entries[j]; e.isData() && a.indentAt(j) <= a.indentAt(i+1) {
			w.addPart(e.tally)
		}
	}
	return w
}

// isParent reports whether the row under an entry is indented further.
func (a *audit) isParent(i int) bool { return i+1 < len(a.entries) && a.indentAt(i+1) > a.indentAt(i) }

// indentAt returns the indent of an entry's name. Numbers have none, since
// spaces before them only align them.
func (a *audit) indentAt(i int) int {
	key := a.sample.key()
	if key < 0 || a.sample.typeOf(key) != scalar.Text {
		return 0
	}
	batch, at := a.locate(a.entries[i].index)
	return batch.Column(key).Style(at).Indent()
}

// followsTyped reports whether the row above an entry has a number that is no formula's.
func (a *audit) followsTyped(i int) bool {
	return i > 0 && a.traitsOf(a.row(a.entries[i].index-1)).typed
}
