package layout

import (
	"math"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// This file weighs a row whose amounts agree with the sums of other rows.

// match is a window of rows whose sums agree with a row.
type match struct {
	agreement
	dir     direction
	parts   int  // the rows and totals in the window
	near    int  // the entry of the window that is next to the row
	end     int  // the entry of the window's other end
	far     int  // the furthest one that the entry at that end stands for
	aligned bool // the window starts where a group does
	all     bool // it holds all the other rows
}

// judge records what a match makes of a row, and reports whether it is a total.
func (a *audit) judge(i int, m match) bool {
	v := a.weighArithmetic(i, m)
	if v != isData && m.dir == up && a.endsInDifference(i, m) {
		a.record(m.end, isTotal, "is a row above it less the rows between")
		return false
	}
	switch t := a.traitsAt(i); {
	case a.doubled:
		v = verdictOf(m.whole() && m.aligned && a.entries[m.near].isData(), false)
	case t.sumFormula && !a.running:
		v = max(v, verdictOf(m.parts > 1 && (m.aligned || m.telling()) || t.blanks, true))
	case t.label != noLabel:
		v = max(v, a.weighLabel(i, m))
	case v == isTotal:
		a.unlabelled = true
		a.entries[i].mayBeData = len(t.others) > 0 && !a.standsApart(i, a.rowAt(m.near)) && (m.dir == down || !a.isParent(i))
	}
	switch {
	case m.all:
		a.record(i, v, sumOfAll)
	case m.dir == up:
		if a.record(i, v, "is the sum of rows below it"); v == isTotal {
			a.entries[i].heads = a.entries[m.far].index + a.entries[m.far].rows
		}
	default:
		a.record(i, v, "is the sum of rows above it")
	}
	return v == isTotal
}

// endsInDifference reports whether a row is the sum of those under it only because
// the last of them is what remains of it, as a profit is of a revenue. Arithmetic
// cannot tell the two apart, so it goes by which of the rows is marked.
func (a *audit) endsInDifference(i int, m match) bool {
	t, first, last := a.traitsAt(i), a.rowAt(i), a.rowAt(m.end)
	if m.parts < 2 || a.entries[m.end].rows > 1 || t.sumFormula || a.isParent(i) || t.label != noLabel && !namesDifference(last.first().Text) {
		return false
	}
	own, other := first.first(), last.first()
	bolder := other.IsBold() && !a.rowAt(m.near).first().IsBold()
	computed := !a.traitsAt(m.end).typed && a.traitsAt(m.near).typed
	return bolder || computed || namesDifference(other.Text) && t.label < plainLabel && !namesWhole(own.Text) && (!own.IsBold() || other.IsBold())
}

// weighLabel weighs a match for a row that has a total's label.
func (a *audit) weighLabel(i int, m match) verdict {
	t := a.traitsAt(i)
	several, credible := m.parts > 1, m.aligned || m.telling()
	switch {
	case a.subtotalIsValue && t.subtotal && !t.blanks:
		return isPossible
	case a.hasOwnDetails(i):
		sumsAll := m.all && m.telling() && m.whole()
		return verdictOf(sumsAll || m.isStrong() && !t.readsAsName || t.label == sureLabel && credible && m.dir == down, false)
	case m.dir == up && (!several || !credible):
		return isData
	case t.label >= plainLabel:
		likeOthers := a.recurs && m.whole() && a.found > 0
		return verdictOf(credible && (several || t.blanks || t.label == sureLabel || likeOthers), false)
	case m.dir == down && a.namesGroupOf(i, a.rowAt(m.near)):
		return isTotal
	case t.label == groupLabel:
		return verdictOf(several && m.aligned && m.whole() && m.proofs > 1, false)
	}
	// One small number adds up by chance too often to tell Total Energies from a total.
	beyondChance := m.telling() || m.aligned && (t.blanks || m.whole() && (m.proofs > 1 || a.closes(i) || !t.readsAsName))
	return verdictOf(a.namesSection(i) || several && beyondChance && !a.isKnownName(i), false)
}

// How many digits of agreement it takes, beyond those that chance explains, to
// make a total of a row that nothing else marks as one.
const (
	digitsAlone       = 2.7
	digitsInFewerHalf = 4   // if most of its columns do not agree
	digitsAmongOthers = 1.5 // if the table has other such totals
	digitsForPossible = 2.5
	digitsForHint     = 1.2 // to count towards digitsTogether
	digitsTogether    = 3.2
)

// weighArithmetic weighs a match without regard to a label.
func (a *audit) weighArithmetic(i int, m match) verdict {
	t, r, near := a.traitsAt(i), a.rowAt(i), a.rowAt(m.near)
	switch {
	case t.dated:
		return isData
	case m.whole() && m.dir == up && a.isParent(i) && a.children(i).parts == m.parts:
		return isTotal // it is the sum of just the rows that are indented under it
	case m.proofs == 0:
		// One row is the whole sum. That shows a total only where other groups have one like it.
		return verdictOf(m.whole() && m.dir == down && m.aligned && t.isNameless() && a.found > 0, false)
	}
	digits, several := m.digits-a.chance(i, m), m.proofs > 1
	keyless := t.blanks && (len(t.others) == 0 || !r.fills(a.sample.key())) && near.fills(a.sample.key())
	switch {
	case keyless && m.aligned && (m.telling() || m.all && m.parts > 2):
		return isTotal
	case m.all && m.parts == 2 && m.dir == up && t.label == noLabel && !a.standsApart(i, near):
		return verdictOf(false, several && digits > digitsAmongOthers) // the last of three rows may as well be a difference
	case a.isRecord(a.entries[i].line):
		return verdictOf(false, several && m.most() && digits > digitsAlone)
	case a.standsApart(i, near) && (m.telling() && (m.aligned || m.most()) || m.aligned && m.whole() && several),
		several && (m.most() && digits > digitsAlone || digits > digitsInFewerHalf),
		a.unlabelled && several && m.most() && digits > digitsAmongOthers,
		a.unlabelled && m.whole() && m.aligned && (several || m.telling() && m.equal > 1),
		a.found > 0 && m.all && m.whole() && m.telling():
		return isTotal
	}
	if several && m.whole() && digits > digitsForHint {
		a.hints[i] = digits
	}
	sumsAll := m.all && m.parts > 2 && (m.telling() || several)
	return verdictOf(false, sumsAll || m.most() && digits > digitsForPossible || several && m.whole() && digits > digitsAmongOthers)
}

// hintsAddUp reports whether several weak matches are together beyond chance.
func (a *audit) hintsAddUp() bool {
	sum := 0.0
	for _, digits := range a.hints {
		sum += digits
	}
	return len(a.hints) > 1 && sum > digitsTogether
}

// chance returns how many digits of agreement a coincidence would explain. The
// more rows there are, the likelier it is that one of them adds up.
func (a *audit) chance(i int, m match) float64 {
	digits := math.Log10(float64(len(a.entries)))
	if m.all {
		digits = 0.5 // only the first and the last row can be that
	}
	if t := a.traitsAt(i); len(t.others) > 1 && !t.blanks {
		digits += 1.5 // it has details, as a record does
	}
	return digits
}

// standsApart reports whether a row is set off from one of the rows that it may add up.
func (a *audit) standsApart(i int, near *row) bool {
	r, t := a.rowAt(i), a.traitsAt(i)
	own, other := r.first(), near.first()
	switch {
	case own.IsBold() && !other.IsBold(), a.OutlineLevel(r.number) < a.OutlineLevel(near.number):
		return true
	case t.numbers > 0 && !t.typed && a.traitsOf(near).typed:
		return true // it has formulas where the other has typed numbers
	case !own.isWord():
		return false
	case a.sample.typeOf(other.column) != scalar.Text:
		return own.column == other.column && !scalar.HasDigit(own.Text) // a word among years or dates
	}
	return namesWhole(own.Text) || own.column < other.column || own.column == other.column && indentOf(own) < indentOf(other)
}

// namesGroupOf reports whether an entry's label names a cell of a row, as "North total" does.
func (a *audit) namesGroupOf(i int, r *row) bool {
	group := a.traitsAt(i).group
	return group != "" && r.any(func(c cell) bool { return strings.EqualFold(strings.Trim(a.Spell(c.Cell), labelPadding), group) })
}

// isKnownName reports whether an entry's label stands on an earlier row that was left as data.
func (a *audit) isKnownName(i int) bool {
	first := a.firstUse[a.traitsAt(i).group]
	return first < i && a.entries[first].isData() && a.entries[first].ambiguity == unambiguous
}

// namesSection reports whether an entry's label names a section, as "Total Income" does.
func (a *audit) namesSection(i int) bool {
	group := a.traitsAt(i).group
	return group != "" && a.sections[group]
}
