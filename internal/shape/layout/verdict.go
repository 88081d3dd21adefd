package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// This file weighs the evidence on a row that may be a total.

// verdict is what the evidence makes of a row.
type verdict uint8

const (
	isData verdict = iota
	isPossible
	isTotal
)

// verdictOf returns the first verdict whose condition holds.
func verdictOf(total, possible bool) verdict {
	switch {
	case total:
		return isTotal
	case possible:
		return isPossible
	}
	return isData
}

// record gives an entry the role that a verdict calls for.
func (a *audit) record(i int, v verdict, reason string) {
	switch e := &a.entries[i]; {
	case v == isTotal:
		a.found++
		e.set(columnar.RoleTotal, reason)
	case v == isPossible && e.doubt != mayBeTotal:
		e.doubt, e.reason = mayBeTotal, "may be a total: it "+reason
	}
}

// judge weighs a row whose amounts agree with a window, and reports whether it is a total.
func (a *audit) judge(i int, m match) bool {
	t := a.traitsAt(i)
	v := a.weighUnlabelled(i, m)
	if v == isTotal && t.label == noLabel {
		a.unnamed = true
	}
	if t.label != noLabel || t.sumFormula {
		v = max(v, a.weighLabelled(i, m))
	}
	reason := sumOfAbove
	switch {
	case m.all:
		reason = sumOfAll
	case m.dir == up:
		reason = sumOfBelow
	}
	a.record(i, v, reason)
	return v == isTotal
}

// weighLabelled weighs a match for a row that has a total's label or formula.
func (a *audit) weighLabelled(i int, m match) verdict {
	t, r := a.traitsAt(i), a.row(a.entries[i].index)
	several, fitting := m.parts > 1, m.aligned || m.telling()
	switch {
	case t.sumFormula && !a.running:
		return verdictOf(several && fitting || t.blanks, true)
	case t.label == noLabel:
		return isData
	case a.hasOwnDetails(i):
		return verdictOf(t.label == sureLabel && fitting && m.dir == down || m.all && m.telling() && m.whole() || m.proofs > 1 && m.digits > 4, false)
	case a.subtotalIsValue && isSubtotal(r, t) && !t.blanks:
		return isPossible
	case m.dir == up && (!several || !m.telling() && !m.aligned):
		return isData
	case t.label >= plainLabel:
		return verdictOf(fitting && (several || t.blanks || t.label == sureLabel || a.recurs && m.whole() && a.found > 0), false)
	}
	named := m.dir == down && a.mentions(a.row(a.entries[m.near].index), t.group)
	if t.label == groupLabel {
		return verdictOf(named, false)
	}
	// One small number adds up by chance too often to tell Total Energies from a total.
	beyondChance := m.telling() || m.aligned && (t.blanks || m.whole() && (m.proofs > 1 || a.closes(i) || !a.readsAsName(i)))
	return verdictOf(named || a.namesSection(i) || several && beyondChance && !a.isKnownName(i), false)
}

// weighUnlabelled weighs a match by the arithmetic, and by how the row differs from its window.
func (a *audit) weighUnlabelled(i int, m match) verdict {
	e, t := &a.entries[i], a.traitsAt(i)
	r, near := a.row(e.index), a.row(a.entries[m.near].index)
	if m.parts < 2 || m.proofs == 0 || slices.ContainsFunc(t.others, func(c cell) bool { return c.typ == scalar.Date }) {
		return isData
	}
	// The more rows there are, the likelier it is that one adds up by chance.
	chance := math.Log10(float64(len(a.entries)))
	if m.all {
		chance = 0.5
	}
	if len(t.others) > 1 && !t.blanks {
		chance += 1.5 // it has details as a record does
	}
	most := m.equal*2 > m.compared
	nameless := t.blanks && (len(t.others) == 0 || !r.fills(a.sample.key())) && a.fillsKey(near)
	switch {
	case a.isRecord(e.line) && !nameless:
		return verdictOf(false, m.proofs > 1 && most && m.digits > chance+3)
	case nameless && m.aligned && (m.telling() || m.all && m.parts > 2),
		a.standsApart(i, r, near) && (m.telling() && (m.aligned || most) || m.aligned && m.whole() && m.proofs > 1),
		m.proofs > 1 && m.digits > chance+2.7 && (most || m.digits > chance+4),
		m.proofs > 1 && most && a.unnamed && m.digits > chance+1.5,
		m.proofs > 1 && m.whole() && m.aligned && a.unnamed:
		return isTotal
	}
	return verdictOf(false, m.all && m.parts > 2 && (m.telling() || m.proofs > 1) || most && m.digits > chance+2.5)
}

