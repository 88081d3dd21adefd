package infer

import (
	"slices"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// dateNotation returns the notation that most of the column's first cells need
// to be dates, if its header or its locale allows that notation.
func (c *column) dateNotation() scalar.Notation {
	isDate := c.hints.Type != nil || namesDate(c.spec.Name)
	language := c.hints.Locale.Language
	eastAsian := (c.script.han || language == "ja" || language == "zh") && !codeWords.isIn(c.spec.Name)
	var texts []string
	for _, candidate := range [...]struct {
		notation scalar.Notation
		trait    scalar.Traits
		allowed  bool
	}{
		{scalar.CompactDates, scalar.Compact, isDate},
		{scalar.BuddhistYears, scalar.Compact, isDate && c.isThai()},
		{scalar.EraLetters, scalar.JapaneseEra, isDate || eastAsian},
		{scalar.ROCYears, scalar.ROCYear, isDate || eastAsian},
		{scalar.YearFirst, scalar.ShortYear, slices.Contains([]string{"ja", "zh", "ko", "hu", "lt"}, language)},
	} {
		if !candidate.allowed {
			continue
		}
		if texts == nil {
			texts = c.firstTexts()
		}
		fitting := 0
		for _, text := range texts {
			m, ok := candidate.notation.ParseMoment(text, c.first.Order)
			if ok && m.Traits.Has(candidate.trait) && needs(candidate.notation, text, m, isDate && eastAsian) {
				fitting++
			}
		}
		if fitting*2 > len(texts) {
			return candidate.notation
		}
	}
	return scalar.Common
}

// needs reports whether a date that a notation can read is also evidence for it.
func needs(n scalar.Notation, text string, m scalar.Moment, eastAsianDate bool) bool {
	switch n {
	case scalar.ROCYears: // from the year 100, since 26/01/05 is an ordinary date, and 1150105 an ordinary number
		return m.Micros >= startOf(2011) && (eastAsianDate || !m.Traits.Has(scalar.Compact))
	case scalar.YearFirst:
		_, ok := splitShortDate(text)
		return ok
	}
	return true
}

func startOf(year int) int64 { return time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC).UnixMicro() }

func (c *column) isThai() bool { return c.script.thai || c.hints.Locale.Language == "th" }

// withNotation returns the style with the notation that a whole column of dates or times shows.
func (c *column) withNotation(r *reading) style {
	s, t := r.style, &r.moments
	if s.Notation != scalar.Common {
		return s
	}
	isCroatian := t.traits.Has(scalar.CroatianMonth) || c.hints.Locale.Language == "hr" || c.hints.Earlier.Notation == scalar.Croatian
	switch {
	case t.buddhist*2 > r.typed, c.isThai() && (t.buddhist > 0 || t.shortYears > 0 && t.shortBuddhist == t.shortYears):
		s.Notation = scalar.BuddhistYears
	case t.traits.Has(scalar.SharedMonth) && isCroatian:
		s.Notation = scalar.Croatian
	case t.traits.Has(scalar.TwoParts) && t.showsMinutes(lengthWords.isIn(c.spec.Name)) && !namesHours(c.spec.Name):
		s.Notation = scalar.MinutesSeconds
	case c.hasLateYears(t) && !c.mayHaveYearFirst(r):
		s.Notation = scalar.LateYears
	}
	return s
}

// hasLateYears reports whether a year such as 35 is likelier 2035 than 1935. The column
// then has no year like 75, and either its header names an end or it runs on from
// the 20s into the 30s, as it may have done only in the version before.
func (c *column) hasLateYears(t *momentTally) bool {
	runsOn := t.traits.Has(scalar.Year20To29) && t.traits.Has(scalar.Year30To39) || c.hints.Earlier.Notation == scalar.LateYears
	return t.traits.Has(scalar.Year30To69) && !t.traits.Has(scalar.Year70To89) && !namesPast(c.spec.Name) && (runsOn || endWords.isIn(c.spec.Name))
}

// mayHaveLateYears reports whether neither the header nor the other years rule out 2035.
func (c *column) mayHaveLateYears(t *momentTally) bool {
	return !namesPast(c.spec.Name) && (!t.traits.Has(scalar.Year70To89) || endWords.isIn(c.spec.Name))
}

// showsMinutes reports whether a column's other cells show that 41:30 is minutes
// and seconds. Either some are like 1:32.481, or the column is like a list of
// finishing times, which gain a part at the hour: 41:30, 59:02, 1:02:03.
// Those must not look like times of day, unless the header names a length.
func (t *momentTally) showsMinutes(isLength bool) bool {
	notClock := isLength || t.longestTwoParts >= scalar.Day || t.longestOther < 4*scalar.Hour
	return t.traits.Has(scalar.NoHours) || t.hasSeconds && notClock && t.longestTwoParts < 60*scalar.Hour && t.longestOther < 10*scalar.Hour
}

// shortDate is the numbers of a date like 26/01/05.
type shortDate struct{ first, month, last int }

// splitShortDate reads a date that could start with a year from 13 to 29 as well as end with one.
func splitShortDate(text string) (d shortDate, ok bool) {
	date, _, _ := strings.Cut(text, " ")
	if len(date) < len("26/1/05") || len(date) > len("26/01/05") || !strings.ContainsAny(date[2:3], "-/.") {
		return d, false
	}
	m, ok := scalar.YearFirst.ParseMoment(date, scalar.DayFirst)
	year, month, day := time.UnixMicro(m.Micros).UTC().Date()
	return shortDate{year - 2000, int(month), day}, ok && year >= 2013
}

// mayHaveYearFirst reports whether dates that were read day first, such as
// 26/01/05 and 26/01/09, are as likely to start with their year.
func (c *column) mayHaveYearFirst(r *reading) bool {
	if r.Notation != scalar.Common || r.moments.shortYears == 0 {
		return false
	}
	low, high := shortDate{99, 99, 99}, shortDate{}
	for row := range c.table.Len {
		cell := c.cell(row)
		if cell.Kind.Base() == grid.Empty || c.table.Sheet.IsMissing(cell) {
			continue
		}
		d, ok := splitShortDate(cell.Text)
		if !ok {
			if c.table.Sheet.TypeOf(cell) != scalar.Date {
				continue
			}
			return false
		}
		low = shortDate{min(low.first, d.first), min(low.month, d.month), min(low.last, d.last)}
		high = shortDate{max(high.first, d.first), max(high.month, d.month), max(high.last, d.last)}
		if high.first-low.first > 4 {
			return false
		}
	}
	// Days vary more than years do, and data is more often recent than old.
	const recent = 20
	firstSpan, lastSpan := high.first-low.first, high.last-low.last
	switch {
	case high.first == 0:
		return false
	case lastSpan <= firstSpan:
		return firstSpan <= 1 && low.first >= recent && (low.last < recent || low.last >= 30)
	case low.last < recent || high.last >= 30:
		return true
	}
	crossesNewYear := lastSpan == 1 && low.month != high.month
	return high.first >= recent && !crossesNewYear
}
