package tabular

import (
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Table is a named set of typed columns of one length. It never changes, and
// is safe for concurrent use. Get one from a [Dataset].
type Table opaque.Box[columnar.Table]

// Name returns the table's name, which is unique in its dataset.
func (t *Table) Name() string { return opaque.Open(t).Name }

// Description returns what the host wrote about the table, if anything.
func (t *Table) Description() string { return opaque.Open(t).Description }

// Len returns the number of data rows.
func (t *Table) Len() int { return opaque.Open(t).Len }

// HeaderRow returns the header's row number in the sheet or file, or 0 if the
// table has no header.
func (t *Table) HeaderRow() int { return opaque.Open(t).HeaderRow }

// RowNumber returns the number that row i has in the sheet or file, as a
// spreadsheet program shows it.
func (t *Table) RowNumber(i int) int { return opaque.Open(t).RowNumbers.At(i) }

// Columns returns the columns in the sheet's order.
func (t *Table) Columns() []*Column {
	columns := make([]*Column, len(opaque.Open(t).Columns))
	for i, c := range opaque.Open(t).Columns {
		columns[i] = opaque.Seal[Column](c)
	}
	return columns
}

// Column returns the column with exactly this name, or nil.
func (t *Table) Column(name string) *Column {
	columns := opaque.Open(t).Columns
	i := slices.IndexFunc(columns, func(c *columnar.Column) bool { return c.Name == name })
	if i < 0 {
		return nil
	}
	return opaque.Seal[Column](columns[i])
}

// Row returns the values of row i, which must be below [Table.Len].
func (t *Table) Row(i int) []Value {
	row := make([]Value, len(opaque.Open(t).Columns))
	for j, c := range opaque.Open(t).Columns {
		row[j] = Value(c.Cells().Value(i))
	}
	return row
}

// Column is one typed column of a [Table].
type Column opaque.Box[columnar.Column]

// Name returns the column's name, which is unique in its table.
func (c *Column) Name() string { return opaque.Open(c).Name }

// Description returns what the host wrote about the column, if anything.
func (c *Column) Description() string { return opaque.Open(c).Description }

// Type returns the type that the whole column was read as.
func (c *Column) Type() Type { return Type(opaque.Open(c).Type) }

// Unit returns the unit of a number column, such as "%", "€" or "kg", or "" if it has none.
func (c *Column) Unit() string { return opaque.Open(c).Unit }

// Value returns the cell in row i, which must be below [Table.Len].
func (c *Column) Value(i int) Value { return Value(opaque.Open(c).Cells().Value(i)) }
