package scalar

import "github.com/go-json-experiment/json/jsontext"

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

// AppendJSON appends v as JSON. A number keeps every digit.
func (v Value) AppendJSON(dst []byte) []byte {
	switch {
	case v.spelling == "":
		return append(dst, "null"...)
	case v.typ == Number, v.typ == Boolean:
		return append(dst, v.spelling...)
	}
	dst, _ = jsontext.AppendQuote(dst, v.spelling) // its only error is for bad UTF-8, which it replaces
	return dst
}
