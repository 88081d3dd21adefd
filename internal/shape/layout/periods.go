package layout

import (
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
)

// periods is the whole numbers of a row that may be headings.
type periods []float64

// periodsIn reads a row in the columns of the given cells. It returns nil
// unless all are short whole numbers, and one round of them where they recur,
// as years do under each of several groups.
func (s *sheet) periodsIn(r *row, columns []cell) (p periods) {
	for _, column := range columns {
		c, _ := r.at(column.column)
		n, ok := s.numberIn(c, scalar.Point)
		if !ok || n != math.Trunc(n) || len(s.Spell(c.Cell)) > len("2026") {
			return nil
		}
		p = append(p, n)
	}
	if round := slices.Index(p[1:], p[0]) + 1; round > 1 && len(p)%round == 0 && slices.Equal(p[round:], p[:len(p)-round]) {
		return p[:round]
	}
	return p
}

// steps reports whether there are several, and each step between them passes a test.
func (p periods) steps(test func(step float64) bool) bool {
	for i := 1; i < len(p); i++ {
		if !test(p[i] - p[i-1]) {
			return false
		}
	}
	return len(p) > 1
}

func (p periods) isRun() bool {
	return p.steps(func(step float64) bool { return math.Abs(step) == 1 && step == p[1]-p[0] })
}

func (p periods) isOrdered() bool {
	return p.steps(func(step float64) bool { return step*(p[1]-p[0]) > 0 })
}

func (p periods) areYears() bool { return len(p) > 0 && slices.Min(p) >= 1900 && slices.Max(p) <= 2100 }

// arePeriods reports whether a row's numbers head their columns: years over
// numbers that are not years, or a long run such as the days of a month.
func (s *sheet) arePeriods(cells []cell, below profile, besideHeading bool) bool {
	p := s.periodsIn(&row{cells: cells}, cells)
	run := p.isRun()
	loneRun := run && (len(below.rows) == 0 || !s.periodsIn(below.rows[0], cells).isRun())
	switch {
	case !p.areYears():
		counts := run && len(p) > 2 && p[0] <= 1
		return counts && (besideHeading || len(p) > longestTitle) || loneRun && len(p) >= longestTitle
	case loneRun && len(p) > 2:
		return true
	case run || besideHeading || len(p) > 2 && p.isOrdered():
		return s.countBetween(1900, 2100, cells, below)*2 <= len(cells)*len(below.rows)
	}
	return len(below.rows) > 2 && s.countBetween(500, 5000, cells, below) == 0
}

// countBetween counts the whole numbers from low to high under the given cells.
func (s *sheet) countBetween(low, high float64, cells []cell, below profile) (count int) {
	for _, c := range cells {
		for _, r := range below.rows {
			under, _ := r.at(c.column)
			if n, ok := s.numberIn(under, scalar.Point); ok && n >= low && n <= high && n == math.Trunc(n) {
				count++
			}
		}
	}
	return count
}

// countYears counts a row's cells that may be years.
func (s *sheet) countYears(r *row) int {
	return r.count(func(c cell) bool { return c.typ == scalar.Number && mayBeYear(s.Spell(c.Cell)) })
}
