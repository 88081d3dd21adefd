package xmlscan

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// Columns holds the styles of a sheet's columns, which a document lists in runs from left to right.
type Columns[Style any] struct{ runs []columnRun[Style] }

type columnRun[Style any] struct {
	grid.Span
	style Style
}

// Add adds a run of n columns, and returns it. The run starts at first or
// straight after the run before it, whichever is further right. The scan fails
// if there are too many runs.
func (c *Columns[Style]) Add(s *Scanner, first, n int, style Style) grid.Span {
	if len(c.runs) > 0 {
		first = max(first, c.runs[len(c.runs)-1].Last+1)
	}
	span := grid.Span{First: min(first, grid.MaxIndex), Last: min(first+n-1, grid.MaxIndex)}
	if c.runs = append(c.runs, columnRun[Style]{span, style}); len(c.runs) > MaxListed {
		s.Malformed("lists too many columns")
	}
	return span
}

// At returns the style of a column, or fallback if no run has it.
func (c *Columns[Style]) At(column int, fallback Style) Style {
	at := column
	if at >= len(c.runs) || !c.runs[at].Contains(column) {
		at, _ = slices.BinarySearchFunc(c.runs, column, func(run columnRun[Style], column int) int { return cmp.Compare(run.Last, column) })
	}
	if at < len(c.runs) && c.runs[at].Contains(column) {
		return c.runs[at].style
	}
	return fallback
}
