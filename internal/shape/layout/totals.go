package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A total shows by its formula, by arithmetic (search.go, match.go), or by its
// label and its place (place.go). Each kind of evidence can mislead, so less of
// one needs more of another.

// The reasons for a total that other stages tell apart.
const (
	sumOfAll     = "is the sum of all the other rows"
	sumByFormula = "adds up its column by formula"
	sumDisagrees = "is labelled as a total, though the rows next to it do not add up to it"
)

// audit is the search for the totals of one block.
type audit struct {
	*block
	columns []summed
	entries []entry

	// What the table is like before any total is found.
	rows     int             // of data
	labelled int             // how many rows have a total's label
	recurs   bool            // several rows are called Total
	running  bool            // most rows sum those above by formula, so that is the data
	report   bool            // see [block.isReport]
	sections map[string]bool // the labels of the sections, in lower case
	firstUse map[string]int  // the first entry whose label names each group
	// subtotalIsValue is set where the first row is a Subtotal, as in Subtotal,
	// Tax and Shipping for each order.
	subtotalIsValue bool

	found      int  // how many totals have been found
	unlabelled bool // one of them has no label, so others like it are likelier
	// hints holds the digits of the matches that were too weak by themselves, by entry.
	hints   map[int]float64
	doubled bool // see [audit.findHiddenSubtotals]
	effort  int  // how many windows have been tried
}

// entry is a line that was data when the audit began, with its amounts.
type entry struct {
	*line
	tally *tally // nil until the table proves worth adding up
	// traits is worked out at once for an unusual line and for the first and the
	// last. For the others it is nil until it is needed.
	traits *traits
	// opens says that it is the first of a group: of the table, of a section, or
	// after a gap.
	opens bool
}

// isCandidate reports whether the entry is one row, and still data.
func (e *entry) isCandidate() bool { return e.rows == 1 && e.isData() }

// label returns the label of an unusual entry. A plain one has none.
func (e *entry) label() label {
	if e.traits == nil {
		return noLabel
	}
	return e.traits.label
}

func (b *block) markTotals() {
	a := b.newAudit()
	if len(a.entries) == 1 && len(b.header) > 0 && a.isEmptyTotal() {
		a.record(0, isTotal, "is the total of a table that has no rows yet")
	}
	if len(a.entries) < 2 || !a.survey() {
		return
	}
	tallies := make([]tally, len(a.entries))
	for i := range a.entries {
		e := &a.entries[i]
		tallies[i] = b.tallyOf(a.columns, e.index, e.index+e.rows)
		e.tally = &tallies[i]
		if t := e.traits; t != nil && t.sumFormula && !a.running && (!t.typed || t.label != noLabel || t.isNameless()) {
			a.record(i, isTotal, sumByFormula)
		}
	}
	// Each total that is found can lay bare another, which it stood in the way of.
	const rounds = 4
	for round := 0; round < rounds && len(a.columns) > 0; round++ {
		above, below := a.search(down), a.search(up)
		if !a.unlabelled && a.hintsAddUp() {
			a.unlabelled = true
		} else if !above && !below {
			break
		}
	}
	a.findHiddenSubtotals(0)
	a.findHiddenSubtotals(len(a.entries) - 1)
	a.markByPlace()
	a.markDerived()
	a.markWorkings()
	a.markWholeGroups()
}

func (b *block) newAudit() *audit {
	a := &audit{block: b, columns: b.chooseSummed(), report: b.isReport(), sections: map[string]bool{}, firstUse: map[string]int{}, hints: map[int]float64{}}
	a.entries = make([]entry, 0, len(b.lines))
	opens := true
	for i := range b.lines {
		switch l := &b.lines[i]; l.role {
		case columnar.RoleData:
			a.entries = append(a.entries, entry{line: l, opens: opens || l.gap})
			a.rows, opens = a.rows+l.rows, false
		case columnar.RoleUnused:
		case columnar.RoleSection:
			a.sections[strings.ToLower(strings.Trim(b.row(l.index).first().Text, labelPadding))] = true
			opens = true
		default:
			opens = true
		}
	}
	return a
}

// isEmptyTotal reports whether a table's only row is a total of nothing, as in a template.
func (a *audit) isEmptyTotal() bool {
	t, r := a.traitsAt(0), a.rowAt(0)
	isZero := func(c cell) bool { return !c.isAmount() || amount(c.Cell, summed{mark: scalar.Point}) == 0 }
	return a.entries[0].rows == 1 && len(t.others) == 0 && (t.sumFormula || t.label >= plainLabel && t.numbers > 0 && r.all(isZero))
}

