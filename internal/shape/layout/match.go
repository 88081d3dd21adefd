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
	far     int  // the last entry that the window covers, counting the rows of a total at its end
	aligned bool // the window starts where a group does
	all     bool // it holds all the other rows
}

// judge records the verdict on a row that has a match, and reports whether it is a total.
func (f *totalFinder) judge(i int, m match) bool {
	v := f.weighArithmetic(i, m)
	if v != isData && m.dir == up && f.endsInDifference(i, m) {
		f.record(m.end, isTotal, "is a row above it less the rows between")
		return false
	}
	switch t := f.traitsAt(i); {
	case f.doubled:
		v = verdictOf(m.whole() && m.aligned && f.entries[m.near].isData(), false)
	case t.sumFormula && !f.running:
		v = max(v, verdictOf(m.parts > 1 && (m.aligned || m.isPrecise()) || t.blanks, true))
	case t.label != noLabel:
		v = max(v, f.weighLabel(i, m))
	case v == isTotal:
		f.unlabelled = true
		f.entries[i].mayBeData = t.others > 0 && !f.standsApart(i, f.rowAt(m.near)) && (m.dir == down || !f.isParent(i))
	}
	f.recordMatch(i, m, v)
	if v != isTotal {
		f.addLink(i, m)
	}
	return v == isTotal
}

// recordMatch records a verdict, with a match as its reason.
func (f *totalFinder) recordMatch(i int, m match, v verdict) {
	switch {
	case m.all:
		f.record(i, v, sumOfAll)
	case m.dir == up:
		if f.record(i, v, "is the sum of rows below it"); v == isTotal {
			f.entries[i].heads = f.entries[m.far].index + f.entries[m.far].rows
		}
	default:
		f.record(i, v, "is the sum of rows above it")
	}
}

// endsInDifference reports whether a row is the sum of those under it only because
// the last of them is what remains of it, as a profit is of a revenue. Arithmetic
// cannot tell the two apart, so it goes by which of the rows is marked.
func (f *totalFinder) endsInDifference(i int, m match) bool {
	t, first, last := f.traitsAt(i), f.rowAt(i), f.rowAt(m.end)
	if m.parts < 2 || f.entries[m.end].rows > 1 || t.sumFormula || f.isParent(i) || t.label != noLabel && !namesDifference(last.first().Text) {
		return false
	}
	own, other := first.first(), last.first()
	bolder := other.IsBold() && !f.rowAt(m.near).first().IsBold()
	computed := !f.traitsAt(m.end).typed && f.traitsAt(m.near).typed
	return bolder || computed || namesDifference(other.Text) && t.label < plainLabel && !namesWhole(own.Text) && (!own.IsBold() || other.IsBold())
}