func (a *audit) fillsKey(r *row) bool { return r.fills(a.sample.key()) }

// standsApart reports whether a row is set off from one of the rows that it may
// add up: by bold type, a lesser indent, the outline, formulas, or its name.
func (a *audit) standsApart(i int, r, near *row) bool {
	own, other, t := r.first(), near.first(), a.traitsAt(i)
	return own.IsBold() && !other.IsBold() ||
		own.isWord() && (own.column < other.column || own.column == other.column && indentOf(own) < indentOf(other)) && a.sample.typeOf(other.column) == scalar.Text ||
		a.OutlineLevel(r.number) < a.OutlineLevel(near.number) ||
		t.numbers > 0 && !t.typed && a.traitsOf(near).typed ||
		own.isWord() && (namesWhole(own.Text) || other.isValue() && own.column == other.column && !scalar.HasDigit(own.Text))
}

func (a *audit) mentions(r *row, name string) bool {
	return name != "" && r.any(func(c cell) bool { return strings.EqualFold(strings.Trim(a.Spell(c.Cell), labelPadding), name) })
}

// namesSection reports whether a row's label names a section above it, as Total Income does.
func (a *audit) namesSection(i int) bool {
	group := a.traitsAt(i).group
	return group != "" && a.sections[group]
}

// readsAsName reports whether a row's label could well be a name, as Total Energies could.
func (a *audit) readsAsName(i int) bool {
	c := a.row(a.entries[i].index).get(a.traitsAt(i).labelColumn)
	rest, starts := strings.CutPrefix(strings.ToLower(c.Text), "total ")
	return starts && !startsLower(c.Text[len(c.Text)-len(rest):]) && !isPrompt(c.Text) && !strings.HasPrefix(rest, "-")
}

// isKnownName reports whether the same partial label stands on an earlier row
// that was left as data.
func (a *audit) isKnownName(i int) bool {
	first := a.firstUse[a.traitsAt(i).group]
	return first < i && a.entries[first].isData()
}

// group returns the window of the data next to an entry, up to the edge of its group.
func (a *audit) group(i int, dir direction) (w window) {
	for j := i + int(dir); j >= 0 && j < len(a.entries) && a.effort <= 2*effortPerEntry*len(a.entries); j += int(dir) {
		e := &a.entries[j]
		if a.effort++; !e.isData() || e.traits != nil && e.traits.label >= plainLabel || dir == down && e.opens && w.parts > 1 {
			if w.parts > 0 {
				break
			}
			continue
		}
		if w.addPart(&e.tally, e.line.rows); dir == up && e.opens && w.parts > 1 {
			break
		}
	}
	return w
}

// weight returns how a row compares in size with the group that it opens or closes.
func (a *audit) weight(i int) weight {
	e := &a.entries[i]
	above, below := a.group(i, up), a.group(i, down)
	weight := max(above.weigh(a.columns, &e.sum), below.weigh(a.columns, &e.sum))
	if i == 0 || i == len(a.entries)-1 {
		rest := a.allBut(i)
		weight = max(weight, rest.weigh(a.columns, &e.sum))
	}
	return weight
}

// allBut returns the window of all the data but one entry.
func (a *audit) allBut(i int) (w window) {
	for j := range a.entries {
		if e := &a.entries[j]; j != i && e.isData() {
			w.addPart(&e.tally, e.line.rows)
		}
	}
	return w
}

// markByPlace decides on the rows that add nothing up exactly. A total may be
// stale, may be an average, or may include rows that the table does not list.
func (a *audit) markByPlace() {
	category := a.totalIsCategory()
	for i := range a.entries {
		e := &a.entries[i]
		if !e.isData() || !e.isRow() {
			continue
		}
		switch t := e.traits; {
		case t != nil && t.sumFormula && !a.running:
			a.record(i, verdictOf(t.blanks || a.closes(i) && a.weight(i) >= covers, true), "adds up its column by formula")
		case t != nil && t.label > groupLabel && !(category && t.label == plainLabel && !t.blanks):
			a.record(i, a.weighPlace(i), labelledAsTotal)
		case a.isRecord(e.line):
		default:
			a.record(i, a.weighSize(i), "is about as large as the rows next to it together")
		}
	}
}

