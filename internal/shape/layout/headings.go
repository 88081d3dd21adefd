package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// heading is what a header says of one column.
type heading struct {
	parts []string // from the top down
	group int      // is the same for columns under the same cell
}

// headings joins the header's rows down each column. A cell that heads a group
// of columns is a part of each one's heading.
func (a *area) headings(h head) map[int]heading {
	headings := map[int]heading{}
	for i, r := range h.header {
		lower := head{header: h.header[i+1:]}
		carries := lower.isGroupedBy(r)
		if carries {
			r = uncentred(r, lower.header[0])
		}
		for j, c := range r.cells {
			last := min(c.right, c.column+maxGroupWidth)
			for carries && lower.hasHeading(c.column) && lower.hasHeading(last+1) && headings[last+1].group == headings[c.column].group && !r.fills(last+1) {
				last++
			}
			if j+1 < len(r.cells) {
				last = min(last, r.cells[j+1].column-1)
			}
			for column := c.column; column <= last; column++ {
				above := headings[column]
				headings[column] = heading{a.addPart(above.parts, c, i > 0), c.column + 1}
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
		return lower.distinct() < len(lower.cells) || under*3 <= len(lower.cells)*2
	})
}

// uncentred moves each cell of a row to the first column of its group, if all are
// centred over their groups. The groups show by names that recur in the row below.
func uncentred(r, below *row) *row {
	first := map[content]int{}
	for _, c := range below.cells {
		start, recurs := first[nameOf(c)]
		if !recurs {
			first[nameOf(c)] = c.column
			continue
		}
		width, groups := c.column-start, r.where(func(c cell) bool { return c.column >= start })
		if len(groups) < 2 {
			break
		}
		offset := groups[0].column - start
		if offset >= width || !groups.all(func(c cell) bool { return (c.column-start)%width == offset }) {
			break
		}
		moved := &row{cells: slices.Clone(r.cells)}
		for i := len(r.cells) - len(groups); i < len(r.cells); i++ {
			moved.cells[i].column -= offset
			moved.cells[i].right = moved.cells[i].column + width - 1
		}
		return moved
	}
	return r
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
