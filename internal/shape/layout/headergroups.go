package layout

// This file finds the rows above a header that name groups of its columns.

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

// extendsHeaderUpward reports whether a row above the header is a further row of it, and
// not a title or a detail.
func (a *area) extendsHeaderUpward(h head, r *row) bool {
	top, body := h.header[0], a.profileFrom(h.body)
	if r.any(func(c cell) bool { return c.bottom >= top.number }) {
		return true // it is merged down into the header
	}
	left, right := h.edges(body)
	if r.last().column > right || !a.mayNameGroups(r) {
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
	switch {
	case r.lone && atLeft:
		return false
	case r.spansColumns(2):
		spansPart := r.last().right-r.first().column < right-left
		return needed || adjacent && spansPart
	case r.lone && needed && (adjacent || deep || blankCorner):
		return true
	case r.lone:
		// It may be a centred title, which is long, or is the first line of all.
		likeHeading := adjacent && (overPeriods || countWords(r.first().Text) <= 3)
		return r.any(body.isHeading) && (likeHeading || deep && r.index > h.start)
	case !adjacent && atLeft:
		return needed && blankCorner
	case !adjacent:
		return needed || overPeriods || deep
	}
	namesMostColumns := len(r.cells) > 2 && len(r.cells)*2 > len(top.cells) && r.values == 0
	return !atLeft || needed || overPeriods || namesMostColumns
}

// mayNameGroups reports whether a row has only words and periods, is worded as
// nothing else, and stands close above the next.
func (a *area) mayNameGroups(r *row) bool {
	const longestGap = 3 // blank rows, which cells that were merged downward leave
	isFigure := func(c cell) bool { return c.isValue() && !isPeriod(c) }
	return a.number(r.index+1)-r.number-1 <= longestGap && !r.any(isFigure) && !r.isComment() && !r.isRuled() && !a.isDetail(r.index)
}

// edges returns the first and the last column of a header and its body.
func (h head) edges(body *profile) (left, right int) {
	left, right = h.header[0].first().column, h.lastHeading()
	for _, r := range h.header {
		left = min(left, r.first().column)
	}
	if n := len(body.order); n > 0 {
		left, right = min(left, body.order[0]), max(right, body.order[n-1])
	}
	return left, right
}
