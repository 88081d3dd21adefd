package infer

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// markPeriods reports whether a text column names periods, such as Jan 2026. If so,
// it marks the column for a query to order by the calendar, or to refuse to order.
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
