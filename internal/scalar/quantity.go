package scalar

import (
	"strings"
	"unicode"
)

// ParseQuantity is [ParseNumber] for text that may also end in any other unit,
// such as 9 kg, 21°C, 3 boxes or 0.025ETH. It takes any short word for a unit, so
// 12B is one too: [IsMeasure] and the rest of the column tell a unit from a code.
func ParseQuantity(s string, mark Mark) (Numeral, bool) {
	if n, ok := ParseNumber(s, mark); ok || len(s) > maxNumberLen {
		return n, ok
	}
	number, unit := CutUnit(s)
	if unit == "" {
		return Numeral{}, false
	}
	n, ok := ParseNumber(number, mark)
	if !ok || n.Unit != "" || n.Side != 0 || n.Shape == Code || n.Shape == BareExponent {
		return Numeral{}, false
	}
	n.Unit, n.Shape = unit, Quantity
	return n, true
}

// CutUnit splits text such as "9.5 kg" after its digits. The unit is "" unless
// what follows them is a known unit or one short word that names no month.
func CutUnit(s string) (number, unit string) {
	const longestUnit = 24 // in bytes
	end := len(s)
	if end > 2 && (s[end-1] == '2' || s[end-1] == '3') && isLetter(s[end-2]) {
		end-- // m2
	}
	for end > 0 && !isDigit(s[end-1]) {
		end--
	}
	number, unit = s[:end], Trim(s[end:])
	if end == 0 || unit == "" || len(unit) > longestUnit {
		return s, ""
	}
	if IsMeasure(unit) {
		return number, unit
	}
	word := strings.TrimSuffix(unit, ".")
	if word == "" || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		return s, ""
	}
	if word = strings.ToLower(word); notUnits[word] || monthNumber(word) != 0 {
		return s, ""
	}
	return number, unit
}

// notUnits are words that follow a number and are no unit of it.
var notUnits = wordSet(`cr dr st nd rd th er re e ème º ª am pm bc ad bce ce approx est ca circa max plus or and to each total tbc tbd xs xl xxl xxxl`)
