package columnar

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// Builder builds a column of any type but text. Rows must be set in order, and
// any that are skipped are empty.
type Builder struct {
	cells Cells
	// The rows from runStart up to next are filled, and not yet marked as Valid.
	runStart, next int
}

// NewBuilder returns a builder of n rows.
func NewBuilder(t scalar.Type, n int) *Builder {
	b := &Builder{cells: Cells{Type: t, Len: n}}
	switch t {
	case scalar.Boolean:
		b.cells.Bools = NewBitmap(n)
	case scalar.Date, scalar.Number:
		b.cells.Narrow = make([]int32, n)
	default:
		b.cells.Ints = make([]int64, n)
	}
	return b
}

func (b *Builder) fill(row int) { b.fillRun(row, 1) }

// fillRun notes that n rows are filled, from row on.
func (b *Builder) fillRun(row, n int) {
	if row != b.next {
		b.endRun(row)
	}
	b.next = row + n
}

// fillWhere notes that the rows from row on are filled where a run has a text.
func (b *Builder) fillWhere(row int, run packed.Run) {
	if !run.MayHaveEmpty() {
		b.fillRun(row, run.Len())
		return
	}
	b.endRun(row + run.Len())
	b.next = row + run.Len()
	for i := 0; i < run.Len(); {
		bit := (row + i) & 63
		end := min(i+64-bit, run.Len())
		b.cells.Valid[(row+i)>>6] |= run.Slice(i, end).Filled() << bit
		i = end
	}
}

// endRun marks the filled rows so far, before a gap that ends at row.
func (b *Builder) endRun(row int) {
	if b.cells.Valid == nil {
		b.cells.Valid = NewBitmap(b.cells.Len)
	}
	for i := b.runStart; i < b.next; i = i&^63 + 64 { // a word of the bitmap at a time
		b.cells.Valid[i>>6] |= ^uint64(0) >> (64 - min(b.next-i, 64)) << (i & 63)
	}
	b.runStart = row
}

// SetBool sets a row of a boolean column.
func (b *Builder) SetBool(row int, v bool) {
	b.fill(row)
	var bit uint64 // set with no branch, which would often be mispredicted
	if v {
		bit = 1
	}
	b.cells.Bools[row>>6] |= bit << (row & 63)
}

// SetMicros sets a row of a temporal column. A date column becomes one of
// datetimes at the first value that is not a midnight.
func (b *Builder) SetMicros(row int, micros int64) {
	b.fill(row)
	if b.cells.Type == scalar.Date {
		if day := micros / scalar.Day; day*scalar.Day == micros {
			b.cells.Narrow[row] = int32(day)
			return
		}
		b.Widen(scalar.DateTime)
	}
	b.cells.Ints[row] = micros
}

// Widen turns a column of dates into datetimes, or one of times into durations.
func (b *Builder) Widen(t scalar.Type) {
	if b.cells.Type == scalar.Date && t != scalar.Date {
		b.multiply(b.cells.Len, scalar.Day, true)
	}
	b.cells.Type = t
}

// multiply multiplies the rows before end by a factor. If wide is set, it also
// moves the column from Narrow to Ints.
func (b *Builder) multiply(end int, factor int64, wide bool) {
	c := &b.cells
	if wide && c.Ints == nil {
		c.Ints = make([]int64, c.Len)
	}
	for row := range end {
		if n := c.Int(row); n != 0 && wide { // writing a zero would touch memory that is not needed yet
			c.Ints[row] = n * factor
		} else if n != 0 {
			c.Narrow[row] = int32(n * factor)
		}
	}
	if wide {
		c.Narrow = nil
	}
}

// NarrowDigits is the most digits of a number that is held in 32 bits.
const NarrowDigits = 9

// isNarrow reports whether a coefficient has at most NarrowDigits digits.
func isNarrow(coef int64) bool { return uint64(coef+1e9-1) < 2e9-1 }

