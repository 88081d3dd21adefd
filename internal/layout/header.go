package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// findHeader sets the block's header rows, and where its data starts.
func (b *block) findHeader(given int) {
	switch at := b.indexOf(given); {
	case given < 0:
		b.data = b.start
		return
	case given > 0 && at >= b.start && at < b.len && b.number(at) == given:
		b.header, b.data = []*row{b.row(at)}, at+1
		return
	}
	top := b.pastTitles(b.start)
	for next := b.pastPreamble(top); next != top; next = b.pastPreamble(top) {
		top = next
	}
	if b.isHeader(top) {
		b.header, b.data = b.headerRows(top)
	} else {
		b.data = b.loneDataAbove(top)
	}
	for i := b.start; i < b.data-len(b.header); i++ {
		// A lone line over the first header is plainly a title. Anything else could be data.
		if r := b.row(i); !r.isLone() && !isComment(r) || len(b.header) == 0 || r.cells[0].isValue() && !b.afterGap(i+1) || i >= b.start+longestTitle {
			b.titles.Add(r.number, r.ref)
		}
	}
}

const (
	longestTitle    = 5   // lone lines that pass without a warning
	longestPreamble = 100 // rows above a header
	maxHeaderRows   = 4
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
	wider := width > widest && (widest <= 2 || widest*2 <= width || gap)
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

// isHeader reports whether a row that spans the table is its header: whether
// it is unlike the rows below, or all are text.
func (s *sheet) isHeader(index int) bool {
	r, below := s.row(index), s.profileFrom(index+1)
	if len(below.rows) == 0 {
		values := slices.DeleteFunc(slices.Clone(r.cells), func(c cell) bool { return !c.isValue() })
		return len(values) == 0 || len(values) < len(r.cells) && s.arePeriods(values, r, below, false)
	}
	like, unlike := below.fit(r)
	unlike = slices.DeleteFunc(unlike, isPlaceholder)
	return len(like) == 0 || len(unlike) > len(like) || s.arePeriods(like, r, below, len(unlike) > 0)
}

// isClearHeader reports whether the rows below show a row to be a header.
func (s *sheet) isClearHeader(index int) bool {
	like, unlike := s.profileFrom(index + 1).fit(s.row(index))
	return len(like)+len(unlike) > 0 && s.isHeader(index)
}

// arePeriods reports whether numbers in a row head their columns: years over
// numbers that are not years, or 1, 2, 3... beside another heading.
func (s *sheet) arePeriods(cells []cell, r *row, below profile, besideHeading bool) bool {
	var periods []float64
	years := true
	for _, c := range cells {
		n, ok := s.numberIn(c, scalar.Point)
		if !ok || n != math.Trunc(n) || len(s.Spell(c.Cell)) > len("2026") {
			return false
		}
		periods, years = append(periods, n), years && n >= 1900 && n <= 2100
	}
	steady := true
	for i := 2; i < len(periods); i++ {
		steady = steady && periods[i]-periods[i-1] == periods[1]-periods[0]
	}
	run := len(periods) > 1 && steady && math.Abs(periods[1]-periods[0]) == 1
	if !years {
		return run && len(periods) > 2 && periods[0] <= 1 && (besideHeading || len(periods) > longestTitle)
	}
	// Something near a year must not stand below, unless the years are a run.
	low, high := 500.0, 5000.0
	if run || besideHeading || len(periods) > 2 && steady && periods[0] != periods[1] {
		low, high = 1900, 2100
	} else if len(below.rows) < 3 {
		return false
	}
	near := 0
	for _, c := range cells {
		for _, other := range below.rows {
			under, _ := other.at(c.column)
			if n, ok := s.numberIn(under, scalar.Point); ok && n >= low && n <= high && n == math.Trunc(n) {
				near++
			}
		}
	}
	return near == 0 || low == 1900 && near*2 <= len(cells)*len(below.rows)
}

// loneDataAbove returns where a table with no header starts: lone cells
// right above top are data if they fit their column.
func (b *block) loneDataAbove(top int) int {
	below := b.profileFrom(top)
	for top > b.start && !b.afterGap(top) {
		if like, _ := below.fit(b.row(top - 1)); len(like) == 0 || !b.row(top-1).isLone() {
			break
		}
		top--
	}
	return top
}

// isPlaceholder reports whether a cell is a word that people type for a value
// which they do not have.
func isPlaceholder(c cell) bool {
	switch strings.ToLower(c.Text) {
	case "tbd", "tba", "tbc", "?", "??", "???", "x", "unknown", "pending", "ask", "call", "free", "poa", "on request", "missing", "soon", "later":
		return true
	}
	return false
}
