package layout

import (
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file searches a table for the rows that are sums of other rows.

// direction is the way in which a search goes through the entries. Going down,
// it finds the totals that stand under their rows.
type direction int

const (
	down direction = 1
	up   direction = -1
)

// part is an entry that a search has passed, and that no total has taken in yet.
type part struct {
	entry int
	last  int  // the entry furthest from the row among those that it stands for
	edge  bool // a group starts with it, in the direction of the search
}

// search goes through the entries, and compares each row with the windows that
// end next to it. A total then stands for its window, so totals can nest. It
// reports whether it found any.
func (f *totalFinder) search(dir direction) (found bool) {
	stack := make([]part, 0, len(f.entries))
	edge, i := true, 0
	if dir == up {
		i = len(f.entries) - 1
	}
	for ; i >= 0 && i < len(f.entries); i += int(dir) {
		e := &f.entries[i]
		edge = edge || dir == down && e.opens
		if !e.isData() {
			edge = true
			continue
		}
		pushed := part{entry: i, last: i, edge: edge}
		if taken := f.matchWindows(i, dir, stack); taken > 0 {
			if dir == up {
				taken += f.findOtherBreakdown(i, stack[len(stack)-taken:], stack[:len(stack)-taken])
			}
			pushed.last = stack[len(stack)-taken].last
			stack, found, pushed.edge = stack[:len(stack)-taken], true, true
		}
		stack = append(stack, pushed)
		edge = !e.isData() || e.label() >= totals.PlainLabel || dir == up && e.opens
	}
	return f.markChains(dir) || found
}

// effortPerEntry is how many windows are tried for each entry, on average, before
// the search keeps to the shortest ones. It makes the time grow with the rows.
const effortPerEntry = 200

func (f *totalFinder) isOverBudget() bool { return f.effort > effortPerEntry*len(f.entries) }

// matchWindows makes an entry a total if it is the sum of a window at the top of the
// stack, and returns how many parts of the stack that has.
func (f *totalFinder) matchWindows(i int, dir direction, stack []part) (taken int) {
	e, stated := &f.entries[i], f.tallyAt(i).sum
	if e.rows > 1 || stated.areZero() {
		return 0
	}
	// A row that something marks may be the sum of one row, and in one column.
	marked := f.doubled || dir == up && f.isParent(i) || e.traits != nil && (e.traits.label != totals.NoLabel || e.traits.sumFormula || e.traits.blanks)
	// Amounts of both signs can cancel out to any sum, so in a table of groups the whole group is tried.
	toEdge := f.unlabelled && slices.ContainsFunc(f.columns, func(c summed) bool { return c.signed })
	deepest := 0
	if !marked && !f.unlabelled && f.rows == len(f.entries) { // each part is one row
		if deepest = f.deepestAgreement(stated, stack); deepest == len(stack) {
			return 0
		}
	}
	w := window{columns: f.columns}
	needed := 1 // columns
	if !marked && w.canReach(stated, 3) {
		needed = 2
	}
	for n := len(stack) - 1; n >= deepest; n-- {
		p := stack[n]
		w.addPart(f.tallyAt(p.entry))
		if (w.parts > 1 || marked || f.unlabelled && p.edge) && w.agreesAnywhere(stated) {
			m := match{agreement: w.compare(stated), dir: dir, parts: w.parts, near: stack[len(stack)-1].entry, end: p.entry, far: p.last, aligned: p.edge}
			m.all = n == 0 && f.isOutermost(i, dir)
			if m.agrees() && f.judge(i, m) {
				return len(stack) - n
			}
		}
		f.effort++
		toEdge = toEdge && !p.edge && w.parts < effortPerEntry/4
		inReach := toEdge || w.canReach(stated, needed)
		if !inReach || f.isOverBudget() && (p.edge || len(stack)-n > 2) {
			break
		}
	}
	return 0
}

// deepestAgreement returns the lowest place in the stack from which several parts add up
// to a row's amount in any column, or the stack's length if there is none. That is so for
// nearly every record, and one column at a time shows it far sooner than whole windows do.
func (f *totalFinder) deepestAgreement(stated amounts, stack []part) int {
	deepest, width := len(stack), len(f.columns)
	for j, goal := range stated {
		sums, sum, size := f.tallies[j:], 0.0, 0.0
		reach, margin := math.Abs(goal), math.Abs(goal)/roundedShare
		for n := len(stack) - 1; n >= 0 && (size < reach || !isOutOfReach(goal, sum, size)); n-- {
			at, parts := 2*width*stack[n].entry, len(stack)-n
			sum, size = sum+sums[at], size+sums[at+width]
			if off := goal - sum; off*off <= margin*margin && parts > 1 && f.columns[j].isSum(goal, sum, size, parts) {
				deepest = min(deepest, n)
			}
		}
	}
	return deepest
}

// isOutermost reports whether no data lies beyond an entry, in a direction.
func (f *totalFinder) isOutermost(i int, dir direction) bool {
	for i += int(dir); i >= 0 && i < len(f.entries); i += int(dir) {
		if f.entries[i].isData() {
			return false
		}
	}
	return true
}

// findOtherBreakdown looks under the first rows of a total for more rows that
// add up to it too, as ages do after sexes. A sum of both counts everything
// twice. So the first rows are totals if their names recur among the others,
// and otherwise may be. It returns how many parts the others have.
func (f *totalFinder) findOtherBreakdown(i int, first, stack []part) int {
	w, stated := window{columns: f.columns}, f.tallyAt(i).sum
	for n := len(stack) - 1; n >= 0 && w.canReach(stated, 1) && !f.isOverBudget(); n-- {
		p := &f.entries[stack[n].entry]
		w.addPart(f.tallyAt(stack[n].entry))
		f.effort++
		m := w.compare(stated)
		if exact := m.isStrong() && m.inMostColumns() || m.inAllColumns() && stack[n].edge && p.isData() && w.parts > 1; !exact && (n > 0 || w.sizeOf(stated) < nearlySum) {
			continue
		}
		names := map[string]bool{}
		for j := stack[len(stack)-1].entry; j <= stack[n].entry; j++ {
			names[f.rowAt(j).first().Text] = true
		}
		for _, part := range first {
			if own := &f.entries[part.entry]; own.isCandidate() {
				name := f.row(own.index).first()
				f.record(part.entry, verdictOf(name.isWord() && names[name.Text], true), "is in one of two groups of rows that each add up to the same total")
			}
		}
		return len(stack) - n
	}
	return 0
}

// findHiddenSubtotals looks at a table whose first or last row is exactly half the sum of the
// other rows, as in a pivot table that was saved as text. Those rows must hold
// one level of subtotals, so any row that adds up its group is taken for one,
// provided that the rest then agree with the total.
func (f *totalFinder) findHiddenSubtotals(i int) {
	e := &f.entries[i]
	against := func(times float64) agreement {
		rest := f.allBut(i)
		return rest.compare(f.tallyAt(i).sum.times(times))
	}
	if m := against(2); f.rows < fewRows || e.rows > 1 || !m.inAllColumns() || e.label() < totals.PlainLabel && (!m.isPrecise() || !e.isData()) {
		return
	}
	lines, found := slices.Clone(f.lines), f.found
	for _, dir := range []direction{up, down} {
		f.record(i, isTotal, sumOfAll)
		f.doubled = true
		f.search(dir)
		if f.doubled = false; against(1).inAllColumns() {
			return
		}
		copy(f.lines, lines)
		f.found, f.inner = found, nil
	}
}
