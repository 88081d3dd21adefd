package infer

import (
	"cmp"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// column is one column while its type is decided.
type column struct {
	raw
	script script
	hints  Hints
	first  style // how to read it first

	// The first pass over the table fills one of these, or both for codes such as 01234.
	asType *reading
	asText *textReading
	sinks  []sink

	// The first round leaves a reading, or else the column's cells as text.
	chosen        *reading
	yearUnsettled bool              // its dates may start with their year
	guessedMark   bool              // see [scalar.Convention]
	proven        scalar.Convention // what the column's own cells prove
	objection     *objection        // why a column of what look like values is text

	spec          columnar.Spec
	cells, totals *columnar.Cells
}

func newColumn(r raw, script script, hints Hints) *column {
	c := r.layout()
	if len(c.SectionFrom) > 0 {
		hints.Type = new(scalar.Text)
	}
	if field := r.field(); field.Type != nil {
		hints.Locale.Mark = scalar.Point
		if hints.Type == nil && !hints.Verbatim {
			hints.Type = field.Type
		}
	}
	spec := columnar.Spec{Name: c.Name, SheetColumn: c.Index, SectionFrom: c.SectionFrom, LabelsOnce: c.LabelsOnce}
	return &column{raw: r, script: script, hints: hints, spec: spec}
}

// firstSinks returns the readings that the first pass fills.
func (c *column) firstSinks() []sink {
	if c.sinks == nil {
		c.startReadings()
	}
	return c.sinks
}

func (c *column) startReadings() {
	family, guessed, hasCodes := c.guess()
	c.first.Convention = firstOf(guessed, c.hints.Locale.Convention, c.hints.Earlier, scalar.Convention{Mark: scalar.Point, Order: scalar.MonthFirst})
	switch {
	case c.hints.Verbatim:
		family = scalar.Text
	case c.hints.Type != nil:
		family = c.hints.Type.Family()
	}
	if c.first = c.styleFor(family); !c.hints.Verbatim && (c.hints.Type == nil || family == scalar.Date) {
		if notation := c.dateNotation(); notation != scalar.Common {
			c.first.family, c.first.Notation = scalar.Date, notation
		}
	}
	if c.first.family != scalar.Text {
		c.asType = c.newReading(c.first)
		c.sinks = append(c.sinks, c.asType)
	}
	if c.first.family == scalar.Text || c.first.family == scalar.Number && hasCodes && c.hints.Type == nil {
		c.asText = c.newTextReading(c.hints.Verbatim)
		c.sinks = append(c.sinks, c.asText)
	}
}

// styleFor returns the style to try for a family of types.
func (c *column) styleFor(family scalar.Type) style {
	s := style{family: family, Convention: scalar.Convention{Mark: c.first.Mark, Order: c.first.Order}}
	if family == scalar.Time && namesMinutes(c.spec.Name) {
		s.Notation = scalar.MinutesSeconds
	}
	return s
}

// firstOf takes the mark and the order from the first convention that has each.
func firstOf(conventions ...scalar.Convention) (first scalar.Convention) {
	for _, c := range conventions {
		first = scalar.Convention{Mark: cmp.Or(first.Mark, c.Mark), Order: cmp.Or(first.Order, c.Order)}
	}
	return first
}

// decide is the first round: it types the column as far as its own cells can.
func (c *column) decide() error {
	for _, s := range c.firstSinks() {
		s.end()
	}
	c.sinks = nil
	if c.asType != nil {
		if decided, err := c.try(c.asType); decided || err != nil {
			return err
		}
	}
	if err := c.keepText(nil); err != nil || c.hints.Verbatim {
		return err
	}
	if c.hints.Type != nil {
		if len(c.spec.SectionFrom) > 0 { // its labels may be months
			c.markPeriods()
		}
		return nil
	}
	next := c.styleFor(majorityType(c.cells))
	if next.family == scalar.Text {
		if c.markPeriods() {
			return nil
		}
		next.family, next.anyUnit = scalar.Number, true
		if !c.holdsQuantities(c.cells) {
			c.markAmounts()
			return nil
		}
	}
	if next == c.first {
		return nil
	}
	r, err := c.read(next)
	if err == nil {
		_, err = c.try(r)
	}
	return err
}

// try accepts a reading, or keeps the column as text if there is an objection to it.
// It reports false, and changes nothing, if too few of
// the cells are of the reading's type.
func (c *column) try(r *reading) (decided bool, err error) {
	if r, err = c.revise(r); err != nil {
		return false, err
	}
	if c.hints.Type == nil && ((r.typed+r.otherwiseTyped)*2 <= r.filled() || r.Notation == scalar.CompactDates && !r.fitsEnough()) {
		return false, nil
	}
	if o := c.objectionTo(r); o != nil {
		return true, c.keepText(o)
	}
	c.chosen = r
	c.yearUnsettled = c.mayHaveYearFirst(r)
	if !c.yearUnsettled && c.field().Type == nil && r.proofs > 0 && r.counterProofs == 0 {
		c.proven = r.relevant(r.Convention)
	}
	return true, nil
}

// revise reads the column again for as long as its cells call for another
// style. Each kind of revision happens at most once.
func (c *column) revise(r *reading) (_ *reading, err error) {
	for _, revision := range [...]func(*reading) style{
		c.withUnits, c.withNotation, (*reading).withProvenConvention, (*reading).withPercentRule, (*reading).withCreditSign, (*reading).withOneZone,
	} {
		if s := revision(r); s != r.style {
			if r, err = c.read(s); err != nil {
				return nil, err
			}
		}
	}
	return r, nil
}

// finish is the second round. It gives the column its cells, with the help of
// the convention that the source's other columns prove.
func (c *column) finish(shown scalar.Convention) error {
	known := firstOf(c.hints.Locale.Convention, shown, c.hints.Earlier)
	if c.chosen != nil {
		if err := c.settle(known); err != nil {
			return err
		}
	}
	var err error
	if c.chosen != nil {
		err = c.adopt(c.chosen)
	} else {
		err = c.finishText(known)
	}
	if err == nil {
		c.cells.Merges, c.cells.FilledDown = c.layout().Merges, c.filledDown()
	}
	return err
}

// settle decides how to read a column whose own cells leave that open.
func (c *column) settle(known scalar.Convention) (err error) {
	r := c.chosen
	if known.Mark == 0 && (c.table.Sheet.Separator == ',' || c.table.Sheet.Schema != nil) {
		known.Mark, c.guessedMark = scalar.Point, r.family == scalar.Number && r.proofs == 0 && r.ambiguous > 0
	}
	switch answer := r.relevant(known); {
	case c.yearUnsettled && known.Order != scalar.DayFirst:
		return c.keepText(c.yearMayBeFirst(r))
	case r.proofs > 0, r.ambiguous == 0, answer == r.relevant(r.Convention):
		return nil
	case answer == scalar.Convention{}:
		return c.keepText(r.ambiguity())
	}
	c.chosen, err = c.read(r.opposite())
	return err
}

// adopt makes a reading the column's cells.
func (c *column) adopt(r *reading) (err error) {
	if c.hints.Type != nil {
		r.widen(*c.hints.Type)
	}
	c.spec.Unit, c.spec.CaseSensitive = c.unitOf(r), false
	if c.totals, err = c.readTotals(r); err != nil {
		return err
	}
	c.cells = r.finish()
	c.spec.Type, c.spec.Convention = c.cells.Type, r.relevant(c.hints.Earlier)
	if r.proofs+r.ambiguous > 0 {
		c.spec.Convention = r.relevant(r.Convention)
	}
	c.spec.Convention.Notation, c.spec.Convention.InUTC, c.spec.Convention.GuessedMark = r.Notation, r.inUTC, c.guessedMark
	if !r.inUTC {
		c.spec.Convention.Zone = r.moments.zones.firstZone()
	}
	_, c.spec.Assumption = c.assumption(r)
	return c.recordSpellings(r)
}

// keepText makes the column text. The objection to another type may be nil.
func (c *column) keepText(o *objection) (err error) {
	c.chosen, c.objection = nil, o
	if c.cells != nil {
		return nil
	}
	if c.asText == nil {
		c.asText = c.newTextReading(c.hints.Verbatim)
		if err := c.feed(c.asText); err != nil {
			return err
		}
	}
	if c.cells, err = c.asText.finish(); err != nil {
		return err
	}
	c.asType, c.asText = nil, nil
	c.spec.CaseSensitive = c.cells.HoldsOpaqueIDs()
	return nil
}

// finishText completes a column that stays text.
func (c *column) finishText(known scalar.Convention) (err error) {
	if o := c.objection; o != nil {
		if c.spec.Unordered = o.forModel(); o.holdsNumbers {
			c.spec.Convention.Mark = cmp.Or(o.mark, known.Mark)
		}
	}
	c.totals, err = c.readTextTotals()
	return err
}

// filledDown returns the rows that were given the label above them, or nil if there are none.
func (c *column) filledDown() (rows columnar.Bitmap) {
	for _, span := range c.layout().FilledDown {
		for row := span.First; row <= span.Last; row++ {
			c.mark(&rows, row)
		}
	}
	return rows
}
