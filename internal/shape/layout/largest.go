package layout

import (
	"cmp"
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// This file tells whether a long table has totals that look like records. Parsing
// and searching all of its rows would take longer than the rest of the load. But
// if a table has totals, its largest amounts are among them, so only those are tested.

// hidesTotals reports whether the largest rows that nothing marks as totals are sums
// of the rows next to them, beyond chance. It takes the largest of each column in each
// quarter of the table, since any one total may be stale, or may prove little.
func (f *totalFinder) hidesTotals() bool {
	const quarters = 4
	var largest [quarters][summedColumns]grid.Largest
	parallel.Each(quarters, func(n int) {
		add := func(s Segment) {
			for j, column := range f.columns {
				if c := s.Batch.Column(column.index); c != nil && column.mostDigits > 0 {
					largest[n][j].Add(f.Sheet, s.Batch, c, s.From, s.To, s.Row)
				}
			}
		}
		first, end := f.body+(f.end-f.body)*n/quarters, f.body+(f.end-f.body)*(n+1)/quarters
		for i := 1; i < len(f.entries)-1 && f.entries[i].index < end; i++ {
			if e := &f.entries[i]; e.index+e.rows > first && !e.looksLikeTotal() {
				f.segments(max(e.index, first), min(e.index+e.rows, end), add)
			}
		}
	})
	// Among the dozens of windows that are tried, chance explains some digits of each match.
	const digitsOfChance, digitsNeeded = 1.5, 2.5
	proven := 0.0
	for n := range largest {
		best := 0.0
		for j, column := range f.columns {
			bySize := func(x, y int) int {
				return cmp.Compare(math.Abs(f.amountAt(x, column)), math.Abs(f.amountAt(y, column)))
			}
			if rows := largest[n][j].Rows(); len(rows) > 0 {
				index := slices.MaxFunc(rows, bySize)
				best = max(best, f.digitsAsSum(index, up, column), f.digitsAsSum(index, down, column))
			}
		}
		proven += max(best-digitsOfChance, 0)
	}
	return proven > digitsNeeded
}

func (b *block) amountAt(index int, column summed) float64 {
	return amount(b.cellAt(index, column.index), column)
}

// digitsAsSum returns how many digits show a row to be the sum of some rows on one side
// of it. It walks along one column, and compares the others where that one agrees.
// Subtotals among those rows make their sum a multiple of the row.
func (f *totalFinder) digitsAsSum(index int, dir direction, column summed) (digits float64) {
	const deepest = 3 // levels of totals
	stated := f.amountAt(index, column)
	sum, size, times := 0.0, 0.0, 1.0
	for at, parts := index+int(dir), 1; at >= f.body && at < f.end && stated != 0 && times <= deepest; at, parts = at+int(dir), parts+1 {
		n, goal := f.amountAt(at, column), times*stated
		sum, size = sum+n, size+math.Abs(n)
		if parts > 1 && column.isSum(goal, sum, size, parts) {
			digits = max(digits, f.digitsOfWindow(index, at, times))
			times++
		} else if isOutOfReach(goal, sum, size) {
			times++
		}
	}
	return digits
}

// digitsOfWindow returns how many digits show that the rows from a row's neighbour
// through another add up to some times the row.
func (f *totalFinder) digitsOfWindow(index, last int, times float64) float64 {
	t := f.traitsOf(f.row(index))
	if t.dated {
		return 0
	}
	first, end := min(last, index+1), max(last+1, index)
	m := f.compareRows(f.columns, index, times, first, end)
	digits := m.digits
	// A few prices that recur add up precisely by chance, but not to so many digits.
	if t.blanks || m.best > mostDigitsInColumn {
		digits = max(digits, m.best)
	}
	if last > f.body && last < f.end-1 {
		digits -= math.Log10(float64(end - first)) // the window could have ended at any of its rows
	}
	return digits
}
