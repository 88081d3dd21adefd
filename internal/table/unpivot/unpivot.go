// Package unpivot turns several columns into one, with a row for each of their
// cells that is not empty.
package unpivot

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Table holds the cells of some columns, row by row, and within a row in the
// order of the columns.
type Table struct {
	// Rows and Sources hold the row and the column that each cell came from.
	Rows, Sources []int32
	// Headers holds the name of each cell's column, and Values the cell.
	Headers, Values *columnar.Cells
}

// kept marks the cells that make a row: those that hold a value, an invalid cell
// or an error. A merged cell makes one, so that it is counted once.
func kept(c *columnar.Cells) columnar.Bitmap {
	marks, filled := columnar.NewBitmap(c.Len), index.Of(c, false).Filled()
	for word := range marks {
		if marks[word] = ^uint64(0) >> max(0, (word+1)*64-c.Len); filled != nil {
			marks[word] &= filled[word]
		}
	}
	for _, cell := range c.Errors {
		marks.Set(int(cell.Row))
	}
	for _, merge := range c.Merges {
		for row := merge.First + 1; row <= merge.Last; row++ {
			marks[row>>6] &^= 1 << (row & 63)
		}
	}
	return marks
}

// Count returns how many rows the cells of columns make.
func Count(columns []*columnar.Cells) (rows int) {
	for _, c := range columns {
		for _, word := range kept(c) {
			rows += bits.OnesCount64(word)
		}
	}
	return rows
}

// Of unpivots columns of one length. Each is blank, or of the family of type t.
func Of(ctx context.Context, columns []*columnar.Cells, headers []string, t scalar.Type) (*Table, error) {
	marks := make([]columnar.Bitmap, len(columns))
	for i, c := range columns {
		marks[i] = kept(c)
	}
	n := Count(columns)
	long := &Table{Rows: make([]int32, 0, n), Sources: make([]int32, 0, n)}
	for row := range columns[0].Len {
		if row%index.Block == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for i, has := range marks {
			if has.Has(row) {
				long.Rows, long.Sources = append(long.Rows, int32(row)), append(long.Sources, int32(i))
			}
		}
	}
	var err error
	if long.Headers, err = columnar.BuildText(n, func(i int) string { return headers[long.Sources[i]] }); err != nil {
		return nil, err
	}
	if t != scalar.Text {
		long.Values = long.values(columns, t)
	} else if long.Values, err = columnar.BuildText(n, func(i int) string { return columns[long.Sources[i]].Text(int(long.Rows[i])) }); err != nil {
		return nil, err
	}
	long.carryMarks(columns)
	return long, ctx.Err()
}

func (long *Table) values(columns []*columnar.Cells, t scalar.Type) *columnar.Cells {
	b := columnar.NewBuilder(t, len(long.Rows))
	for i, at := range long.Rows {
		switch c, row := columns[long.Sources[i]], int(at); {
		case !c.IsValid(row):
		case c.Floats != nil:
			b.SetNumber(i, scalar.FloatDecimal(c.Floats[row]))
		case c.Type == scalar.Number:
			b.SetNumber(i, scalar.Decimal{Coef: c.Int(row), Scale: c.Scale})
		case c.Type == scalar.Boolean:
			b.SetBool(i, c.Bools.Has(row))
		case c.Type == scalar.Date:
			b.SetMicros(i, c.Int(row)*scalar.Day)
		default:
			b.SetMicros(i, c.Int(row))
		}
	}
	return b.Finish()
}

// carryMarks gives the values the invalid cells, the error cells and the marks of filling down.
func (long *Table) carryMarks(columns []*columnar.Cells) {
	values := long.Values
	values.Typed.Lost = true
	for i, at := range long.Rows {
		c := columns[long.Sources[i]]
		if c.FilledDown.Marks(int(at)) {
			if values.FilledDown == nil {
				values.FilledDown = columnar.NewBitmap(values.Len)
			}
			values.FilledDown.Set(i)
		}
		if c.IsValid(int(at)) {
			continue
		}
		if e, found := slices.BinarySearchFunc(c.Errors, at, func(e columnar.ErrorCell, row int32) int { return cmp.Compare(e.Row, row) }); found {
			values.Errors = append(values.Errors, columnar.ErrorCell{Row: int32(i), Unsaved: c.Errors[e].Unsaved})
		} else {
			values.Invalid = append(values.Invalid, columnar.InvalidCell{Row: int32(i), Text: c.Value(int(at)).String()})
		}
	}
}
