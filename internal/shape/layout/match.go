package layout

import (
	"strings"

	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file decides on a row whose amounts agree with the sums of other rows.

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

// isCredible reports whether a match is good enough to confirm a label or a formula.
func (m match) isCredible() bool { return m.aligned || m.isPrecise() }

// sumsGroup reports whether the row is the sum of just its group, in every column.
func (m match) sumsGroup() bool { return m.aligned && m.inAllColumns() }

// sumsTable reports whether the row is precisely the sum of all the others, in every column.
func (m match) sumsTable() bool { return m.all && m.inAllColumns() && m.isPrecise() }

// judge records the verdict on a row that has a match, and reports whether it is a total.
func (f *totalFinder) judge(i int, m match) bool {
	v := f.weighArithmetic(i, m)
	if v != isData && m.dir == up && f.endsInDifference(i, m) {
		f.record(m.end, isTotal, "is a row above it less the rows between")
		return false
	}
	switch t := f.traitsAt(i); {
	case f.doubled:
		v = totalIf(m.sumsGroup() && f.entries[m.near].isData())
	case t.sumFormula && !f.running:
		v = max(v, verdictOf(t.blanks || m.parts > 1 && m.isCredible(), true))
	case t.label != totals.NoLabel:
		v = max(v, f.weighLabel(i, m))
	case v == isTotal:
		isMarked := t.others == 0 || f.standsApart(i, m.near) || m.dir == up && f.isParent(i)
		f.unlabelled, f.entries[i].mayBeData = true, !isMarked
	}
	if f.recordMatch(i, m, v); v != isTotal {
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
	t := f.traitsAt(i)
	if m.parts < 2 || f.entries[m.end].rows > 1 || t.sumFormula || f.isParent(i) {
		return false
	}
	top, between, last := f.rowAt(i).first(), f.rowAt(m.near).first(), f.rowAt(m.end).first()
	named := namesDifference(last.Text)
	if t.label != totals.NoLabel && !named {
		return false
	}
	bold := last.IsBold() && !between.IsBold()
	computed := !f.traitsAt(m.end).entered && f.traitsAt(m.near).entered
	topIsMarked := t.label >= totals.PlainLabel || totals.NamesWhole(top.Text) || top.IsBold() && !last.IsBold()
	return bold || computed || named && !topIsMarked
}

// weighLabel weighs a match for a row that has a total's label.
func (f *totalFinder) weighLabel(i int, m match) verdict {
	t := f.traitsAt(i)
	severalParts := m.parts > 1
	switch {
	case f.isSubtotalValue(t):
		return isPossible
	case f.hasOwnDetails(i):
		isSubtotal := t.label == totals.SureLabel && m.isCredible() && m.dir == down
		return totalIf(isSubtotal || m.sumsTable() || m.isStrong() && !t.readsAsName)
	case m.dir == up && (!severalParts || !m.isCredible()):
		return isData
	case t.label >= totals.PlainLabel:
		// The total of a single row needs a further sign.
		likeOthers := f.recurs && f.found > 0 && m.inAllColumns()
		return totalIf(m.isCredible() && (severalParts || t.blanks || t.label == totals.SureLabel || likeOthers))
	case m.dir == down && f.namesGroupOf(i, f.rowAt(m.near)):
		return isTotal
	case t.label == totals.GroupLabel:
		return totalIf(severalParts && m.sumsGroup() && m.inSeveralColumns())
	case f.namesSection(i):
		return isTotal
	case !severalParts || f.isKnownName(i):
		return isData
	}
	// One small number adds up by chance too often to tell Total Energies from a total.
	hasFurtherSign := m.inSeveralColumns() || f.closes(i) || !t.readsAsName
	return totalIf(m.isPrecise() || m.aligned && t.blanks || m.sumsGroup() && hasFurtherSign)
}

// isSubtotalValue reports whether a row's Subtotal is one of its column's values.
func (f *totalFinder) isSubtotalValue(t *traits) bool {
	return f.startsWithSubtotal && t.subtotal && !t.blanks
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
