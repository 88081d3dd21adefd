package scalar

import (
	"strings"

	"golang.org/x/text/width"
)

// Moment is a date, datetime, time or duration as someone typed it.
type Moment struct {
	// Micros counts from 1970-01-01 on the wall clock for a Date and a
	// DateTime alike, and from zero for a Time or a Duration.
	Micros int64
	// Offset is the zone's offset in seconds east of UTC. It is known where Zoned is set.
	Offset   int32
	Type     Type
	Zoned    bool
	Evidence Evidence
	// Dotted marks a date such as 03.04.2026. It is read day first under either
	// order, unless it can only be month first. Its Evidence is then Proof.
	Dotted bool
	Traits Traits
}

// maxMomentLen bounds the text that is searched for a date.
const maxMomentLen = 100

// ParseMoment reads trimmed text such as 2026-01-31, 31/01/2026, Jan 31, 2026
// 8:30 PM, 8:30 or 37:30:00. The order settles a date such as 03/04/2026.
func ParseMoment(s string, order Order) (m Moment, ok bool) { return Common.ParseMoment(s, order) }

// ParseMoment is the package's [ParseMoment] for a column that is known to use the notation n.
func (n Notation) ParseMoment(s string, order Order) (m Moment, ok bool) {
	if len(s) < len("8pm") || len(s) > maxMomentLen {
		return m, false
	}
	if s[0] == "２"[0] { // every full-width digit starts with this byte
		s = width.Narrow.String(s)
	}
	c := cursor{s: s, notation: n}
	if day, ok := isoDate(s); ok && n != BuddhistYears {
		m.Micros, c.i = int64(day)*Day, len("2026-01-31")
	} else if !c.date(&m, order) {
		if moved, ok := withYearBeforeTime(s); ok {
			return n.ParseMoment(moved, order)
		}
		m, c = Moment{}, cursor{s: s, notation: n}
		ok = c.clock(&m) && c.done()
		m.Traits = c.traits
		return m, ok
	}
	if m.Type, m.Traits = Date, c.traits; c.done() {
		return m, true
	}
	if !c.skip('T') && !c.skip(':') {
		c.skip(',')
		c.spaces()
		c.anyWord("at ", "kl. ", "um ")
	}
	day := m.Micros
	if !c.clock(&m) || m.Type != Time {
		return Moment{}, false
	}
	m.Type, m.Micros = DateTime, day+m.Micros
	c.zone(&m)
	return m, c.done()
}

// withYearBeforeTime rewrites a timestamp as Unix and Java print it, such as
// Thu Jan 15 09:12:40 EST 2026, so that its date is in one piece.
func withYearBeforeTime(s string) (string, bool) {
	colon, year := strings.IndexByte(s, ':'), len(s)-len(" 2026")
	if colon < len("Jan 5 09") || year < colon || !isLetter(s[0]) || s[year] != ' ' || s[colon-3] != ' ' || strings.Trim(s[year+1:], "0123456789") != "" {
		return "", false
	}
	if day := s[:colon-3]; strings.Count(day, " ") > 3 || len(day) > len("Wednesday September 30") {
		return "", false
	}
	return s[:colon-3] + s[year:] + s[colon-3:year], true
}
