// Package scalar parses, spells and folds single values. Inference and the
// query evaluator share it, so a value means the same in a file and in a query.
package scalar

// Type is the type of a column or a value.
type Type uint8

// The types. Dates count days since 1970-01-01. Datetimes count microseconds
// since then on the wall clock, times since midnight, and durations since zero.
const (
	Text Type = iota
	Number
	Boolean
	Date
	DateTime
	Time
	Duration
)

// Units of the temporal types, in microseconds.
const (
	Second int64 = 1_000_000
	Minute       = 60 * Second
	Hour         = 60 * Minute
	Day          = 24 * Hour
)

var typeNames = [...]string{"text", "number", "boolean", "date", "datetime", "time", "duration"}

// String returns the type's name as JSON spells it.
func (t Type) String() string {
	if int(t) >= len(typeNames) {
		return "unknown"
	}
	return typeNames[t]
}

// ParseType is the inverse of [Type.String].
func ParseType(name string) (Type, bool) {
	for t, known := range typeNames {
		if name == known {
			return Type(t), true
		}
	}
	return Text, false
}

// Family returns [Date] for a datetime, [Time] for a duration, and otherwise
// t. The types of one family can share a column.
func (t Type) Family() Type {
	switch t {
	case DateTime:
		return Date
	case Duration:
		return Time
	}
	return t
}

// DayOf returns the date of a datetime.
func DayOf(micros int64) int64 {
	if micros < 0 {
		return (micros+1)/Day - 1
	}
	return micros / Day
}
