package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// This file tells tables that stand side by side from one table with blank
// columns that only space it out.

// strip is neighbouring columns of a block, between blank ones.
type strip struct {
	columns []int
	filled  []bool // for each row of the body, whether it has a cell in the strip
	rows    int    // how many do
	last    int    // the last that does, or -1
}

// sideBySide returns the columns of each table in a block. It returns one span if
// the block is one table, and marks the block if that is a close call.
func (b *block) sideBySide() []grid.Span {
	cuts := b.cutsAtBlankColumns()
	if len(cuts) == 0 {
		cuts = b.cutsAtSeams()
	}
	parts := []grid.Span{everything}
	for i, cut := range cuts {
		parts[i].Last = cut - 1
		parts = append(parts, grid.Span{First: cut, Last: everything.Last})
	}
	return parts
}

// cutsAtBlankColumns returns the columns at which a table starts after a blank column.
func (b *block) cutsAtBlankColumns() (cuts []int) {
	var left *strip
	start := 0
	for end := 1; end <= len(b.columns); end++ {
		if end < len(b.columns) && b.adjoin(b.columns[end-1], b.columns[end]) {
			continue
		}
		if end-start == len(b.columns) {
			break // there is no blank column
		}
		right := b.newStrip(b.columns[start:end:end])
		switch start = end; {
		case left == nil:
			left = right
		case b.standApart(left, right):
			cuts, left = append(cuts, right.columns[0]), right
		default:
			if b.mayCutAt == 0 && b.isWhole(left) && b.isWhole(right) && right.rows > 2 {
				b.mayCutAt = right.columns[0]
			}
			left.join(right)
		}
	}
	return cuts
}

// newStrip notes which rows fill some columns. It passes over totals and notes,
// in which any table has blanks.
func (b *block) newStrip(columns []int) *strip {
	s := &strip{columns: columns, filled: make([]bool, b.end-b.body), last: -1}
	b.segmentsWith(roleData, func(segment Segment) {
		for _, index := range columns {
			c := segment.Batch.Column(index)
			for i := segment.From; i < segment.To && c != nil; i++ {
				if c.IsFilled(i) {
					s.fill(segment.Row + i - segment.From - b.body)
				}
			}
		}
	})
	return s
}

func (s *strip) fill(row int) {
	if !s.filled[row] {
		s.filled[row], s.rows, s.last = true, s.rows+1, max(s.last, row)
	}
}

func (s *strip) join(other *strip) {
	s.columns = append(s.columns, other.columns...)
	for i, filled := range other.filled {
		if filled {
			s.fill(i)
		}
	}
}

func (s *strip) span() grid.Span {
	return grid.Span{First: s.columns[0], Last: s.columns[len(s.columns)-1]}
}

// rowsOutside counts the rows that the strip fills and another does not.
func (s *strip) rowsOutside(other *strip) (n int) {
	for i, filled := range s.filled {
		n += countTrue(filled && !other.filled[i])
	}
	return n
}

// standApart reports whether two strips belong to different tables.
func (b *block) standApart(left, right *strip) bool {
	wide := len(left.columns) > 1 && len(right.columns) > 1
	leftOnly, rightOnly := left.rowsOutside(right), right.rowsOutside(left)
	switch {
	case left.rows == 0 || right.rows == 0:
		return false
	case wide && (b.shareHeading(left.columns[0], right.columns[0]) || b.hasTotalBesideRecord(left, right)):
		return true
	case len(b.header) > 0 && b.isNamed(left) != b.isNamed(right):
		// One of them has its header elsewhere, or is loose cells beside the table.
		loose, table := right, left
		if b.isNamed(right) {
			loose, table = left, right
		}
		short, sticksOut := loose.rows*2 < table.rows, loose.rowsOutside(table) > 0
		return short && (len(loose.columns) > 1 || sticksOut) || sticksOut && loose == right
	case b.mayBeKey(right.columns[0]) && right.last > left.last && rightOnly > 2 && rightOnly*4 > right.rows:
		return true
	}
	// A table that ends early has no blanks up to there, unlike columns that are just sparse.
	endsEarly := right.last < left.last && right.rows*5 > (right.last+1)*4 && leftOnly > 0
	return wide && b.mayBeKey(right.columns[0]) && (endsEarly || rightOnly > 1 || right.last > left.last)
}

// hasTotalBesideRecord reports whether a row has a total in one strip and a record in the other.
func (b *block) hasTotalBesideRecord(left, right *strip) bool {
	return slices.ContainsFunc(b.lines, func(l line) bool {
		if l.role != roleTotal && l.ambiguity != mayBeTotal {
			return false
		}
		r := b.row(l.index)
		one, other := b.traitsWithin(r, left.span()), b.traitsWithin(r, right.span())
		return one.isMarkedTotal() && other.isPlainRecord() || other.isMarkedTotal() && one.isPlainRecord()
	})
}

// isNamed reports whether the header names at least half of a strip's columns.
func (b *block) isNamed(s *strip) bool {
	named := 0
	for _, column := range s.columns {
		named += countTrue(b.hasHeading(column))
	}
	return named*2 >= len(s.columns)
}

// mayBeKey reports whether a column holds names or dates, as the first column of a table would.
func (b *block) mayBeKey(column int) bool {
	return b.sample.typeOf(column) != scalar.Number && b.sample.any(column, nil, func(c cell) bool { return !c.missing })
}

// isWhole reports whether a strip could be a table by itself: names or dates, and then values.
func (b *block) isWhole(s *strip) bool {
	return b.mayBeKey(s.columns[0]) && b.holdsNumbers(s.span())
}

// shareHeading reports whether two columns have the same word in the header's last row.
func (b *block) shareHeading(column, other int) bool {
	if len(b.header) == 0 {
		return false
	}
	one, two := b.lastHeaderRow().get(column), b.lastHeaderRow().get(other)
	return one.isWord() && strings.EqualFold(one.Text, two.Text)
}
