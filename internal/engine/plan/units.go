package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rowcall/rowcall/internal/engine/operand"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/tabular/tool"
)

// needSameUnit refuses two fields whose numbers are in different units.
func needSameUnit(a, b *field, path, verb string) error {
	if operand.MayCompare(a.Unit, b.Unit) {
		return nil
	}
	return mistake(tool.TypeMismatch, path, "%s is in %s and %s is in %s, so they cannot be %s.",
		a.words(), suggest.Quote(a.Unit), b.words(), suggest.Quote(b.Unit), verb)
}

// headerUnit returns the one currency that a header names, as in "Net (EUR)" or
// "price_usd", or else the unit of measure in its closing brackets, or "".
func headerUnit(header string) string {
	currency := ""
	for word := range strings.FieldsFuncSeq(header, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.Is(unicode.Sc, r) }) {
		if !scalar.IsCurrency(word) {
			word = strings.ToUpper(word)
		}
		switch {
		case !scalar.IsCurrency(word):
		case currency == "":
			currency = word
		case !operand.MayCompare(currency, word):
			return "" // such as a rate from EUR to USD
		}
	}
	if open := strings.LastIndexAny(header, "(["); currency == "" && open >= 0 {
		if unit := strings.TrimRight(header[open+1:], ")] "); scalar.IsMeasure(unit) {
			return unit
		}
	}
	return currency
}

// statedUnit returns the unit of a field's cells or, if they have none, the one that its header names.
func (f *field) statedUnit() string {
	if f.Unit == "" && f.cells != nil && f.Type == scalar.Number {
		return headerUnit(f.Name)
	}
	return cmp.Or(f.Unit, f.headerUnit)
}

// unitClash finds two fields that are in different currencies, or in different
// units of measure, going by their headers too. It returns "" if there are none.
func unitClash(fields []*field) (words string, currencies bool) {
	first := map[bool]*field{} // by whether its unit is a currency
	for _, f := range fields {
		unit := f.statedUnit()
		if unit == "" || unit == "%" {
			continue
		}
		isCurrency := scalar.IsCurrency(unit)
		if other := first[isCurrency]; other == nil {
			first[isCurrency] = f
		} else if !operand.MayCompare(other.statedUnit(), unit) {
			return fmt.Sprintf("Going by the headers, %s is in %s and %s is in %s", other.words(), suggest.Quote(other.statedUnit()), f.words(), suggest.Quote(unit)), isCurrency
		}
	}
	return "", false
}

// currency returns the currency that a field is in or is likely to be in, or "".
func (f *field) currency() string {
	if unit := f.statedUnit(); scalar.IsCurrency(unit) {
		return unit
	}
	return f.likelyCurrency
}

// likelyCurrencyOf returns the currency of the only factor that has one. It returns
// "" if all the others are constants, since that is how a query converts a currency.
func likelyCurrencyOf(factors []*field) string {
	money := slices.DeleteFunc(slices.Clone(factors), func(f *field) bool { return f.currency() == "" })
	if len(money) != 1 || !slices.ContainsFunc(factors, func(f *field) bool { return f != money[0] && f.constant == "" }) {
		return ""
	}
	return money[0].currency()
}
