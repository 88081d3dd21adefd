package scalar

// SpelledType returns the temporal type that has s as the spelling of a value, such
// as Date for 2026-01-31, or Text if none has. A duration under a day is a Time.
func SpelledType(s string) Type {
	m, ok := ParseMoment(s, DayFirst)
	if !ok {
		return Text
	}
	for _, t := range [...]Type{Date, DateTime, Time, Duration} {
		n := m.Micros
		if t == Date {
			n = DayOf(n)
		}
		if t.Family() == m.Type.Family() && (t != Time || m.Type == Time) && string(AppendTemporal(nil, t, n)) == s {
			return t
		}
	}
	return Text
}
