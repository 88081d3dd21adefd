package scalar_test

import (
	"fmt"
	"testing"

	"github.com/rowcall/rowcall/internal/scalar"
)

func spellPeriod(p scalar.Period, ok bool) string {
	switch {
	case !ok:
		return ""
	case p.Calendar.IsDated():
		return fmt.Sprintf("%v %s %s", p.Calendar, scalar.AppendTemporal(nil, scalar.Date, p.First), scalar.AppendTemporal(nil, scalar.Date, p.Last))
	}
	return fmt.Sprint(p.Calendar, p.First, p.Last)
}

func TestParsePeriod(t *testing.T) {
	for want, texts := range map[string][]string{
		"days 2026-07-15 2026-07-15":  {"2026-07-15", "15/07/2026"},
		"weeks 2026-01-26 2026-02-01": {"2026-W05", "2026W5", "W05 2026", "Week 5, 2026", "KW 5/2026", "2026年第5周"},
		"weeks 2026-12-28 2027-01-03": {"2026-W53"},
		"months 2026-07-01 2026-07-31": {
			"2026-07", "2026/7", "7/2026", "07.2026", "Jul 2026", "July, 2026", "Jul. 2026", "Jul-26", "Jul '26", "JUL2026", "2026 Jul", "2026M07",
			"2026年7月", "2026년 7월", "julio de 2026", "lipiec 2026", "Июль 2026 г.",
		},
		"quarters 2026-07-01 2026-09-30":   {"Q3 2026", "2026-Q3", "2026Q3", "q3/26", "3Q26", "3rd Quarter 2026", "3. Quartal 2026", "Qtr 3 2026"},
		"quarters 2035-01-01 2035-03-31":   {"Q1 35"},
		"half_years 2026-07-01 2026-12-31": {"H2 2026", "2026-H2"},
		"years 2026-01-01 2026-12-31":      {"2026", "2026年"},
		"fiscal_quarters 8107 8107":        {"Q3 FY26", "FY2026 Q3", "FY26-Q3"},
		"month_names 3 3":                  {"March", "mar", "März", "3月", "marzec"},
		"quarter_names 3 3":                {"Q3", "3Q", "Quarter 3"},
		"week_numbers 5 5":                 {"Week 5", "W05", "KW5"},
		"weekdays 4 4":                     {"Thursday", "THU", "Thurs.", "Donnerstag", "quinta-feira", "четверг"},
		"": {
			"", "7", "26", "7/26", "03/04/2026", "2026-13", "2025-26", "Q5 2026", "2025-W53", "H2", "2h", "5W", "3 weeks", "3 week", "202607",
			"Mayday", "March on", "Jul 2026 plan", "Quiz 1", "FY26", "8:30",
		},
	} {
		for _, text := range texts {
			if got := spellPeriod(scalar.ParsePeriod(text)); got != want {
				t.Errorf("%q = %q, want %q", text, got, want)
			}
		}
	}
}

func TestPlace(t *testing.T) {
	for _, c := range []struct {
		calendar   scalar.Calendar
		text, want string
	}{
		{scalar.Months, "2026-Q1", "quarters 2026-01-01 2026-03-31"},
		{scalar.Months, "March", ""},
		{scalar.MonthNames, "2026-03", ""},
		{scalar.MonthNames, "Q2", "month_names 4 6"},
		{scalar.MonthNames, "4", "month_names 4 4"},
		{scalar.MonthNames, "13", ""},
		{scalar.Weekdays, "mar", "weekdays 2 2"},
		{scalar.FiscalQuarters, "2026-Q1", ""},
	} {
		if got := spellPeriod(c.calendar.Place(c.text)); got != c.want {
			t.Errorf("%q among %v = %q, want %q", c.text, c.calendar, got, c.want)
		}
	}
	for c := scalar.Days; c <= scalar.Weekdays; c++ {
		if p, ok := c.Place(c.Example()); !ok || p.Calendar != c || scalar.ParseCalendar(c.String()) != c {
			t.Errorf("the example of %v reads as %+v, %v", c, p, ok)
		}
	}
}