// weighLabel weighs a match for a row that has a total's label.
func (f *totalFinder) weighLabel(i int, m match) verdict {
	t := f.traitsAt(i)
	several, credible := m.parts > 1, m.aligned || m.isPrecise()
	switch {
	case f.subtotalIsValue && t.subtotal && !t.blanks:
		return isPossible
	case f.hasOwnDetails(i):
		sumsAll := m.all && m.isPrecise() && m.whole()
		return verdictOf(sumsAll || m.isStrong() && !t.readsAsName || t.label == sureLabel && credible && m.dir == down, false)
	case m.dir == up && (!several || !credible):
		return isData
	case t.label >= plainLabel:
		likeOthers := f.recurs && m.whole() && f.found > 0
		return verdictOf(credible && (several || t.blanks || t.label == sureLabel || likeOthers), false)
	case m.dir == down && f.namesGroupOf(i, f.rowAt(m.near)):
		return isTotal
	case t.label == groupLabel:
		return verdictOf(several && m.aligned && m.whole() && m.proofs > 1, false)
	}
	// One small number adds up by chance too often to tell Total Energies from a total.
	beyondChance := m.isPrecise() || m.aligned && (t.blanks || m.whole() && (m.proofs > 1 || f.closes(i) || !t.readsAsName))
	return verdictOf(f.namesSection(i) || several && beyondChance && !f.isKnownName(i), false)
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
func (f *totalFinder) weighArithmetic(i int, m match) verdict {
	t, r, near := f.traitsAt(i), f.rowAt(i), f.rowAt(m.near)
	switch {
	case t.dated:
		return isData
	case m.whole() && m.dir == up && f.isParent(i) && f.children(i).parts == m.parts:
		return isTotal // it is the sum of just the rows that are indented under it
	case m.proofs == 0:
		return f.weighCopy(i, m)
	}
	digits, several := m.digits-f.chance(i, m), m.proofs > 1
	keyless := t.blanks && (t.others == 0 || !r.fills(f.sample.key())) && near.fills(f.sample.key())
	switch {
	case keyless && m.aligned && (m.isPrecise() || m.all && m.parts > 2):
		return isTotal
	case m.all && m.parts == 2 && m.dir == up && t.label == noLabel && !f.standsApart(i, near):
		return verdictOf(false, several && digits > digitsAmongOthers) // the last of three rows may as well be a difference
	case f.isRecord(f.entries[i].line):
		return verdictOf(false, several && m.most() && digits > digitsAlone)
	case f.standsApart(i, near) && (m.isPrecise() && (m.aligned || m.most()) || m.aligned && m.whole() && several),
		several && (m.most() && digits > digitsAlone || digits > digitsInFewerHalf),
		f.unlabelled && several && m.most() && digits > digitsAmongOthers,
		f.unlabelled && m.whole() && m.aligned && (several || m.isPrecise() && m.equal > 1),
		f.found > 0 && m.all && m.whole() && m.isPrecise():
		return isTotal
	}
	if several && m.whole() && digits > digitsForHint {
		f.hints[i] = digits
	}
	sumsAll := m.all && m.parts > 2 && (m.isPrecise() || several)
	return verdictOf(false, sumsAll || m.most() && digits > digitsForPossible || several && m.whole() && digits > digitsAmongOthers)
}

// weighCopy weighs a match in which one row is the whole sum. That shows a total
// only where other groups have one like it.
func (f *totalFinder) weighCopy(i int, m match) verdict {
	if !m.whole() || m.dir != down || !m.aligned || f.found == 0 {
		return isData
	}
	t := f.traitsAt(i)
	likeOthers := f.unlabelled && m.equal > 1 && f.entries[m.near].isData()
	return verdictOf(t.isNameless() || likeOthers && t.blanks, likeOthers)
}

// hintsAddUp reports whether several weak matches are together beyond chance.
func (f *totalFinder) hintsAddUp() bool {
	sum := 0.0
	for _, digits := range f.hints {
		sum += digits
	}
	return len(f.hints) > 1 && sum > digitsTogether
}

// chance returns how many digits of agreement a coincidence would explain. The
// more rows there are, the likelier it is that one of them adds up.
func (f *totalFinder) chance(i int, m match) float64 {
	digits := math.Log10(float64(len(f.entries)))
	if m.all {
		digits = 0.5 // only the first and the last row can be that
	}
	if t := f.traitsAt(i); t.others > 1 && !t.blanks {
		digits += 1.5 // it has details, as a record does
	}
	return digits
}

// standsApart reports whether a row is set off from one of the rows that it may add up.
func (f *totalFinder) standsApart(i int, near *row) bool {
	r, t := f.rowAt(i), f.traitsAt(i)
	own, other := r.first(), near.first()
	switch {
	case own.IsBold() && !other.IsBold(), f.OutlineLevel(r.number) < f.OutlineLevel(near.number):
		return true
	case t.numbers > 0 && !t.typed && f.traitsOf(near).typed:
		return true // it has formulas where the other has typed numbers
	case !own.isWord():
		return false
	case f.sample.typeOf(other.column) != scalar.Text:
		return own.column == other.column && !scalar.HasDigit(own.Text) // a word among years or dates
	}
	return namesWhole(own.Text) || own.column < other.column || own.column == other.column && indentOf(own) < indentOf(other)
}

// namesGroupOf reports whether an entry's label names a cell of a row, as "North total" does.
func (f *totalFinder) namesGroupOf(i int, r *row) bool {
	group := f.traitsAt(i).group
	return group != "" && r.any(func(c cell) bool { return strings.EqualFold(trimPadding(f.Spell(c.Cell)), group) })
}

// isKnownName reports whether an entry's label stands on an earlier row that was left as data.
func (f *totalFinder) isKnownName(i int) bool {
	first := f.firstUse[f.traitsAt(i).group]
	return first < i && f.entries[first].isData() && f.entries[first].ambiguity == unambiguous
}

// namesSection reports whether an entry's label names a section, as "Total Income" does.
func (f *totalFinder) namesSection(i int) bool {
	group := f.traitsAt(i).group
	return group != "" && f.sections[group]
}
