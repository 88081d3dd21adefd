package layout

import (
	"fmt"
	"slices"
)

// firstSectionColumn is the column of the grid that the outermost labels are
// written to. No sheet has a column of its own so far out.
const firstSectionColumn = 1 << 24

// sectionLabels is a table's Section columns, and the labels to write to them.
type sectionLabels struct {
	columns []Column
	cells   []sectionCells
}

type sectionCells struct {
	index, rows, depth int
	text               string
}

func (b *block) sectionColumns(names *names) (s sectionLabels) {
	o := b.newOutline()
	if !o.byTotals && !b.hasRole(roleSection) {
		return s
	}
	var from []int
	s.cells = make([]sectionCells, 0, len(b.lines))
	for i := range b.lines {
		l := &b.lines[i]
		if o.isLabel(l) {
			r := b.rowOf(l)
			for n, c := range r.cells[:r.width()] {
				if n == 0 || l.role == roleSection {
					from = append(from, c.column)
				}
			}
		}
		for depth, section := range o.labels(l) {
			s.cells = append(s.cells, sectionCells{l.index, l.rows, depth, section.text})
			if depth == len(s.columns) {
				name := "Section"
				if depth > 0 {
					name = fmt.Sprint("Section ", depth+1)
				}
				s.columns = append(s.columns, Column{Index: firstSectionColumn + depth, Name: names.claim(name)})
			}
		}
	}
	slices.Sort(from)
	from = slices.Clone(slices.Compact(from))
	for i := range s.columns {
		s.columns[i].SectionFrom = from
	}
	return s
}

func (s sectionLabels) write(a *area) {
	for _, c := range s.cells {
		a.segments(c.index, c.index+c.rows, func(segment Segment) {
			segment.Batch.FillText(firstSectionColumn+c.depth, segment.From, segment.To, c.text)
		})
	}
}
