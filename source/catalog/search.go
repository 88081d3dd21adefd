package catalog

import (
	"context"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Find returns the tenant's tables that may answer a question, as
// [discovery.KnowledgeBase.Find] does. It loads no source. Each candidate's
// Provider is an [*Entry].
func (t *Tenant) Find(ctx context.Context, question string, opts *discovery.FindOptions) (*discovery.Result, error) {
	kb, err := t.knowledgeBase(ctx)
	if err != nil {
		return nil, err
	}
	return kb.Find(ctx, question, opts)
}

// Tools returns an agent's tools, as [discovery.KnowledgeBase.Tools] does. They
// follow the tenant's sources as those come, change and go on any replica. All
// of a tenant's agents share one search index, so each takes almost no memory.
//
// If only is not nil, the agent has just the sources for whose keys it returns
// true. It is called on every call, and must be safe for concurrent use.
func (t *Tenant) Tools(opts *discovery.ToolOptions, only func(key string) bool) (tool.Set, error) {
	var options discovery.ToolOptions
	if opts != nil {
		options = *opts
	}
	set, err := discovery.New(nil).Tools(&options)
	if err != nil || len(options.Explicit) > 0 {
		return set, err
	}
	// The index may leave memory between calls, so each call gets its tool anew.
	current := func(ctx context.Context, i int) (*toolspec.Spec, error) {
		kb, err := t.knowledgeBase(ctx)
		if err != nil {
			return nil, err
		}
		if only != nil {
			kb = kb.Only(func(p tabular.Provider) bool { return only(p.(*Entry).key) })
		}
		set, err := kb.Tools(&options)
		if err != nil {
			return nil, err
		}
		return opaque.Open(set[i]), nil
	}
	for i := range set {
		spec := *opaque.Open(set[i])
		spec.Call = func(ctx context.Context, args []byte, trace *toolspec.Trace) ([]byte, error) {
			spec, err := current(ctx, i)
			if err != nil {
				return nil, err
			}
			return spec.Call(ctx, args, trace)
		}
		spec.Reach = func(ctx context.Context) ([]*tabular.Dataset, error) {
			spec, err := current(ctx, i)
			if err != nil {
				return nil, err
			}
			return spec.Reach(ctx)
		}
		set[i] = opaque.Seal[tool.Tool](&spec)
	}
	return set, nil
}
