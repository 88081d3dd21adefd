package layout

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file tells how a row that may be a total stands among the rows around it.

// group returns the window of the data on one side of an entry, up to the edge
// of its group or the next row that may be a total. It passes over a few such
// rows that stand right next to the entry.
func (f *totalFinder) group(i int, dir direction) window {
	w := window{columns: f.columns}
	for j, steps := i+int(dir), 0; j >= 0 && j < len(f.entries); j, steps = j+int(dir), steps+1 {
		e := &f.entries[j]
		if !e.isData() || e.looksLikeTotal() {
			if w.parts > 0 || steps > fewRows {
				break
			}
			continue
		}
		if dir == down && e.opens && w.parts > 1 {
			break
		}
		if w.addPart(f.tallyAt(j)); dir == up && e.opens && w.parts > 1 {
			break
		}
	}
	return w
}

// allBut returns the window of all the data but the first entry, or but the last.
func (f *totalFinder) allBut(edge int) window {
	last := len(f.entries) - 1
	if f.inner == nil {
		f.inner = &window{columns: f.columns}
		for i := 1; i < last; i++ {
			if f.entries[i].isData() {
				f.inner.addPart(f.tallyAt(i))
			}
		}
	}
	w := *f.inner
	if other := last - edge; f.entries[other].isData() {
		w.addPart(f.tallyAt(other))
	}
	return w
}

// children returns the window of the data that is indented one step under an entry.
func (f *totalFinder) children(i int) window {
	w := window{columns: f.columns}
	for j := i + 1; j < len(f.entries) && f.indentAt(j) > f.indentAt(i); j++ {
		if e := &f.entries[j]; e.isData() && f.indentAt(j) <= f.indentAt(i+1) {
			w.addPart(f.tallyAt(j))
		}
	}
	return w
}

// isParent reports whether the row under an entry is indented further.
func (f *totalFinder) isParent(i int) bool {
	return i+1 < len(f.entries) && f.indentAt(i+1) > f.indentAt(i)
}

// indentAt returns the indent of an entry's name.
func (f *totalFinder) indentAt(i int) int {
	if !f.indented {
		return 0
	}
	batch, at := f.locate(f.entries[i].index)
	return batch.Column(f.sample.key()).Style(at).Indent()
}

// mayIndentNames reports whether the key has names with styles. Spaces before a number only align it.
func (b *block) mayIndentNames() (styled bool) {
	if key := b.sample.key(); key >= 0 && b.sample.typeOf(key) == scalar.Text {
		b.segments(b.body, b.end, func(s Segment) {
			c := s.Batch.Column(key)
			styled = styled || c != nil && c.Styles != nil
		})
	}
	return styled
}

// followsEntered reports whether the row above an entry has a number that is no formula's.
func (f *totalFinder) followsEntered(i int) bool {
	return i > 0 && f.traitsOf(f.row(f.entries[i].index-1)).entered
}

// isEdge reports whether an entry is the first or the last.
func (f *totalFinder) isEdge(i int) bool { return i == 0 || i == len(f.entries)-1 }

// followsTotal reports whether the entry before is a total.
func (f *totalFinder) followsTotal(i int) bool { return i > 0 && !f.entries[i-1].isData() }

// closes reports whether an entry ends a group: no data follows it directly.
func (f *totalFinder) closes(i int) bool {
	if i+1 == len(f.entries) {
		return true
	}
	next := &f.entries[i+1]
	allSpaced := next.gap && f.entries[i].gap && f.entries[max(i-1, 0)].gap
	switch {
	case next.opens && !allSpaced, !next.isData():
		return true
	case next.rows > 1:
		return false
	}
	r, t := f.rowAt(i+1), f.traitsAt(i+1)
	onlyTextFollows := r.isLoneText() && len(f.entries)-i <= fewRows+1 && f.rowAt(len(f.entries)-1).lone
	return t.label == totals.SureLabel || t.sumFormula || r.isSummary() || onlyTextFollows
}

// hasOwnDetails reports whether a labelled row has names or dates as data does,
// beyond those that it shares with a row next to it. It is then data, whatever
// its customer is called, unless the arithmetic leaves no room for chance.
func (f *totalFinder) hasOwnDetails(i int) bool {
	t, index := f.traitsAt(i), f.entries[i].index
	own := t.others
	for _, neighbour := range []int{index - 1, index + 1} {
		if own > 0 && neighbour >= f.body && neighbour < f.end {
			beside := f.row(neighbour)
			own = min(own, f.othersOf(f.rowAt(i)).count(func(c cell) bool { return !saysSame(beside.get(c.column), c) }))
		}
	}
	switch {
	case t.sumFormula || t.misplaced:
		return false
	case t.label == totals.SureLabel:
		return own > 0 && !t.blanks && !f.closes(i)
	}
	return own > 1 || own == 1 && !t.blanks
}

// opens reports whether an entry is the first of a group, or follows a total.
func (f *totalFinder) opens(i int) bool { return f.entries[i].opens || f.followsTotal(i) }

// closesRows reports whether an entry ends a group, and is not the table's first.
func (f *totalFinder) closesRows(i int) bool { return i > 0 && f.closes(i) }
