package scalar

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// Calendar is the kind of period that a text names. The zero Calendar is none.
type Calendar uint8

// The calendars. Those up to Years are dated: their periods are spans of days.
const (
	Days           Calendar = iota + 1 // 2026-07-15
	Weeks                              // 2026-W05, Week 5 2026, by ISO 8601
	Months                             // Jul 2026, 2026-07, Jul-26
	Quarters                           // Q3 2026, 2026-Q3, 3Q26
	HalfYears                          // H2 2026
	Years                              // 2026
	FiscalQuarters                     // Q3 FY26, whose days are unknown
	MonthNames                         // July
	QuarterNames                       // Q3
	WeekNumbers                        // Week 5
	Weekdays                           // Monday, which comes first
)

var storedCalendars = []string{
	"", "days", "weeks", "months", "quarters", "half_years", "years", "fiscal_quarters", "month_names", "quarter_names", "week_numbers", "weekdays",
}

// String returns the calendar's name as a snapshot stores it.
func (c Calendar) String() string { return storedCalendars[c] }

// ParseCalendar is the inverse of [Calendar.String]. It returns 0 for an unknown name.
func ParseCalendar(name string) Calendar {
	return Calendar(max(0, slices.Index(storedCalendars, name)))
}

// IsDated reports whether the calendar's periods are spans of days.
func (c Calendar) IsDated() bool { return c >= Days && c <= Years }

// Example returns a period of the calendar, for a message.
func (c Calendar) Example() string {
	return [...]string{"", "2026-07-15", "2026-W05", "2026-07", "2026-Q3", "2026-H2", "2026", "Q3 FY2026", "July", "Q3", "Week 5", "Monday"}[c]
}

// Period is the place of a text such as Jul 2026 in the calendar.
type Period struct {
	Calendar Calendar
	// First and Last are both included. In a dated calendar they count days
	// since 1970-01-01. In any other they are positions, such as 7 for July.
	First, Last int64
	Traits      Traits
}

// Place returns the period that a cell or an operand names, if that can be
// compared with the periods of c. Any two dated periods can, so a column of
// Months can be compared with 2026-07, Q3 2026, 2026 or 2026-07-15.
func (c Calendar) Place(s string) (Period, bool) {
	s = Trim(s)
	if c == Weekdays { // "mar" is a Tuesday here, and not March
		return weekday(s)
	}
	p, ok := ParsePeriod(s)
	if ok && c == MonthNames && p.Calendar == QuarterNames {
		return Period{Calendar: c, First: 3*p.First - 2, Last: 3 * p.First}, true
	}
	if ok {
		return p, p.Calendar == c || p.Calendar.IsDated() && c.IsDated()
	}
	number := cursor{s: s}
	n, _ := number.number()
	return position(c, n), number.done() && n >= 1 && (c == MonthNames && n <= 12 || c == QuarterNames && n <= 4 || c == WeekNumbers && n <= 53)
}

// CalendarOf returns the calendar of which all the texts name periods, or 0.
// There must be at least one text.
func CalendarOf(texts []string) Calendar {
	first, ok := ParsePeriod(texts[0])
	if !ok || slices.ContainsFunc(texts, func(text string) bool {
		p, ok := first.Calendar.Place(text)
		return !ok || p.Calendar != first.Calendar
	}) {
		return 0
	}
	return first.Calendar
}

func position(c Calendar, n int) Period { return Period{Calendar: c, First: int64(n), Last: int64(n)} }

func weekday(s string) (Period, bool) {
	day := weekdayNumber(strings.ToLower(strings.TrimSuffix(s, ".")))
	return position(Weekdays, day), day != 0
}

// ParsePeriod reads trimmed text that names a period of any [Calendar].
func ParsePeriod(s string) (Period, bool) {
	const longestPeriod = 40 // in bytes
	if s == "" || len(s) > longestPeriod {
		return Period{}, false
	}
	if !startsAsText(s) {
		if m, ok := ParseMoment(s, DayFirst); ok {
			return Period{Calendar: Days, First: m.Micros / Day, Last: m.Micros / Day}, m.Type == Date && m.Evidence != Ambiguous
		}
	} else if isLetter(s[0]) && isLetter(s[1]) && isLetter(s[2]) && !HasDigit(s) { // most words
		return Period{}, false
	}
	var p periodParts
	if c := (cursor{s: s}); p.read(&c) {
		period, ok := p.period()
		period.Traits = c.traits
		return period, ok
	}
	return weekday(s)
}

// periodParts is a year and a numbered part of it. Either may be missing.
type periodParts struct {
	year   int
	fiscal bool
	kind   Calendar // Weeks, Months, Quarters or HalfYears
	number int
}

