package eval

import (
	"context"
	"math/bits"
	"sync"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// A formula is a sum or a product of integers that cannot overflow. It is the
// quick form of a step: a sum reads it a block at a time while the block is in
// the cache, and no column is built unless something else needs one.
type formula struct {
	// load writes the value of each of rows to out, and 0 for an empty one.
	load func(out []int64, rows span)
	// sumOf, if not nil, adds up the values of a whole block without reading its rows.
	sumOf func(block span) (sum int64, ok bool)
	scale int
	size  float64 // no value is further from zero
	// passes counts the loops over a block that load takes.
	passes int
}

const (
	// maxFormulaSize keeps values within the 18 digits that cells hold, with
	// room for the rounding of the bound itself.
	maxFormulaSize = 9e17
	// maxPasses is the cost past which a formula is computed once and kept. A
	// chain of steps that each use the last one twice would double it each time.
	maxPasses = 24
)

// integers is an operand of a formula.
type integers struct {
	// At most one of these is set. With none, every row holds constant.
	narrow  []int32
	wide    []int64
	formula *formula

	sums     func() []int64 // of each block of narrow or wide
	constant int64
	scale    int
	size     float64
}

// integers returns c as an operand of a formula, if it can be one.
func (c *Column) integers() (integers, bool) {
	switch f := c.formula; {
	case c.constant != nil:
		scale := max(0, c.constant.scale)
		n, ok := c.constant.small().At(scale)
		return integers{constant: n, scale: scale, size: float64(magnitude(n))}, ok && scale <= scalar.MaxScale
	case f != nil && c.x == nil && f.passes <= maxPasses:
		return integers{formula: f, scale: f.scale, size: f.size}, true
	case c.via != nil || c.exact != nil || c.rounded != nil || c.Index().Cells.Floats != nil:
		return integers{}, false
	}
	o, scale := c.x.Order(), c.x.Cells.Scale
	var size float64
	if c.Type == scalar.Date { // dates are only subtracted, for which a rough bound will do
		size = o.RoughSize()
	} else {
		size = o.Range().Size()
	}
	return integers{narrow: o.Narrow, wide: o.Wide, sums: o.Sums, scale: scale, size: size}, scale <= scalar.MaxScale
}

// allIntegers returns the operands of a formula, if all of columns can be ones.
func allIntegers(columns []*Column) (operands []integers, passes int, ok bool) {
	operands = make([]integers, len(columns))
	for i, c := range columns {
		if operands[i], ok = c.integers(); !ok {
			return nil, 0, false
		}
		if passes++; operands[i].formula != nil {
			passes += operands[i].formula.passes
		}
	}
	return operands, passes, true
}

// sumFormula returns the sum of columns, each times its sign, or nil if that
// might overflow. An empty cell counts as 0.
func sumFormula(columns []*Column, signs []int64) *formula {
	operands, passes, ok := allIntegers(columns)
	if !ok {
		return nil
	}
	f, factors := &formula{passes: passes}, make([]int64, len(operands))
	for _, o := range operands {
		f.scale = max(f.scale, o.scale)
	}
	for i, o := range operands {
		factors[i] = signs[i] * scalar.Pow10[f.scale-o.scale]
		f.size += o.size * float64(magnitude(factors[i]))
	}
	f.sumOf = func(block span) (sum int64, ok bool) {
		for i, o := range operands {
			switch {
			case o.formula != nil:
				return 0, false
			case o.sums != nil:
				sum += factors[i] * o.sums()[block.first/index.Block]
			default:
				sum += factors[i] * o.constant * int64(block.len)
			}
		}
		return sum, true
	}
	return f.combining(adding, operands, factors)
}

// productFormula returns the product of columns, or nil if that might overflow.
func productFormula(columns []*Column) *formula {
	operands, passes, ok := allIntegers(columns)
	if !ok {
		return nil
	}
	f, factors := &formula{passes: passes, size: 1}, make([]int64, len(operands))
	for i, o := range operands {
		f.scale, f.size, factors[i] = f.scale+o.scale, f.size*max(1, o.size), 1
	}
	return f.combining(multiplying, operands, factors)
}

// combining completes f as the operands, each times its factor, joined by op.
// It returns nil if cells could not hold the result.
func (f *formula) combining(op operation, operands []integers, factors []int64) *formula {
	if f.size >= maxFormulaSize || f.scale > scalar.MaxScale {
		return nil
	}
	f.load = func(out []int64, rows span) {
		done := 1
		if len(operands) > 1 && rows.list == nil && operands[0].narrow != nil && operands[1].narrow != nil {
			combinePair(op, out, operands[0].narrow[rows.first:], operands[1].narrow[rows.first:], factors[0], factors[1])
			done++
		} else {
			operands[0].apply(setting, out, rows, factors[0])
		}
		for i := done; i < len(operands); i++ {
			operands[i].apply(op, out, rows, factors[i])
		}
	}
	return f
}

// operation is how an operand changes the values so far.
type operation uint8

const (
	setting operation = iota
	adding
	multiplying
)

var rooms = sync.Pool{New: func() any { return new([index.Block]int64) }}

// apply changes out by the operand's rows, each times factor.
func (o *integers) apply(op operation, out []int64, rows span, factor int64) {
	switch {
	case o.narrow != nil && rows.list == nil:
		combine(op, out, o.narrow[rows.first:], factor)
		return
	case o.wide != nil && rows.list == nil:
		combine(op, out, o.wide[rows.first:], factor)
		return
	}
	room := rooms.Get().(*[index.Block]int64)
	defer rooms.Put(room)
	switch in := room[:len(out)]; {
	case o.narrow != nil:
		gather(in, o.narrow, rows)
	case o.wide != nil:
		gather(in, o.wide, rows)
	case o.formula != nil:
		o.formula.load(in, rows)
	default:
		for i := range in {
			in[i] = o.constant
		}
	}
	combine(op, out, room[:], factor)
}

func combine[T int32 | int64](op operation, out []int64, in []T, factor int64) {
	in = in[:len(out)]
	switch op {
	case setting:
		for i, n := range in {
			out[i] = int64(n) * factor
		}
	case adding:
		for i, n := range in {
			out[i] += int64(n) * factor
		}
	case multiplying:
		for i, n := range in {
			out[i] *= int64(n)
		}
	}
}

// combinePair does the work of two calls of combine in one loop, for the
// commonest operands.
func combinePair(op operation, out []int64, a, b []int32, factorA, factorB int64) {
	a, b = a[:len(out)], b[:len(out)]
	if op == multiplying {
		for i := range out {
			out[i] = int64(a[i]) * int64(b[i])
		}
		return
	}
	for i := range out {
		out[i] = int64(a[i])*factorA + int64(b[i])*factorB
	}
}

// column returns the column of f's values, which is empty outside valid. If its
// cells are ever needed, they are filled in for rows.
func (f *formula) column(ctx context.Context, t scalar.Type, rows *Rows, valid columnar.Bitmap) *Column {
	if load := f.load; valid != nil {
		f.load = func(out []int64, rows span) {
			load(out, rows)
			zeroUnmarked(out, rows, valid)
		}
	}
	if sumOf := f.sumOf; valid != nil && sumOf != nil {
		f.sumOf = func(block span) (int64, bool) {
			sum, ok := sumOf(block)
			return sum, ok && countBits(valid[block.first/64:][:(block.len+63)/64]) == block.len
		}
	}
	return &Column{Type: t, len: rows.table, formula: f, outline: &outline{valid: valid}, build: func() *columnar.Cells {
		cells := &columnar.Cells{Type: t, Len: rows.table, Valid: valid, Scale: f.scale, Ints: make([]int64, rows.table)}
		rows.scan(ctx, partsFor(rows.Len, 0), func(_ int, b *batch) {
			if b.list == nil {
				f.load(cells.Ints[b.first:][:b.len], b.span)
				return
			}
			for i, n := range f.values(b) {
				cells.Ints[b.list[i]] = n
			}
		})
		return cells
	}}
}

// values returns the formula's values for a batch.
func (f *formula) values(b *batch) []int64 {
	out := b.keyRoom[:b.len]
	f.load(out, b.span)
	return out
}

// zeroUnmarked sets the values of the rows that valid lacks to 0.
func zeroUnmarked(values []int64, rows span, valid columnar.Bitmap) {
	for i, row := range rows.list {
		values[i] &= -int64(valid[row>>6] >> (row & 63) & 1)
	}
	for from := 0; rows.list == nil && from < rows.len; from += 64 { // a block starts at a whole word
		for w := ^valid[(rows.first+from)>>6] & index.FirstBits(rows.len-from); w != 0; w &= w - 1 {
			values[from+bits.TrailingZeros64(w)] = 0
		}
	}
}
