package plan

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
)

// These give the type and the unit of what an aggregate or a step computes from
// its operands. Each returns a new field, with no name yet.

func plainNumber([]*field) *field { return computedField(scalar.Number, "") }

func percentage([]*field) *field { return computedField(scalar.Number, "%") }

func likeFirst(of []*field) *field { return of[0].measuring(of[0].Type) }

func cellOfFirst(of []*field) *field { return of[0].showing() }

func sumOfFirst(of []*field) *field { return of[0].summed() }

// sumOfAll is in the unit that its operands share.
func sumOfAll(of []*field) *field {
	model := slices.IndexFunc(of, func(f *field) bool { return f.Unit != "" })
	if model < 0 {
		model = max(0, slices.IndexFunc(of, func(f *field) bool { return f.statedUnit() != "" }))
	}
	sum := of[model].summed()
	for _, f := range of {
		sum.likelyCurrency = cmp.Or(sum.likelyCurrency, f.likelyCurrency)
	}
	sum.scaled = slices.ContainsFunc(of, isScaled)
	return sum
}

// product is in the currency of its factors if just one has a currency, or else
// in their unit of measure if just one has that. Percentages alone give one.
func product(of []*field) *field {
	var currencies, measures []string
	percentages := 0
	for _, f := range of {
		switch {
		case f.Unit == "%":
			percentages++
		case scalar.IsCurrency(f.Unit):
			currencies = append(currencies, f.Unit)
		case f.Unit != "":
			measures = append(measures, f.Unit)
		}
	}
	out := plainNumber(of)
	out.likelyCurrency = likelyCurrencyOf(of)
	switch out.scaled = slices.ContainsFunc(of, isScaled); {
	case len(currencies) == 1:
		out.Unit = currencies[0]
	case len(currencies) == 0 && len(measures) == 1 && !slices.ContainsFunc(of, func(f *field) bool { return f.Type != scalar.Number }):
		out.Unit = measures[0]
	case percentages == len(of):
		out.Unit = "%"
	}
	return out
}

// quotient keeps the unit of its dividend, unless the divisor cancels or changes
// that. A price for each kilogram or hour is still in its currency.
func quotient(of []*field) *field {
	dividend, divisor, out := of[0], of[1], plainNumber(of)
	isPlain := divisor.Type == scalar.Number && (divisor.Unit == "" || (divisor.Unit == "%" && dividend.Unit != "%"))
	if isPlain || (scalar.IsCurrency(dividend.Unit) && !scalar.IsCurrency(divisor.Unit)) {
		out.Unit = dividend.Unit
	}
	if divisor.currency() == "" {
		out.likelyCurrency = likelyCurrencyOf(of)
	}
	out.scaled = dividend.scaled || divisor.scaled
	return out
}

// numberInText is taken to be in the scale of the table, as its other numbers are.
func numberInText(of []*field) *field {
	out := computedField(scalar.Number, of[0].Unit)
	out.scaled = true
	return out
}

func isScaled(f *field) bool { return f.scaled }
