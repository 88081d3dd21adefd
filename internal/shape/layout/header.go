package layout

import (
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
	} else if lone := b.loneHeadingAbove(top); lone != nil {
		b.header, b.data = []*row{lone}, lone.index+1
	} else {
		b.data = b.loneDataAbove(top)
	}
	for i := b.start; i < b.data-len(b.header); i++ {
		if r := b.row(i); !b.isPlainTitle(r) {
			b.titles.Add(r.number, r.ref)
		}
	}
	if len(b.header) > 0 && b.data+1 < b.len && b.adornsHeader(b.row(b.data)) {
		b.titles.Add(b.number(b.data), b.row(b.data).ref)
		b.data++
	}
}

// isPlainTitle reports whether a row above the header could not be data, and so
// needs no warning.
func (b *block) isPlainTitle(r *row) bool {
	loneValue := r.cells[0].isValue() && !b.afterGap(r.index+1)
	return len(b.header) > 0 && (r.isLone() || isComment(r)) && !loneValue && r.index < b.start+longestTitle
}

// loneHeadingAbove finds a header that is one heading beside a blank corner,
// as over the amounts of a profit and loss report.
func (b *block) loneHeadingAbove(top int) *row {
	below, first := b.profileFrom(top), b.row(top).cells[0].column
	for i := top - 1; i >= max(b.start, top-longestTitle) && !b.afterGap(i+1) && b.row(i).isLoneText(); i-- {
		if r := b.row(i); r.cells[0].column > first && len(headingsOver(r, below)) > 0 && below.width() == 2 {
			return r
		}
	}
	return nil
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
		return len(values) == 0 || len(values) < len(r.cells) && s.arePeriods(values, below, false)
	}
	like, _ := below.fit(r)
	headings := len(headingsOver(r, below))
	for _, c := range r.cells {
		// In a column of mixed types, the next cell tells.
		next, _ := below.rows[0].at(c.column)
		likeNext := c.isValue() && next.typ == c.typ && below.typeOf(c.column) != c.typ
		if likeNext || isBlankMark(c) && headings == 0 && below.typeOf(c.column) != scalar.Text {
			like = append(like, c)
		}
	}
	return len(like) == 0 || headings > len(like) || s.arePeriods(like, below, headings > 0)
}

// isClearHeader reports whether the rows below show a row to be a header.
func (s *sheet) isClearHeader(index int) bool {
	like, unlike := s.profileFrom(index + 1).fit(s.row(index))
	return len(like)+len(unlike) > 0 && s.isHeader(index)
}

var (
	ruleLine = regexp.MustCompile("^[-=_*~`+:| ]{3,}$")
	unitName = regexp.MustCompile(`^(\pS|%|[(\[]\D{1,12}[)\]]|[A-Z]{3}|[kcm]?[glm]|m[²³23]|t|h|s|°[CF]|kWh?|km/h|lbs?|oz|ft|in|pcs|min|hours|days|[Uu]nits?)$`)
)

// adornsHeader reports whether the row under a header is a ruled line, or
// nothing but the units of its columns of numbers.
func (b *block) adornsHeader(r *row) bool {
	if r.isRuled() {
		return true
	}
	below := b.profileFrom(r.index + 1)
	units := r.count(func(c cell) bool {
		return !isPlaceholder(c) && unitName.MatchString(c.Text) && (below.typeOf(c.column) == scalar.Number || strings.EqualFold(c.Text, "unit"))
	})
	dashes := r.count(func(c cell) bool { return c.missing && strings.ContainsAny(c.Text, "-–—") }) // for no unit
	return units > 0 && units+dashes == len(r.cells) && (below.width() > 1 || r.cells[0].Text[0] == '(')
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
