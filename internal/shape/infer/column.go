package infer

import (
	"cmp"
	"context"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/layout"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// column is one column on its way to a type.
type column struct {
	raw
	hints  Hints
	merges []columnar.Merge
	first  scalar.Type       // the type to try first
	tried  scalar.Convention // the convention to try first

	// The first pass fills one of these.
	asType *reading
	asText *textReading

	spec    columnar.Spec
	cells   *columnar.Cells
	proven  scalar.Convention // what its own cells show
	open    *reading          // set while its convention is in doubt
	doubt   *doubt            // why it stayed text
	rounded []int             // the rows that lost digits
}

func newColumn(ctx context.Context, t *layout.Table, c layout.Column, hints Hints) *column {
	return &column{raw: raw{ctx, t, c.Index}, hints: hints, merges: c.Merges, spec: columnar.Spec{Name: c.Name, SheetColumn: c.Index}}
}

// firstSink starts the reading that the first pass fills.
func (c *column) firstSink() sink {
	var guessed scalar.Convention
	switch c.first, guessed = c.guess(); {
	case c.hints.Verbatim:
		c.first = scalar.Text
	case c.hints.Type != nil:
		c.first = c.hints.Type.Family()
	}
	c.tried = firstOf(guessed, c.hints.Locale, c.hints.Earlier, scalar.Convention{Mark: scalar.Point, Order: scalar.MonthFirst})
	if c.first == scalar.Text {
		c.asText = c.newTextReading()
		return c.asText
	}
	c.asType = c.newReading(c.first, c.tried, false)
	return c.asType
}

// firstOf takes each answer from the first convention that has it.
func firstOf(conventions ...scalar.Convention) (first scalar.Convention) {
	for _, c := range conventions {
		first = scalar.Convention{Mark: cmp.Or(first.Mark, c.Mark), Order: cmp.Or(first.Order, c.Order)}
	}
	return first
}

// decide types the column as far as its own cells can.
func (c *column) decide() error {
	if c.asType != nil {
		if decided, err := c.try(c.asType); decided || err != nil {
			return err
		}
	}
	if err := c.keepText(nil); err != nil || c.hints.Verbatim || c.hints.Type != nil {
		return err
	}
	t := majorityType(c.cells)
	if t == scalar.Text || t == c.first {
		return nil
	}
	r, err := c.read(t, c.tried, false)
	if err == nil {
		_, err = c.try(r)
	}
	return err
}

// try weighs a reading. It reports false, and changes nothing, if no more than
// half of the cells are of its type.
func (c *column) try(r *reading) (decided bool, err error) {
	if r.counterProofs > r.proofs {
		if r, err = c.read(r.family, r.opposite(), false); err != nil {
			return false, err
		}
	}
	if c.hints.Type == nil && (r.typed+r.otherwiseTyped)*2 <= r.filled() {
		return false, nil
	}
	if d := c.objection(r); d != nil {
		return true, c.keepText(d)
	}
	if r.proofs == 0 && r.ambiguous > 0 {
		c.open = r
		return true, nil
	}
	if r.proofs > 0 && r.counterProofs == 0 {
		c.proven = r.question(r.convention)
	}
	return true, c.adopt(r)
}

// settle decides a column whose own cells left its convention open, given what
// the source's other columns show.
func (c *column) settle(shown scalar.Convention) (err error) {
	r := c.open
	if r == nil {
		return nil
	}
	var usual scalar.Convention
	if c.table.Sheet.Separator == ',' {
		usual.Mark = scalar.Point
	}
	switch answer := r.question(firstOf(c.hints.Locale, shown, c.hints.Earlier, usual)); answer {
	case scalar.Convention{}:
		return c.keepText(r.ambiguity())
	case r.question(r.convention):
	default:
		if r, err = c.read(r.family, r.opposite(), false); err != nil {
			return err
		}
	}
	return c.adopt(r)
}

// adopt makes a reading the column's cells.
func (c *column) adopt(r *reading) (err error) {
	if r.zonesDiffer() {
		if r, err = c.read(r.family, r.convention, true); err != nil {
			return err
		}
	}
	if c.hints.Type != nil && *c.hints.Type != r.family {
		r.builder.Widen(*c.hints.Type)
	}
	c.cells = r.builder.Finish()
	c.rounded = r.numerals.roundedRows(c.cells)
	c.cells.Invalid, c.cells.Errors, c.cells.Merges = r.strays, r.faults, c.merges
	c.spec.Type, c.spec.Unit, c.spec.CaseSensitive = c.cells.Type, r.columnUnit(), false
	if r.proofs+r.ambiguous > 0 {
		c.spec.Convention = r.question(r.convention)
	} else {
		c.spec.Convention = r.question(c.hints.Earlier)
	}
	return nil
}

// keepText makes the column text, for a reason that may be nil.
func (c *column) keepText(d *doubt) (err error) {
	if c.doubt = d; d != nil {
		c.spec.Unordered = d.reason
	}
	if c.cells == nil {
		if c.cells, err = c.readText(); err != nil {
			return err
		}
		c.cells.Merges = c.merges
		c.spec.CaseSensitive = c.cells.HoldsOpaqueIDs()
	}
	return nil
}
