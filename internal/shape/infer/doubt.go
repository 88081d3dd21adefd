package infer

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/warn"
	"github.com/rowcall/rowcall/tabular"
)

// doubt is why a column that is mostly of one type stays text.
type doubt struct {
	// reason is a sentence that quotes no cell, or empty where the text has its true order.
	reason string
	code   tabular.WarningCode // empty where there is nothing to mend
	rows   []int
	count  int
}

// objection returns why a reading cannot stand, or nil.
func (c *column) objection(r *reading) *doubt {
	chosen := c.hints.Type != nil
	switch {
	case r.family == scalar.Boolean && !chosen && !r.notCountries && len(r.strays) > 0:
		return &doubt{}
	case r.family == scalar.Number && !chosen && c.holdsCodes(r):
		if c.isFixedWidth() {
			return &doubt{}
		}
		return &doubt{reason: "Its cells are codes of different lengths, which as text would put 10 before 4. If they are quantities, set the column's Type option."}
	case r.numerals.otherUnit > 0 && !chosen:
		return &doubt{
			reason: "Its amounts are in several currencies or units. Give each a column of its own, or put the currency in a second column.",
			code:   tabular.WarnMixedCurrencies, rows: []int{r.numerals.otherUnit - 1}, count: r.typed,
		}
	case r.moments.dottedMonthFirst && r.moments.dotted > 0:
		return r.conflict(r.moments.dotted - 1)
	case r.family == scalar.Date && c.hints.Locale.Order != scalar.DayFirst && c.mayHaveYearFirst():
		return &doubt{code: tabular.WarnAmbiguousDates, rows: []int{c.firstFilled()}, count: r.typed,
			reason: "Its dates are ambiguous: nothing says whether the year or the day comes first. Write the year with four digits or, if the day is first, set the Locale option, such as en-GB."}
	case r.ambiguous > 0 && r.counterProofs > 0 && r.question(c.hints.Locale) != r.question(r.convention) && r.counterProofs*slipsTolerated > r.proofs:
		return r.conflict(r.firstAmbiguous)
	case r.typed*5 < r.filled()*4 && !chosen:
		if r.family == scalar.Boolean {
			return &doubt{}
		}
		d := &doubt{code: tabular.WarnMixedTypes, count: len(r.strays), reason: fmt.Sprintf(
			"It mixes %ss with other text, so it has no order and no sum. Clear the other cells, or set the column's Type option to have them skipped.", r.family)}
		for _, stray := range r.strays[:min(len(r.strays), warn.Shown)] {
			d.rows = append(d.rows, int(stray.Row))
		}
		return d
	}
	return nil
}

// slipsTolerated is how many cells must prove a convention for each one that
// contradicts it, for the ambiguous cells to follow them.
const slipsTolerated = 20

// mayHaveYearFirst reports whether dates are like 26/01/31 and 26/02/05: a few
// neighbouring years would be the only days, and the days decades of years.
func (c *column) mayHaveYearFirst() bool {
	lowFirst, highFirst, lowLast, highLast := 99, 0, 99, 0
	for row := range c.table.Len {
		cell := c.cell(row)
		if cell.Kind.Base() == grid.Empty || c.table.Sheet.IsMissing(cell) {
			continue
		}
		parts := shortDate.FindStringSubmatch(cell.Text)
		if parts == nil {
			return false
		}
		first, _ := strconv.Atoi(parts[1])
		last, _ := strconv.Atoi(parts[2])
		lowFirst, highFirst = min(lowFirst, first), max(highFirst, first)
		lowLast, highLast = min(lowLast, last), max(highLast, last)
		if highFirst-lowFirst > 4 {
			return false
		}
	}
	return highLast-lowLast >= 14
}

// shortDate matches a date that could start with a year from 13 to 29.
var shortDate = regexp.MustCompile(`^(1[3-9]|2\d)[-/.](?:0?\d|1[0-2])[-/.]([0-2]\d|3[01])(?: |$)`)

func (c *column) firstFilled() (row int) {
	for c.cell(row).Text == "" {
		row++
	}
	return row
}

// isFixedWidth reports whether codes that start with a digit have one length,
// so that text puts them in their true order.
func (c *column) isFixedWidth() bool {
	if c.keepText(nil) != nil {
		return false // the caller meets the same error
	}
	width, fixed := 0, true
	c.cells.EachText(func(text string, _ int) bool {
		if strings.IndexByte("0123456789+-", text[0]) >= 0 && !scalar.IsMissing(text) {
			fixed = (width == 0 || width == len(text)) && text[0] != '-' && !strings.Contains(text, ".")
			width = len(text)
		}
		return fixed
	})
	return fixed
}

func (r *reading) ambiguity() *doubt {
	d := &doubt{rows: []int{r.firstAmbiguous}, count: r.ambiguous, code: tabular.WarnAmbiguousNumbers,
		reason: "Its numbers are ambiguous: nothing says whether the mark before three digits is a decimal mark or separates thousands. Set the Locale option, such as en-US or de-DE."}
	if r.family == scalar.Date {
		d.code = tabular.WarnAmbiguousDates
		d.reason = "Its dates are ambiguous: nothing says whether the day or the month comes first. Set the Locale option, such as en-US or en-GB, or write the year first."
	}
	return d
}

func (r *reading) conflict(row int) *doubt {
	d := r.ambiguity()
	d.rows, d.count = []int{row}, max(d.count, 1)
	d.reason = "Its numbers are ambiguous: some have a decimal point and some a decimal comma. Write them all one way."
	if r.family == scalar.Date {
		d.reason = "Its dates are ambiguous: some have the day first and some the month. Write them all one way."
	}
	return d
}
