package eval

import (
	"context"
	"iter"
	"math"
	"math/big"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// compute returns the column that holds what a function gives for each of rows,
// and is empty where it reports false. Each core gets a function of its own.
func compute(ctx context.Context, t scalar.Type, rows *Rows, newFunction func() func(row int) (decimal, bool)) *Column {
	results := make([]result, 0, rows.Len)
	for row := range rows.All() {
		results = append(results, result{row: int32(row)})
	}
	eachPart(ctx, partsFor(8*len(results), 0), index.Blocks(len(results)), func(_ int, blocks iter.Seq[int]) {
		valueAt := newFunction()
		for block := range blocks {
			for i := block * index.Block; i < min(len(results), (block+1)*index.Block); i++ {
				results[i].value, results[i].valid = valueAt(int(results[i].row))
			}
		}
	})
	return collect(t, rows.table, results)
}

// eachGroupValue is compute for a function of groups that keeps no state.
func (g *Groups) eachGroupValue(ctx context.Context, t scalar.Type, valueOf func(group int) (decimal, bool)) *Column {
	return compute(ctx, t, g.Used, func() func(int) (decimal, bool) { return valueOf })
}

// result is the value that was computed for a row.
type result struct {
	value decimal
	row   int32
	valid bool
}

// collect returns a column of n rows that holds results with every digit, in the
// cheapest form that can: integers at one scale, floats, or big integers.
func collect(t scalar.Type, n int, results []result) *Column {
	valid, scale, highest, lowest, longest := columnar.NewBitmap(n), 0, math.MinInt, math.MaxInt, 0
	for i := range results {
		r := &results[i]
		if !r.valid {
			continue
		}
		valid.Set(int(r.row))
		if r.value.sign() == 0 {
			r.value = decimal{}
			continue
		}
		digits := digitsOf(magnitude(r.value.coef))
		if r.value.long != nil {
			digits = digitsOfBig(r.value.long) + 1
		}
		scale, longest = max(scale, r.value.scale), max(longest, digits)
		highest, lowest = max(highest, digits-r.value.scale), min(lowest, digits-r.value.scale)
	}
	const floatExponents = 300 // within these, a float holds any 15 digits
	switch {
	case scale <= scalar.MaxScale && highest <= scalar.MaxScale-scale:
		return collectIntegers(&columnar.Cells{Type: t, Len: n, Valid: valid, Scale: scale}, results)
	case t == scalar.Number && longest <= roundedDigits && highest < floatExponents && lowest > -floatExponents:
		return collectFloats(&columnar.Cells{Type: t, Len: n, Valid: valid}, scale, results)
	}
	numbers := &bigNumbers{coefs: make([]big.Int, n), scale: scale, valid: valid}
	for _, r := range results {
		if r.valid {
			numbers.coefs[r.row] = *r.value.at(scale)
		}
	}
	return numbers.column(t)
}

func collectIntegers(cells *columnar.Cells, results []result) *Column {
	cells.Ints = make([]int64, cells.Len)
	for _, r := range results {
		if r.valid {
			cells.Ints[r.row], _ = r.value.small().At(cells.Scale) // collect saw that all fit
		}
	}
	if cells.Type == scalar.Date {
		cells.Narrow, cells.Ints = gather(make([]int32, cells.Len), cells.Ints, span{len: cells.Len}), nil
	}
	return NewColumn(index.New(cells))
}

// collectFloats keeps the decimals, which a sum reads, and makes floats of them
// only if the column is filtered or sorted.
func collectFloats(cells *columnar.Cells, scale int, results []result) *Column {
	numbers := make([]scalar.Decimal, cells.Len)
	for _, r := range results {
		if r.valid {
			numbers[r.row] = r.value.small()
		}
	}
	c := &Column{Type: scalar.Number, len: cells.Len, rounded: &index.Decimals{Rows: numbers, Scale: scale}, outline: &outline{valid: cells.Valid}}
	c.build = func() *columnar.Cells {
		cells.Floats = make([]float64, cells.Len)
		for row := range AllRows(cells.Len).Marked(cells.Valid) {
			cells.Floats[row] = numbers[row].Float()
		}
		return cells
	}
	return c
}

// flat returns c, with cells of its own in place of another column's. They are
// filled in for rows.
func (c *Column) flat(ctx context.Context, rows *Rows) *Column {
	if c.via == nil {
		return c
	}
	return rowWise(ctx, c.Type, rows, []*Column{c}, func(of []decimal) (decimal, bool) { return of[0], true })
}
