package operand

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// readPeriod reads an instant, or a whole day, week, month, quarter or year.
func readPeriod(text string, spec *columnar.Spec, t scalar.Type) (o Operand, problem string) {
	if from, to, words, ok := longPeriod(text); ok {
		o = Operand{Keys: index.Range{Low: from.UnixMicro(), High: to.UnixMicro() - 1}, Words: words}
	} else if o, problem = readMoment(text, spec, t); problem != "" {
		return o, problem
	}
	if t == scalar.Date { // a date stands at its midnight
		o.Keys = index.Range{Low: scalar.DayOf(o.Keys.Low-1) + 1, High: scalar.DayOf(o.Keys.High)}
	}
	return o, ""
}

func readMoment(text string, spec *columnar.Spec, t scalar.Type) (Operand, string) {
	day := func(m scalar.Moment) []byte { return scalar.AppendTemporal(nil, scalar.Date, scalar.DayOf(m.Micros)) }
	m, ok := scalar.ParseMoment(text, scalar.DayFirst)
	other, otherOK := scalar.ParseMoment(text, scalar.MonthFirst)
	switch {
	case !ok:
		m, ok = other, otherOK
	case otherOK && other.Micros != m.Micros:
		return Operand{}, fmt.Sprintf("%s could be %s or %s. Send the one that you mean, spelled so.", suggest.Quote(text), day(other), day(m))
	}
	if !ok || m.Type.Family() != scalar.Date {
		return Operand{}, notOne(text, spec, t, "Write a real date like 2026-01-31 or 2026-01-31T08:30:00, or a whole period like 2026, 2026-Q1, 2026-01 or 2026-W05.")
	}
	if m.Type == scalar.Date {
		return Operand{Keys: index.Range{Low: m.Micros, High: m.Micros + scalar.Day - 1}, Words: string(day(m))}, ""
	}
	o := Operand{Keys: index.Range{Low: m.Micros, High: m.Micros}, Words: string(scalar.AppendTemporal(nil, scalar.DateTime, m.Micros))}
	if m.Zoned && (t == scalar.DateTime || m.Offset != 0) {
		o.Caveat = fmt.Sprintf("its cells have no time zone, so %s was read as %s on their own clock.", suggest.Quote(text), o.Words)
	}
	return o, ""
}

var (
	yearPart     = regexp.MustCompile(`^(?i)([0-9]{4})[- ]?([QW])([0-9]{1,2})$`)
	quarterFirst = regexp.MustCompile(`^(?i)Q([1-4])[-/ ]([0-9]{4})$`)
	monthLayouts = []string{"2006-1", "2006/1", "1/2006", "1.2006", "1-2006", "Jan 2006", "January 2006", "Jan-2006", "2006年1月"}
)

// longPeriod reads a period of more than a day, and gives its start and the next one's.
func longPeriod(text string) (from, to time.Time, words string, ok bool) {
	if len(text) > len("September 2026") || strings.Count(text, "-") > 1 {
		return from, to, "", false
	}
	label := func(b index.Bucket) string { return b.Label(scalar.DayOf(from.UnixMicro())) }
	if from, err := time.Parse("2006", strings.TrimSuffix(text, "年")); err == nil {
		return from, from.AddDate(1, 0, 0), from.Format("2006"), true
	}
	for _, layout := range monthLayouts {
		if start, err := time.Parse(layout, text); err == nil {
			from = start
			return from, from.AddDate(0, 1, 0), label(index.Month), true
		}
	}
	parts := yearPart.FindStringSubmatch(quarterFirst.ReplaceAllString(text, "$2-Q$1"))
	if parts == nil {
		return from, to, "", false
	}
	year, _ := strconv.Atoi(parts[1]) // digits alone
	n, _ := strconv.Atoi(parts[3])
	if strings.EqualFold(parts[2], "Q") {
		from = time.Date(year, time.Month(3*n-2), 1, 0, 0, 0, 0, time.UTC)
		return from, from.AddDate(0, 3, 0), label(index.Quarter), from.Year() == year
	}
	from = time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC) // always in week 1
	from = from.AddDate(0, 0, 7*(n-1)-(int(from.Weekday())+6)%7)
	weekYear, _ := from.ISOWeek()
	return from, from.AddDate(0, 0, 7), label(index.Week), weekYear == year
}

// readClock reads a time of day or a duration.
func readClock(text string, spec *columnar.Spec, column *eval.Column) (Operand, string) {
	m, ok := scalar.ParseMoment(text, scalar.DayFirst)
	if length, err := time.ParseDuration(text); err == nil {
		m, ok = scalar.Moment{Type: scalar.Duration, Micros: length.Microseconds()}, true
	}
	if !ok || m.Type.Family() != scalar.Time {
		return Operand{}, notOne(text, spec, column.Type, "Write hours, minutes and seconds, like 08:30:00.")
	}
	return Operand{
		Keys:  column.KeysOf(eval.Number{Decimal: scalar.Decimal{Coef: m.Micros}}),
		Words: string(scalar.AppendTemporal(nil, scalar.Duration, m.Micros)),
	}, ""
}
