package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// This file passes over what stands above a header: titles, which are lone
// lines, and details such as an account and a period, which have several cells.

// pastTitles returns the first row from start on that is no title or comment.
func (a *area) pastTitles(start int) int {
	top := start
	for top+1 < a.len && a.row(top).isComment() && !a.isMarkedHeader(top) {
		top++
	}
	wide := top
	for wide < min(a.len, top+maxPreamble) && a.row(wide).lone {
		wide++
	}
	// Lone lines are titles of a wider table, unless they are a list themselves.
	list := a.listHeader(top, wide)
	if wide == a.len || !a.startsWiderTable(list, wide) {
		return list
	}
	return wide
}

// isMarkedHeader reports whether a row that starts like a comment is the
// header after all, as "# Name,Qty" is.
func (a *area) isMarkedHeader(index int) bool {
	r, next := a.row(index), a.row(index+1)
	if next.isComment() && next.values == 0 || a.isClearHeader(index+1) {
		return false
	}
	spansTable := !r.lone && len(r.cells) == len(next.cells) && !a.afterGap(index+1)
	return a.isClearHeader(index) || spansTable && !startsLower(r.cells[1].Text)
}

// listHeader returns the heading of the lone rows from top up to end, on the
// assumption that they are a table of one column. In such a table a blank cell is
// a blank row, so a gap sets a title apart only if the list has no other gap.
func (a *area) listHeader(top, end int) int {
	header, titles := top, true
	for i := top + 1; i < min(end, top+maxTitleLines+1) && a.row(i-1).allWords() && a.row(i).allWords(); i++ {
		titles = titles && a.row(i-1).readsAsTitle()
		last := min(end-1, i+sampleRows)
		setApart := titles && a.afterGap(i) && a.number(last)-a.number(i) == last-i
		c := a.row(i).first()
		isData := isPlaceholder(c) || startsLower(c.Text) && !titles
		if setApart || !isData && (titles || i == top+1) && a.isClearHeader(i) {
			header = i
		}
	}
	return header
}

func (r *row) readsAsTitle() bool {
	text := r.first().Text
	return countWords(text) > 2 && !strings.HasSuffix(text, "?") || isPrompt(text) || r.spansColumns(2)
}

// startsWiderTable reports whether a row of several cells heads or starts a
// table that the lone rows from list on are no part of.
func (a *area) startsWiderTable(list, wide int) bool {
	lone, values := wide-list, 0
	for i := list; i < wide; i++ {
		values += a.row(i).values
	}
	switch {
	case lone == 0:
		return true
	case a.row(wide).lone, values > 2 && values*2 > lone:
		return false
	case a.isClearHeader(wide):
		return true
	}
	below := a.profileFrom(wide)
	fewTitles := lone <= maxTitleLines || lone <= sampleRows && (a.afterGap(wide) || lone < len(below.rows))
	hasRows := wide+1 < a.len || lone == 1 && a.afterGap(wide)
	// A short title over a sparse table shows by the header, which is wider than any row.
	widest := lone == 1 && !slices.ContainsFunc(below.rows, func(r *row) bool { return r.width() > a.row(wide).width() })
	return fewTitles && hasRows && (below.width > 1 || widest && a.row(wide).width() > 2 && a.row(wide).allWords())
}

// pastDetails returns the header that follows a few rows of details from top
// on, or top if the table starts there.
func (a *area) pastDetails(top int) int {
	widest, worded := a.row(top).width(), a.isDetail(top)
	if worded {
		widest = 2
	}
	// A row that can be a header gives way only to a wider one.
	firm := !worded && a.isHeader(top) && (a.row(top).values == 0 || a.isClearHeader(top))
	for i := top + 1; i < min(a.len, top+2*sampleRows); i++ {
		r := a.row(i)
		wideEnough := r.width() > widest || r.width() == widest && !firm && !r.lone
		if wideEnough && r.count(mayBeHeading)*2 >= r.width() && a.endsDetails(top, i, widest, worded) {
			return i
		}
		if widest = max(widest, r.width()); widest > 2 && i >= top+sampleRows {
			break
		}
	}
	return top
}

func mayBeHeading(c cell) bool { return c.isWord() || isPeriod(c) }

