package layout

import (
	"math"
	"regexp"
	"slices"
	"strings"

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
	if len(b.header) > 0 && b.data+1 < b.len && b.adornsHeader(b.row(b.data)) {
		b.titles.Add(b.number(b.data), b.row(b.data).ref)
		b.data++
	}
}

const (
	longestTitle    = 5   // lone lines that pass without a warning
	longestPreamble = 100 // rows above a header
	maxHeaderRows   = 4
)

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
	for _, c := range r.cells {
		// In a column of mixed types, the next cell tells.
		if next, _ := below.rows[0].at(c.column); c.isValue() && next.typ == c.typ && below.typeOf(c.column) != c.typ {
			like = append(like, c)
		}
	}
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

var (
	ruleLine = regexp.MustCompile("^[-=_*~`+:| ]{3,}$")
	unitName = regexp.MustCompile(`^(\pS|%|[(\[]\D{1,12}[)\]]|[A-Z]{3}|[kcm]?[glm]|m[²³23]|t|h|s|°[CF]|kWh?|km/h|lbs?|oz|ft|in|pcs|min|hours|days|[Uu]nits?)$`)
)

// adornsHeader reports whether the row under a header is a ruled line, or
// nothing but the units of its columns of numbers.
func (b *block) adornsHeader(r *row) bool {
	if r.count(func(c cell) bool { return ruleLine.MatchString(c.Text) }) == len(r.cells) {
		return true
	}
	below := b.profileFrom(r.index + 1)
	return r.count(func(c cell) bool {
		return !isPlaceholder(c) && unitName.MatchString(c.Text) && (below.typeOf(c.column) == scalar.Number || strings.EqualFold(c.Text, "unit"))
	}) == len(r.cells) && (below.width() > 1 || r.cells[0].Text[0] == '(')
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
