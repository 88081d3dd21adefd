package scalar

import (
	"strings"
	"unicode/utf8"
)

// isoDate returns the day of a text that starts like 2026-01-31. Most timestamps do,
// and it takes a third of the time that [cursor.date] does.
func isoDate(s string) (day int32, ok bool) {
	if len(s) < len("2026-01-31") || s[4] != '-' || s[7] != '-' || len(s) > 10 && isDigit(s[10]) {
		return 0, false
	}
	century, year, month, dayOfMonth := pairAt(s, 0), pairAt(s, 2), pairAt(s, 5), pairAt(s, 8)
	day, ok = dayNumber(century*100+year, month, dayOfMonth)
	return day, ok && min(century, year) >= 0
}

// date reads a calendar date into m.
func (c *cursor) date(m *Moment, order Order) bool {
	first, digits := c.number()
	switch separator := c.peek(); {
	case digits == 0:
		return c.eraDate(m) || c.dateFromWord(m, order)
	case digits == 4:
		return c.dateFromYear(m, c.fullYear(first))
	case digits > 4:
		return c.compactDate(m, digits)
	case c.notation == YearFirst && digits == 2:
		return c.dateFromYear(m, c.shortYear(first))
	case c.notation == ROCYears && digits > 1, digits == 3 && strings.HasPrefix(c.s[c.i:], "年"):
		return c.dateInEra(m, first, &republicOfChina)
	case digits == 3:
		return false
	case (separator == '/' || separator == '-' || separator == '.') && c.i+1 < len(c.s) && !isWordByte(c.s[c.i+1]):
		start := c.i
		if c.dateInDigits(m, order, first, digits) {
			return true
		}
		if c.i = start; separator != '.' { // A point may also follow the day, as in 3. März 2026.
			return false
		}
	}
	return c.dateAfterDay(m, first)
}

// dateFromYear reads what follows the year in 2026-01-31, 2026. 1. 31.,
// 2026年1月31日, 2026. január 31., 2026 m. sausio 31 d. or 2026. gada 31. janvāris.
func (c *cursor) dateFromYear(m *Moment, year int) bool {
	if c.word(". gada ") {
		day, _ := c.number()
		c.filler()
		return m.setDate(year, c.month(), day)
	}
	if c.word(" m. ") {
		month := c.month()
		c.spaces()
		day, _ := c.number()
		return c.word(" d.") && m.setDate(year, month, day)
	}
	separator := c.peek()
	if separator != '-' && separator != '/' && separator != '.' {
		return c.eastAsianDate(m, year)
	}
	c.i++
	spaced := separator == '.' && c.skip(' ')
	month, digits := c.number()
	if digits == 0 {
		month = c.month()
	}
	separated := c.skip(separator) || spaced && digits == 0
	if digits > 2 || !separated || (spaced && !c.skip(' ')) {
		return false
	}
	day, digits := c.number()
	if separator == '.' {
		c.skip('.')
	}
	return digits <= 2 && m.setDate(year, month, day)
}

// eastAsianDate reads what follows the year in 2026年1月31日 or 2026년 1월 31일.
func (c *cursor) eastAsianDate(m *Moment, year int) bool {
	part := func(marks ...string) (int, bool) {
		c.spaces()
		n, _ := c.number()
		c.spaces()
		return n, c.anyWord(marks...)
	}
	if c.spaces(); !c.anyWord("年", "년") {
		return false
	}
	month, hasMonth := part("月", "월")
	day, hasDay := part("日", "일", "号", "號")
	return hasMonth && hasDay && m.setDate(year, month, day)
}

// dateInDigits reads the rest of 31/01/2026, 1/31/26 or 31.01.2026.
func (c *cursor) dateInDigits(m *Moment, order Order, first, firstDigits int) bool {
	separator := c.s[c.i]
	c.i++
	dotted := separator == '.'
	spaced := dotted && c.skip(' ')
	second, secondDigits := c.number()
	if secondDigits > 2 || !c.skip(separator) || (spaced && !c.skip(' ')) {
		return false
	}
	year, yearDigits := c.year()
	if yearDigits == 0 || (dotted && firstDigits+secondDigits+yearDigits < len("310126")) {
		return false // 1.2.10 is a version
	}
	if m.Dotted = dotted; dotted && yearDigits == 4 {
		c.skip('.')
	}
	switch {
	case dotted && second <= 12:
		order = DayFirst
	case first > 12 || second > 12:
		m.Evidence = Proof
	case first != second:
		m.Evidence = Ambiguous
	}
	if order == MonthFirst {
		return m.setDate(year, first, second)
	}
	return m.setDate(year, second, first)
}

