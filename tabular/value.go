package tabular

import "github.com/rowcall/rowcall/internal/scalar"

// Value is one cell or one computed answer, held exactly. The zero Value is an
// empty cell. Values are equal under == when their type and spelling are.
type Value scalar.Value

// IsEmpty reports whether v is an empty cell, or an aggregate over no cells.
func (v Value) IsEmpty() bool { return v == Value{} }

// Type returns the value's type. An empty cell is [Text], and so is a stray
// such as "TBD" in a number column.
func (v Value) Type() Type { return Type(scalar.Value(v).Type()) }

// String returns the value with every digit, as JSON spells it but without
// quotes: 1234.5, true, 2026-01-31, 2026-01-31T08:30:00, 08:30:00, 37:30:00.
// An empty cell is "".
func (v Value) String() string { return scalar.Value(v).String() }

// MarshalJSON writes a number or boolean as such, an empty cell as null, and
// anything else as a string.
func (v Value) MarshalJSON() ([]byte, error) { return scalar.Value(v).AppendJSON(nil), nil }
