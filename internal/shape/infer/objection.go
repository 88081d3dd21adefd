package infer

import (
	"fmt"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/warn"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// objection is why a column that looks like values of another type stays text.
// A model is shown its sentences, so they quote no cell and name no Go option.
type objection struct {
	// cause is empty if the column sorts correctly as text.
	cause string
	// holdsNumbers is set where the first number in each cell is of use, and
	// mark is the decimal mark that those numbers prove, if any.
	holdsNumbers bool
	mark         scalar.Mark

	// These are set where the file's owner is warned.
	code   tabular.WarningCode
	remedy string // what the owner can do
	rows   []int
	count  int
}

// forModel returns the reason for refusing to sort or add up the column, and what to do instead.
func (o *objection) forModel() string {
	switch {
	case o.cause == "":
		return ""
	case o.holdsNumbers:
		return o.cause + columnar.NumberInAdvice
	}
	return o.cause + " Match its cells as text, or tell the user that the sheet is unclear."
}

// toleratedTypos is how many cells must prove a convention for each one that
// contradicts it. With fewer, the column's ambiguous cells stay ambiguous.
const toleratedTypos = 20

// objectionTo returns why a reading must be rejected, or nil if it is acceptable.
func (c *column) objectionTo(r *reading) *objection {
	typeGiven := c.hints.Type != nil
	switch {
	case r.family == scalar.Boolean && !typeGiven && (!r.notCountries && len(r.invalid) > 0 || !r.fitsEnough()):
		return &objection{}
	case r.family == scalar.Number && !typeGiven && c.holdsCodes(r):
		if !r.anyUnit && c.isFixedWidth() {
			return &objection{}
		}
		return r.aboutNumbers("Its cells are codes of different lengths, which as text would put 10 before 4.")
	case r.family == scalar.Date && !typeGiven && c.holdsDateLikeCodes(r):
		return &objection{}
	case r.percents != anyNumbers && !typeGiven && !r.fitsEnough():
		return r.mixedPercents()
	case r.numbers.units.other > 0 && !typeGiven:
		return r.mixedUnits()
	case !typeGiven && c.hasUnscaledNumbers(r):
		return r.aboutNumbers("Only some of its numbers have a unit or a multiple such as K, so compare only rows that are written alike.")
	case !typeGiven && r.hasAmbiguousSides():
		return r.aboutNumbers("Some of its numbers end in CR or DR, which here may not mean credit and debit.")
	case r.moments.zones.unknown > 0:
		return &objection{
			cause: "Its times are in several time zones, and the name of one is unknown or ambiguous.",
			code:  tabular.WarnAmbiguousDates, remedy: "Write each zone as an offset, such as +05:30.", rows: []int{r.moments.zones.unknown - 1}, count: r.typed,
		}
	case r.moments.dottedMonthFirst && r.moments.dotted > 0:
		return r.conflict(r.moments.dotted - 1)
	case r.ambiguous > 0 && r.counterProofs*toleratedTypos > r.proofs && r.relevant(c.hints.Locale.Convention) != r.relevant(r.Convention):
		return r.conflict(r.firstAmbiguous)
	case !typeGiven && !r.fitsEnough():
		return r.mixedTypes()
	}
	return nil
}

func (r *reading) aboutNumbers(cause string) *objection {
	o := &objection{cause: cause, holdsNumbers: r.family == scalar.Number}
	if r.proofs > 0 {
		o.mark = r.Mark
	}
	return o
}

func (r *reading) mixedUnits() *objection {
	o := r.aboutNumbers("Its numbers are in several currencies or units, so compare only rows that have the same one.")
	if !r.anyUnit { // several measures are usual in a column such as Size, and nothing to fix
		o.code, o.remedy = tabular.WarnMixedCurrencies, "Give each a column of its own, or put the currency in a second column."
		o.rows, o.count = []int{r.numbers.units.other - 1}, r.typed
	}
	return o
}

func (r *reading) mixedTypes() *objection {
	o := r.aboutNumbers(fmt.Sprintf("It mixes %ss with other text, so it has no order and no sum.", r.family))
	o.code, o.remedy, o.count = tabular.WarnMixedTypes, "Clear the other cells, or move them to a column of their own.", len(r.invalid)
	for _, cell := range r.invalid[:min(len(r.invalid), warn.Shown)] {
		o.rows = append(o.rows, int(cell.Row))
	}
	return o
}

// ambiguity is the objection to a column that reads as well under either convention.
func (r *reading) ambiguity() *objection {
	o := &objection{
		cause: "Its numbers are ambiguous: nothing says whether the mark before three digits is a decimal mark or separates thousands.",
		code:  tabular.WarnAmbiguousNumbers, remedy: "Write them with no separator of thousands.", rows: []int{r.firstAmbiguous}, count: r.ambiguous,
	}
	if r.family == scalar.Date {
		o.cause = "Its dates are ambiguous: nothing says whether the day or the month comes first."
		o.code, o.remedy = tabular.WarnAmbiguousDates, "Write them like 2026-01-31."
	}
	return o
}

// conflict is the objection to a column whose cells prove both conventions.
func (r *reading) conflict(row int) *objection {
	o := r.ambiguity()
	o.cause = "Its numbers are ambiguous: some have a decimal point and some a decimal comma."
	if r.family == scalar.Date {
		o.cause = "Its dates are ambiguous: some have the day first and some the month."
	}
	o.remedy, o.rows, o.count = "Write them all one way.", []int{row}, max(o.count, 1)
	return o
}

func (c *column) yearMayBeFirst(r *reading) *objection {
	o := r.ambiguity()
	o.cause = "Its dates are ambiguous: nothing says whether the year or the day comes first."
	o.rows, o.count = []int{r.moments.firstWith[scalar.ShortYear] - 1}, r.typed
	return o
}
