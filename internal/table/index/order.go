package index

import (
	"context"
	"math"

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

	// These summaries are worked out when first asked for.
	ranges lazy[*keyRanges]
	sums   lazy[*keySums]

	sorted []int32 // the classes of a text column, by rank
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
		return o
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
