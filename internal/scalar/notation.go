package scalar

import (
	"slices"
	"strings"
)

// Notation is a way of writing dates or times that one cell cannot show, because
// the same characters usually mean something else. A column has one notation.
type Notation uint8

// The notations. Each also reads what Common reads, unless it gives that another meaning.
const (
	Common         Notation = iota
	CompactDates            // 20260128 and 20260128093000
	YearFirst               // 26/01/31
	BuddhistYears           // 15/01/2569 and 15/01/69
	ROCYears                // 115/01/05 and 1150105, in the years of the Republic of China
	EraLetters              // R08.01.13, in Japanese eras
	Croatian                // listopad is October
	MinutesSeconds          // 41:30
	LateYears               // 31/12/35 is in 2035
)

var storedNotations = []string{"", "compact_dates", "year_first", "buddhist_years", "roc_years", "era_letters", "croatian", "minutes_seconds", "late_years"}

// String returns the notation's name as a snapshot stores it.
func (n Notation) String() string { return storedNotations[n] }

// ParseNotation is the inverse of [Notation.String]. It returns Common for an unknown name.
func ParseNotation(name string) Notation {
	return Notation(max(0, slices.Index(storedNotations, name)))
}

// Traits is a set of things that a spelling shows, from which a column's notation is found.
type Traits uint16

// The traits of a spelling.
const (
	Compact       Traits = 1 << iota // a date with no separators
	ShortYear                        // a year of two digits
	BuddhistYear                     // a year that was converted from the Buddhist era
	ROCYear                          // a year of the Republic of China
	JapaneseEra                      // a year of a Japanese era
	SharedMonth                      // a name that is another month in Croatian
	CroatianMonth                    // a name that only Croatian has
	OtherMonth                       // a name that Croatian does not have
	TwoParts                         // like 41:30, which was read as hours and minutes
	NoHours                          // a duration that was read as minutes and seconds
	NamedZone                        // the last word names a time zone; see [ZoneName]
	Year20To29                       // a short year just before those that may be in either century
	Year30To39                       // a short year among the first of those
	Year30To69                       // a short year that is 20xx only in the notation LateYears
	Year70To89                       // a short year just after them
)

// Has reports whether t has any of the given traits.
func (t Traits) Has(traits Traits) bool { return t&traits != 0 }

// The years of the Buddhist era that are recognised, which are 1897 to 2097.
const (
	BuddhistOffset    = 543
	FirstBuddhistYear = 2440
	LastBuddhistYear  = 2640
)

// fullYear returns the Gregorian year that four digits stand for.
func (c *cursor) fullYear(year int) int {
	if c.notation != BuddhistYears || year < FirstBuddhistYear || year > LastBuddhistYear {
		return year
	}
	c.traits |= BuddhistYear
	return year - BuddhistOffset
}

// shortYear returns the Gregorian year that two digits stand for.
func (c *cursor) shortYear(year int) int {
	if c.traits |= ShortYear; c.notation == BuddhistYears && year >= 2000+BuddhistOffset-2500 { // from 43, which is the year 2000
		return c.fullYear(2500 + year)
	}
	if c.traits |= traitsOfDecade[year/10]; year < 30 || year < 70 && c.notation == LateYears {
		return 2000 + year
	}
	return 1900 + year
}

var traitsOfDecade = [10]Traits{2: Year20To29, 3: Year30To39 | Year30To69, 4: Year30To69, 5: Year30To69, 6: Year30To69, 7: Year70To89, 8: Year70To89}

// era is a count of years that starts again from 1.
type era struct {
	names        []string
	letter       byte // in the notation EraLetters
	first, years int  // its first Gregorian year, and the most years that it can have
	trait        Traits
}

var (
	republicOfChina = era{[]string{"中華民國", "民國", "民国"}, 0, 1912, 150, ROCYear}

	eras = []era{
		{[]string{"令和"}, 'R', 2019, 60, JapaneseEra},
		{[]string{"平成"}, 'H', 1989, 31, JapaneseEra},
		{[]string{"昭和"}, 'S', 1926, 64, JapaneseEra},
		{[]string{"大正"}, 'T', 1912, 15, JapaneseEra},
		{[]string{"明治"}, 'M', 1868, 45, JapaneseEra},
		republicOfChina,
	}
)

// eraDate reads a date that starts with its era, such as 令和8年1月13日 or
// R08.01.13. If there is none, it leaves the cursor where it was.
func (c *cursor) eraDate(m *Moment) bool {
	start := c.i
	if c.done() || c.peek() < 0x80 && c.notation != EraLetters {
		return false
	}
	for i := range eras {
		e := &eras[i]
		if !c.anyWord(e.names...) && (e.letter == 0 || !c.skip(e.letter)) {
			continue
		}
		c.spaces()
		year, _ := c.number()
		if year == 0 && c.word("元") {
			year = 1
		}
		if c.dateInEra(m, year, e) {
			return true
		}
		break
	}
	c.i = start
	return false
}

// dateInEra reads what follows the year of an era.
func (c *cursor) dateInEra(m *Moment, year int, e *era) bool {
	c.traits |= e.trait
	return year >= 1 && year <= e.years && c.dateFromYear(m, e.first+year-1)
}

// compactDate reads a date with no separators, such as 20260128, 20260128093000 or
// 20260128T093000Z. The cursor has passed the given number of its digits.
func (c *cursor) compactDate(m *Moment, digits int) bool {
	c.i -= digits
	if c.notation == Common || digits < len("1150105") {
		return false
	}
	var year int // stays 0, which is no year, for seven digits in any other notation
	switch {
	case digits == len("1150105") && c.notation == ROCYears:
		hundreds := int(c.s[c.i] - '0')
		c.i, c.traits = c.i+1, c.traits|ROCYear
		if year = hundreds*100 + c.pair(); year < 1 || year > republicOfChina.years {
			return false
		}
		year += republicOfChina.first - 1
	case digits > len("1150105"):
		const endOfTime = 9999 // business systems write 99991231 for "no end"
		if year = c.fullYear(c.pair()*100 + c.pair()); (year < 1900 || year > 2199) && year != endOfTime {
			return false
		}
	}
	c.traits |= Compact
	if !m.setDate(year, c.pair(), c.pair()) {
		return false
	}
	// Give a compact time its colons, so that the caller reads it as any other.
	if t := strings.TrimLeft(c.s[c.i:], "T "); len(t) >= len("093000") && strings.Trim(t[:6], "0123456789") == "" {
		c.s = c.s[:c.i] + "T" + t[:2] + ":" + t[2:4] + ":" + t[4:]
	}
	return true
}
