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
	// The keys are in one of these. Those of text are in neither; see [Ranks].
	Wide   []int64
	Narrow []int32
	// Valid marks the rows with a key, and Filled those and the invalid cells. Each is
	// nil where that is all rows.
	Valid, Filled columnar.Bitmap

	// These summaries are worked out when first asked for.
	ranges lazy[*keyRanges]
	sums   lazy[*keySums]

	// These are set for text, whose key is the rank of its class.
	classes *Classes
	rankOf  []int32 // by class
	sorted  []int32 // the classes, by rank
}

// Key returns the key of a row.
func (o *Order) Key(row int) int64 {
	switch {
	case o.Wide != nil:
		return o.Wide[row]
	case o.Narrow != nil:
		return int64(o.Narrow[row])
	}
	return int64(o.rankOf[o.classes.Codes.At(row)])
}

// IsText reports whether the keys are the ranks of texts.
func (o *Order) IsText() bool { return o.classes != nil }

// Ranks fills room with the keys of a text column from a row on, and returns as
// much of it as there are rows for. Keeping a key for each row would
// take more memory than most such columns do.
func Ranks[T int32 | int64](o *Order, room []T, first int) []T {
	room = room[:min(len(room), o.len()-first)]
	switch codes := &o.classes.Codes; {
	case codes.U8 != nil:
		lookUp(room, codes.U8[first:], o.rankOf)
	case codes.U16 != nil:
		lookUp(room, codes.U16[first:], o.rankOf)
	default:
		lookUp(room, codes.U32[first:], o.rankOf)
	}
	return room
}

// FewClasses returns the class of each row of a text column that has far fewer
// classes than rows, in one or two bytes. For any other column it returns nil.
func (o *Order) FewClasses() *columnar.Codes {
	if !o.IsText() || o.classes.Codes.U32 != nil || len(o.rankOf) > o.len()/8 {
		return nil
	}
	return &o.classes.Codes
}

// ClassesWithin returns a table with a 1 for each class of texts whose rank is in r.
func (o *Order) ClassesWithin(r Range) []uint8 {
	table := make([]uint8, len(o.rankOf))
	for rank := max(1, r.Low); rank <= min(r.High, int64(len(table)-1)); rank++ {
		table[o.sorted[rank]] = 1
	}
	return table
}

// Order returns the column's keys.
func (x *Index) Order() *Order {
	return x.order.get(func() *Order {
		c := x.Cells
		o := &Order{Valid: c.Valid, Filled: x.Filled()}
		switch {
		case c.Type == scalar.Text:
			o.classes = x.Classes()
			o.rankOf, o.sorted = x.ranks()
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
