package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
)

// profileRows is how many rows show what a table is like. They decide where a
// table lies, never the type of a column.
const profileRows = 20

// profile is what a few rows hold, by column.
type profile struct {
	rows    []*row
	columns map[int]*columnProfile
}

type columnProfile struct {
	filled int
	byType [scalar.Duration + 1]int
}

// profileFrom takes the rows from start on, up to any that may start another table.
func (s *sheet) profileFrom(start int) profile {
	known := &s.profiles[start%len(s.profiles)]
	if len(known.rows) > 0 && known.rows[0].index == start {
		return *known
	}
	var rows []*row
	typed := false
	for i := start; i < min(start+profileRows, s.len); i++ {
		r := s.row(i)
		values := r.count(cell.isValue)
		if i > start && values == 0 && (typed || i > start+1) && s.afterGap(i) {
			break
		}
		rows, typed = append(rows, r), typed || values > 0
	}
	*known = profileOf(rows)
	return *known
}

func profileOf(rows []*row) profile {
	p := profile{rows: rows, columns: map[int]*columnProfile{}}
	for _, r := range rows {
		for _, c := range r.cells {
			column := p.columns[c.column]
			if column == nil {
				column = &columnProfile{}
				p.columns[c.column] = column
			}
			if column.filled++; !c.missing {
				column.byType[c.typ]++
			}
		}
	}
	return p
}

// typeOf returns the type of at least half of a column's cells, or else text.
func (p profile) typeOf(column int) scalar.Type {
	c := p.columns[column]
	if c == nil {
		return scalar.Text
	}
	best, total := scalar.Number, 0
	for t, n := range c.byType {
		if total += n; scalar.Type(t) != scalar.Text && n > c.byType[best] {
			best = scalar.Type(t)
		}
	}
	if total == 0 || c.byType[best]*2 < total {
		return scalar.Text
	}
	return best
}

// isUsuallyFilled reports whether more than half of the rows fill a column.
func (p profile) isUsuallyFilled(column int) bool {
	return p.columns[column] != nil && p.columns[column].filled*2 > len(p.rows)
}

// gapsIn counts the usually filled columns, but for those of numbers, that a row leaves blank.
func (p profile) gapsIn(r *row) (n int) {
	for column := range p.columns {
		if c, filled := r.at(column); (!filled || c.missing) && p.isUsuallyFilled(column) && p.typeOf(column) != scalar.Number {
			n++
		}
	}
	return n
}

// width is the median number of filled cells in a row.
func (p profile) width() int {
	widths := []int{0}
	for _, r := range p.rows {
		widths = append(widths, len(r.cells))
	}
	slices.Sort(widths)
	return widths[len(widths)/2]
}

// any reports whether a cell of the column, outside the given row, passes a test.
func (p profile) any(column int, except *row, test func(cell) bool) bool {
	return slices.ContainsFunc(p.rows, func(r *row) bool {
		c, filled := r.at(column)
		return filled && r.index != except.index && test(c)
	})
}

// repeatsWordOf reports whether one of a row's words stands in its column again, as data does.
func (p profile) repeatsWordOf(r *row) bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool {
		return c.isWord() && p.any(c.column, r, func(other cell) bool { return other.Text == c.Text })
	})
}

// fit sorts a row's cells in the typed columns: those that are like the rest
// of their column, and those that are not.
func (p profile) fit(r *row) (like, unlike []cell) {
	for _, c := range r.cells {
		switch t := p.typeOf(c.column); {
		case t == scalar.Text || c.missing:
		case t == c.typ:
			like = append(like, c)
		default:
			unlike = append(unlike, c)
		}
	}
	return like, unlike
}

// allText reports whether no column is typed.
func (p profile) allText() bool {
	for column := range p.columns {
		if p.typeOf(column) != scalar.Text {
			return false
		}
	}
	return true
}