const labelledAsTotal = "is labelled as a total, though the rows next to it do not add up to it"

// weighPlace weighs a labelled row by where it stands.
func (a *audit) weighPlace(i int) verdict {
	e, t := &a.entries[i], a.traitsAt(i)
	r := a.row(e.index)
	closes, opens := a.closes(i) && i > 0, e.opens || !a.entries[i-1].isData()
	dated := slices.ContainsFunc(t.others, func(c cell) bool { return c.typ == scalar.Date })
	apart := t.blanks || t.misplaced || a.sample.standsOut(r.first())
	switch {
	case t.label == sureLabel:
		return verdictOf(!a.hasOwnDetails(i) && (t.numbers > 0 || closes) && (t.blanks || !a.subtotalIsValue || !isSubtotal(r, t)), false)
	case t.numbers == 0:
		return verdictOf(t.label == plainLabel && closes && len(t.others) == 0 && a.sample.isDense(), false)
	case a.labelled*2 > a.rows && a.rows > 3 && a.found == 0:
		return isData // most rows are totals of something that is not in the table
	case a.hasOwnDetails(i):
		edge := i == 0 || i == len(a.entries)-1
		return verdictOf(edge && !dated && (a.weight(i) >= covers && t.numbers > 2 || t.label == plainLabel && a.isReport() && a.weight(i) >= leads), edge && a.weight(i) >= covers && t.numbers > 1)
	case t.label == plainLabel:
		return verdictOf(!dated && (closes || apart && t.numbers > 1 || opens && (t.numbers > 1 || a.weight(i) >= leads) || t.numbers > 2), t.blanks || closes || opens)
	}
	named := a.namesSection(i) || i > 0 && a.mentions(a.row(e.index-1), t.group)
	weight, placed := a.weight(i), closes || opens
	if a.readsAsName(i) && !apart && a.found == 0 && !a.isReport() {
		return verdictOf(placed && weight >= covers && t.numbers > 2, named || placed && weight >= covers)
	}
	total := t.numbers > 1 && (apart && placed || weight >= covers || weight >= leads && (placed || a.isReport())) || a.namesSection(i) ||
		closes && i > 0 && !a.entries[i-1].isData() || weight >= covers && a.isReport()
	return verdictOf(total && !dated, named || apart && placed || weight >= covers || a.isReport() && weight >= leads)
}

// weighSize weighs a row with no label by its size, if it stands where a total would.
func (a *audit) weighSize(i int) verdict {
	e := &a.entries[i]
	first, last := a.isOutermost(i, up), a.isOutermost(i, down)
	if !first && !last && !e.unusual && !a.isParent(i) || e.size == (amounts{}) {
		return isData
	}
	t, r := a.traitsAt(i), a.row(e.index)
	dir := down
	if last || t.blanks {
		dir = up
	}
	w := a.group(i, dir)
	if (first || last) && !t.blanks {
		w = a.allBut(i)
	}
	weight := w.weigh(a.columns, &e.sum)
	switch {
	case slices.ContainsFunc(t.others, func(c cell) bool { return c.typ == scalar.Date }):
		return isData
	case t.blanks && len(t.others) == 0:
		return verdictOf(a.closes(i) && (weight == nearly || !t.typed && weight >= leads && a.followsTyped(i)), last && weight >= covers && t.numbers > 1)
	case (first || last) && r.first().isWord() && namesWhole(r.first().Text):
		return verdictOf(weight >= covers && t.numbers > 1 && w.parts > 2, weight >= leads || a.isReport())
	case first || last:
		return verdictOf(weight == nearly && w.parts > 3, weight >= covers && w.parts > 3 && (t.numbers > 2 || a.isReport()))
	case a.isParent(i):
		children := a.children(i)
		weight = children.weigh(a.columns, &e.sum)
		return verdictOf(weight == nearly || a.unnamed && weight >= leads, weight >= covers)
	}
	return isData
}

