package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// pastTitles returns the first row from start on that is no title or comment.
func (s *sheet) pastTitles(start int) int {
	top := start
	for top+1 < s.len && isComment(s.row(top)) && !s.isClearHeader(top) {
		top++
	}
	wide := top
	for wide < min(s.len, top+longestPreamble) && s.row(wide).isLone() {
		wide++
	}
	// Lone lines are titles of a wider table, unless they are a list themselves.
	list := top
	for i := top + 1; i < wide; i++ {
		if i-top <= longestTitle && s.row(i).cells[0].isWord() && s.row(i - 1).cells[0].isWord() && (s.isClearHeader(i) || s.afterGap(i) && list == top && s.readsAsTitle(i-1)) {
			list = i
		}
	}
	if wide == s.len || !s.startsWiderTable(list, wide) {
		return list
	}
	return wide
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
	return s.profileFrom(wide).width() > 1 && (lone <= longestTitle || s.afterGap(wide) && lone <= profileRows) && (wide+1 < s.len || lone == 1 && s.afterGap(wide))
}

func (s *sheet) readsAsTitle(index int) bool {
	r := s.row(index)
	text := r.cells[0].Text
	return len(strings.Fields(text)) > 2 || strings.HasSuffix(text, ":") || len(s.mergesFrom(grid.Span{First: r.number, Last: r.number})) > 0
}

func isComment(r *row) bool {
	text := r.cells[0].Text
	return (strings.HasPrefix(text, "# ") && !strings.HasPrefix(strings.ToLower(text), "# of ")) ||
		strings.HasPrefix(text, "##") || strings.HasPrefix(text, "// ")
}

// pastPreamble returns the header that follows a few rows of details, such as
// an account and a period, or top if the table starts there.
func (s *sheet) pastPreamble(top int) int {
	widest := len(s.row(top).cells)
	for i := top + 1; i < min(s.len, top+2*profileRows); i++ {
		r := s.row(i)
		width := len(r.cells)
		if width >= max(widest, 2) && r.count(cell.isWord)*2 >= width && s.endsPreamble(top, i, widest) {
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
	width, gap := len(s.row(index).cells), s.afterGap(index) || s.row(index-1).isLone() && s.afterGap(index-1)
	labelled := strings.HasSuffix(s.row(top).cells[0].Text, ":")
	wider := width > widest && (widest <= 2 || widest*2 <= width || gap || s.isFirstOverValues(top, index))
	if !wider && !labelled && (!gap || index > top+3 || s.isClearHeader(top) || s.row(top).count(cell.isWord) == len(s.row(top).cells)) {
		return false
	}
	if s.continuesHeader(top, index) {
		return false
	}
	below := s.profileFrom(index + 1)
	if !s.isClearHeader(index) || slices.ContainsFunc(s.row(index).cells, isPlaceholder) {
		allWords := s.row(index).count(cell.isWord) == width
		if !allWords || !wider || !gap && !labelled {
			return false
		}
	}
	if len(below.rows) == 0 || wider && below.width() <= widest && !gap && !labelled {
		return false
	}
	return labelled || !s.isSmallTable(top, index)
}

// isFirstOverValues reports whether a row names several columns of values, and
// no row from top up to it has a value.
func (s *sheet) isFirstOverValues(top, index int) bool {
	for i := top; i <= index; i++ {
		if s.row(i).count(cell.isValue) > 0 {
			return false
		}
	}
	_, unlike := s.profileFrom(index + 1).fit(s.row(index))
	return len(unlike) > 1
}

// isSmallTable reports whether the rows from top up to end have a header and
// several rows that agree with each other.
func (s *sheet) isSmallTable(top, end int) bool {
	body := s.profileFrom(top + 1)
	rows := min(len(body.rows), end-top-1)
	if rows < 2 || s.row(top).count(cell.isValue) > 0 {
		return false
	}
	mixed := false
	for _, c := range body.columns {
		most := slices.Max(c.byType[:])
		if most == len(body.rows) && most != c.byType[scalar.Text] {
			return true
		}
		mixed = mixed || c.byType[scalar.Text] != c.filled
	}
	return !mixed && rows >= longestTitle-1
}
