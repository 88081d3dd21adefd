package discovery

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/tools/describe"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
)

// describe answers a call of the describe tool. If the call names no source or
// table, it lists every table.
func (t *finder) describe(ctx context.Context, args []byte, trace *toolspec.Trace) ([]byte, error) {
	root := lenient.Parse(args)
	o := root.Object("source", "table", "offset")
	source, table, offset := o.Get("source").Name(), o.Get("table").Name(), o.Get("offset").Int()
	if err := root.Err(); err != nil {
		return nil, err
	}
	if source != "" || table != "" {
		return t.relay(toolspec.Describe)(ctx, args, trace)
	}
	return t.list(ctx, offset)
}

// list lists the tables of every source that a search would cover, and says how many sources it left out.
func (t *finder) list(ctx context.Context, offset int) ([]byte, error) {
	sources, failures, err := t.kb.survey(ctx, t.Audience)
	if err != nil {
		return nil, err
	}
	handles := t.kb.handles.all(sources, t.Audience)
	entries, errs := askAll(ctx, len(sources), func(ctx context.Context, i int, entries *[]describe.Entry) (err error) {
		*entries, err = t.entries(ctx, sources[i], handles[i])
		return err
	})
	missing := countMissing(failures, t.Audience) + len(errs)
	var notes []string
	if missing > 0 {
		notes = []string{fmt.Sprintf("Tell the user that %d of the sources could not be listed.", missing)}
	}
	return describe.List(ctx, slices.Concat(entries...), notes, offset, t.Caps.MaxBytes)
}

// entries lists one source's tables. A source that is known by its summary is
// not loaded, so its scoped tables have no row count.
func (t *finder) entries(ctx context.Context, s available, handle string) (entries []describe.Entry, err error) {
	if s.stored != nil {
		for _, table := range s.stored.tables {
			e := describe.Entry{Source: handle, Table: table.Name, Description: cmp.Or(table.Description, s.stored.description)}
			if !table.Scoped {
				e.RowCount = new(table.Rows)
			}
			entries = append(entries, e)
		}
		return entries, nil
	}
	dataset := s.dataset
	if slices.ContainsFunc(tablesOf(dataset), isScoped) {
		if dataset, err = toolkit.Dataset(ctx, s.provider, t.Audience); err != nil {
			return nil, err
		}
	}
	for _, table := range tablesOf(dataset) {
		description := cmp.Or(table.Description, table.Title, dataset.Info().Description)
		entries = append(entries, describe.Entry{Source: handle, Table: table.Name, Description: description, RowCount: new(table.Len)})
	}
	return entries, nil
}
