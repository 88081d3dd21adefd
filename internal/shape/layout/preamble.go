package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// pastTitles returns the first row from start on that is no title or comment.
func (s *sheet) pastTitles(start int) int {
	top := start
	for top+1 < s.len && isComment(s.row(top)) && !s.isMarkedHeader(top) {
		top++
	}
	wide := top
	for wide < min(s.len, top+longestPreamble) && s.row(wide).isLone() {
		wide++
	}
	// Lone lines are titles of a wider table, unless they are a list themselves.
	list := s.listHeader(top, wide)
	if wide == s.len || !s.startsWiderTable(list, wide) {
		return list
	}
	return wide
}

// isMarkedHeader reports whether a row that starts like a comment is the
// header after all, as "# Name,Qty" is.
func (s *sheet) isMarkedHeader(index int) bool {
	r, next := s.row(index), s.row(index+1)
	if isComment(next) && next.count(cell.isValue) == 0 || s.isClearHeader(index+1) {
		return false
	}
	spansTable := !r.isLone() && len(r.cells) == len(next.cells) && !s.afterGap(index+1)
	return s.isClearHeader(index) || spansTable && !startsLower(r.cells[1].Text)
}

// listHeader returns the heading of the lone rows from top up to end, were they
// a table of one column. Its blank cells are blank rows, so one blank row sets
// a title apart only in a list that has no other.
func (s *sheet) listHeader(top, end int) int {
	header, titles := top, true
	for i := top + 1; i < min(end, top+longestTitle+1) && s.row(i-1).allWords() && s.row(i).allWords(); i++ {
		titles = titles && s.readsAsTitle(i-1)
		last := min(end-1, i+profileRows)
		setApart := titles && s.afterGap(i) && s.number(last)-s.number(i) == last-i
		c := s.row(i).cells[0]
		isStray := isPlaceholder(c) || startsLower(c.Text) && !titles
		if setApart || !isStray && (titles || i == top+1) && s.isClearHeader(i) {
			header = i
		}
	}
	return header
}

// startsWiderTable reports whether a row of several cells heads or starts a
// table that the lone rows from list on are no part of.
func (s *sheet) startsWiderTable(list, wide int) bool {
	lone := wide - list
	values := 0
	for i := list; i < wide; i++ {
		values += s.row(i).count(cell.isValue)
	}
	switch {
	case lone == 0:
		return true
	case s.row(wide).isLone(), values > 2 && values*2 > lone:
		return false
	case s.isClearHeader(wide):
		return true
	}
	below := s.profileFrom(wide)
	fewTitles := lone <= longestTitle || lone <= profileRows && (s.afterGap(wide) || lone < len(below.rows))
	hasRows := wide+1 < s.len || lone == 1 && s.afterGap(wide)
	return below.width() > 1 && fewTitles && hasRows
}

func (s *sheet) readsAsTitle(index int) bool {
	r := s.row(index)
	text := r.cells[0].Text
	return len(strings.Fields(text)) > 2 && !strings.HasSuffix(text, "?") || isPrompt(text) || len(s.mergesFrom(grid.Span{First: r.number, Last: r.number})) > 0
}

func isComment(r *row) bool {
	text := r.cells[0].Text
	if rest, marked := strings.CutPrefix(text, "#"); marked {
		words := strings.Contains(rest, " ") && !scalar.HasDigit(rest[:1]) // but not "#2 pencil"
		return words && !strings.HasPrefix(strings.ToLower(rest), " of ") || strings.HasPrefix(rest, "#")
	}
	return strings.HasPrefix(text, "// ")
}

// pastPreamble returns the header that follows a few rows of details, such as
// an account and a period, or top if the table starts there.
func (s *sheet) pastPreamble(top int) int {
	widest := len(s.row(top).cells)
	for i := top + 1; i < min(s.len, top+2*profileRows); i++ {
		r := s.row(i)
		width := len(r.cells)
		if width >= max(widest, 2) && (r.count(cell.isWord)+s.countYears(r))*2 >= width && s.endsPreamble(top, i, widest) {
			return i
		}
		if widest = max(widest, width); widest > 2 && i > top+2*longestTitle {
			break
		}
	}
	return top
}

