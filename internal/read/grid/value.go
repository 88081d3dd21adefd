package grid

import (
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Moment converts a Number to the date, time or duration that its format
// shows. It reports false for a plain number, and for a number out of range.
func (s *Sheet) Moment(c Cell) (m scalar.Moment, ok bool) {
	const longestShift = 10_000 // days; anything more that shows as a time is a datetime
	class := s.Format(c).Class
	switch {
	case class == Plain || class == Code:
		return m, false
	case class == DateTime && c.Number >= 0 && c.Number < 1 && s.Epoch != Epoch1904:
		class = Time
	case class == Time && c.Number >= longestShift:
		class = DateTime
	}
	if class == Time || class == Duration {
		m.Micros, ok = Elapsed(c.Number)
		m.Type = scalar.Duration
		if class == Time && m.Micros >= 0 && m.Micros < scalar.Day {
			m.Type = scalar.Time
		}
		return m, ok
	}
	m.Micros, ok = s.Epoch.DateTime(c.Number)
	m.Type = scalar.DateTime
	if class == Date && m.Micros%scalar.Day == 0 {
		m.Type = scalar.Date
	}
	return m, ok
}

// IsMissing reports whether a cell that is not Empty still holds no value: an
// error, a formula with no saved value, a mark such as N/A, or the date
// 1900-01-00 that Excel shows for a reference to a blank.
func (s *Sheet) IsMissing(c Cell) bool {
	switch c.Kind.Base() {
	case Text:
		return scalar.IsMissing(c.Text) || scalar.IsErrorValue(c.Text)
	case Number:
		return c.Number == 0 && s.Epoch == Epoch1900 && s.Format(c).Class == Date
	}
	return c.Kind.Base() != Boolean
}

// TypeOf returns the family of types that a cell's value belongs to.
func (s *Sheet) TypeOf(c Cell) scalar.Type {
	switch c.Kind.Base() {
	case Boolean:
		return scalar.Boolean
	case Number:
		if m, ok := s.Moment(c); ok {
			return m.Type.Family()
		}
		return scalar.Number
	}
	return scalar.TypeOf(c.Text)
}

// Spell returns a cell as text, or "" if it has no value.
func (s *Sheet) Spell(c Cell) string {
	switch c.Kind.Base() {
	case Text:
		return c.Text
	case Boolean:
		return strings.ToUpper(strconv.FormatBool(c.Number != 0))
	case Number:
		if !s.IsMissing(c) {
			return s.spellNumber(c)
		}
	}
	return ""
}

func (s *Sheet) spellNumber(c Cell) string {
	if m, ok := s.Moment(c); ok {
		if m.Type == scalar.Date {
			m.Micros /= scalar.Day
		}
		return string(scalar.AppendTemporal(nil, m.Type, m.Micros))
	}
	format, d := s.Format(c), scalar.Round15(c.Number)
	if format.Unit == "%" {
		d.Scale -= 2
		return string(d.Append(nil)) + "%"
	}
	digits := string(d.Append(nil))
	switch {
	case format.Class == Code && strings.Trim(digits, "0123456789") == "":
		return scalar.Trim(fillPattern(format.Pattern, digits))
	case len(format.Unit) > 1 && strings.Trim(format.Unit, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == "":
		return format.Unit + " " + digits
	case d.Coef < 0:
		return "-" + format.Unit + digits[1:]
	}
	return format.Unit + digits
}

// fillPattern writes digits into a [Format.Pattern]. Digits that do not fit go
// before its first '0'.
func fillPattern(pattern, digits string) string {
	filled := []byte(pattern)
	first := 0
	for i := len(filled) - 1; i >= 0; i-- {
		if filled[i] != '0' {
			continue
		}
		first = i
		if digits != "" {
			filled[i], digits = digits[len(digits)-1], digits[:len(digits)-1]
		}
	}
	return string(filled[:first]) + digits + string(filled[first:])
}
