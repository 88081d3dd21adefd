package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// headerRows returns the rows of the header that has a row at top, and the
// index after them.
func (b *block) headerRows(top int) ([]*row, int) {
	first, end := top, top+1
	if top > b.start && b.row(top-1).isLone() && b.row(top - 1).cells[0].column > b.row(top).cells[0].column && b.continuesHeader(top-1, top) {
		first-- // one heading over some of the columns, and not a title over all
	}
	for end < b.len && end-first < maxHeaderRows && b.continuesHeader(end-1, end) {
		end++
	}
	var rows []*row
	for i := first; i < end; i++ {
		rows = append(rows, b.row(i))
	}
	return rows, end
}

// continuesHeader reports whether the row at lower names the columns that the
// row at upper groups.
func (s *sheet) continuesHeader(upper, lower int) bool {
	top, r := s.row(upper), s.row(lower)
	if r.number != top.number+1 {
		return false
	}
	groups, down := 0, false // merges over several of the row's cells, and into the row
	for _, m := range s.mergesFrom(grid.Span{First: top.number, Last: top.number}) {
		if m.Rows.Last > top.number {
			down = true
		} else if r.countIn(m.Columns) > 1 {
			groups++
		}
	}
	if groups > 0 && down && top.count(cell.isWord) > 0 {
		return true // whatever it holds, the merges make it a part of the header
	}
	below := s.profileFrom(lower + 1)
	if !s.isHeader(lower) || standsInForValues(r, below) {
		return false
	}
	alone := top.count(func(c cell) bool { _, named := r.at(c.column); return !named }) > 0
	recurring := s.recurringNames(r)
	if groups > 0 || down {
		blankCorner := r.cells[0].column < top.cells[0].column
		return down || alone || len(recurring) > 0 || blankCorner || groups > 1 && !below.repeatsWordOf(r) || s.isClearHeader(lower)
	}
	// Without merges, as in a CSV, a group shows as blanks over names that recur.
	uncovered := func(c cell) bool { _, covered := top.at(c.column); return !covered && c.column > top.cells[0].column }
	if top.isLone() || !slices.ContainsFunc(r.cells, uncovered) {
		return false
	}
	grouped := slices.ContainsFunc(recurring, uncovered) && s.isClearHeader(lower)
	return grouped || alone && len(headingsOver(r, below)) > 1
}

// recurringNames returns the cells that say what another in the row does,
// unless all say the same.
func (s *sheet) recurringNames(r *row) []cell {
	counts := map[string]int{}
	for _, c := range r.cells {
		counts[s.Spell(c.Cell)]++
	}
	return slices.DeleteFunc(slices.Clone(r.cells), func(c cell) bool { return len(counts) == 1 || counts[s.Spell(c.Cell)] == 1 })
}

// areOneHeader reports whether the rows from first to last are one header.
func (s *sheet) areOneHeader(first, last int) bool {
	for i := first; i < last; i++ {
		if last-first >= maxHeaderRows || !s.continuesHeader(i, i+1) {
			return false
		}
	}
	return true
}

// heading is what a header says of one column.
type heading struct {
	text string
	own  bool // it has a cell of its own, and is not just under a neighbour's
}

// headings joins the header's rows, column by column.
func (b *block) headings() map[int]heading {
	headings := map[int]heading{}
	for i, r := range b.header {
		merged := map[int]int{}
		for _, m := range b.mergesFrom(grid.Span{First: r.number, Last: r.number}) {
			merged[m.Columns.First] = m.Columns.Last
		}
		for j, c := range r.cells {
			last := c.column
			switch end, isMerged := merged[c.column]; {
			case isMerged:
				last = min(end, c.column+maxGroupWidth)
			case len(merged) == 0 && i+1 < len(b.header):
				last = groupEnd(c.column, b.header[i+1])
			}
			if j+1 < len(r.cells) {
				last = min(last, r.cells[j+1].column-1)
			}
			for column := c.column; column <= last; column++ {
				h := headings[column]
				headings[column] = heading{h.text + " " + b.Spell(c.Cell), h.own || column == c.column}
			}
		}
	}
	return headings
}

const maxGroupWidth = 1 << 10

// groupEnd returns the last of the columns from first on that the row below names.
func groupEnd(first int, below *row) int {
	last := first
	for _, named := below.at(last); named; _, named = below.at(last) {
		last++
	}
	return max(first, last-1)
}

// columnName trims a heading and puts it on one line. A blank one takes its
// column's letter.
func columnName(text string, column int) string {
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	for i, line := range lines {
		lines[i] = scalar.Trim(line)
	}
	if name := strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), " "); name != "" {
		return strings.Clone(name)
	}
	return "Column " + scalar.ColumnLetters(column)
}
