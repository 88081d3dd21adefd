// Package opaque lets a public type carry an internal one, so that the
// module's packages can reach inside it and its users cannot.
package opaque

// Box is the underlying type of a public type that carries a *T.
type Box[T any] struct{ value *T }

// Seal wraps v in the public type B.
func Seal[B ~struct{ value *T }, T any](v *T) *B {
	b := B(Box[T]{v})
	return &b
}

// Open returns what b carries, or nil if b is nil or was never sealed.
func Open[B ~struct{ value *T }, T any](b *B) *T {
	if b == nil {
		return nil
	}
	return Box[T](*b).value
}