// dateAfterDay reads the rest of 31-Jan-2026, 31JAN2026 or 1st of May 2026.
func (c *cursor) dateAfterDay(m *Moment, day int) bool {
	if c.peek() == ':' {
		return false
	}
	afterDay := c.i
	c.ordinal()
	c.filler()
	month := c.month()
	if month == 0 {
		return false
	}
	c.filler()
	year, digits := c.year()
	if digits == 4 && c.s[afterDay] == '.' {
		c.skip('.')
	}
	isCode := digits == 2 && !strings.ContainsAny(c.s[afterDay:c.i], " -/.") // 12MAR45
	return digits > 0 && !isCode && m.setDate(year, month, day)
}

// dateFromWord reads Jan 31, 2026, or any date after the name of its weekday.
func (c *cursor) dateFromWord(m *Moment, order Order) bool {
	start := c.i
	month := c.month()
	if month == 0 {
		if c.i = start; start > 0 || c.weekday() == 0 {
			return false
		}
		c.filler()
		return c.date(m, order)
	}
	c.filler()
	day, digits := c.number()
	c.ordinal()
	c.filler()
	year, yearDigits := c.year()
	return digits <= 2 && yearDigits > 0 && m.setDate(year, month, day)
}

// year reads a year of two or four digits. For anything else it returns 0 digits.
func (c *cursor) year() (year, digits int) {
	switch year, digits = c.number(); {
	case digits == 4:
		if !c.done() {
			c.anyWord(" г.", "г.", " года", " р.", " r.", "r.") // "year", in Slavic languages
		}
		return c.fullYear(year), digits
	case digits != 2 || c.peek() == ':' && c.i > 2 && c.s[c.i-3] == ' ': // the latter is an hour
		return 0, 0
	}
	return c.shortYear(year), digits
}

// ordinal skips the ending of 1st or 1er.
func (c *cursor) ordinal() {
	if end := c.i; c.anyWord("st", "nd", "rd", "th", "er") && isWordByte(c.peek()) {
		c.i = end
	}
}

// filler skips what may stand between the parts of a date that has words.
func (c *cursor) filler() {
	if b := c.peek(); b == '.' || b == ',' || b == '-' || b == '/' {
		c.i++
	}
	c.skip('-')
	c.spaces()
	c.anyWord("of ", "de ", "d’", "d'", "พ.ศ. ")
}

func isWordByte(b byte) bool { return isLetter(b) || b >= utf8.RuneSelf }

// daysBefore counts the days before each month, and after the last, in a common year.
var daysBefore = [13]uint{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}

// setDate sets m to a day's midnight, and reports whether there is such a day.
func (m *Moment) setDate(year, month, day int) bool {
	days, ok := dayNumber(year, month, day)
	m.Micros = int64(days) * Day
	return ok
}

// dayNumber counts the days from 1970-01-01 to a date, and reports whether the date
// exists. It does by hand what time.Date does, in a third of the time.
func dayNumber(year, month, day int) (int32, bool) {
	if year < 1 || month < 1 || month > 12 || day < 1 {
		return 0, false
	}
	y := uint(year)
	start, end := daysBefore[month-1], daysBefore[month]
	// A leap day has passed from March on, in a year that has one.
	leapYears := (y*16 + uint(month) - 3) / 16 // y from March on and y-1 before, with no branch
	const daysBefore1970 = 719162
	days := int32((y-1)*365+leapYears/4-leapYears/100+leapYears/400+start) + int32(day-1) - daysBefore1970
	return days, uint(day) <= end-start || month == 2 && day == 29 && y%4 == 0 && (y%100 != 0 || y%400 == 0)
}
