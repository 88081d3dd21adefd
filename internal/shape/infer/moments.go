package infer

import (
	"time"

	"github.com/rowcall/rowcall/internal/scalar"
)

// momentTally is what a column's dates and times look like.
type momentTally struct {
	widest scalar.Type
	traits scalar.Traits // of all cells together
	// firstWith holds the first row that has each trait, plus one.
	firstWith map[scalar.Traits]int

	// dottedMonthFirst is set by 01.31.2026, which makes the other dotted dates ambiguous.
	dottedMonthFirst bool
	dotted           int // the row of the first of those others, plus one

	// buddhist counts the years like 2569, and shortBuddhist those like 69 among shortYears.
	buddhist, shortYears, shortBuddhist int

	// These are of times: the longest like 41:30, the longest of any other
	// form, and whether any has seconds.
	longestTwoParts, longestOther int64
	hasSeconds                    bool

	zones zoneTally
}

var (
	firstBuddhist                          = startOf(scalar.FirstBuddhistYear)
	firstShortBuddhist, afterShortBuddhist = startOf(1943), startOf(1980) // as 43 to 79 are usually read
)

// weighMomentTexts is [reading.weighCells] for a column of dates or times.
func (r *reading) weighMomentTexts(row int, text string, cells int) (micros int64, typed bool) {
	m, ok := r.Notation.ParseMoment(text, r.Order)
	if !ok {
		// A date that only the other order reads is still that date.
		if m, ok = r.Notation.ParseMoment(text, r.opposite().Order); ok {
			r.counterProofs += cells
			r.moments.dottedMonthFirst = r.moments.dottedMonthFirst || m.Dotted
			m.Evidence, m.Dotted = scalar.Neutral, false
		}
	}
	if !ok || m.Type.Family() != r.family {
		return 0, false
	}
	if m.Traits != 0 {
		r.noteTraits(row, text, &m, cells)
	}
	r.weighMoments(row, &m, cells)
	return m.Micros, true
}

// isZeroDate reports whether text is what a database writes for no date.
func (r *reading) isZeroDate(text string) bool {
	return text == "0000-00-00" || text == "0000-00-00 00:00:00" || text == "00000000" || text == "0" && r.Notation == scalar.CompactDates
}

func (r *reading) noteTraits(row int, text string, m *scalar.Moment, cells int) {
	t := &r.moments
	for fresh := m.Traits &^ t.traits; fresh != 0; fresh &= fresh - 1 {
		if t.firstWith == nil {
			t.firstWith = map[scalar.Traits]int{}
		}
		t.firstWith[fresh&-fresh] = row + 1
	}
	if t.traits |= m.Traits; m.Traits.Has(scalar.ShortYear) {
		if t.shortYears += cells; m.Micros >= firstShortBuddhist && m.Micros < afterShortBuddhist {
			t.shortBuddhist += cells
		}
	}
	if m.Traits.Has(scalar.NamedZone) {
		t.zones.addNamed(row, scalar.ZoneName(text), m, r.inUTC)
	}
}

// weighMoments adds the evidence of some cells that hold m. It converts m to UTC if the style says so.
func (r *reading) weighMoments(row int, m *scalar.Moment, cells int) {
	t := &r.moments
	if m.Type > t.widest {
		t.widest = m.Type
		r.widen(m.Type)
	}
	if m.Zoned {
		if t.zones.addOffset(m); r.inUTC {
			m.Micros -= int64(m.Offset) * scalar.Second
		}
	}
	if m.Dotted {
		if m.Evidence == scalar.Proof {
			t.dottedMonthFirst = true
		} else if t.dotted == 0 {
			t.dotted = row + 1
		}
	}
	switch {
	case r.family == scalar.Date:
		if m.Micros >= firstBuddhist && isBuddhist(m.Micros) {
			t.buddhist += cells
		}
	case m.Traits.Has(scalar.TwoParts):
		t.longestTwoParts = max(t.longestTwoParts, m.Micros)
	default:
		t.longestOther, t.hasSeconds = max(t.longestOther, m.Micros), t.hasSeconds || m.Micros%scalar.Minute != 0
	}
	r.weigh(row, cells, m.Evidence)
}

// isBuddhist reports whether a far date is likely to count Buddhist years. Dates
// like 2499-12-31 and 2500-01-01 are not, since they stand for "no end".
func isBuddhist(micros int64) bool {
	date := time.UnixMicro(micros).UTC()
	return date.Year() <= scalar.LastBuddhistYear && ((date.Year()+1)%100 > 1 || date.YearDay() > 1 && date.YearDay() < 365)
}