// isDetail reports whether a row is worded as a detail above a table, or as a
// title that a CSV split at its commas.
func (a *area) isDetail(index int) bool {
	r := a.row(index)
	switch {
	case r.startsWithPrompt() || r.isSplitProse():
		return true
	case r.lone || index+1 == a.len:
		return false
	}
	next, second := a.row(index+1), r.cells[1]
	afterComma := func(c cell) bool { return c.Indent() == 1 }
	switch {
	case a.Separator == ',' && afterComma(r.last()) && countWords(a.text(r)) > 2*len(r.cells) && !next.any(afterComma):
		return true
	case len(r.cells) > 2:
		return false
	case !second.isValue() && !a.afterGap(index+1) && !isDetailKey(next.first().Text):
		return false // it reads as well as a header of two names
	}
	return isDetailKey(r.first().Text) || isTotalLabel(r.first().Text) || second.Text == "(All)" // a pivot table's filter
}

// startsWithPrompt reports whether a row is like "Printed:" and a date. A header
// may have colons too, but then in all of its cells or in just one of many.
func (r *row) startsWithPrompt() bool {
	if !isPrompt(r.first().Text) {
		return false
	}
	prompts := r.count(func(c cell) bool { return isPrompt(c.Text) })
	return r.lone || !isPrompt(r.cells[1].Text) && (prompts > 1 || r.values > 0 || len(r.cells) < 4)
}

// endsDetails reports whether the row at index is a header, and the rows from
// top up to it, none wider than widest, are no table. worded says that the first
// of them is worded as a detail.
func (a *area) endsDetails(top, index, widest int, worded bool) bool {
	r, below := a.row(index), a.profileFrom(index+1)
	if len(below.rows) == 0 {
		return false
	}
	gap := a.afterGap(index) || a.row(index-1).lone && a.afterGap(index-1)
	setApart, wider := gap || worded, r.width() > widest
	farWider := wider && (widest <= 2 || widest*2 <= r.width()) && below.width > widest
	// Small letters after a capital are remarks in a record, as in "Hammer, ask me".
	headings := below.headingsIn(r)
	lower := headings.count(func(c cell) bool { return startsLower(c.Text) })
	remarks := lower > 0 && lower*2 >= len(headings) && !startsLower(r.first().Text)

	var heads bool
	switch {
	case !a.isClearHeader(index) || standsInForValues(r, below):
		// Over text, only its place can show a header.
		heads = r.allWords() && wider && setApart && (widest <= 2 || below.width > widest)
	case farWider || gap && wider:
		heads = true
	case setApart:
		heads = !remarks && !isCode(r.first().Text)
	default:
		heads = !remarks && headings.distinct() > 1
	}
	return heads && (worded || !a.isSmallTable(top, index, gap))
}

// isSmallTable reports whether the rows from top up to end have a header and
// several rows that agree with each other.
func (a *area) isSmallTable(top, end int, gap bool) bool {
	first, next := a.row(top), a.row(end)
	// The rows between the last gap and the next header belong to that.
	for i := end; i > max(top, end-maxHeaderRows); i-- {
		if a.afterGap(i) {
			end, gap = i, true
			break
		}
	}
	var rows []*row
	full, keys := 0, 0
	for i := top + 1; i < end; i++ {
		r := a.row(i)
		if r.lone {
			continue
		}
		if rows = append(rows, r); len(r.cells) == len(first.cells) {
			full++
		}
		if isDetailKey(r.first().Text) || isPrompt(r.first().Text) {
			keys++
		}
	}
	if len(rows) < 2 || keys*2 > len(rows) || !a.isHeader(top) && len(rows) <= fewRows {
		return false
	}
	if len(rows) > 2 && rows[0].allWords() && rows[1].values > 1 {
		rows, full = rows[1:], full-countTrue(len(rows[0].cells) == len(first.cells)) // a second row of the header
	}
	mixed, p := false, profileOf(rows)
	for i, column := range p.order {
		c := &p.columns[i]
		heading := first.get(column)
		named := mayBeHeading(heading) && (len(first.cells)+1)*4 > p.width*3 || len(rows) > fewRows
		if named && c.typ != scalar.Text && c.byType[c.typ]*5 >= c.filled*4 && p.isUsual(column) && p.width >= len(first.cells)/2 {
			return true
		}
		mixed = mixed || c.byType[scalar.Text] != c.filled
	}
	// Details come in pairs, and have a number or a date somewhere.
	digits := slices.ContainsFunc(rows, func(r *row) bool { return scalar.HasDigit(a.text(r)) })
	likeDetails := len(first.cells) <= 2 && (digits || next.width() >= 4)
	return !mixed && (full >= fewRows-1 || gap && full == len(rows) && !likeDetails)
}
