package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// grouping is the groups that a column's labels would make, if each blank cell
// stood for the label above it.
type grouping struct {
	groups []group // empty once a label has recurred
	blanks int
	recurs bool // a label recurs within one group of the column to the left
}

// group is a label and the blank cells under it.
type group struct {
	label  grid.Cell
	number int       // of the label's row in the sheet
	blanks grid.Span // rows of the table; Last is less than First if there are none
}

// fillDown gives the blank cells of the leading columns the label above them,
// where it is plain that each label was typed once for its group. It marks a
// column of which that is only likely.
func (b *block) fillDown(t *Table) {
	var outer []group
	for n := 0; n < min(len(t.Columns)-1, maxSectionDepth) && len(b.header) > 0 && !b.frame.allData; n++ {
		column := &t.Columns[n]
		g, ok := b.groupingOf(column.Index, outer)
		if !ok || g.blanks == 0 {
			return
		}
		if !g.isPlain(t.Len) || !b.hasNamesRightOf(column.Index) || n > 0 && b.sample.typeOf(column.Index) == scalar.Number {
			column.LabelsOnce = !g.recurs || g.blanks*4 >= t.Len
			return
		}
		for _, group := range g.groups {
			for row := group.blanks.First; row <= group.blanks.Last; row++ {
				batch, i := t.Locate(row)
				batch.Set(column.Index, i, group.label)
			}
			if group.hasBlanks() {
				column.FilledDown = append(column.FilledDown, group.blanks)
			}
		}
		outer = g.groups
	}
}

func (g group) hasBlanks() bool { return g.blanks.First <= g.blanks.Last }

// isPlain reports whether the blanks are too many and too regular to be missing
// values: there are several groups, most have blanks, and so do half of the rows.
func (g grouping) isPlain(rows int) bool {
	long := 0
	for _, group := range g.groups {
		if group.hasBlanks() {
			long++
		}
	}
	return long > 1 && (g.blanks*2 >= rows && long*2 > len(g.groups) || long == len(g.groups) && g.blanks > 2)
}

// hasNamesRightOf reports whether a further column tells the rows of a group apart.
func (b *block) hasNamesRightOf(column int) bool {
	return slices.ContainsFunc(b.sample.usual, func(other int) bool {
		return other > column && (b.sample.typeOf(other) != scalar.Number || b.sample.any(other, nil, isYear))
	})
}

// groupingOf reads a column's labels. It reports false if they are not typed
// once for a group: a first row has none, or two rows in a row have the same.
func (b *block) groupingOf(column int, outer []group) (g grouping, ok bool) {
	if !slices.ContainsFunc(b.sample.rows, func(r *row) bool { return !r.lone && !r.fills(column) }) {
		return g, false
	}
	var above grid.Cell
	seen, row, open := map[grid.Cell]bool{}, -1, false
	for _, l := range b.lines {
		if !l.isData() && l.role != columnar.RoleTotal {
			open = open && l.role != columnar.RoleSection
			continue
		}
		for index := l.index; index < l.index+l.rows; index++ {
			batch, i := b.locate(index)
			label, number := b.Cell(batch, batch.Column(column), i), int(batch.Rows[i])
			if len(outer) > 0 && outer[0].number <= number {
				outer, open, seen, above = outer[1:], false, map[grid.Cell]bool{}, grid.Cell{}
			}
			if l.isData() {
				row++
			} else if kind, _ := readLabel(label.Text); kind != noLabel || label.Kind == grid.Empty || seen[label] {
				continue // a total gives its label to the rows under it only if that is a plain name
			}
			switch blank := label.Kind == grid.Empty; {
			case blank && !open, !blank && label == above:
				return g, false
			case blank:
				g.extend(row)
			default:
				g.begin(group{label, number, grid.Span{First: row + 1, Last: row}}, seen)
			}
			above, open = label, true
		}
	}
	return g, true
}

func (g *grouping) begin(next group, seen map[grid.Cell]bool) {
	// Where labels far outnumber blanks, nothing will be filled, and they need not be kept.
	if g.recurs = g.recurs || seen[next.label] || len(g.groups) > g.blanks+shortTable; g.recurs {
		g.groups = nil
		return
	}
	seen[next.label], g.groups = true, append(g.groups, next)
}

func (g *grouping) extend(row int) {
	if g.blanks++; len(g.groups) > 0 {
		g.groups[len(g.groups)-1].blanks.Last = row
	}
}
