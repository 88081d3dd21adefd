package tabular

import "context"

type previewKey struct{}

// WithPreview marks ctx as that of a preview: a request for a dataset that is
// made for no caller, such as to write a tool's description, to index a source
// for discovery, or to list what an agent exposes.
//
// A source answers a preview at once with the version that it has. A [View]
// asks for no identity, and answers with its scoped tables emptied of rows.
func WithPreview(ctx context.Context) context.Context {
	return context.WithValue(ctx, previewKey{}, true)
}

// IsPreview reports whether ctx was marked by [WithPreview]. A host's own
// [Provider] should answer a preview without waiting, and with nothing that
// only some callers may see. One that wraps another need only pass ctx on.
func IsPreview(ctx context.Context) bool { return ctx.Value(previewKey{}) != nil }