// endsPreamble reports whether the row at index is a header, and the rows from
// top up to it, none wider than widest, no table.
func (s *sheet) endsPreamble(top, index, widest int) bool {
	r := s.row(index)
	width := len(r.cells)
	gap := s.afterGap(index) || s.row(index-1).isLone() && s.afterGap(index-1)
	labelled := isPrompt(s.row(top).cells[0].Text)
	wider := width > widest && (widest <= 2 || widest*2 <= width || gap || s.isFirstOverValues(top, index))
	if !wider && !labelled && !s.areDetails(top, index, gap) || s.areOneHeader(top, index) {
		return false
	}
	below := s.profileFrom(index + 1)
	setApart := gap || labelled || index == top+1 && s.row(top).isSplitProse()
	clearHeader := s.isClearHeader(index) && !standsInForValues(r, below)
	textHeader := r.allWords() && wider && setApart
	if !clearHeader && !textHeader {
		return false
	}
	if len(below.rows) == 0 || wider && below.width() <= widest && !setApart {
		return false
	}
	return labelled || s.countDetailKeys(top, index) > 1 || !s.isSmallTable(top, index, gap)
}

// areDetails reports whether the few rows from top up to index, though as wide
// as the row there, do not read as the start of a table that it could be data of.
func (s *sheet) areDetails(top, index int, gap bool) bool {
	if index > top+3 {
		return false
	}
	first, r := s.row(top), s.row(index)
	if gap && !first.allWords() && !s.isClearHeader(top) {
		return true
	}
	capitalised := r.allWords() && !slices.ContainsFunc(r.cells, func(c cell) bool { return startsLower(c.Text) })
	if !capitalised || len(headingsOver(r, s.profileFrom(index+1))) == 0 || scalar.HasDigit(r.cells[0].Text) {
		return false
	}
	if gap {
		return first.startsWithDetailKey() || first.isSplitProse() || index == top+1 && pivotHeading.MatchString(r.cells[1].Text)
	}
	label, _ := readLabel(first.cells[0].Text)
	statesValue := len(first.cells) == 2 && first.cells[1].isValue() && (first.startsWithDetailKey() || label > partialLabel)
	return index == top+1 && (statesValue || first.isSplitProse())
}

// isFirstOverValues reports whether a row names several columns of values, and
// no row from top up to it has a value.
func (s *sheet) isFirstOverValues(top, index int) bool {
	for i := top; i <= index; i++ {
		if s.row(i).count(cell.isValue) > 0 {
			return false
		}
	}
	r := s.row(index)
	isRemark := func(c cell) bool { return startsLower(c.Text) && !startsLower(r.cells[0].Text) }
	return len(slices.DeleteFunc(headingsOver(r, s.profileFrom(index+1)), isRemark)) > 1
}

// isSmallTable reports whether the rows from top up to end have a header and
// several rows that agree with each other.
func (s *sheet) isSmallTable(top, end int, gap bool) bool {
	var rows []*row
	width, full := len(s.row(top).cells), 0
	for _, r := range s.profileFrom(top + 1).rows {
		if r.index < end && !r.isLone() {
			rows = append(rows, r)
			if len(r.cells) == width {
				full++
			}
		}
	}
	if len(rows) < 2 || s.row(top).count(cell.isValue) > s.countYears(s.row(top)) || !s.isHeader(top) {
		return false
	}
	mixed := false
	for _, c := range profileOf(rows).columns {
		most := slices.Max(c.byType[:])
		if most*5 >= c.filled*4 && c.filled*2 > len(rows) && most != c.byType[scalar.Text] {
			return true
		}
		mixed = mixed || c.byType[scalar.Text] != c.filled
	}
	// Details come in pairs, and have a number or a date somewhere.
	digits := slices.ContainsFunc(rows, func(r *row) bool {
		return slices.ContainsFunc(r.cells, func(c cell) bool { return scalar.HasDigit(s.Spell(c.Cell)) })
	})
	if gap && full == len(rows) && !mixed && (width > 2 || !digits) {
		return true
	}
	return !mixed && len(rows) >= longestTitle-1
}

func (s *sheet) countDetailKeys(top, end int) (n int) {
	for i := top; i < end; i++ {
		if s.row(i).startsWithDetailKey() {
			n++
		}
	}
	return n
}