// isParent reports whether the row under an entry is indented further.
func (a *audit) isParent(i int) bool {
	return i+1 < len(a.entries) && a.indentAt(i+1) > a.indentAt(i)
}

// indentAt returns the indent of an entry's name.
func (a *audit) indentAt(i int) int {
	if a.sample.key() < 0 || a.sample.typeOf(a.sample.key()) != scalar.Text {
		return 0
	}
	batch, at := a.locate(a.entries[i].index)
	return batch.Column(a.sample.key()).Style(at).Indent()
}

// children returns the window of the data that is indented under an entry.
func (a *audit) children(i int) (w window) {
	for j := i + 1; j < len(a.entries) && a.indentAt(j) > a.indentAt(i); j++ {
		if e := &a.entries[j]; e.isData() && a.indentAt(j) <= a.indentAt(i+1) {
			w.addPart(&e.tally, e.line.rows)
		}
	}
	return w
}

// totalIsCategory reports whether Total is one of its column's values, as in
// Partial and Total for kinds of loss: it recurs, adds nothing up, and neither
// comes at regular steps nor opens or closes each group.
func (a *audit) totalIsCategory() bool {
	var at []int
	placed := true
	for i := range a.entries {
		if e := &a.entries[i]; e.traits != nil && e.traits.label == plainLabel {
			if !e.isData() {
				return false
			}
			at, placed = append(at, e.index), placed && (e.opens || a.closes(i)) && e.gap != a.closes(i) || placed && e.opens && !a.closes(i)
		}
	}
	regular := len(at) > 2
	for n := 2; n < len(at); n++ {
		regular = regular && at[n]-at[n-1] == at[1]-at[0] && at[1]-at[0] > 2
	}
	return len(at) > 1 && !placed && !regular && !a.isReport()
}

// markDerived finds the rows that are worked out from totals or from whole
// columns, such as a net income or an average.
func (a *audit) markDerived() {
	var totals []*entry
	for i := range a.entries {
		e := &a.entries[i]
		if e.isData() && e.isRow() && i > 0 {
			afterTotal := !a.entries[i-1].isData()
			switch n := len(totals); {
			case n > 1 && afterTotal && isDifference(a.columns, e, totals[n-2], totals[n-1]):
				e.set(columnar.RoleTotal, "is the difference of two totals")
			case i+maxTitleLines >= len(a.entries):
				a.record(i, a.weighStatistic(i, afterTotal), "is worked out from the rows above")
			}
		}
		if !e.isData() {
			totals = append(totals, e)
		}
	}
}

func isDifference(columns []summed, e, minuend, subtrahend *entry) bool {
	var w window
	negative := subtrahend.tally
	for j := range negative.sum {
		negative.sum[j] = -negative.sum[j]
	}
	w.addPart(&minuend.tally, 1)
	w.addPart(&negative, 1)
	m := compare(columns, &e.sum, &w)
	return m.proofs > 0 && m.equal*2 > m.compared
}

// weighStatistic weighs one of the last rows, which may be an average or the like.
func (a *audit) weighStatistic(i int, afterTotal bool) verdict {
	e, t := &a.entries[i], a.traitsAt(i)
	r := a.row(e.index)
	computed := t.numbers > 0 && !t.typed && (afterTotal || a.followsTyped(i))
	if !a.closes(i) && !(computed && i+1 < len(a.entries) && !a.traitsAt(i+1).typed) || t.numbers == 0 || a.isRecord(e.line) {
		return isData
	}
	if r.isSummary() {
		return verdictOf(afterTotal || computed || t.blanks || t.misplaced || e.gap, t.numbers > 1)
	}
	if namesStatistic(r.first().Text) {
		beforeTotal := i+1 < len(a.entries) && !a.entries[i+1].isData()
		return verdictOf(t.numbers > 1 && (afterTotal || beforeTotal), a.found > 0)
	}
	unnamed := !a.fillsKey(r) && a.sample.key() >= 0 && len(t.others) < 2
	return verdictOf(computed && unnamed && (afterTotal || t.numbers > 1), afterTotal && i == len(a.entries)-1 && a.entries[i-1].reason == sumOfAll)
}

// followsTyped reports whether the row above an entry has a number that is no formula's.
func (a *audit) followsTyped(i int) bool {
	return i > 0 && a.traitsOf(a.row(a.entries[i].index-1)).typed
}
