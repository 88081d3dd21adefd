package infer

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// totalRows returns the column's part of the table's total rows.
func (c *column) totalRows() raw { return raw{c.ctx, c.table.Totals, c.position} }

// readTotals reads the total rows as the data was read, or returns nil if there
// are none. It may widen the data's type: times with the total 37:30 are durations.
func (c *column) readTotals(data *reading) (*columnar.Cells, error) {
	if c.table.Totals == nil {
		return nil, nil
	}
	rows, s := c.totalRows(), data.style
	s.onlyUnit = c.spec.Unit
	r, err := rows.read(s)
	if err != nil {
		return nil, err
	}
	// A column of whole numbers proves no decimal mark. Its total, such as 1.234, must be whole too.
	isOpen := s.family == scalar.Number && data.proofs+data.ambiguous == 0
	if isOpen && (r.counterProofs > r.proofs || r.ambiguous > 0 && r.proofs == 0 && r.numbers.mostPlaces > data.numbers.mostPlaces && r.numbers.mostPlaces == 3) {
		if r, err = rows.read(r.opposite()); err != nil {
			return nil, err
		}
	}
	data.widen(r.builder.Type())
	r.widen(data.builder.Type())
	cells := r.finish()
	cells.Merges = rows.layout().Merges
	return cells, nil
}

// readTextTotals is readTotals for a text column.
func (c *column) readTextTotals() (*columnar.Cells, error) {
	if c.table.Totals == nil {
		return nil, nil
	}
	rows := c.totalRows()
	t := rows.newTextReading(c.hints.Verbatim)
	if err := rows.feed(t); err != nil {
		return nil, err
	}
	cells, err := t.finish()
	if err == nil {
		cells.Merges = rows.layout().Merges
	}
	return cells, err
}
