package infer

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/scalar"
)

// markAmounts marks a text column whose cells mostly start with a number, such as
// "about 1,200", so that a query refuses to order it. It leaves a column unmarked if
// its numbers are all written alike, since the text then sorts as they do.
func (c *column) markAmounts() {
	if c.cells.Mostly(isDayOfYear) {
		c.objection = &objection{cause: "Its cells are dates with no year, so they have no order."}
		return
	}
	if !c.cells.Mostly(func(text string) bool { return leadingAmount(text).digits != "" }) {
		return
	}
	var first string
	var marks []scalar.Mark
	alike := true
	c.cells.EachText(func(text string, _ int) bool {
		a := leadingAmount(text)
		if a.digits == "" {
			return true
		}
		if first == "" {
			first = a.digits
		}
		alike = alike && !a.qualified && writtenAlike(first, a.digits)
		for _, mark := range [...]scalar.Mark{scalar.Point, scalar.Comma} {
			if n, ok := scalar.ParseNumber(a.digits, mark); ok && n.Evidence == scalar.Proof && !slices.Contains(marks, mark) {
				marks = append(marks, mark)
			}
		}
		return true
	})
	if !alike {
		c.objection = &objection{cause: "Its cells are numbers with other text, which as text would put 10 before 4.", holdsNumbers: true, mark: unanimous(marks)}
	}
}

// isDayOfYear reports whether text is like 5 Jan or January 5.
func isDayOfYear(text string) bool {
	if len(text) > len("30th of September") || !scalar.HasDigit(text) {
		return false
	}
	m, ok := scalar.ParseMoment(text+" 2024", scalar.DayFirst)
	return ok && m.Type == scalar.Date
}

// amount is the number that a text starts with.
type amount struct {
	digits string // with any separators among them; empty if the text starts with no number
	// qualified is set if a sign, a currency, a word such as "about" or a known
	// unit shows that the number is a size, and not a label.
	qualified bool
}

// qualifiers are the words that may stand before an amount.
var qualifiers = vocabulary(strings.Fields("about approx approximately around circa ca c est estimated over under nearly almost roughly up to at least most more less than from max min"))

func leadingAmount(text string) amount {
	const longestAmount = 80 // in bytes; anything longer is prose
	start := strings.IndexAny(text[:min(len(text), len("approximately US$ 1"))], "0123456789")
	if start < 0 || len(text) > longestAmount || !mayPrecedeAmount(text[:start]) || isPhoneNumber(text) {
		return amount{}
	}
	rest := strings.TrimLeft(text[start:], "0123456789.,")
	digits := strings.TrimRight(text[start:len(text)-len(rest)], ".,")
	words := strings.TrimLeft(rest, " \u00a0")
	after := strings.TrimLeftFunc(words, unicode.IsLetter)
	word := words[:len(words)-len(after)]
	initial, _ := utf8.DecodeRuneInString(word)
	apart := len(words) < len(rest)
	switch {
	case scalar.IsMeasure(word) && (apart || !scalar.HasDigit(after) || len(text) <= len("1h 30m 15s")) && word != "in":
		return amount{digits, true}
	case start > 0:
		return amount{digits, text[:start] != "("}
	case apart && unicode.IsUpper(initial) && len(word) > 1 && after != "": // 12 Main St
		return amount{}
	case !apart && word != "" && scalar.HasDigit(after) && word != "x": // 3f2a9c
		return amount{}
	}
	return amount{digits: digits}
}

// isPhoneNumber reports whether text is like (650) 406-8761 or 1-382-503-5179x536.
func isPhoneNumber(text string) bool {
	const fewestDigits = 9
	digits := 0
	for _, b := range []byte(text) {
		if b-'0' <= 9 {
			digits++
		} else if !strings.ContainsRune(" ()+-./x", rune(b)) {
			return false
		}
	}
	return digits >= fewestDigits && !strings.Contains(text, " - ")
}

// mayPrecedeAmount reports whether text is like "", "~", "about $" or "less than ".
func mayPrecedeAmount(text string) bool {
	if last, _ := utf8.DecodeLastRuneInString(text); unicode.IsLetter(last) {
		return false
	}
	for word := range strings.FieldsSeq(text) {
		if word = strings.Trim(word, "~≈<>≤≥=±-−(."); word != "" && !scalar.IsCurrency(word) && !slices.Contains(qualifiers, strings.ToLower(word)) {
			return false
		}
	}
	// After a word, a hyphen makes a code and not a negative number: C-12.
	return !strings.HasSuffix(text, "-") || len(text) == 1 || !unicode.IsLetter(rune(text[len(text)-2]))
}

// writtenAlike reports whether two numbers have their digits and separators in the same places.
func writtenAlike(a, b string) bool {
	isDigit := func(b byte) bool { return b-'0' <= 9 }
	return slices.EqualFunc([]byte(a), []byte(b), func(x, y byte) bool { return x == y || isDigit(x) && isDigit(y) })
}
