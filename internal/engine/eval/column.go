// Package eval filters, computes, groups, aggregates and sorts columns, a block
// of rows at a time and on several cores where there are many. Package plan has
// already resolved the column names, parsed the values and refused invalid queries.
//
// All arithmetic is on integers, so no result depends on how work was split.
//
// Once a context has ended, whatever takes it returns early with a result that
// is safe to use but means nothing. Callers check the context before they answer.
package eval

import (
	"context"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Column is a table's column, or one that a query computes for its rows or its
// groups. A computed one belongs to one query, and is not safe for concurrent use.
type Column struct {
	Type scalar.Type
	// Lasting is set where later queries will read the same cells, which makes
	// an index worth building that this one could do without.
	Lasting bool
	// Mark, if not zero, is the decimal mark of the numbers in its texts.
	Mark scalar.Mark

	len int

	// A computed column builds its cells only when they are needed.
	x     *index.Index
	build func() *columnar.Cells
	// outline, if not nil, says what is known of the cells without building them.
	outline *outline
	// via, if not nil, holds the row of the cells that each row shows, or -1.
	via []int32
	// buckets, if not nil, stands in for via: it says which row of the cells each row shows.
	buckets *index.Buckets
	// spell, if not nil, gives the value of a row of the cells.
	spell func(row int) scalar.Value
	// places, if not nil, gives the cells that a text column is ordered by.
	places func() *index.Index
	// present, if not nil, leaves out the rows that have no value and yet must not count
	// as 0 in a sum of columns. The first row, which has no previous one, is such a row.
	present columnar.Bitmap
	// viaOrder keeps what order returns for a column with via.
	viaOrder *index.Order

	// At most one of these holds the numbers in another form than cells.
	constant *decimal        // the value of every row; there are no cells
	formula  *formula        // computes them a block at a time
	rounded  *index.Decimals // of at most 15 digits; the cells hold floats
	exact    *bigNumbers     // too long for a key; the cells hold ranks
}

// outline says which rows of a computed column have a value, and which show one merged cell.
type outline struct {
	valid  columnar.Bitmap
	merges []columnar.Merge
}

// NewColumn returns the column that x indexes.
func NewColumn(x *index.Index) *Column { return &Column{Type: x.Cells.Type, len: x.Cells.Len, x: x} }

// Constant returns a column that has one value in every row. It can only be an
// operand of a step. A date counts days, and other temporal values microseconds.
func Constant(t scalar.Type, value scalar.Decimal) *Column {
	return &Column{Type: t, constant: new(short(value)), outline: &outline{}}
}

// Blank returns a column of n empty rows, of any type but text.
func Blank(t scalar.Type, n int) *Column {
	return NewColumn(index.New(columnar.NewBuilder(t, n).Finish()))
}

// OrderByPlaces makes a text column sort and compare as the cells that places
// returns do, row for row.
func (c *Column) OrderByPlaces(places func() *index.Index) { c.places = places }

// Bucketed returns the buckets that c's values fall in, as a column that can only
// be grouped by. Its Type is that of their keys, even where it shows labels.
func (c *Column) Bucketed(b index.Bucket) *Column {
	buckets := c.keys().Buckets(b)
	bucketed := NewColumn(buckets.Keys)
	bucketed.len, bucketed.buckets = c.len, buckets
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
		c.x = index.New(c.build())
	}
	return c.x
}

// keys returns the indexes of the cells that the column is ordered by.
func (c *Column) keys() *index.Index {
	if c.places != nil {
		return c.places()
	}
	return c.Index()
}

// AwaitOrder waits until the column is quick to sort and compare, or ctx ends.
func (c *Column) AwaitOrder(ctx context.Context) error {
	if c.Type != scalar.Text {
		return nil
	}
	return c.keys().AwaitOrder(ctx)
}

// Value returns the value in a row.
func (c *Column) Value(row int) scalar.Value {
	switch row = c.cellOf(row); {
	case row < 0:
		return scalar.Value{}
	case c.spell != nil:
		return c.spell(row)
	case c.rounded != nil && c.x == nil && c.outline.valid.Has(row):
		return scalar.NewValue(scalar.Number, string(scalar.AppendFloat(nil, c.rounded.Rows[row].Float())))
	}
	return c.Index().Cells.Value(row)
}

