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

// Value is one cell or result, held as its exact spelling. The zero Value is
// an empty cell.
type Value struct {
	typ      Type
	spelling string
}

// NewValue returns the value of type t that is spelled s, which must be as
// this package's Append functions write it. An empty s is an empty cell.
func NewValue(t Type, s string) Value {
	if s == "" {
		return Value{}
	}
	return Value{t, s}
}

// Type returns the value's type. Empty and invalid cells are Text.
func (v Value) Type() Type { return v.typ }

// String returns the value's spelling, without JSON's quotes.
func (v Value) String() string { return v.spelling }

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
