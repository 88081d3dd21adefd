package infer

import (
	"context"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/layout"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// raw is one column's cells as the reader found them. They can be read any
// number of times.
type raw struct {
	ctx      context.Context
	table    *layout.Table
	position int // among the table's columns
}

func (r raw) layout() *layout.Column { return &r.table.Columns[r.position] }

// field returns what a program has said of the column, if it supplied the rows.
func (r raw) field() (f grid.Field) {
	if schema := r.table.Sheet.Schema; schema != nil {
		return schema[r.layout().Index]
	}
	return f
}

func (r raw) cell(row int) grid.Cell {
	batch, i := r.table.Locate(row)
	return r.table.Sheet.Cell(batch, batch.Column(r.layout().Index), i)
}

// mark sets a row in a bitmap, which it makes if it is nil.
func (r raw) mark(rows *columnar.Bitmap, row int) {
	if *rows == nil {
		*rows = columnar.NewBitmap(r.table.Len)
	}
	rows.Set(row)
}

// sampleSize is how many cells are looked at to choose what to try first.
const sampleSize = 16

// guess looks at a few rows spread over the column. It returns the type and the
// convention to try first, and whether it met a code that looks like a number.
func (r raw) guess() (t scalar.Type, convention scalar.Convention, hasCodes bool) {
	sheet, n := r.table.Sheet, r.table.Len
	var votes [scalar.Duration + 1]int
	for i := range min(sampleSize, n) {
		c := r.cell(i * n / min(sampleSize, n))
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
			n, ok := scalar.ParseNumber(c.Text, scalar.Point)
			if hasCodes = hasCodes || ok && n.Shape == scalar.Code; !ok {
				convention.Mark = scalar.Comma
			}
		case scalar.Date:
			if _, ok := scalar.ParseMoment(c.Text, scalar.MonthFirst); !ok {
				convention.Order = scalar.DayFirst
			}
		}
	}
	return commonest(votes), convention, hasCodes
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

// firstTexts spells the first few cells that hold something other than zero. It does not return nil.
func (r raw) firstTexts() []string {
	sheet, texts := r.table.Sheet, make([]string, 0, sampleSize)
	for _, s := range r.table.Segments {
		cells := s.Batch.Column(r.layout().Index)
		for i := s.From; cells != nil && i < s.To; i++ {
			c := sheet.Cell(s.Batch, cells, i)
			if text := sheet.Spell(c); text != "" && text != "0" && text != "00000000" && !sheet.IsMissing(c) {
				if texts = append(texts, text); len(texts) == sampleSize {
					return texts
				}
			}
		}
	}
	return texts
}
