package operand

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
)

// plainNumber is a number as JSON writes it, short enough to work with exactly.
var plainNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^-?[0-9]{1,1000}(\.[0-9]{1,1000})?([eE][+-]?[0-9]{1,3})?$`)
})

// readNumber reads text. If typed is set, it came as a JSON or Go number, so its
// decimal mark is known to be a point.
func (r Reader) readNumber(text string, typed bool) (Operand, error) {
	spec := r.Spec
	const advice = "Write it like 1234.5, with a decimal point and no separators."
	n, ok := scalar.ParseQuantity(text, scalar.Point)
	if (!ok || n.Rounded) && plainNumber().MatchString(text) {
		long, _ := new(big.Rat).SetString(text) // it reads all that plainNumber matches
		return Operand{Type: scalar.Number, number: eval.Number{Long: long}, Words: strings.Trim(suggest.Quote(text), `"`)}, nil
	}
	// A model writes with a point, as results do, or else as the sheet does.
	other, otherOK := scalar.Numeral{}, false
	if !typed && (!ok || n.Evidence == scalar.Ambiguous) {
		other, otherOK = scalar.ParseQuantity(text, scalar.Comma)
	}
	switch sheetHasCommas := spec.Convention.Mark == scalar.Comma; {
	case ok && otherOK && sheetHasCommas:
		return Operand{}, problem("%s could be %s or %s, since the sheet writes %s with a decimal comma. Send the one that you mean, spelled that way.",
			suggest.Quote(text), unmistakable(n), unmistakable(other), suggest.Name(spec.Name))
	case !ok && otherOK && sheetHasCommas:
		n = other
	case !ok && otherOK:
		return Operand{}, problem("%s could be read in more than one way. %s", suggest.Quote(text), advice)
	case !ok:
		return Operand{}, r.notOne(text, scalar.Number, advice)
	}
	if n.Side != 0 {
		return Operand{}, problem("Credits and debits are held with a sign, which %s does not give. Send a plain number, and describe the table to see which sign is which.", suggest.Quote(text))
	}
	if n.Rounded {
		return Operand{}, problem("%s has too many digits to be read with separators or a unit. %s", suggest.Quote(text), advice)
	}
	// A word such as the k of 5k changes the number, so it is never dropped.
	if spec.Unit == "" && n.Unit != "" && n.Unit != "%" && !scalar.IsCurrency(n.Unit) && (!scalar.IsMeasure(n.Unit) || len(n.Unit) == 1) {
		return Operand{}, r.notOne(text, scalar.Number, advice)
	}
	if n.Unit != "" && spec.Unit != "" && !mayBeSameUnit(n.Unit, spec.Unit) {
		return Operand{}, problem("%s is in %s, but %s is in %s, and nothing here converts between them.",
			suggest.Name(spec.Name), suggest.Quote(spec.Unit), suggest.Quote(text), suggest.Quote(n.Unit))
	}
	o := Operand{Type: scalar.Number, Unit: n.Unit, number: eval.Number{Decimal: n.Decimal}, Words: string(n.Append(nil))}
	switch {
	case spec.Unit == "%" && n.Unit == "" && math.Abs(n.Float()) > 1:
		o.Caveat = fmt.Sprintf(`it holds 50%% as 0.5, so %s was read as %s%%. Send "%[1]s%%" if that was meant.`,
			o.Words, scalar.Decimal{Coef: n.Coef, Scale: n.Scale - 2}.Append(nil))
	case n.Unit == "" && math.Abs(n.Float()) >= 1000 && spec.Unit != "" && !scalar.IsCurrency(spec.Unit) && !scalar.IsMeasure(spec.Unit):
		o.Caveat = fmt.Sprintf("it is in %s, so %s was read as %[2]s %[1]s.", suggest.Name(spec.Unit), o.Words) // such as M for millions
	case spec.Unit == "" && spec.Name != "" && n.Unit != "" && !scalar.IsCurrency(n.Unit):
		o.Caveat = fmt.Sprintf("it holds plain numbers, and %s was read as %s.", suggest.Quote(text), o.Words)
	}
	return o, nil
}

// unmistakable spells a number so that its point cannot separate thousands.
func unmistakable(n scalar.Numeral) string {
	text := string(n.Append(nil))
	if again, _ := scalar.ParseNumber(text, scalar.Point); again.Evidence == scalar.Ambiguous {
		return text + "0"
	}
	return text
}

// MayCompare reports whether numbers in two units, either of which may be
// missing, can be compared.
func MayCompare(a, b string) bool { return a == "" || b == "" || mayBeSameUnit(a, b) }

// sharedSigns lists the currencies that each sign or word may stand for.
var sharedSigns = map[string][]string{
	"$": {"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN", "ARS", "CLP", "COP", "C$", "CA$", "A$", "AU$", "HK$", "NZ$", "S$"},
	"¥": {"JPY", "CNY", "RMB", "円", "元"}, "元": {"CNY", "RMB", "TWD", "HKD"}, "円": {"JPY"},
	"kr": {"SEK", "NOK", "DKK", "ISK"}, "Rs": {"INR", "PKR", "LKR"}, "R$": {"BRL"}, "zł": {"PLN"}, "Kč": {"CZK"},
	"₩": {"KRW", "원"}, "₽": {"RUB", "руб"}, "₺": {"TRY", "TL"}, "₪": {"ILS"}, "฿": {"THB"},
}

func mayBeSameUnit(a, b string) bool {
	standsFor := func(sign, currency string) bool {
		return slices.ContainsFunc(sharedSigns[strings.TrimSuffix(sign, ".")], func(c string) bool { return scalar.SameUnit(c, currency) })
	}
	return scalar.SameUnit(a, b) || standsFor(a, b) || standsFor(b, a)
}
