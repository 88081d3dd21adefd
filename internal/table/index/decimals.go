package index

import "github.com/rowcall/rowcall/internal/scalar"

// Decimals holds the number that each row of a column of floats stands for.
type Decimals struct {
	Rows  []scalar.Decimal
	Scale int // the greatest, and at least 0
}

// Decimals returns the numbers of a column of floats.
func (x *Index) Decimals() Decimals {
	return x.decimals.get(func() Decimals {
		d := Decimals{Rows: make([]scalar.Decimal, x.Cells.Len)}
		eachBlock(len(d.Rows), func(from, to int) {
			for row := from; row < to; row++ {
				d.Rows[row] = scalar.FloatDecimal(x.Cells.Floats[row])
			}
		})
		for _, number := range d.Rows {
			d.Scale = max(d.Scale, number.Scale)
		}
		return d
	})
}
