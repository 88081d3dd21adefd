package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/grid"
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
	if r.number != top.number+1 || !s.isHeader(lower) || slices.ContainsFunc(r.cells, isPlaceholder) {
		return false
	}
	across, down := false, false
	for _, m := range s.mergesFrom(grid.Span{First: top.number, Last: top.number}) {
		under := r.count(func(c cell) bool { return m.Columns.Contains(c.column) })
		across = across || under > 1 && m.Rows.Last == top.number
		down = down || m.Rows.Last > top.number
	}
	// Without merges, as in a CSV, a group shows as blanks over names that recur.
	uncovered := r.count(func(c cell) bool { _, covered := top.at(c.column); return !covered && c.column > top.cells[0].column })
	alone := top.count(func(c cell) bool { _, named := r.at(c.column); return !named })
	names := map[string]bool{}
	for _, c := range r.cells {
		names[s.Spell(c.Cell)] = true
	}
	recur := len(names) < len(r.cells) && len(names) > 1
	if across || down {
		return s.isClearHeader(lower) || down || alone > 0 || recur || r.cells[0].column < top.cells[0].column
	}
	_, unlike := s.profileFrom(lower + 1).fit(r)
	return uncovered > 0 && (recur || alone > 0) && !top.isLone() && (len(unlike) > 1 || recur && s.isClearHeader(lower))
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
