package layout

import (
	"math"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// This file tells whether a long table has totals that look like records. Parsing
// and searching all of its rows would take longer than the rest of the load. But
// if a table has totals, its largest amounts are among them, so only those are tested.

// hidesTotals reports whether the largest rows that nothing marks as totals are sums
// of the rows next to them, beyond chance. It takes the largest of each column in each
// quarter of the table, since any one total may be stale, or may prove little.
func (f *totalFinder) hidesTotals() bool {
	const stretches = 4
	var unmarked [stretches][]Segment
	for i := 1; i < len(f.entries)-1; i++ {
		if e := &f.entries[i]; !e.looksLikeTotal() {
			f.segments(e.index, e.index+e.rows, func(s Segment) {
				n := (s.Row - f.body) * stretches / (f.end - f.body)
				unmarked[n] = append(unmarked[n], s)
			})
		}
	}
	// Among the dozens of windows that are tried, chance explains some digits of each match.
	const digitsOfChance, digitsNeeded = 1.5, 2.5
	proven := 0.0
	for _, segments := range unmarked {
		best := 0.0
		for _, column := range f.columns {
			if index := f.largestIn(segments, column); index >= 0 {
				best = max(best, f.digitsAsSum(index, up, column, f.columns), f.digitsAsSum(index, down, column, f.columns))
			}
		}
		proven += max(best-digitsOfChance, 0)
	}
	return proven > digitsNeeded
}

// largestIn returns the index of the row that has about the largest amount of a
// column. It returns -1 if there is none, or if a match in the column proves nothing.
func (b *block) largestIn(segments []Segment, column summed) int {
	var largest grid.Largest
	for _, s := range segments {
		if c := s.Batch.Column(column.index); c != nil && column.mostDigits > 0 {
			largest.Add(b.Sheet, s.Batch, c, s.From, s.To, s.Row)
		}
	}
	at, size := -1, 0.0
	for _, index := range largest.Rows() {
		if n := math.Abs(b.amountAt(index, column)); n > size {
			at, size = index, n
		}
	}
	return at
}

func (b *block) amountAt(index int, column summed) float64 {
	return amount(b.cellAt(index, column.index), column)
}

// digitsAsSum returns how many digits show a row to be the sum of some rows on one side
// of it. It walks along one column, and compares the others where that one agrees.
// Subtotals among those rows make their sum a multiple of the row.
func (b *block) digitsAsSum(index int, dir direction, column summed, columns []summed) (digits float64) {
	const deepest = 3 // levels of totals
	stated := b.amountAt(index, column)
	sum, size, times := 0.0, 0.0, 1.0
	for at, parts := index+int(dir), 1; at >= b.body && at < b.end && times <= deepest; at, parts = at+int(dir), parts+1 {
		n, goal := b.amountAt(at, column), times*stated
		sum, size = sum+n, size+math.Abs(n)
		if parts > 1 && column.isSum(goal, sum, size, parts) {
			m := b.compareRows(columns, index, times, min(at, index+1), max(at+1, index))
			proof := max(m.digits, m.best)
			if at > b.body && at < b.end-1 {
				proof -= math.Log10(float64(parts)) // the window could have ended at any of its rows
			}
			if !b.traitsOf(b.row(index)).dated {
				digits = max(digits, proof)
			}
			times++
		} else if isOutOfReach(goal, sum, size) {
			times++
		}
	}
	return digits
}
