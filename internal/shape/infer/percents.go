package infer

import (
	"math"

	"github.com/rowcall/rowcall/internal/scalar"
)

// percentRule says which numbers are valid in a column that has both 5% and a
// bare 10. Read together, they would be 0.05 and 10, which is 1000%.
type percentRule uint8

const (
	anyNumbers percentRule = iota
	onlyPercents
	noPercents
)

// allows reports whether a number is valid. A zero is the same either way.
func (rule percentRule) allows(n *scalar.Numeral) bool {
	return rule == anyNumbers || n.Coef == 0 || (n.Unit == "%") == (rule == onlyPercents)
}

// withPercentRule returns the style that keeps only the commoner of percentages
// and bare numbers, if the bare ones may be percentages that lack their sign.
func (r *reading) withPercentRule() style {
	s, t := r.style, &r.numbers.units
	if t.unit != "%" || t.other > 0 || t.withUnit == r.typed {
		return s
	}
	largest, cells := 0.0, r.builder.Finish()
	for row := range cells.Len {
		if !t.percents.Has(row) {
			largest = max(largest, math.Abs(cells.Float(row)))
		}
	}
	switch {
	case largest <= 1: // fractions, as 0.05 is beside 7%
	case t.withUnit*2 > r.typed:
		s.percents = onlyPercents
	case largest <= 100: // larger numbers are amounts, as in a statement with a row of margins
		s.percents = noPercents
	}
	return s
}

// admit notes the unit of some cells that are alike, and reports whether their number is valid.
func (r *reading) admit(row int, n *scalar.Numeral, cells int) bool {
	if !r.percents.allows(n) {
		r.otherwiseTyped += cells
		return false
	}
	if r.numbers.units.add(row, n, cells); n.Unit == "%" {
		r.mark(&r.numbers.units.percents, row)
	}
	return true
}

func (r *reading) mixedPercents() *objection {
	o := r.mixedTypes()
	o.cause, o.remedy = "Only some of its numbers have a percent sign, so compare only rows that are written alike.", "Give the sign to all of them, or to none."
	return o
}