// survey reads the unusual rows, and reports whether the table is worth adding
// up. A long table or a ledger is not, unless one of its rows looks like a total.
func (a *audit) survey() bool {
	suspect, plain, formulas := false, 0, 0
	for i := range a.entries {
		if e := &a.entries[i]; e.rows > 1 || !e.unusual && !a.isEdge(i) {
			continue
		}
		t := a.traitsAt(i)
		if _, used := a.firstUse[t.group]; !used {
			a.firstUse[t.group] = i
		}
		if t.label > groupLabel {
			a.labelled++
		}
		if t.label == plainLabel {
			plain++
		}
		if t.sumFormula {
			formulas++
		}
		suspect = suspect || a.isSuspect(i)
	}
	a.recurs, a.running = plain > 1, formulas > 3 && formulas*3 > 2*a.rows
	a.subtotalIsValue = a.traitsAt(0).subtotal
	dated := slices.ContainsFunc(a.sample.usual, func(column int) bool { return a.sample.typeOf(column) == scalar.Date })
	return suspect || a.rows <= shortTable && !dated
}

// isSuspect reports whether a row looks like a total before anything is added up.
func (a *audit) isSuspect(i int) bool {
	switch t := a.traitsAt(i); {
	case t.sumFormula:
		return true
	case t.numbers == 0:
		return false
	case t.label != noLabel && !a.hasOwnDetails(i), t.isNameless():
		return true
	case a.isEdge(i):
		return !t.typed || t.blanks && !t.dated || a.outweighsSample(i)
	default:
		return t.blanks && !t.dated && a.rows <= shortTable
	}
}

// outweighsSample reports whether a row is as large as the first rows together.
func (a *audit) outweighsSample(i int) bool {
	first, last := a.entries[0].index, a.entries[len(a.entries)-1].index
	own := a.tallyOf(a.columns, a.entries[i].index, a.entries[i].index+1)
	others := a.tallyOf(a.columns, first+1, min(first+sampleRows, last))
	outweighs := 0
	for j := range a.columns {
		if own.size[j] > 0 && own.size[j] >= 0.9*math.Abs(others.sum[j]) {
			outweighs++
		}
	}
	return outweighs*2 > len(a.columns) || outweighs > 0 && a.rows <= shortTable
}

func (a *audit) rowAt(i int) *row { return a.row(a.entries[i].index) }

func (a *audit) traitsAt(i int) *traits {
	e := &a.entries[i]
	if e.traits == nil {
		e.traits = new(a.traitsOf(a.rowAt(i)))
	}
	return e.traits
}

// isEdge reports whether an entry is the first or the last.
func (a *audit) isEdge(i int) bool { return i == 0 || i == len(a.entries)-1 }

// followsTotal reports whether the entry before is a total.
func (a *audit) followsTotal(i int) bool { return i > 0 && !a.entries[i-1].isData() }

// hasOwnDetails reports whether a labelled row has names or dates as data does,
// beyond those that it shares with a row next to it. It is then data, whatever
// its customer is called, unless the arithmetic is beyond ambiguity.
func (a *audit) hasOwnDetails(i int) bool {
	t, index := a.traitsAt(i), a.entries[i].index
	own := len(t.others)
	for _, neighbour := range []int{index - 1, index + 1} {
		if own > 0 && neighbour >= a.body && neighbour < a.end {
			beside := a.row(neighbour)
			own = min(own, t.others.count(func(c cell) bool { return nameOf(beside.get(c.column)) != nameOf(c) }))
		}
	}
	switch {
	case t.sumFormula || t.misplaced:
		return false
	case t.label == sureLabel:
		return own > 0 && !t.blanks && !a.closes(i)
	}
	return own > 1 || own == 1 && !t.blanks
}

// closes reports whether an entry ends a group: no data follows it directly.
func (a *audit) closes(i int) bool {
	if i+1 == len(a.entries) {
		return true
	}
	next := &a.entries[i+1]
	allSpaced := next.gap && a.entries[i].gap && a.entries[max(i-1, 0)].gap
	switch {
	case next.opens && !allSpaced, !next.isData():
		return true
	case next.rows > 1:
		return false
	}
	r, t := a.rowAt(i+1), a.traitsAt(i+1)
	onlyTextFollows := r.isLoneText() && len(a.entries)-i <= maxTitleLines+1 && a.rowAt(len(a.entries)-1).lone
	return t.label == sureLabel || t.sumFormula || r.isSummary() || onlyTextFollows
}

// verdict is what the evidence makes of a row.
type verdict uint8

const (
	isData verdict = iota
	isPossible
	isTotal
)

// verdictOf returns the strongest verdict whose condition holds.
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
		e.set(columnar.RoleTotal, reason)
		a.found++
	case v == isPossible && e.ambiguity != mayBeTotal:
		e.ambiguity, e.reason = mayBeTotal, "may be a total: it "+reason
	}
}