// Key returns the key that a row is ordered by, and whether it has one.
func (c *Column) Key(row int) (int64, bool) {
	o := c.order()
	return o.Key(row), isMarked(o.Valid, row)
}

// Spelled returns a text column of what c shows.
func (c *Column) Spelled() *Column {
	c.Index() // builds the cells now, so that the rows can be read on several cores
	return NewColumn(index.OfSpellings(c.len, func(dst []byte, row int) []byte { return append(dst, c.Value(row).String()...) }))
}

// Cells returns the given rows of a column of numbers or durations, which are in
// order, as cells for a table. As when a file is read, numbers that no one scale
// holds in 18 digits become floats. A duration too long to hold is left empty.
func (c *Column) Cells(rows []int32) *columnar.Cells {
	taken := c.Index().Cells.Take(rows)
	if c.exact == nil {
		return taken
	}
	b := columnar.NewBuilder(c.Type, len(rows))
	for i, row := range rows {
		switch d := fromBig(&c.exact.coefs[row], c.exact.scale); {
		case !taken.IsValid(i):
		case c.Type == scalar.Number:
			if n, ok := scalar.ParseNumber(d.scientific(), scalar.Point); ok {
				b.SetNumber(i, n.Decimal)
			}
		case d.long == nil:
			b.SetMicros(i, d.coef)
		}
	}
	cells := b.Finish()
	cells.Merges = taken.Merges
	return cells
}

// cellOf returns the row of the cells that a row shows, or -1.
func (c *Column) cellOf(row int) int {
	switch {
	case c.via != nil:
		return int(c.via[row])
	case c.buckets != nil:
		return c.buckets.KeyRow(row)
	}
	return row
}

// at returns the column that shows the given rows of c, and is empty for -1.
func (c *Column) at(rows []int32) *Column {
	via := rows
	if c.via != nil || c.buckets != nil {
		via = make([]int32, len(rows))
		for i, row := range rows {
			if via[i] = row; row >= 0 {
				via[i] = int32(c.cellOf(int(row)))
			}
		}
	}
	return &Column{Type: c.Type, Mark: c.Mark, len: len(rows), x: c.Index(), via: via, spell: c.spell, places: c.places, rounded: c.rounded, exact: c.exact}
}

// order returns the key of each of the column's rows.
func (c *Column) order() *index.Order {
	of := c.keys().Order()
	if c.via == nil {
		return of
	}
	if c.viaOrder == nil {
		o := &index.Order{Wide: make([]int64, c.len), Valid: columnar.NewBitmap(c.len), Filled: columnar.NewBitmap(c.len)}
		for i, row := range c.via {
			if row >= 0 && isMarked(of.Filled, int(row)) {
				o.Filled.Set(i)
				if isMarked(of.Valid, int(row)) {
					o.Valid.Set(i)
					o.Wide[i] = of.Key(int(row))
				}
			}
		}
		c.viaOrder = o
	}
	return c.viaOrder
}

// validAndFilled marks the rows of a column other than text that hold a value of
// its type, and then those and its invalid cells. Nil marks all.
func (c *Column) validAndFilled() (valid, filled columnar.Bitmap) {
	switch {
	case c.outline != nil:
		return c.outline.valid, c.outline.valid
	case c.via != nil:
		return c.order().Valid, c.order().Filled
	}
	return c.Index().Cells.Valid, c.x.Filled()
}

func (c *Column) valid() columnar.Bitmap {
	valid, _ := c.validAndFilled()
	return valid
}

// Merges returns the runs of the column's rows that show one merged cell.
func (c *Column) Merges() []columnar.Merge {
	switch {
	case c.outline != nil:
		return c.outline.merges
	case c.via != nil:
		return nil
	}
	return c.Index().Cells.Merges
}

// merged gives a column that was just computed its merges, and returns it.
func (c *Column) merged(merges []columnar.Merge) *Column {
	if c.outline == nil {
		c.x.Cells.Merges = merges
		return c
	}
	build := c.build
	c.outline.merges, c.build = merges, func() *columnar.Cells {
		cells := build()
		cells.Merges = merges
		return cells
	}
	return c
}
