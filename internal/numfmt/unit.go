package numfmt

import (
	"strings"
	"unicode"

	"github.com/xuri/nfp"
	"golang.org/x/text/currency"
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
		case nfp.TokenTypeLiteral, nfp.TokenTypeDateTimes: // unquoted letters pass for a date's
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
	switch word {
	case "kr", "zł", "Kč", "Ft", "Fr", "lei", "Rp", "Rs", "RM", "円", "元", "원":
		return true
	}
	_, err := currency.ParseISO(word)
	return err == nil && word == strings.ToUpper(word) || strings.ContainsFunc(word, isSign)
}
