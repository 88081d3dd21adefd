package discovery

import (
	"context"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/tools/describe"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// describe answers a call of the describing tool, which lists every table
// where the call names nothing.
func (t *finder) describe(ctx context.Context, args []byte) ([]byte, error) {
	root := lenient.Parse(args)
	o := root.Object("source", "table", "offset")
	source, table, offset := o.Get("source").Name(), o.Get("table").Name(), o.Get("offset").Int()
	if err := root.Err(); err != nil {
		return nil, err
	}
	if source != "" || table != "" {
		return t.relay(toolspec.Describe)(ctx, args)
	}
	return t.list(ctx, offset)
}

// list leaves out the sources that a search would, and counts them as it does.
func (t *finder) list(ctx context.Context, offset int) ([]byte, error) {
	seen, failures, err := t.kb.look(ctx, t.Audience)
	if err != nil {
		return nil, err
	}
	handles, datasets := t.kb.handles.all(seen, t.Audience), make([]*tabular.Dataset, len(seen))
	askAll(ctx, len(seen), func(ctx context.Context, i int) {
		if slices.ContainsFunc(seen[i].dataset.Tables(), isScoped) {
			datasets[i], _ = t.read(ctx, seen[i].provider, handles[i]) // nil if it denies the caller
		} else {
			datasets[i] = renamed(seen[i].dataset, handles[i])
		}
	})
	datasets = slices.DeleteFunc(datasets, func(d *tabular.Dataset) bool { return d == nil })
	missing := len(seen) - len(datasets)
	if t.Audience == tool.Internal {
		missing += len(failures)
	}
	var notes []string
	if missing > 0 {
		notes = []string{fmt.Sprintf("Tell the user that %d of the sources could not be listed.", missing)}
	}
	return describe.Catalog(ctx, datasets, notes, offset, t.Caps.MaxBytes)
}
