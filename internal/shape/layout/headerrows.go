package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// This file finds the further rows of a header under its first.

// headAround returns the head whose header includes a given row.
func (a *area) headAround(start, anchor int) head {
	h := a.headOf(start, anchor, anchor+1)
	// A lone line in the first column is a part of the header only if a further row is.
	for i := anchor + 1; i < min(a.len, anchor+maxHeaderRows, h.body+3); i++ {
		if a.continuesHeader(h, a.row(i)) {
			h = a.headOf(start, anchor, i+1)
		} else if !a.row(i).isLoneText() {
			break
		}
	}
	return a.extendUpward(h)
}

// mergedOver reports whether a cell of the header is merged down into a row,
// and whether one is merged across several of the columns that the row fills.
func (h head) mergedOver(r *row) (down, across bool) {
	for _, upper := range h.header {
		for _, c := range upper.cells {
			down = down || c.bottom >= r.number
			across = across || len(r.within(grid.Span{First: c.column, Last: c.right})) > 1 && upper.number == h.lastHeaderRow().number
		}
	}
	return down, across
}

// continuesHeader reports whether a row under the header is a further row of it.
func (a *area) continuesHeader(h head, r *row) bool {
	last, below := h.lastHeaderRow(), a.profileFrom(r.index+1)
	down, across := h.mergedOver(r)
	switch {
	case down && across && last.words > 0:
		return true // whatever it holds, the merges make it a part of the header
	case len(below.rows) == 0 || r.isRuled():
		return false
	case r.lone && !below.isRightOfKey(r.first()) && (!down || !r.allWords()):
		return false // it is rather a section's label, or a record
	case isUnitsRow(r, below) || a.numbersColumns(r, below):
		return true
	case !a.isHeader(r.index) || standsInForValues(r, below):
		return false
	}
	headings, adjacent := below.headingsOf(r), !a.afterGap(r.index)
	frozen := a.FrozenRows == r.number
	fillsNewColumn := r.any(func(c cell) bool { return !h.hasHeading(c.column) })
	switch {
	case r.lone:
		isHeading := len(headings) > 0 || adjacent && len(h.header) > 1
		return isHeading && below.lacksKey(r) && !recursBelow(r, below)
	case len(headings) == 0:
		// Over text, only the shape of the rows can tell.
		shaped := down || frozen && r.allBold() || namesGroupedColumns(r, last, below, across, fillsNewColumn)
		return shaped && adjacent && r.allWords() && !below.repeatsWordOf(r)
	case down || across:
		return true
	case below.lacksKey(r):
		return fillsNewColumn || !r.any(isPlaceholder)
	case a.isIncomplete(h, below):
		return completesHeader(headings, fillsNewColumn)
	case frozen, r.allBold() && below.standsOut(r.first()):
		return true
	}
	// The header is complete without the row, which could be data with invalid cells.
	headsEveryColumn := headings.distinct() > 2 && r.count(below.isHeading) >= len(below.typed)
	return adjacent && headsEveryColumn && !below.repeatsWordOf(r)
}

// completesHeader reports whether a row's words over the values are headings, under a
// header that needs more of them. One word, or the same twice, may be a remark in a record.
func completesHeader(words cells, fillsNewColumn bool) bool {
	if words.distinct() > 1 || len(words) > 2 {
		return true
	}
	return !startsLower(words[0].Text) && (fillsNewColumn || len(words) == 2)
}

// namesGroupedColumns reports whether a row of text names the columns of the
// groups in the row above it. merged says that a group is a merged cell, and
// fillsNewColumn that the row fills a column which the header does not.
func namesGroupedColumns(r, above *row, below *profile, merged, fillsNewColumn bool) bool {
	recurs := r.distinct() < len(r.cells)
	if !merged {
		return fillsNewColumn && recurs && below.lacksKey(r)
	}
	skips := above.any(func(c cell) bool { return !r.fills(c.column) })
	return recurs || skips || below.lacksKey(r) || above.count(isMergedAcross) > 1
}

// isUnitsRow reports whether a row gives the units of the columns of numbers below.
func isUnitsRow(r *row, below *profile) bool {
	like, headings := below.compare(r)
	isThousand := func(c cell) bool { return c.Number == 1000 || isOneOf(c.Text, "1000", "1,000", "1 000") }
	if len(like) > 0 && !r.fills(below.key()) && like.all(isThousand) && len(like)+len(headings) > 1 {
		return true
	}
	if len(like) > 0 || len(headings) == 0 || !headings.all(isUnit) {
		return false
	}
	bracketed := strings.HasPrefix(headings[0].Text, "(")
	key := r.get(below.key())
	hasNoName := below.width > 1 && (key.missing || isUnit(key))
	return hasNoName || bracketed && (len(headings) > 1 || r.lone)
}

// numbersColumns reports whether a row only numbers the columns, as 1, 2, 3 or (1), (2), (3).
func (a *area) numbersColumns(r *row, below *profile) bool {
	key := r.get(below.key())
	p := periodsIn(r, r.cells)
	// (1) reads as the number -1.
	if len(p) < 3 || !p.isRun() || math.Abs(p[0]) > 2 || periodsIn(below.rows[0], r.cells).isRun() {
		return false
	}
	return key.missing || below.typeOf(key.column) != key.typ || strings.HasPrefix(key.Text, "(")
}

// recursBelow reports whether other lone lines stand in the same column as a
// lone line, which is then the label of a section.
func recursBelow(r *row, below *profile) bool {
	return slices.ContainsFunc(below.rows[1:], func(other *row) bool {
		return other.isLoneText() && other.first().column == r.first().column
	})
}
