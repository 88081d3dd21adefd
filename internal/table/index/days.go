package index

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Days returns the column of the dates of a column of datetimes. Invalid cells stay as they are.
func (x *Index) Days() *Index {
	return x.days.get(func() *Index {
		c := &columnar.Cells{Type: scalar.Date, Len: x.Cells.Len, Valid: x.Cells.Valid, Invalid: x.Cells.Invalid, Narrow: make([]int32, x.Cells.Len)}
		eachBlock(c.Len, func(from, to int) {
			for row := from; row < to; row++ {
				c.Narrow[row] = int32(scalar.DayOf(x.Cells.Int(row)))
			}
		})
		return New(c)
	})
}
