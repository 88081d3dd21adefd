package layout

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// sheet is a grid, with its merges and hidden columns ready to be looked up.
type sheet struct {
	*grid.Sheet
	merges   []grid.Range // in the order of their first cells
	isHidden func(column int) bool
}

func newSheet(g *grid.Sheet, isHidden func(column int) bool) *sheet {
	return &sheet{Sheet: g, merges: slices.SortedFunc(slices.Values(g.Merges), compareCorners), isHidden: isHidden}
}

func compareCorners(a, b grid.Range) int {
	return cmp.Or(cmp.Compare(a.Rows.First, b.Rows.First), cmp.Compare(a.Columns.First, b.Columns.First))
}

// mergesFrom returns the merged ranges that start in the given rows.
func (s *sheet) mergesFrom(rows grid.Span) []grid.Range {
	from := sort.Search(len(s.merges), func(i int) bool { return s.merges[i].Rows.First >= rows.First })
	rest := s.merges[from:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Rows.First > rows.Last })]
}

// adjoin reports whether no visible column lies between two columns.
func (s *sheet) adjoin(left, right int) bool {
	for column := left + 1; column < right; column++ {
		if !s.isHidden(column) {
			return false
		}
	}
	return true
}

// everything spans all the rows, or all the columns, of a sheet.
var everything = grid.Span{First: 0, Last: math.MaxInt32 - 1}

func overlap(a, b grid.Span) bool { return a.First <= b.Last && b.First <= a.Last }

func intersect(a, b grid.Range) bool { return overlap(a.Rows, b.Rows) && overlap(a.Columns, b.Columns) }

// area is some of a sheet's cells. It gives the rows that have any of them by
// index, counting from 0.
type area struct {
	*sheet
	batches []*grid.Batch
	starts  []int // the index of each batch's first row
	len     int
	// spacing is the usual step from one row's number to the next. It is 2 in a
	// file that has a blank line after every row.
	spacing int

	// The stages look at the same few rows again and again.
	recent   [128]*row
	profiles [16]*profile
}

func (s *sheet) newArea(batches []*grid.Batch) *area {
	a := &area{sheet: s, batches: batches, starts: make([]int, len(batches)), spacing: 1}
	for i, b := range batches {
		a.starts[i] = a.len
		a.len += len(b.Rows)
	}
	if last := min(a.len, sampleRows) - 1; last > 2 {
		a.spacing = 2
		for i := range last {
			a.spacing = min(a.spacing, a.number(i+1)-a.number(i))
		}
	}
	return a
}

// locate returns the batch that holds a row, and the row's place in it.
func (a *area) locate(index int) (*grid.Batch, int) {
	after, _ := slices.BinarySearch(a.starts, index+1)
	return a.batches[after-1], index - a.starts[after-1]
}

// segments calls f for each batch's share of the rows from first up to end.
// The Row of a segment is the index of its first row.
func (a *area) segments(first, end int, f func(Segment)) {
	for first < end {
		batch, i := a.locate(first)
		s := Segment{Batch: batch, From: i, To: min(i+end-first, len(batch.Rows)), Row: first}
		f(s)
		first += s.To - s.From
	}
}

// number returns the number that a spreadsheet program shows for a row.
func (a *area) number(index int) int {
	batch, i := a.locate(index)
	return int(batch.Rows[i])
}

// indexOf returns the index of the first row whose number is at least the given one.
func (a *area) indexOf(number int) int {
	return sort.Search(a.len, func(i int) bool { return a.number(i) >= number })
}

// afterGap reports whether blank rows set a row apart from the one before.
func (a *area) afterGap(index int) bool {
	if index <= 0 || index >= a.len {
		return false
	}
	batch, i := a.locate(index)
	if i > 0 {
		return int(batch.Rows[i]-batch.Rows[i-1]) > a.spacing
	}
	return int(batch.Rows[0]) > a.number(index-1)+a.spacing
}

// batchesIn returns the places of the batches that reach into some rows.
func (a *area) batchesIn(rows grid.Span) (first, end int) {
	first = sort.Search(len(a.batches), func(i int) bool { return rowsOf(a.batches[i]).Last >= rows.First })
	end = sort.Search(len(a.batches), func(i int) bool { return rowsOf(a.batches[i]).First > rows.Last })
	return first, max(first, end)
}

func rowsOf(b *grid.Batch) grid.Span {
	return grid.Span{First: int(b.Rows[0]), Last: int(b.Rows[len(b.Rows)-1])}
}

// crop returns the part of the area that lies in a range.
func (a *area) crop(to grid.Range) *area {
	var batches []*grid.Batch
	first, end := a.batchesIn(to.Rows)
	for _, b := range a.batches[first:end] {
		if part := b.Crop(to); part != nil {
			batches = append(batches, part)
		}
	}
	return a.newArea(batches)
}

// without returns the part of the area that lies outside some ranges.
func (a *area) without(ranges []grid.Range) *area {
	if len(ranges) == 0 {
		return a
	}
	byBatch := make([][]grid.Range, len(a.batches))
	for _, r := range ranges {
		for n, end := a.batchesIn(r.Rows); n < end; n++ {
			byBatch[n] = append(byBatch[n], r)
		}
	}
	var batches []*grid.Batch
	for n, b := range a.batches {
		if rest := b.Cleared(byBatch[n]); rest != nil {
			batches = append(batches, rest)
		}
	}
	return a.newArea(batches)
}
