// Package peek marks a request for a dataset that is made for no caller, such
// as one to write a tool's description or to index a source.
//
// A source answers such a request at once with the version that it has. A
// view answers with its scoped tables emptied of rows, where it would
// otherwise deny a request that has no identity.
package peek

import "context"

type key struct{}

// Context marks ctx as a peek.
func Context(ctx context.Context) context.Context {
	return context.WithValue(ctx, key{}, true)
}

// Is reports whether ctx is marked as a peek.
func Is(ctx context.Context) bool { return ctx.Value(key{}) != nil }
