package operand

import (
	"fmt"
	"math/big"
	"regexp"
	"time"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/index"
)

// fullYear tells Jan 2026 from Jan 26, which may be a day.
var fullYear = regexp.MustCompile(`[0-9]{4}`)

// readPeriod reads an instant, or a period of one day or more.
func (r Reader) readPeriod(text string, t scalar.Type) (Operand, error) {
	p, words, ok := r.relativePeriod(text)
	if !ok {
		p, ok = scalar.ParsePeriod(text)
		if !ok || !p.Calendar.IsDated() || p.Calendar == scalar.Days || (p.Calendar == scalar.Months && !fullYear.MatchString(text)) {
			return r.readMoment(text, t)
		}
		words = periodWords(p)
		if r.Spec.Convention.Notation == scalar.BuddhistYears && words >= "2400" {
			return Operand{}, problem("The Buddhist years of %s are held as Gregorian ones, which are 543 less. Send the period with a Gregorian year.", suggest.Name(r.Spec.Name))
		}
	}
	return Operand{Type: scalar.Date, span: index.Range{Low: p.First * scalar.Day, High: (p.Last+1)*scalar.Day - 1}, Words: words}, nil
}

func (r Reader) readMoment(text string, t scalar.Type) (Operand, error) {
	m, ok := r.Spec.Convention.Notation.ParseMoment(text, scalar.DayFirst)
	other, otherOK := r.Spec.Convention.Notation.ParseMoment(text, scalar.MonthFirst)
	switch {
	case !ok:
		m, ok = other, otherOK
	case otherOK && other.Micros != m.Micros:
		return Operand{}, problem("%s could be %s or %s. Send the one that you mean, spelled that way.",
			suggest.Quote(text), dayWords(scalar.DayOf(other.Micros)), dayWords(scalar.DayOf(m.Micros)))
	}
	if !ok || m.Type.Family() != scalar.Date {
		return Operand{}, r.notOne(text, t, "Write a real date like 2026-01-31 or 2026-01-31T08:30:00, a whole period like 2026, 2026-Q1, 2026-01 or 2026-W05, "+
			"or a relative one like today, last month or next 30 days.")
	}
	if m.Zoned && r.Spec.Convention.InUTC {
		m.Micros, m.Zoned = m.Micros-int64(m.Offset)*scalar.Second, false
	}
	if m.Type == scalar.Date {
		return Operand{Type: m.Type, span: index.Range{Low: m.Micros, High: m.Micros + scalar.Day - 1}, Words: dayWords(scalar.DayOf(m.Micros))}, nil
	}
	o := Operand{Type: m.Type, span: index.Range{Low: m.Micros, High: m.Micros}, Words: string(scalar.AppendTemporal(nil, m.Type, m.Micros))}
	if m.Zoned && (t == scalar.DateTime || m.Offset != 0) {
		o.Caveat = fmt.Sprintf("its cells have no time zone, so %s was read as %s on their own clock.", suggest.Quote(text), o.Words)
	}
	return o, nil
}

// readPlace reads a period for a text column whose cells name periods.
func (r Reader) readPlace(text string) (Operand, error) {
	calendar := r.Spec.Calendar
	p, words, ok := r.relativePeriod(text)
	if !ok || !calendar.IsDated() {
		if p, ok = calendar.Place(text); !ok {
			return Operand{}, problem("%s goes by the calendar, in which %s has no place. Write a period like %s.",
				suggest.Name(r.Spec.Name), suggest.Quote(text), calendar.Example())
		}
		if words = suggest.Quote(text); calendar.IsDated() {
			words = periodWords(p)
		}
	}
	o := Operand{Type: scalar.Text, span: index.Range{Low: p.First, High: p.Last}, Words: words}
	if calendar.IsDated() && p.Calendar < calendar {
		o.Caveat = fmt.Sprintf("it holds whole periods like %s, which cannot be split. Each was compared with %s by its first day.", calendar.Example(), words)
	}
	return o, nil
}

// periodWords spells a dated period.
func periodWords(p scalar.Period) string {
	switch {
	case p.First == p.Last:
		return dayWords(p.First)
	case p.Calendar == scalar.Weeks:
		return index.Week.Label(p.First)
	case p.Calendar == scalar.Months:
		return index.Month.Label(p.First)
	case p.Calendar == scalar.Quarters:
		return index.Quarter.Label(p.First)
	case p.Calendar == scalar.Years:
		return dayWords(p.First)[:len("2026")]
	}
	return dayWords(p.First) + " to " + dayWords(p.Last)
}

func dayWords(day int64) string { return string(scalar.AppendTemporal(nil, scalar.Date, day)) }

// readClock reads a time of day or a duration.
func (r Reader) readClock(text string, t scalar.Type) (Operand, error) {
	if micros, ok := scalar.ParseLongDuration(text); ok { // as a model may send back a sum that it was shown
		o := Operand{Type: scalar.Duration, number: eval.Number{Decimal: scalar.Decimal{Coef: micros.Int64()}}, Words: text}
		if micros.CmpAbs(big.NewInt(scalar.Pow10[scalar.MaxScale])) >= 0 {
			o.number.Long = new(big.Rat).SetInt(micros)
		}
		return o, nil
	}
	m, ok := r.Spec.Convention.Notation.ParseMoment(text, scalar.DayFirst)
	if length, err := time.ParseDuration(text); err == nil {
		m, ok = scalar.Moment{Type: scalar.Duration, Micros: length.Microseconds()}, true
	}
	if !ok || m.Type.Family() != scalar.Time {
		return Operand{}, r.notOne(text, t, "Write hours, minutes and seconds, like 08:30:00.")
	}
	return Operand{
		Type: m.Type, number: eval.Number{Decimal: scalar.Decimal{Coef: m.Micros}},
		Words: string(scalar.AppendTemporal(nil, scalar.Duration, m.Micros)),
	}, nil
}
