package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// heading is what a header says of one column.
type heading struct {
	parts []string // from the top down
	own   bool     // it has a cell of its own, and is not just under a neighbour's
	group int      // is the same for columns under the same cell
}

// headings joins the header's rows down each column. A cell that heads a group
// of columns is a part of each one's heading.
func (a *area) headings(h head) map[int]heading {
	headings := map[int]heading{}
	for i, r := range h.header {
		lower := head{header: h.header[i+1:]}
		carries := lower.isGroupedBy(r)
		for j, c := range r.cells {
			last := min(c.right, c.column+maxGroupWidth)
			for carries && lower.names(c.column) && lower.names(last+1) && headings[last+1].group == headings[c.column].group && !r.fills(last+1) {
				last++
			}
			if j+1 < len(r.cells) {
				last = min(last, r.cells[j+1].column-1)
			}
			for column := c.column; column <= last; column++ {
				above := headings[column]
				headings[column] = heading{a.addPart(above.parts, c, i > 0), above.own || column == c.column, c.column + 1}
			}
		}
	}
	return headings
}

const maxGroupWidth = 1 << 10

// isGroupedBy reports whether the cells of a row above this header stand for
// the blanks to their right, as merged cells do that were saved without their
// merges. A row that names most columns is rather the first line of their names.
func (h head) isGroupedBy(r *row) bool {
	if len(h.header) == 0 || r.any(isMergedAcross) {
		return false
	}
	return slices.ContainsFunc(h.header, func(lower *row) bool {
		under := lower.count(func(c cell) bool { return r.fills(c.column) })
		return lower.cells.distinct() < len(lower.cells) || under*3 <= len(lower.cells)*2
	})
}

// addPart adds a cell to the parts of a heading. Under the first row it leaves
// out a cell that says nothing new to a person: the same words again, a dash
// for "no unit", or a program's JSON.
func (a *area) addPart(parts []string, c cell, underFirst bool) []string {
	text := oneLine(a.Spell(c.Cell))
	squeeze := func(s string) string { return strings.ReplaceAll(scalar.Fold(s), " ", "") }
	if underFirst && len(parts) > 0 && (isBlankMark(c) || strings.HasPrefix(text, `{"`) || squeeze(text) == squeeze(parts[len(parts)-1])) {
		return parts
	}
	return append(parts, text)
}

// columnName joins the parts of a heading. A column with none is named for its letter.
func columnName(column int, parts ...string) string {
	if name := oneLine(strings.Join(parts, "\n")); name != "" {
		return clip(name)
	}
	return "Column " + scalar.ColumnLetters(column)
}
