package layout

import (
	"math"
	"slices"
	"strings"
)

// This file finds the rows of a header that has several.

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

// extendUpward adds to a header the rows above it that head groups of its columns.
func (a *area) extendUpward(h head) head {
	for i := h.titlesEnd() - 1; i >= max(h.start, h.body-maxHeaderRows, h.titlesEnd()-3); i-- {
		if r := a.row(i); a.extendsHeaderUpward(h, r) {
			h = a.headOf(h.start, i, h.body)
		} else if !r.isLoneText() || h.header[0].fills(r.first().column) && a.afterGap(i+1) {
			break
		}
	}
	return h
}

// names reports whether the header has a cell in a column.
func (h head) names(column int) bool {
	return slices.ContainsFunc(h.header, func(r *row) bool { return r.fills(column) })
}

// covers reports whether a cell of the header stands in a column, or is merged across it.
func (h head) covers(column int) bool {
	return slices.ContainsFunc(h.header, func(r *row) bool {
		after, _ := r.search(column + 1)
		return after > 0 && r.cells[after-1].right >= column
	})
}

// isIncomplete reports whether the header fails to tell the body's columns
// apart: it leaves one unnamed, or gives two the same name.
func (a *area) isIncomplete(h head, body *profile) bool {
	seen := map[string]bool{}
	for _, column := range body.order {
		name := ""
		for _, r := range h.header {
			c := r.get(column)
			name += a.Spell(c.Cell)
		}
		if name == "" && body.isUsual(column) || name != "" && seen[name] {
			return true
		}
		seen[name] = true
	}
	return false
}

// mergedOver reports whether a cell of the header is merged down into a row,
// and whether one is merged across several of the columns that the row fills.
func (h head) mergedOver(r *row) (down, across bool) {
	for _, upper := range h.header {
		for _, c := range upper.cells {
			from, _ := r.search(c.column)
			to, _ := r.search(c.right + 1)
			down = down || c.bottom >= r.number
			across = across || to-from > 1 && upper.number == h.lastHeaderRow().number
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
	case r.lone && (r.first().column <= below.key() || below.key() < 0) && (!down || !r.allWords()):
		return false
	case isUnitsRow(r, below) || a.numbersColumns(r, below):
		return true
	case !a.isHeader(r.index) || standsInForValues(r, below):
		return false
	}
	headings, adjacent := below.headingsOf(r), !a.afterGap(r.index)
	namesMore := r.any(func(c cell) bool { return !h.names(c.column) })
	switch {
	case r.lone:
		return below.lacksKey(r) && (len(headings) > 0 || adjacent && len(h.header) > 1) && !recursBelow(r, below)
	case len(headings) == 0:
		// Over text, only the shape of the rows can tell.
		frozen := r.allBold() && a.FrozenRows == r.number
		return adjacent && r.allWords() && !below.repeatsWordOf(r) && (down || frozen || namesGroupedColumns(r, last, below, across, namesMore))
	case down || across:
		return true
	case below.lacksKey(r):
		return !r.any(isPlaceholder) || namesMore
	case a.isIncomplete(h, below):
		capitalised := !startsLower(headings[0].Text)
		return headings.distinct() > 1 || len(headings) > 2 || capitalised && (namesMore || len(headings) > 1)
	}
	// The header is complete without the row, which could be data with invalid cells.
	styled := a.FrozenRows == r.number || r.allBold() && below.standsOut(r.first())
	headsAll := headings.distinct() > 2 && len(below.headingsIn(r)) >= len(below.typed)
	return styled || adjacent && headsAll && !below.repeatsWordOf(r)
}

// namesGroupedColumns reports whether a row of text names the columns of the
// groups in the row above it. merged says that a group is a merged cell, and
// namesMore that the row fills a column which the header does not.
func namesGroupedColumns(r, above *row, below *profile, merged, namesMore bool) bool {
	recurs := r.distinct() < len(r.cells)
	if !merged {
		return namesMore && recurs && below.lacksKey(r)
	}
	skips := above.any(func(c cell) bool { return !r.fills(c.column) })
	return recurs || skips || below.lacksKey(r) || above.count(isMergedAcross) > 1
}

// isUnitsRow reports whether a row gives the units of the columns of numbers below.
func isUnitsRow(r *row, below *profile) bool {
	like, headings := below.compare(r)
	isThousand := func(c cell) bool {
		return c.Text == "1,000" || c.Text == "1 000" || c.Text == "1000" || c.Number == 1000
	}
	if len(like) > 0 && !r.fills(below.key()) && like.all(isThousand) && len(like)+len(headings) > 1 {
		return true
	}
	if len(like) > 0 || len(headings) == 0 || headings.count(isUnit) < len(headings) {
		return false
	}
	bracketed := strings.HasPrefix(headings[0].Text, "(")
	key := r.get(below.key())
	return below.width > 1 && (key.missing || isUnit(key)) || bracketed && (len(headings) > 1 || r.lone)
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

// extendsHeaderUpward reports whether a row above the header is a further row of it, and
// not a title or a detail.
func (a *area) extendsHeaderUpward(h head, r *row) bool {
	top, body := h.header[0], a.profileFrom(h.body)
	if r.any(func(c cell) bool { return c.bottom >= top.number }) {
		return true
	}
	left, right := h.edges(body)
	isFigure := func(c cell) bool { return c.isValue() && !isPeriod(c) }
	if r.last().column > right || r.any(isFigure) || r.isComment() || r.isRuled() || a.isDetail(r.index) {
		return false
	}
	var (
		adjacent    = !a.afterGap(r.index + 1)
		atLeft      = r.first().column <= left
		needed      = a.isIncomplete(h, body)
		deep        = len(h.header) > 1
		blankCorner = top.first().column > left
		overPeriods = top.values > 1
	)
	const longestGap = 3 // blank rows, which cells that were merged downward leave
	switch {
	case a.number(r.index+1)-r.number-1 > longestGap, r.lone && atLeft:
		return false
	case r.spansColumns(2):
		spansPart := r.last().right-r.first().column < right-left
		return needed || adjacent && spansPart
	case r.lone && needed && (adjacent || deep || blankCorner):
		return true
	case r.lone:
		// A centred title is long, or is the first line of all.
		short := countWords(r.first().Text) <= 3
		return len(body.headingsIn(r)) > 0 && (adjacent && (short || overPeriods) || deep && r.index > h.start)
	case !adjacent && atLeft:
		return needed && blankCorner
	case !adjacent:
		return needed || overPeriods || deep
	}
	namesMost := len(r.cells) > 2 && len(r.cells)*2 > len(top.cells) && r.values == 0
	return !atLeft || needed || overPeriods || namesMost
}

// edges returns the first and the last column of a header and its body.
func (h head) edges(body *profile) (left, right int) {
	left = h.header[0].first().column
	for _, r := range h.header {
		left, right = min(left, r.first().column), max(right, r.last().right)
	}
	if n := len(body.order); n > 0 {
		left, right = min(left, body.order[0]), max(right, body.order[n-1])
	}
	return left, right
}