// SetNumber sets a row of a number column, which stays exact for as long as
// one scale holds every value in 18 digits.
func (b *Builder) SetNumber(row int, d scalar.Decimal) {
	b.fill(row)
	c := &b.cells
	coef, exact := d.Coef, c.Floats == nil
	if d.Scale != c.Scale && exact {
		coef, exact = b.atOneScale(row, d)
	}
	switch {
	case !exact:
		b.setFloat(row, d.Float())
	case c.Narrow != nil && isNarrow(coef):
		c.Narrow[row] = int32(coef)
	default:
		if c.Ints == nil {
			b.multiply(row, 1, true)
		}
		c.Ints[row] = coef
	}
}

// SetRun sets consecutive rows to values, but leaves those empty that have no text
// in run. The value of such a row must be 0. The others are 0 or 1 for booleans,
// microseconds for temporal types, and coefficients at the given scale for numbers.
// A column of dates must have been widened if any value is not a midnight.
func (b *Builder) SetRun(row int, run packed.Run, values []int64, scale int) {
	c := &b.cells
	switch {
	case c.Type == scalar.Boolean:
		for i, v := range values {
			c.Bools[(row+i)>>6] |= uint64(v) << ((row + i) & 63)
		}
	case c.Type == scalar.Date:
		days := c.Narrow[row:][:len(values)]
		for i, v := range values {
			days[i] = int32(v / scalar.Day)
		}
	case c.Ints != nil && c.Scale == scale:
		copy(c.Ints[row:], values)
	case c.Narrow != nil && c.Scale == scale && copyIfNarrow(c.Narrow[row:], values):
	default: // the column may have to change its scale or its width
		for i, v := range values {
			if run.At(i) != "" {
				b.SetNumber(row+i, scalar.Decimal{Coef: v, Scale: scale})
			}
		}
		return
	}
	b.fillWhere(row, run)
}

// copyIfNarrow copies coefficients for as long as they fit, and reports whether all do.
func copyIfNarrow(narrow []int32, coefs []int64) bool {
	narrow = narrow[:len(coefs)]
	for i, coef := range coefs {
		if !isNarrow(coef) {
			return false
		}
		narrow[i] = int32(coef)
	}
	return true
}

// atOneScale returns d's coefficient at the column's scale. If d has more decimal
// places, it first rescales the rows before end. It reports false if any number
// would then need more than 18 digits.
func (b *Builder) atOneScale(end int, d scalar.Decimal) (int64, bool) {
	c := &b.cells
	if d.Scale > c.Scale {
		d = d.Trimmed()
	}
	if d.Scale > c.Scale {
		largest := scalar.Decimal{Scale: c.Scale}
		for row := range end {
			largest.Coef = max(largest.Coef, c.Int(row), -c.Int(row))
		}
		coef, fits := largest.At(d.Scale)
		if !fits || d.Scale > scalar.MaxScale {
			return 0, false
		}
		b.multiply(end, scalar.Pow10[d.Scale-c.Scale], c.Ints != nil || !isNarrow(coef) || d.Scale > NarrowDigits)
		c.Scale = d.Scale
	}
	return d.At(c.Scale)
}

// setFloat sets a row to a float. It first turns the rows before it into floats, if they are not yet.
func (b *Builder) setFloat(row int, f float64) {
	c := &b.cells
	if c.Floats == nil {
		c.Floats = make([]float64, c.Len)
		for i := range row {
			c.Floats[i] = scalar.Decimal{Coef: c.Int(i), Scale: c.Scale}.Float()
		}
		c.Narrow, c.Ints, c.Scale = nil, nil, 0
	}
	c.Floats[row] = f
}

// Finish returns the cells.
func (b *Builder) Finish() *Cells {
	if b.runStart > 0 || b.next < b.cells.Len {
		b.endRun(b.next)
	}
	c := b.cells
	return &c
}

// Type returns the column's type so far.
func (b *Builder) Type() scalar.Type { return b.cells.Type }
