package layout

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// sheet gives a grid's rows by index, counting those that are not blank from 0.
type sheet struct {
	*grid.Sheet
	len    int
	starts []int // the index of each batch's first row
	// suspects lists the rows that have a total's label or formula.
	suspects []int
	merges   []grid.Range // by first row
	// The rules look at the same few rows again and again.
	recent   [64]*row
	profiles [16]profile
}

func newSheet(ctx context.Context, g *grid.Sheet) (*sheet, error) {
	s := &sheet{Sheet: g, starts: make([]int, len(g.Batches))}
	for i, b := range g.Batches {
		s.starts[i] = s.len
		s.len += len(b.Rows)
	}
	s.merges = slices.SortedFunc(slices.Values(g.Merges), func(a, b grid.Range) int { return cmp.Compare(a.Rows.First, b.Rows.First) })
	suspects := make([][]int, len(g.Batches))
	err := parallel.Do(ctx, len(g.Batches), func(i int) error {
		suspects[i] = suspectsIn(g, g.Batches[i], s.starts[i])
		return nil
	})
	s.suspects = slices.Concat(suspects...)
	return s, err
}

// locate returns the batch that holds a row, and the row's place in it.
func (s *sheet) locate(index int) (batch, i int) {
	batch = sort.SearchInts(s.starts, index+1) - 1
	return batch, index - s.starts[batch]
}

func (s *sheet) number(index int) int {
	batch, i := s.locate(index)
	return int(s.Batches[batch].Rows[i])
}

// indexOf returns the index of the first row whose number is at least the given one.
func (s *sheet) indexOf(number int) int {
	return sort.Search(s.len, func(i int) bool { return s.number(i) >= number })
}

// afterGap reports whether a blank row lies between a row and the one before.
func (s *sheet) afterGap(index int) bool {
	return index > 0 && index < s.len && s.number(index) > s.number(index-1)+1
}

// mergesFrom returns the merged ranges that start in the given rows.
func (s *sheet) mergesFrom(rows grid.Span) []grid.Range {
	at := func(number int) int {
		return sort.Search(len(s.merges), func(i int) bool { return s.merges[i].Rows.First >= number })
	}
	return s.merges[at(rows.First):at(rows.Last+1)]
}

// row is the filled cells of one row. There is at least one.
type row struct {
	index, number int
	cells         []cell
}

type cell struct {
	grid.Cell
	column  int
	typ     scalar.Type
	missing bool
}

func (c cell) isWord() bool  { return c.typ == scalar.Text && !c.missing }
func (c cell) isValue() bool { return c.typ != scalar.Text && !c.missing }

func (s *sheet) row(index int) *row {
	slot := &s.recent[index%len(s.recent)]
	if *slot != nil && (*slot).index == index {
		return *slot
	}
	batch, i := s.locate(index)
	b := s.Batches[batch]
	r := &row{index: index, number: int(b.Rows[i]), cells: make([]cell, 0, min(len(b.Columns), 16))}
	for j := range b.Columns {
		if column := &b.Columns[j]; column.IsFilled(i) {
			c := s.Cell(b, column, i)
			r.cells = append(r.cells, cell{c, column.Index, s.TypeOf(c), s.IsMissing(c)})
		}
	}
	*slot = r
	return r
}

// at returns the row's cell in a column.
func (r *row) at(column int) (cell, bool) {
	i, found := slices.BinarySearchFunc(r.cells, column, func(c cell, column int) int { return cmp.Compare(c.column, column) })
	if !found {
		return cell{}, false
	}
	return r.cells[i], true
}

func (r *row) count(test func(cell) bool) (n int) {
	for _, c := range r.cells {
		if test(c) {
			n++
		}
	}
	return n
}

// countIn counts the row's cells in a span of columns.
func (r *row) countIn(columns grid.Span) int {
	from := func(column int) int {
		return sort.Search(len(r.cells), func(i int) bool { return r.cells[i].column >= column })
	}
	return from(columns.Last+1) - from(columns.First)
}

// isLone reports whether the row has one cell, as a title or a note does.
func (r *row) isLone() bool { return len(r.cells) == 1 }

func (r *row) ref() string { return scalar.CellRef(r.cells[0].column, r.number) }
