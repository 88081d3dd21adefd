package columnar

import "github.com/rowcall/rowcall/internal/scalar"

// Builder builds a column of any type but text. Rows come in order, and those
// passed over are empty.
type Builder struct {
	cells  Cells
	filled int
}

// NewBuilder returns a builder of n rows.
func NewBuilder(t scalar.Type, n int) *Builder {
	b := &Builder{cells: Cells{Type: t, Len: n, Valid: NewBitmap(n)}}
	switch t {
	case scalar.Boolean:
		b.cells.Bools = NewBitmap(n)
	case scalar.Date:
		b.cells.Days = make([]int32, n)
	default:
		b.cells.Ints = make([]int64, n)
	}
	return b
}

func (b *Builder) fill(row int) {
	b.cells.Valid.Set(row)
	b.filled++
}

// SetBool sets a row of a boolean column.
func (b *Builder) SetBool(row int, v bool) {
	if b.fill(row); v {
		b.cells.Bools.Set(row)
	}
}

// SetMicros sets a row of a temporal column. A date column becomes one of
// datetimes at the first value that is not a midnight.
func (b *Builder) SetMicros(row int, micros int64) {
	b.fill(row)
	if b.cells.Type == scalar.Date {
		if day := micros / scalar.Day; day*scalar.Day == micros {
			b.cells.Days[row] = int32(day)
			return
		}
		b.Widen(scalar.DateTime)
	}
	b.cells.Ints[row] = micros
}

// Widen turns a column of dates into datetimes, or one of times into durations.
func (b *Builder) Widen(t scalar.Type) {
	c := &b.cells
	if c.Type == scalar.Date && t != scalar.Date {
		c.Ints = make([]int64, c.Len)
		for row, day := range c.Days {
			if day != 0 {
				c.Ints[row] = int64(day) * scalar.Day
			}
		}
		c.Days = nil
	}
	c.Type = t
}

// SetNumber sets a row of a number column, which stays exact for as long as
// one scale holds every value in 18 digits.
func (b *Builder) SetNumber(row int, d scalar.Decimal) {
	b.fill(row)
	if c := &b.cells; d.Scale == c.Scale && row < len(c.Ints) {
		c.Ints[row] = d.Coef
		return
	}
	b.setAtOtherScale(row, d)
}

func (b *Builder) setAtOtherScale(row int, d scalar.Decimal) {
	c := &b.cells
	if c.Floats == nil {
		coef, ok := d.At(c.Scale)
		if !ok {
			d = d.Trimmed()
			if d.Scale <= c.Scale || b.rescale(row, d.Scale) {
				coef, ok = d.At(c.Scale)
			}
		}
		if ok {
			c.Ints[row] = coef
			return
		}
		c.Floats = make([]float64, c.Len)
		for i, coef := range c.Ints[:row] {
			c.Floats[i] = scalar.Decimal{Coef: coef, Scale: c.Scale}.Float()
		}
		c.Ints, c.Scale = nil, 0
	}
	c.Floats[row] = d.Float()
}

// rescale moves the rows before end to a larger scale, if they all fit it.
func (b *Builder) rescale(end, scale int) bool {
	c := &b.cells
	var largest int64
	for _, coef := range c.Ints[:end] {
		largest = max(largest, coef, -coef)
	}
	if _, ok := (scalar.Decimal{Coef: largest, Scale: c.Scale}).At(scale); !ok || scale > scalar.MaxScale {
		return false
	}
	for i := range c.Ints[:end] {
		c.Ints[i] *= scalar.Pow10[scale-c.Scale]
	}
	c.Scale = scale
	return true
}

// Finish returns the cells.
func (b *Builder) Finish() *Cells {
	c := b.cells
	if b.filled == c.Len {
		c.Valid = nil
	}
	return &c
}

// Type returns the column's type so far.
func (b *Builder) Type() scalar.Type { return b.cells.Type }
