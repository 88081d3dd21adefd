package infer

import (
	"context"

	"github.com/rowcall/rowcall/internal/columnar"
	"github.com/rowcall/rowcall/internal/grid"
	"github.com/rowcall/rowcall/internal/layout"
	"github.com/rowcall/rowcall/internal/scalar"
)

// raw is one column's cells as the reader found them. They can be gone
// through any number of times.
type raw struct {
	ctx   context.Context
	table *layout.Table
	index int
}

// sink takes a column's cells in order.
type sink interface {
	// texts takes consecutive rows that are text, or "" where empty.
	texts(row int, texts []string)
	// value takes a workbook's number or boolean.
	value(row int, c grid.Cell)
}

// runLength is how many texts a sink takes at once.
const runLength = 128

// feed gives every cell to s, and returns those that are errors or unsaved formulas.
func (r raw) feed(s sink) (faults []columnar.Fault, err error) {
	sheet := r.table.Sheet
	run := make([]string, min(runLength, r.table.Len))
	for _, seg := range r.table.Segments {
		if err := r.ctx.Err(); err != nil {
			return nil, err
		}
		c := seg.Batch.Column(r.index)
		if c == nil {
			continue
		}
		offset := seg.Row - seg.From
		for i := seg.From; i < seg.To; {
			n := min(len(run), seg.To-i)
			if c.Kinds != nil {
				n = countTexts(c.Kinds[i : i+n])
			}
			if n > 0 {
				sheet.TextsOf(seg.Batch, c.Refs[i:i+n], run)
				s.texts(offset+i, run[:n])
				i += n
				continue
			}
			switch cell := sheet.Cell(seg.Batch, c, i); cell.Kind.Base() {
			case grid.Number, grid.Boolean:
				s.value(offset+i, cell)
			case grid.Error, grid.Unsaved:
				faults = append(faults, columnar.Fault{Row: int32(offset + i), Unsaved: cell.Kind.Base() == grid.Unsaved})
			}
			i++
		}
	}
	return faults, nil
}

// countTexts counts the text cells that kinds starts with.
func countTexts(kinds []grid.Kind) int {
	for i, kind := range kinds {
		if kind.Base() != grid.Text {
			return i
		}
	}
	return len(kinds)
}

func (r raw) cell(row int) grid.Cell {
	batch, i := r.table.Locate(row)
	return r.table.Sheet.Cell(batch, batch.Column(r.index), i)
}

// guess looks at a few rows spread over the column. It returns the type and the
// convention to try first, and the column's size in bytes.
func (r raw) guess() (t scalar.Type, convention scalar.Convention, size int) {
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
		size += len(c.Text)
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
	return commonest(votes), convention, size * n / picks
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
