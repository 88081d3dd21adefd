package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A total shows by its formula, by arithmetic, or by its label and its place.
// Each kind of evidence can mislead, so less of one needs more of another.

// The reasons for a total that was found by arithmetic.
const (
	sumOfAll   = "is the sum of all the other rows"
	sumOfAbove = "is the sum of rows above it"
	sumOfBelow = "is the sum of rows below it"
)

// audit is the search for the totals of one block.
type audit struct {
	*block
	columns []summed
	entries []entry
	rows    int // of data, when the search began
	effort  int // how many windows have been tried

	running bool // most rows are sums of those above, so that is the data
	recurs  bool // several rows are called Total
	unnamed bool // a total with no label was found, so others are likelier
	// subtotalIsValue is set where the first row is a Subtotal, as in Subtotal,
	// Tax and Shipping for each order.
	subtotalIsValue bool
	labelled        int             // how many rows have a label
	found           int             // how many totals were found
	sections        map[string]bool // the labels of sections, in lower case
	firstUse        map[string]int  // the first entry whose partial label names a group
}

// entry is a line of data or a total, with its amounts.
type entry struct {
	*line
	tally
	// traits is nil until it is needed, and is worked out at once for an unusual line.
	traits *traits
	// opens says that it is the first of a group: of the table, of a section, or
	// after a gap.
	opens bool
}

func (e *entry) isRow() bool { return e.line.rows == 1 }

func (b *block) markTotals() {
	a := b.newAudit()
	if a == nil {
		return
	}
	a.markFormulas()
	// Each total that is found can lay bare another, which it stood in the way of.
	for round := 0; round < 3 && len(a.columns) > 0; round++ {
		if above, below := a.search(down), a.search(up); !above && !below {
			break
		}
	}
	a.markByPlace()
	a.markDerived()
}

// newAudit gathers the amounts. It returns nil for a long table in which no row
// can be a total, which spares a pass to add it up.
func (b *block) newAudit() *audit {
	a := &audit{block: b, columns: b.chooseSummed(), sections: map[string]bool{}, firstUse: map[string]int{}}
	opens, suspects, plain, formulas := true, 0, 0, 0
	for i := range b.lines {
		l := &b.lines[i]
		if l.role == columnar.RoleSection {
			a.sections[strings.ToLower(strings.Trim(b.row(l.index).first().Text, labelPadding))] = true
		}
		if !l.isData() {
			opens = opens || l.role != columnar.RoleUnused
			continue
		}
		a.entries, opens = append(a.entries, entry{line: l, opens: opens || l.gap}), false
		a.rows += l.rows
	}
	for i := range a.entries {
		e := &a.entries[i]
		if !e.isRow() || !e.unusual && i > 0 && i < len(a.entries)-1 {
			continue
		}
		t := a.traitsAt(i)
		if t.label > groupLabel {
			a.labelled++
		}
		if _, used := a.firstUse[t.group]; !used {
			a.firstUse[t.group] = i
		}
		if t.label == plainLabel {
			plain++
		}
		if t.sumFormula {
			formulas++
		}
		if t.sumFormula || t.numbers > 0 && (t.label != noLabel && !a.hasOwnDetails(i) || t.blanks && len(t.others) < 2) || a.outweighsSample(i) {
			suspects++
		}
	}
	if len(a.entries) < 2 || suspects == 0 && (a.rows > shortTable || a.isDated()) {
		return nil
	}
	first := a.row(a.entries[0].index)
	a.recurs, a.running = plain > 1, formulas > 3 && formulas*3 > 2*a.rows
	a.subtotalIsValue = isSubtotal(first, a.traitsAt(0))
	for i := range a.entries {
		e := &a.entries[i]
		e.tally = b.tallyOf(a.columns, e.index, e.index+e.line.rows)
	}
	return a
}

// isDated reports whether the rows have dates, as those of a ledger do. Its
// totals show by a label or by a blank date.
func (a *audit) isDated() bool {
	return slices.ContainsFunc(a.sample.usual, func(column int) bool { return a.sample.typeOf(column) == scalar.Date })
}

// outweighsSample reports whether the first or the last row is large enough to
// be the sum of all the others.
func (a *audit) outweighsSample(i int) bool {
	e := &a.entries[i]
	if i > 0 && i < len(a.entries)-1 || a.rows < 3 {
		return false
	}
	own := a.tallyOf(a.columns, e.index, e.index+1)
	others := a.tallyOf(a.columns, a.entries[0].index+1, min(a.entries[0].index+sampleRows, a.entries[len(a.entries)-1].index))
	outweighs := 0
	for j := range a.columns {
		if own.size[j] > 0 && own.size[j] >= 0.9*math.Abs(others.sum[j]) {
			outweighs++
		}
	}
	return outweighs*2 > len(a.columns) || outweighs > 0 && a.rows <= shortTable
}

func (a *audit) traitsAt(i int) *traits {
	e := &a.entries[i]
	if e.traits == nil {
		t := a.traitsOf(a.row(e.index))
		e.traits = &t
	}
	return e.traits
}

func isSubtotal(r *row, t *traits) bool {
	c := r.get(t.labelColumn)
	return t.label == sureLabel && strings.HasPrefix(strings.ToLower(c.Text), "sub")
}

// hasOwnDetails reports whether a labelled row has names or dates as data does,
// beyond those that it shares with a row next to it. It is then data, whatever
// its customer is called, unless the arithmetic is beyond doubt.
func (a *audit) hasOwnDetails(i int) bool {
	t, index := a.traitsAt(i), a.entries[i].index
	own := 0
	for _, c := range t.others {
		neighbour := index - 1
		if a.entries[i].opens && index+1 < a.end {
			neighbour = index + 1
		}
		if beside := a.row(max(neighbour, 0)).get(c.column); beside.Text != c.Text || beside.Number != c.Number {
			own++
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
	if next.opens && !(next.gap && a.entries[i].gap && a.entries[max(i-1, 0)].gap) || !next.isData() {
		return true
	}
	if !next.isRow() {
		return false
	}
	r, t := a.row(next.index), a.traitsAt(i+1)
	return t.label == sureLabel || t.sumFormula || r.isSummary() || r.isLoneText() && i+2+maxTitleLines > len(a.entries) && a.row(a.entries[len(a.entries)-1].index).lone
}

// markFormulas finds the rows whose formulas leave no doubt.
func (a *audit) markFormulas() {
	for i := range a.entries {
		e := &a.entries[i]
		if t := e.traits; t != nil && t.sumFormula && !a.running && (!t.typed || t.label != noLabel || t.blanks && len(t.others) == 0) {
			a.record(i, isTotal, "adds up its column by formula")
		}
	}
}
