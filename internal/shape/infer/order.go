package infer

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Some text has a true order that is not that of the alphabet. Periods such as
// Jan 2026 are marked so that a query orders them by the calendar. Amounts such
// as "about 1,200" are marked so that a query refuses to order them.

// markPeriods marks a text column that names periods, and reports whether it does.
func (c *column) markPeriods() bool {
	if !c.cells.Mostly(func(text string) bool { return calendarOf(text) != 0 }) {
		return false
	}
	var votes [scalar.Weekdays + 1]int
	c.cells.EachText(func(text string, count int) bool {
		votes[calendarOf(text)] += count
		return true
	})
	calendar := scalar.Calendar(1 + slices.Index(votes[1:], slices.Max(votes[1:])))
	t := c.tallyPeriods(calendar)
	switch {
	case !calendar.IsDated() && len(t.starts) < 2:
		return false // one name, such as May or Out, may be anything
	case t.unplacedDigits || !isNearlyAll(t.placed, t.filled):
		if calendar >= scalar.MonthNames && calendar != scalar.WeekNumbers || c.isFixedWidth() && c.cells.Mostly(startsWithYear) {
			return true // names of people or codes, or seasons such as 2011-12 and 2012-13
		}
		c.objection = &objection{cause: "It mixes periods of the calendar with other text, so it has no order."}
	case t.traits.Has(scalar.ShortYear) && calendar == scalar.Months && t.isTooSparse():
		c.objection = &objection{cause: "Its cells name a month and a number that may be the day or the year, so they have no order."}
	case t.traits.Has(scalar.CroatianMonth) && t.traits.Has(scalar.SharedMonth):
		c.objection = &objection{cause: "Its months have Croatian names, some of which are other months in Polish and Czech."}
	default:
		c.spec.Calendar = calendar
	}
	return true
}

// calendarOf returns the kind of period that a cell names, or 0. It leaves out
// dates, and codes like 4010-01 that would be centuries away.
func calendarOf(text string) scalar.Calendar {
	p, ok := scalar.ParsePeriod(text)
	if !ok || p.Calendar == scalar.Days || p.Calendar.IsDated() && (p.First < firstLikelyDay || p.First > lastLikelyDay) {
		return 0
	}
	return p.Calendar
}

var firstLikelyDay, lastLikelyDay = startOf(1700) / scalar.Day, startOf(2200) / scalar.Day

func startsWithYear(text string) bool {
	return len(text) >= 4 && strings.Trim(text[:4], "0123456789") == ""
}

// periodTally is how well a column's cells fit a calendar.
type periodTally struct {
	filled, placed int
	unplacedDigits bool           // some cell that has no place has a digit
	starts         map[int64]bool // of the periods
	traits         scalar.Traits
}

func (c *column) tallyPeriods(calendar scalar.Calendar) periodTally {
	t := periodTally{starts: map[int64]bool{}}
	c.cells.EachText(func(text string, count int) bool {
		if scalar.IsMissing(text) {
			return true
		}
		t.filled += count
		if p, ok := calendar.Place(text); ok {
			t.placed, t.traits, t.starts[p.First] = t.placed+count, t.traits|p.Traits, true
		} else {
			t.unplacedDigits = t.unplacedDigits || scalar.HasDigit(text)
		}
		return true
	})
	return t
}

// isTooSparse reports whether months lie so far apart that Jan-05 and Jan-26 are more likely two days.
func (t *periodTally) isTooSparse() bool {
	const halfYear = 183 // days
	first, last := int64(math.MaxInt64), int64(math.MinInt64)
	for start := range t.starts {
		first, last = min(first, start), max(last, start)
	}
	return last-first > halfYear*int64(len(t.starts)+1)
}

// markAmounts marks a text column whose cells mostly start with a number, unless
// those numbers are all written alike, so that the text has their order.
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