// read reads the whole text, which has the year before or after the part.
func (p *periodParts) read(c *cursor) bool {
	start := *c
	if p.readYear(c, false) {
		if c.anyWord("年", "년"); c.done() {
			return true
		}
		if separated := c.periodSeparator(); p.readPart(c, separated) && c.done() {
			return true
		}
	}
	*c, *p = start, periodParts{}
	if !p.readPart(c, true) {
		return false
	}
	bareNumber := strings.Trim(c.s[:c.i], "0123456789") == ""
	if c.skip('.'); c.done() {
		return !bareNumber
	}
	c.periodSeparator()
	c.anyWord("'", "’")
	ok := p.readYear(c, !bareNumber)
	c.anyWord(" г.", " р.", " r.")
	return ok && c.done()
}

func (c *cursor) periodSeparator() bool {
	start := c.i
	c.spaces()
	c.skip('_')
	c.filler()
	return c.i > start
}

// readYear reads 2026 or FY26, and also 26 if short is set.
func (p *periodParts) readYear(c *cursor, short bool) bool {
	if p.fiscal = c.word("fy"); p.fiscal {
		c.spaces()
	}
	year, digits := c.number()
	if digits == 2 && (short || p.fiscal) {
		if p.year = c.shortYear(year); p.year < 1950 { // plans reach further ahead than reports look back
			p.year += 100
		}
		return true
	}
	p.year = year
	return digits == 4 && year > 0
}

// partWords are the words that stand before or after the number of a period, longest first.
var partWords = []struct {
	kind  Calendar
	words []string
}{
	{Quarters, []string{"quarter", "quartal", "qtr", "q", "trimestre", "kwartaal", "kvartal", "季度", "四半期", "분기"}},
	{Weeks, []string{"week", "woche", "wk", "w", "kw", "cw", "semaine", "semana", "settimana", "vecka", "uge", "周", "週"}},
	{HalfYears, []string{"half", "h"}},
	{Months, []string{"月", "월"}},
}

// readPart reads July, Q3, 3Q, 3rd quarter or Week 5. If bare is set, it also
// takes a number alone for a month.
func (p *periodParts) readPart(c *cursor, bare bool) bool {
	start := *c
	if p.kind, p.number = Months, c.month(); p.number != 0 {
		return true
	}
	*c = start
	if p.year != 0 && c.skip('M') { // 2026M07
		bare = true
	}
	c.word("第")
	if p.kind = c.partWord(); p.kind != 0 {
		c.skip('.')
		c.spaces()
		p.number, _ = c.number()
		return p.number > 0
	}
	var digits int
	p.number, digits = c.number()
	end := c.i
	c.ordinal()
	c.skip('.')
	c.spaces()
	if digits > 0 && digits <= 2 && !c.done() {
		// Most words after a number are its unit (2h, 3 weeks), unless the number is an ordinal.
		isPart := c.peek() >= utf8.RuneSelf || c.i > end+1
		if p.kind = c.partWord(); p.kind == Quarters || p.kind != 0 && isPart {
			return true
		}
	}
	p.kind, c.i = Months, end
	return bare && digits > 0 && digits <= 2
}

func (c *cursor) partWord() Calendar {
	for _, part := range partWords {
		if c.anyWord(part.words...) {
			return part.kind
		}
	}
	return 0
}

// partsOfYear gives how many of each part a year has, and the part's calendar where no year is named.
var partsOfYear = [...]struct {
	perYear int
	undated Calendar
}{Weeks: {53, WeekNumbers}, Months: {12, MonthNames}, Quarters: {4, QuarterNames}, HalfYears: {2, 0}}

func (p *periodParts) period() (Period, bool) {
	if p.kind == 0 {
		return p.months(Years, 1, 12), !p.fiscal
	}
	kind := partsOfYear[p.kind]
	switch {
	case p.number < 1 || p.number > kind.perYear:
		return Period{}, false
	case p.fiscal:
		return position(FiscalQuarters, p.year*4+p.number), p.kind == Quarters
	case p.year == 0:
		return position(kind.undated, p.number), kind.undated != 0
	case p.kind == Weeks: // the first is the one with 4 January in it
		january4 := time.Date(p.year, 1, 4, 0, 0, 0, 0, time.UTC)
		monday := january4.UnixMicro()/Day - int64(january4.Weekday()+6)%7 + 7*int64(p.number-1)
		thursday := time.UnixMicro((monday + 3) * Day).UTC()
		return Period{Calendar: Weeks, First: monday, Last: monday + 6}, thursday.Year() == p.year
	}
	length := 12 / kind.perYear
	return p.months(p.kind, (p.number-1)*length+1, length), true
}

// months returns a period of whole months.
func (p *periodParts) months(c Calendar, first, length int) Period {
	start := time.Date(p.year, time.Month(first), 1, 0, 0, 0, 0, time.UTC)
	return Period{Calendar: c, First: start.UnixMicro() / Day, Last: start.AddDate(0, length, 0).UnixMicro()/Day - 1}
}
