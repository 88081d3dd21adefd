package layout

import (
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// The reasons for a total that other stages tell apart.
const (
	sumOfAll     = "is the sum of all the other rows"
	sumByFormula = "adds up its column by formula"
	sumDisagrees = "is labelled as a total, though the rows next to it do not add up to it"
)

// totalFinder holds the state of the search for the totals of one block.
type totalFinder struct {
	*block
	columns []summed
	entries []entry
	// tallies holds the tally of each entry in turn, once the table proves worth adding up.
	tallies []float64

	// What the table is like before any total is found.
	rows     int             // of data
	labelled int             // how many rows have a total's label
	recurs   bool            // more than one row is called Total
	running  bool            // most rows are running sums by formula, and so are data
	report   bool            // see [block.isReport]
	indented bool            // see [block.mayIndentNames]
	sections map[string]bool // the labels of the sections, in lower case
	firstUse map[string]int  // the first entry whose label names each group
	// startsWithSubtotal is set where the first row is a Subtotal, as in Subtotal,
	// Tax and Shipping for each order.
	startsWithSubtotal bool

	found      int  // how many totals have been found
	unlabelled bool // one of them has no label, so others like it are likelier
	// hints holds the digits of the matches that were too weak by themselves, by entry.
	hints   map[int]float64
	links   map[int]link // of the current search, by entry
	doubled bool         // see [totalFinder.findHiddenSubtotals]
	inner   *window      // the data between the first entry and the last, or nil once that has changed
	effort  int          // how many windows have been tried
}

// entry is a line that was data when the search began.
type entry struct {
	*line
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
func (e *entry) label() totals.Label {
	if e.traits == nil {
		return totals.NoLabel
	}
	return e.traits.label
}

// looksLikeTotal reports whether an entry is known to have a total's label or formula, or no name.
func (e *entry) looksLikeTotal() bool {
	return e.traits != nil && (e.traits.label > totals.GroupLabel || e.traits.sumFormula || e.traits.isNameless())
}

func (b *block) markTotals() {
	f := b.newTotalFinder()
	if len(f.entries) == 1 && len(b.header) > 0 && f.isEmptyTotal() {
		f.record(0, isTotal, "is the total of a table that has no rows yet")
	}
	if len(f.entries) < 2 {
		return
	}
	worthAdding := f.survey()
	if !b.isShort() && f.hidesTotals() {
		b.splitRuns()
		f = b.newTotalFinder()
		f.survey()
		f.unlabelled = true
	} else if !worthAdding {
		return
	}
	f.sections, f.indented = b.sectionNames(), b.mayIndentNames()
	f.tallies = make([]float64, 2*len(f.columns)*len(f.entries))
	for i := range f.entries {
		e := &f.entries[i]
		b.addUp(f.tallyAt(i), f.columns, e.index)
		if t := e.traits; t != nil && t.sumFormula && !f.running && (!t.entered || t.label != totals.NoLabel || t.isNameless()) {
			f.record(i, isTotal, sumByFormula)
		}
	}
	// Each total that is found can reveal another, whose rows it interrupted.
	const rounds = 4
	for round := 0; round < rounds && len(f.columns) > 0; round++ {
		above, below := f.search(down), f.search(up)
		if !f.unlabelled && f.hintsAddUp() {
			f.unlabelled = true
		} else if !above && !below {
			break
		}
	}
	f.findHiddenSubtotals(0)
	f.findHiddenSubtotals(len(f.entries) - 1)
	f.markByPlace()
	f.markDerived()
	f.markSideCalculations()
	f.markWholeGroups()
}

func (b *block) newTotalFinder() *totalFinder {
	f := &totalFinder{block: b, columns: b.chooseSummed(), report: b.isReport(), firstUse: map[string]int{}, hints: map[int]float64{}, links: map[int]link{}}
	f.entries = make([]entry, 0, len(b.lines))
	opens := true
	for i := range b.lines {
		switch l := &b.lines[i]; l.role {
		case roleData:
			f.entries = append(f.entries, entry{line: l, opens: opens || l.gap})
			f.rows, opens = f.rows+l.rows, false
		case roleUnused:
		default:
			opens = true
		}
	}
	return f
}

// isEmptyTotal reports whether a table's only row is a total of nothing, as in a template.
func (f *totalFinder) isEmptyTotal() bool {
	t, r := f.traitsAt(0), f.rowAt(0)
	isZero := func(c cell) bool { return !c.isAmount() || amount(c.Cell, summed{mark: scalar.Point}) == 0 }
	return f.entries[0].rows == 1 && t.others == 0 && (t.sumFormula || t.label >= totals.PlainLabel && t.numbers > 0 && r.all(isZero))
}

// survey reads the unusual rows, and reports whether the table is worth adding
// up. A long table or a ledger is not, unless one of its rows looks like a total.
func (f *totalFinder) survey() bool {
	isDates := func(column int) bool { return f.sample.typeOf(column) == scalar.Date }
	worth := f.rows <= shortTable && !slices.ContainsFunc(f.sample.usual, isDates)
	plain, formulas := 0, 0
	for i := range f.entries {
		if e := &f.entries[i]; e.rows > 1 || !e.unusual && !f.isEdge(i) {
			continue
		}
		t := f.traitsAt(i)
		if _, used := f.firstUse[t.group]; !used {
			f.firstUse[t.group] = i
		}
		f.labelled += countTrue(t.label > totals.GroupLabel)
		plain, formulas = plain+countTrue(t.label == totals.PlainLabel), formulas+countTrue(t.sumFormula)
		worth = worth || f.isSuspect(i)
	}
	f.recurs, f.running = plain > 1, formulas > 3 && formulas*3 > 2*f.rows
	f.startsWithSubtotal = f.traitsAt(0).subtotal
	return worth
}

// isSuspect reports whether a row looks like a total before anything is added up.
func (f *totalFinder) isSuspect(i int) bool {
	switch t := f.traitsAt(i); {
	case t.sumFormula:
		return true
	case t.numbers == 0:
		return false
	case t.label != totals.NoLabel && !f.hasOwnDetails(i), t.isNameless():
		return true
	case f.isEdge(i):
		return t.label >= totals.PlainLabel || !t.entered || t.blanks && !t.dated || f.outweighsSample(i)
	default:
		return t.blanks && !t.dated && f.rows <= shortTable
	}
}

// outweighsSample reports whether a row is as large as the first rows together.
func (f *totalFinder) outweighsSample(i int) bool {
	first, last := f.entries[0].index, f.entries[len(f.entries)-1].index
	own := f.tallyOf(f.columns, f.entries[i].index, f.entries[i].index+1)
	others := f.tallyOf(f.columns, first+1, min(first+sampleRows, last))
	outweighs := 0
	for j := range f.columns {
		outweighs += countTrue(own.size[j] > 0 && own.size[j] >= 0.9*math.Abs(others.sum[j]))
	}
	return outweighs*2 > len(f.columns) || outweighs > 0 && f.rows <= shortTable
}

func (f *totalFinder) tallyAt(i int) tally {
	width := 2 * len(f.columns)
	return tallyIn(f.tallies[i*width:(i+1)*width], f.entries[i].rows)
}

func (f *totalFinder) rowAt(i int) *row { return f.rowOf(f.entries[i].line) }

func (f *totalFinder) traitsAt(i int) *traits {
	e := &f.entries[i]
	if e.traits == nil {
		e.traits = new(f.traitsOf(f.rowAt(i)))
	}
	return e.traits
}
