package infer

import (
	"context"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/layout"
)

// raw is one column's cells as the reader found them. They can be gone
// through any number of times.
type raw struct {
	ctx   context.Context
	table *layout.Table
	index int
}

func (r raw) cell(row int) grid.Cell {
	batch, i := r.table.Locate(row)
	return r.table.Sheet.Cell(batch, batch.Column(r.index), i)
}

// guess looks at a few rows spread over the column. It returns the type and the
// convention to try first.
func (r raw) guess() (t scalar.Type, convention scalar.Convention) {
	const picks = 16
	sheet, n := r.table.Sheet, r.table.Len
	var votes [scalar.Duration + 1]int
	for i := range min(picks, n) {
		c := r.cell(i * n / min(picks, n))
		if sheet.IsMissing(c) {
			continue
		}
		cellType := sheet.TypeOf(c)
		votes[cellType]++
		if c.Kind.Base() != grid.Text {
			continue
		}
		switch cellType {
		case scalar.Number:
			if _, ok := scalar.ParseNumber(c.Text, scalar.Point); !ok {
				convention.Mark = scalar.Comma
			}
		case scalar.Date:
			if _, ok := scalar.ParseMoment(c.Text, scalar.MonthFirst); !ok {
				convention.Order = scalar.DayFirst
			}
		}
	}
	return commonest(votes), convention
}

// commonest returns the type with the most votes, and text in a tie.
func commonest(votes [scalar.Duration + 1]int) (best scalar.Type) {
	for t, n := range votes {
		if n > votes[best] {
			best = scalar.Type(t)
		}
	}
	return best
}
