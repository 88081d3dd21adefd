package grid

import "github.com/rowcall/rowcall/internal/scalar"

// Field is what a program says of a column whose rows it supplies.
type Field struct {
	Name string
	// Type is the type of all its values, or nil if they are text whose type is to be inferred.
	// Their cells are then spelled as in JSON.
	Type *scalar.Type
	Unit string
}
