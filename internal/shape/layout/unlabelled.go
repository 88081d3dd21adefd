package layout

import (
	"math"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file weighs a match without regard to any label.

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

// weighArithmetic weighs a match by the arithmetic, and by how the row is set off.
func (f *totalFinder) weighArithmetic(i int, m match) verdict {
	t := f.traitsAt(i)
	switch {
	case t.dated:
		return isData
	case m.dir == up && m.inAllColumns() && f.isParent(i) && f.children(i).parts == m.parts:
		return isTotal // it is the sum of just the rows that are indented under it
	case m.proofs == 0:
		return f.weighCopy(i, m)
	case m.aligned && f.lacksName(i, m.near) && (m.isPrecise() || m.all && m.parts > 2):
		return isTotal
	}
	digits, apart := m.digits-f.chance(i, m), f.standsApart(i, m.near)
	switch {
	case m.all && m.parts == 2 && m.dir == up && t.label == totals.NoLabel && !apart:
		// The last of three rows may as well be a difference.
		return possibleIf(m.inSeveralColumns() && digits > digitsAmongOthers)
	case f.isRecord(f.entries[i].line):
		return possibleIf(m.isBroad() && digits > digitsAlone)
	case m.provesAlone(digits), apart && m.confirmsStyle(), f.unlabelled && m.confirmsPattern(digits), f.found > 0 && m.sumsTable():
		return isTotal
	}
	isHint := m.inSeveralColumns() && m.inAllColumns() && digits > digitsForHint
	if isHint {
		f.hints[i] = digits
	}
	mayBeGrandTotal := m.all && m.parts > 2 && (m.isPrecise() || m.inSeveralColumns())
	return possibleIf(mayBeGrandTotal || isHint && digits > digitsAmongOthers || m.inMostColumns() && digits > digitsForPossible)
}

// isBroad reports whether most columns agree, and several of them independently.
func (m match) isBroad() bool { return m.inMostColumns() && m.inSeveralColumns() }

// provesAlone reports whether a match needs no other evidence. digits are those beyond chance.
func (m match) provesAlone(digits float64) bool {
	return m.isBroad() && digits > digitsAlone || m.inSeveralColumns() && digits > digitsInFewerHalf
}

// confirmsStyle reports whether a match is enough for a row that stands apart.
func (m match) confirmsStyle() bool {
	if m.isPrecise() {
		return m.aligned || m.inMostColumns()
	}
	return m.sumsGroup() && m.inSeveralColumns()
}

// confirmsPattern reports whether a match is enough in a table that has other unlabelled totals.
func (m match) confirmsPattern(digits float64) bool {
	inTwoColumns := m.inSeveralColumns() || m.isPrecise() && m.equal > 1
	return m.sumsGroup() && inTwoColumns || m.isBroad() && digits > digitsAmongOthers
}

// weighCopy weighs a match in which one row is the whole sum. That shows a total
// only where other groups have one like it.
func (f *totalFinder) weighCopy(i int, m match) verdict {
	if !m.sumsGroup() || m.dir != down || f.found == 0 {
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

// lacksName reports whether an entry lacks the name that another has.
func (f *totalFinder) lacksName(i, other int) bool {
	t, key := f.traitsAt(i), f.sample.key()
	return t.blanks && (t.others == 0 || !f.rowAt(i).fills(key)) && f.rowAt(other).fills(key)
}

// standsApart reports whether an entry is set off from one of those that it may add up.
func (f *totalFinder) standsApart(i, part int) bool {
	r, near, t := f.rowAt(i), f.rowAt(part), f.traitsAt(i)
	own, other := r.first(), near.first()
	switch {
	case own.IsBold() && !other.IsBold(), f.OutlineLevel(r.number) < f.OutlineLevel(near.number):
		return true
	case t.numbers > 0 && !t.entered && f.traitsOf(near).entered:
		return true // it has formulas where the other has typed numbers
	case !own.isWord():
		return false
	case f.sample.typeOf(other.column) != scalar.Text:
		return own.column == other.column && !scalar.HasDigit(own.Text) // a word among years or dates
	}
	return totals.NamesWhole(own.Text) || own.column < other.column || own.column == other.column && indentOf(own) < indentOf(other)
}
