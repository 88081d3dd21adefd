// Package eval filters, groups, aggregates and sorts columns, a block of rows
// at a time and on several cores where there are many. It knows nothing of
// names, of typed values or of mistakes: package query settles those first.
//
// All arithmetic is on integers, so no result depends on how work was split.
//
// Once a context has ended, whatever takes it returns early with a result that
// is safe to use but means nothing. Callers check the context before they answer.
package eval

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Column is a table's column, or one that a query computes with a row for each
// group. It belongs to one query, and is not safe for concurrent use.
type Column struct {
	Type scalar.Type
	// Lasting is set where later queries will read the same cells, which makes
	// an index worth building that this one could do without.
	Lasting bool

	len int

	// A computed column builds its cells only to be filtered or sorted.
	x     *index.Index
	build func() *columnar.Cells
	// via, if not nil, holds the row of the cells that each row shows, or -1.
	via []int32
	// spell, if not nil, gives the value of a row of the cells.
	spell func(row int) scalar.Value
	// exact is set for numbers that may not fit a key. The cells then hold ranks.
	exact *bigNumbers
}

// NewColumn returns the column that x indexes.
func NewColumn(x *index.Index) *Column { return &Column{Type: x.Cells.Type, len: x.Cells.Len, x: x} }

// Bucketed returns the column of the buckets that c's values fall in. Its Type
// is that of their keys, even where it shows labels.
func (c *Column) Bucketed(b index.Bucket) *Column {
	bucketed := NewColumn(c.x.Bucketed(b))
	if x := bucketed.x; b.Labelled() {
		bucketed.spell = func(row int) scalar.Value {
			if !x.Cells.IsValid(row) {
				return x.Cells.Value(row)
			}
			return scalar.NewValue(scalar.Text, b.Label(x.Order().Key(row)))
		}
	}
	return bucketed
}

// Index returns the indexes of the cells behind the column.
func (c *Column) Index() *index.Index {
	if c.x == nil {
		c.x = index.Of(c.build(), false)
	}
	return c.x
}

// Value returns the value in a row.
func (c *Column) Value(row int) scalar.Value {
	switch row = c.cellOf(row); {
	case row < 0:
		return scalar.Value{}
	case c.spell != nil:
		return c.spell(row)
	}
	return c.Index().Cells.Value(row)
}

// Spelled returns a text column of what c shows.
func (c *Column) Spelled() *Column {
	cells := &columnar.Cells{Type: scalar.Text, Len: c.len, Valid: columnar.NewBitmap(c.len)}
	cells.Strings.Offsets = make([]int32, c.len+1)
	for row := range c.len {
		if text := c.Value(row).String(); text != "" {
			cells.Valid.Set(row)
			cells.Strings.Bytes = append(cells.Strings.Bytes, text...)
		}
		cells.Strings.Offsets[row+1] = int32(len(cells.Strings.Bytes))
	}
	return NewColumn(index.Of(cells, false))
}

func (c *Column) cellOf(row int) int {
	if c.via != nil {
		return int(c.via[row])
	}
	return row
}

// at returns the column that shows the given rows of c, a table's column.
func (c *Column) at(rows []int32) *Column {
	return &Column{Type: c.Type, len: len(rows), x: c.x, via: rows, spell: c.spell}
}

// order returns the key of each of the column's rows.
func (c *Column) order() *index.Order {
	of := c.Index().Order()
	if c.via == nil {
		return of
	}
	o := &index.Order{Wide: make([]int64, c.len), Valid: columnar.NewBitmap(c.len), Filled: columnar.NewBitmap(c.len)}
	for i, row := range c.via {
		if row >= 0 && marks(of.Filled, int(row)) {
			o.Filled.Set(i)
			if marks(of.Valid, int(row)) {
				o.Valid.Set(i)
				o.Wide[i] = of.Key(int(row))
			}
		}
	}
	return o.Summarize()
}

// marks reports whether a bitmap has a row, where nil has all.
func marks(b columnar.Bitmap, row int) bool { return b == nil || b.Has(row) }

// wordOf returns 64 rows of a bitmap, where nil has all.
func wordOf(b columnar.Bitmap, word int) uint64 {
	if b == nil {
		return ^uint64(0)
	}
	return b[word]
}
