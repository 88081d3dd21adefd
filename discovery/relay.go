package discovery

import (
	"context"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// relay returns a call that takes the source out of its arguments, and passes
// the rest to the query tool or the describe tool of that source.
func (t *finder) relay(kind toolspec.Kind) func(context.Context, []byte, *toolspec.Trace) ([]byte, error) {
	return func(ctx context.Context, args []byte, trace *toolspec.Trace) ([]byte, error) {
		handle, args, err := lenient.Cut(args, "source")
		if err != nil {
			return nil, err
		}
		dataset, err := t.open(ctx, handle)
		if err != nil {
			return nil, err
		}
		tools, err := query.Tools(dataset, query.ToolConfig{Name: t.Name, WhenToUse: t.WhenToUse, Audience: t.Audience, Caps: t.Caps, Basic: t.Basic})
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(tools, func(t *tool.Tool) bool { return opaque.Open(t).Kind == kind })
		return opaque.Open(tools[at]).Call(ctx, args, trace)
	}
}

// open returns what the caller may see of the source that a model named.
func (t *finder) open(ctx context.Context, handle string) (*tabular.Dataset, error) {
	sources, _, err := t.kb.survey(ctx, t.Audience)
	if err != nil {
		return nil, err
	}
	s, found := t.kb.handles.resolve(handle, sources, t.Audience)
	if !found {
		return nil, &tool.Error{Code: tool.UnknownTable, Path: "source", Message: fmt.Sprintf(
			"%s does not name one source that is available. Call %s%s, and give the source exactly as it does.", suggest.Quote(handle), t.Name, findSuffix)}
	}
	return t.read(ctx, s.provider, t.kb.handles.of(s, sources, t.Audience))
}

// read asks a source as the caller, which lets it refresh and apply row scopes.
func (t *finder) read(ctx context.Context, from tabular.Provider, handle string) (*tabular.Dataset, error) {
	dataset, err := parallel.Call(ctx, func() (*tabular.Dataset, error) { return toolkit.Dataset(ctx, from, t.Audience) })
	if err != nil {
		return nil, err
	}
	return renamed(dataset, handle), nil
}

// renamed gives a dataset its handle as its name, so that answers name it as the model must.
func renamed(d *tabular.Dataset, handle string) *tabular.Dataset {
	info := d.Info()
	if info.Name == handle {
		return d
	}
	info.Name = handle
	return d.WithInfo(info)
}
