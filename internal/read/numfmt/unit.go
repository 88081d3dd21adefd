package numfmt

import (
	"strings"
	"unicode"

	"github.com/xuri/nfp"

	"github.com/rowcall/rowcall/internal/scalar"
)

// unitOf returns "%" or the currency of a section that shows digits, or "".
func unitOf(tokens []nfp.Token) string {
	var words strings.Builder
	for _, token := range tokens {
		switch token.TType {
		case nfp.TokenTypePercent:
			return "%"
		case nfp.TokenTypeCurrencyLanguage: // [$€-407], but not [$-409]
			if inner, ok := strings.CutPrefix(token.TValue, "[$"); ok {
				if symbol, _, _ := strings.Cut(strings.TrimSuffix(inner, "]"), "-"); strings.TrimSpace(symbol) != "" {
					return strings.TrimSpace(symbol)
				}
			}
		case nfp.TokenTypeLiteral, nfp.TokenTypeDateTimes: // nfp takes unquoted letters for parts of a date
			words.WriteString(token.TValue)
		default:
			words.WriteByte(' ')
		}
	}
	for word := range strings.FieldsFuncSeq(words.String(), func(r rune) bool { return !unicode.IsLetter(r) && !isSign(r) }) {
		if isCurrency(word) {
			return word
		}
	}
	return ""
}

func isSign(r rune) bool { return unicode.Is(unicode.Sc, r) }

func isCurrency(word string) bool {
	amount, _ := scalar.ParseNumber("1 "+word, scalar.Point)
	return amount.Unit == word
}
