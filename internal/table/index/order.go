package index

import (
	"context"
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Order holds a key for each row: an integer that compares as the row's value
// does. Decimals and temporal values are their own keys, booleans are 0 and 1,
// floats go through [FloatKey], and text is ranked. A row that is not Valid
// has key 0.
type Order struct {
	// The keys are in one of these.
	Wide   []int64
	Narrow []int32
	// Valid marks the rows with a key, and Filled those and the invalid cells. Each is
	// nil where that is all rows.
	Valid, Filled columnar.Bitmap

	Range  Range   // of all the keys
	Ranges []Range // of each block's
	// Sums holds the sum of each block's keys. It may have overflowed, unless Mass is small.
	Sums []int64
	// Mass is at least the sum of the keys' absolute values, so no sum of them exceeds it.
	Mass float64

	sorted []int32 // the classes of a text column, by rank
}

// Range is the keys from Low to High. It is empty if Low is above High.
type Range struct{ Low, High int64 }

// Size returns the greatest distance of a key in r from zero.
func (r Range) Size() float64 {
	if r.Low > r.High {
		return 0
	}
	return max(-float64(r.Low), float64(r.High))
}

// Key returns the key of a row.
func (o *Order) Key(row int) int64 {
	if o.Wide != nil {
		return o.Wide[row]
	}
	return int64(o.Narrow[row])
}

// Order returns the column's keys.
func (x *Index) Order() *Order {
	return x.order.get(func() *Order {
		c := x.Cells
		o := &Order{Valid: c.Valid, Filled: x.Filled()}
		switch {
		case c.Type == scalar.Text:
			o.Narrow, o.sorted = x.ranks()
		case c.Narrow != nil:
			o.Narrow = c.Narrow
		case c.Type == scalar.Boolean:
			o.Narrow = make([]int32, c.Len)
			for row := range o.Narrow {
				o.Narrow[row] = int32(c.Bools[row>>6] >> (row & 63) & 1)
			}
		case c.Floats != nil:
			o.Wide = make([]int64, c.Len)
			for row, f := range c.Floats {
				o.Wide[row] = FloatKey(f)
			}
		default:
			o.Wide = c.Ints
		}
		return o.Summarize()
	})
}

// AwaitOrder waits until [Index.Order] is quick to call, or ctx ends. Ranking a
// long text column can take seconds, so it runs on a goroutine of its own, which
// finishes the work for the next caller if this one leaves.
func (x *Index) AwaitOrder(ctx context.Context) error {
	if x.Cells.Type != scalar.Text || x.Cells.Len < 64*Block || x.order.peek() != nil {
		return nil
	}
	_, err := parallel.Call(ctx, func() (*Order, error) { return x.Order(), nil })
	return err
}

// Summarize works out the ranges, the sums and the mass of o's keys, and returns o.
func (o *Order) Summarize() *Order {
	n := len(o.Wide) + len(o.Narrow)
	o.Ranges, o.Sums = make([]Range, Blocks(n)), make([]int64, Blocks(n))
	eachBlock(n, func(from, to int) {
		if o.Wide != nil {
			o.Ranges[from/Block], o.Sums[from/Block] = summarize(o.Wide, o.Valid, from, to)
		} else {
			o.Ranges[from/Block], o.Sums[from/Block] = summarize(o.Narrow, o.Valid, from, to)
		}
	})
	o.Range = Range{math.MaxInt64, math.MinInt64}
	for block, r := range o.Ranges {
		o.Range = Range{min(o.Range.Low, r.Low), max(o.Range.High, r.High)}
		o.Mass += r.Size() * float64(min(Block, n-block*Block))
	}
	return o
}

func summarize[T int32 | int64](keys []T, valid columnar.Bitmap, from, to int) (r Range, sum int64) {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	if valid != nil && !slices.ContainsFunc(valid[from/64:(to+63)/64], func(word uint64) bool { return word != 0 }) {
		return Range{low, high}, 0
	}
	rest := keys[from:to]
	for ; len(rest) >= 4; rest = rest[4:] { // four at a time, so that the comparisons overlap
		a, b, c, d := int64(rest[0]), int64(rest[1]), int64(rest[2]), int64(rest[3])
		low, high, sum = min(low, min(min(a, b), min(c, d))), max(high, max(max(a, b), max(c, d))), sum+a+b+c+d
	}
	for _, key := range rest {
		low, high, sum = min(low, int64(key)), max(high, int64(key)), sum+int64(key)
	}
	if valid == nil || (low != 0 && high != 0) {
		return Range{low, high}, sum
	}
	// That 0 may be the key of a row with no value.
	low, high = math.MaxInt64, math.MinInt64
	for i, key := range keys[from:to] {
		if key != 0 || valid.Has(from+i) {
			low, high = min(low, int64(key)), max(high, int64(key))
		}
	}
	return Range{low, high}, sum
}

// FloatKey returns the key of a float. Neighbouring floats have neighbouring keys.
func FloatKey(f float64) int64 {
	size := int64(math.Float64bits(math.Abs(f)))
	if f < 0 {
		return -size
	}
	return size
}

// KeyFloat is the inverse of [FloatKey].
func KeyFloat(key int64) float64 {
	return math.Copysign(math.Float64frombits(uint64(max(key, -key))), float64(key))
}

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
