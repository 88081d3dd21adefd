package layout

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

const (
	summedColumns = 8  // enough to tell a total from chance
	keptMarks     = 64 // the places, counting back, from which a subtotal may run
)

// sums adds up a block's amounts in one pass down its rows.
type sums struct {
	block   *block
	columns []int
	marks   []scalar.Mark
	tally
	next        int     // the first row not yet added
	starts      []tally // where a group of rows may have started, the top first
	breaks      []int
	lastSuspect int
}

// tally is the sums of the data above some row.
type tally struct {
	rows int
	sum  [summedColumns]float64
}

func (b *block) newSums() *sums {
	s := &sums{block: b, next: b.data, starts: []tally{{}}, breaks: b.breaks, lastSuspect: -1}
	for _, column := range slices.Backward(slices.Sorted(maps.Keys(b.body.columns))) {
		if t := b.body.typeOf(column); (t == scalar.Number || t == scalar.Time) && len(s.columns) < summedColumns {
			s.columns, s.marks = append(s.columns, column), append(s.marks, b.likelyMark(column))
		}
	}
	return s
}

func (b *block) likelyMark(column int) scalar.Mark {
	proves := func(mark scalar.Mark) bool {
		return b.body.any(column, &row{index: -1}, func(c cell) bool {
			n, ok := scalar.ParseNumber(c.Text, mark)
			return ok && n.Evidence == scalar.Proof
		})
	}
	if proves(scalar.Comma) || b.Separator == ';' && !proves(scalar.Point) {
		return scalar.Comma
	}
	return scalar.Point
}

// numberIn returns the number that a cell holds.
func (s *sheet) numberIn(c cell, mark scalar.Mark) (float64, bool) {
	n, _, ok := amount(c.Cell, mark)
	return n, ok && c.typ == scalar.Number
}

// amount returns a number, or a time's length in days, with the size of the
// last digit written, which is 0 where nothing can have been rounded away.
func amount(c grid.Cell, mark scalar.Mark) (n, step float64, ok bool) {
	if c.Kind.Base() != grid.Text {
		return c.Number, 0, c.Kind.Base() == grid.Number
	}
	if d, ok := scalar.ParseNumber(c.Text, mark); ok {
		if d.Scale > 0 {
			step = scalar.Decimal{Coef: 1, Scale: d.Scale}.Float()
		}
		return d.Float(), step, true
	}
	if m, ok := scalar.ParseMoment(c.Text, scalar.DayFirst); ok && m.Type.Family() == scalar.Time {
		return float64(m.Micros) / float64(scalar.Day), 0, true
	}
	return 0, 0, false
}

// addUpTo adds the data rows before end.
func (s *sums) addUpTo(end int) {
	for ; s.next < end; s.next++ {
		for len(s.breaks) > 0 && s.breaks[0] <= s.next {
			s.breaks = s.breaks[1:]
			s.markStart()
		}
		if s.addRow(s.next); s.next == s.lastSuspect {
			s.markStart()
		}
	}
}

func (s *sums) addRow(index int) {
	b := s.block
	if len(b.dropped) > 0 && b.dropped[index] {
		return
	}
	n, i := b.locate(index)
	for j, column := range s.columns {
		if value, _, ok := amount(b.Cell(b.Batches[n], b.Batches[n].Column(column), i), s.marks[j]); ok {
			s.sum[j] += value
		}
	}
	s.rows++
}

func (s *sums) markStart() {
	if s.starts[len(s.starts)-1].rows == s.rows {
		return
	}
	if len(s.starts) == 2*keptMarks {
		s.starts = slices.Delete(s.starts, 1, keptMarks)
	}
	s.starts = append(s.starts, s.tally)
}

// agreement is how well a row's amounts match the sums of some rows.
type agreement struct {
	rows    int  // how many add up to it, or 0
	whole   bool // every amount matches
	telling bool // one matches that has too many digits to do so by chance
}

func (a agreement) agrees() bool { return a.rows > 0 }

// agreement finds rows above r that add up to it. They
// start at the top, after a gap or an earlier total, or at group if that is not
// -1. Calls come in the order of the rows.
func (s *sums) agreement(r *row, group int) agreement {
	if group >= s.next {
		s.addUpTo(group)
		s.markStart()
	}
	s.addUpTo(r.index)
	s.lastSuspect = r.index
	for _, start := range s.starts {
		if a := s.compare(r, start); a.agrees() {
			return a
		}
	}
	return agreement{}
}

// isSumBelow reports whether the block's first row adds up all the others.
func (s *sums) isSumBelow(r *row, end int) bool {
	below := s.block.newSums()
	below.next = r.index + 1
	below.addUpTo(end)
	return below.rows > 1 && below.compare(r, tally{}).agrees()
}

// compare holds a row's amounts against the sums since start. Up to half may be
// something else, such as an average price, a share or a year, and more beside
// a telling match.
func (s *sums) compare(r *row, start tally) agreement {
	rows, equal, compared, telling := s.rows-start.rows, 0, 0, false
	for j, column := range s.columns {
		c, _ := r.at(column)
		stated, step, ok := amount(c.Cell, s.marks[j])
		sum := s.sum[j] - start.sum[j]
		if !ok || stated == 0 && sum == 0 {
			continue
		}
		// Each row may have been rounded when the file was written.
		slack := 1e-10*math.Abs(s.sum[j]) + min(step*math.Sqrt(float64(rows)), 1e-3*math.Abs(stated))
		if compared++; math.Abs(stated-sum) <= slack {
			equal++
			telling = telling || rows > 1 && isTelling(stated)
		}
	}
	if equal == 0 || equal*2 < compared && !telling {
		return agreement{}
	}
	return agreement{rows: rows, whole: equal == compared, telling: telling}
}

// isTelling reports whether a number has three significant digits, or is a
// thousand or more.
func isTelling(n float64) bool {
	mantissa, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(n), 'e', -1, 64), "e")
	return len(mantissa) >= len("1.23") || math.Abs(n) >= 1000
}
