package tabular

import (
	"fmt"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Type is the type of a column. In JSON it is its name in lower case.
type Type uint8

// The column types.
const (
	Text     = Type(scalar.Text)
	Number   = Type(scalar.Number)
	Boolean  = Type(scalar.Boolean)
	Date     = Type(scalar.Date)
	DateTime = Type(scalar.DateTime) // as on the wall clock, with no zone
	Time     = Type(scalar.Time)     // a time of day
	Duration = Type(scalar.Duration)
)

// String returns the type's name, such as "number".
func (t Type) String() string { return scalar.Type(t).String() }

// MarshalText returns the type's name.
func (t Type) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText sets t to the type with the given name.
func (t *Type) UnmarshalText(name []byte) error {
	parsed, ok := scalar.ParseType(string(name))
	if !ok {
		return fmt.Errorf("tabular: unknown type %q", name)
	}
	*t = Type(parsed)
	return nil
}
