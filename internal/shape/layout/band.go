package layout

import (
	"slices"
	"strings"
)

// This file finds the rows of a header that has several: its band.

// headAround returns the head whose header includes a given row.
func (a *area) headAround(start, anchor int) head {
	h := a.headOf(start, anchor, anchor+1)
	// A lone line in the first column is a part of the band only if a further row is.
	for i := anchor + 1; i < min(a.len, anchor+maxHeaderRows, h.body+3); i++ {
		if a.continuesBand(h, a.row(i)) {
			h = a.headOf(start, anchor, i+1)
		} else if !a.row(i).isLoneText() {
			break
		}
	}
	return a.raiseBand(h)
}

// raiseBand adds to a header the rows above it that head groups of its columns.
func (a *area) raiseBand(h head) head {
	for i := h.titlesEnd() - 1; i >= max(h.start, h.body-maxHeaderRows, h.titlesEnd()-3); i-- {
		if r := a.row(i); a.topsBand(h, r) {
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
			across = across || to-from > 1 && upper.number == h.header[len(h.header)-1].number
		}
	}
	return down, across
}

func isMergedAcross(c cell) bool { return c.right > c.column }

// continuesBand reports whether a row under the header is a further row of it.
func (a *area) continuesBand(h head, r *row) bool {
	last, below := h.header[len(h.header)-1], a.profileFrom(r.index+1)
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
	like, _ := below.compare(r)
	headings := append(below.headingsIn(r), like...)
	adjacent := !a.afterGap(r.index)
	blankKey := !r.fills(below.key()) && below.key() >= 0
	namesMore := r.any(func(c cell) bool { return !h.names(c.column) })
	switch {
	case r.lone:
		return blankKey && (len(headings) > 0 || adjacent && len(h.header) > 1) && !recursBelow(r, below)
	case len(headings) == 0:
		// Over text, only the shape of the rows can tell.
		recurs, skips := distinct(r.cells) < len(r.cells), last.any(func(c cell) bool { return !r.fills(c.column) })
		grouped := across && (blankKey || skips || recurs || last.count(isMergedAcross) > 1) || namesMore && recurs && blankKey
		return adjacent && !below.repeatsWordOf(r) && r.allWords() && (down || grouped || r.allBold() && a.FrozenRows == r.number)
	case down || across:
		return true
	case blankKey:
		return !r.any(isPlaceholder) || namesMore
	case a.isIncomplete(h, below):
		return distinct(headings) > 1 || len(headings) > 2 || !startsLower(headings[0].Text) && (namesMore || len(headings) > 1)
	}
	// The header is complete without the row, which could be data with invalid cells.
	styled := a.FrozenRows == r.number || r.allBold() && below.standsOut(r.first())
	return styled || adjacent && distinct(headings) > 2 && len(like) == 0 && len(headings) >= len(below.typed) && !below.repeatsWordOf(r)
}

// isUnitsRow reports whether a row gives the units of the columns of numbers below.
func isUnitsRow(r *row, below *profile) bool {
	like, headings := below.compare(r)
	isThousand := func(c cell) bool {
		return c.Text == "1,000" || c.Text == "1 000" || c.Text == "1000" || c.Number == 1000
	}
	if len(like) > 0 && !r.fills(below.key()) && (&row{cells: like}).all(isThousand) && len(like)+len(headings) > 1 {
		return true
	}
	if len(like) > 0 || len(headings) == 0 || (&row{cells: headings}).count(isUnit) < len(headings) {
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
	if len(p) < 3 || !p.isRun() || p[0]*p[0] > 4 || periodsIn(below.rows[0], r.cells).isRun() {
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

// topsBand reports whether a row above the header is a further row of it, and
// not a title or a detail.
func (a *area) topsBand(h head, r *row) bool {
	top, body := h.header[0], a.profileFrom(h.body)
	if r.any(func(c cell) bool { return c.bottom >= top.number }) {
		return true
	}
	left, right := top.first().column, 0
	for _, lower := range h.header {
		left, right = min(left, lower.first().column), max(right, lower.last().right)
	}
	if len(body.order) > 0 {
		left, right = min(left, body.order[0]), max(right, body.order[len(body.order)-1])
	}
	isFigure := func(c cell) bool { return c.isValue() && !isPeriod(c) }
	if r.last().column > right || r.any(isFigure) || r.isComment() || r.isRuled() || a.isDetail(r.index) {
		return false
	}
	adjacent, atLeft := !a.afterGap(r.index+1), r.first().column <= left
	needed, deep := a.isIncomplete(h, body), len(h.header) > 1
	switch {
	case a.number(r.index+1)-r.number > 4:
		return false
	case r.lone && atLeft:
		return false
	case r.spansColumns(2):
		return needed || adjacent && r.last().right-r.first().column < right-left
	case r.lone:
		if needed && (adjacent || deep || top.first().column > left) {
			return true
		}
		short := countWords(r.first().Text) <= 3
		return len(body.headingsIn(r)) > 0 && (adjacent && (short || top.values > 1) || deep && r.index > h.start)
	case !adjacent:
		return needed && (!atLeft || top.first().column > left) || !atLeft && (top.values > 1 || deep)
	}
	return !atLeft || needed || top.values > 1 || len(r.cells) > 2 && len(r.cells)*2 > len(top.cells) && r.values == 0
}
