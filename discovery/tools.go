package discovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// ToolOptions says which tools an agent gets. Nil and the zero value give an
// internal agent discovery over every source.
type ToolOptions struct {
	// Explicit holds the tools that the host has picked for this agent, from
	// packages query and lookup. If there are any, the agent gets those alone.
	Explicit tool.Set
	// Audience, if it is [tool.Outside], keeps discovery to the sources that
	// are approved at each call. Explicit tools must be built for it too.
	Audience tool.Audience

	// Name starts the names of discovery's tools. The default, "tables", gives
	// tables_find, tables_query and tables_describe.
	Name string
	// WhenToUse tells a model which questions the knowledge base answers, in
	// at most 800 characters. The default speaks of spreadsheets in general.
	WhenToUse string
	Caps      tool.Caps
	// Basic is as in [query.ToolConfig].
	Basic bool
}

const (
	findSuffix, querySuffix, describeSuffix = "_find", "_query", "_describe"

	defaultName    = "tables"
	defaultPurpose = "Use for any question that a spreadsheet may answer: records, look-ups, totals, counts and rankings."
)

// Tools returns an agent's tools: three that find, query and describe any table
// of the knowledge base, as its sources come, change and go.
//
// If opts has explicit tools, Tools returns those alone, and the agent can reach
// no other table. Two with the same name or the same "when to use" are an error.
func (kb *KnowledgeBase) Tools(opts *ToolOptions) (tool.Set, error) {
	t := &finder{kb: kb}
	if opts != nil {
		t.ToolOptions = *opts
	}
	if len(t.Explicit) > 0 {
		if err := checkExplicit(t.Explicit, t.Audience); err != nil {
			return nil, fmt.Errorf("discovery: %w", err)
		}
		return slices.Clone(t.Explicit), nil
	}
	t.Name, t.WhenToUse = cmp.Or(t.Name, defaultName), cmp.Or(t.WhenToUse, defaultPurpose)
	var err error
	t.Caps, err = toolkit.CheckCaps(t.Caps)
	if err := cmp.Or(toolkit.CheckName(t.Name, toolkit.MaxName-len(describeSuffix)), toolkit.CheckPurpose("WhenToUse", t.WhenToUse), err); err != nil {
		return nil, fmt.Errorf("discovery: %w", err)
	}
	return t.tools(), nil
}

func checkExplicit(tools tool.Set, audience tool.Audience) error {
	if err := tools.Validate(); err != nil {
		return err
	}
	for _, t := range tools {
		switch spec := opaque.Open(t); {
		case spec.Kind == toolspec.Discovery:
			return fmt.Errorf("%s is a tool of discovery, so it is no explicit tool", spec.Name)
		case audience != tool.Internal && !spec.Outside:
			return fmt.Errorf("%s was built for an internal audience, so an outside agent may not have it", spec.Name)
		}
	}
	return nil
}

// A finder answers the calls of the three tools.
type finder struct {
	ToolOptions
	kb *KnowledgeBase
}

// tools builds descriptions that name no source, so that they never change
// and need no more room for ten thousand tables than for one.
func (t *finder) tools() tool.Set {
	find := t.Name + findSuffix
	source := toolspec.Required("source", toolspec.String("Exactly as "+find+" gave it."))
	table := toolspec.Required("table", toolspec.String("Exactly as "+find+" gave it."))
	queryArgs := toolkit.QueryArgs(table, t.Basic)
	queryArgs.Fields = slices.Insert(queryArgs.Fields, 0, source)

	specs := []*toolspec.Spec{{
		Name: find, WhenToUse: t.WhenToUse, Call: t.find,
		Args: toolspec.Object(toolspec.Required("question", toolspec.String("The user's question, with any names, IDs and years in it."))),
		Describe: fixed(toolkit.Description(t.WhenToUse,
			"Finds the table for a question. Call it first. It gives a match with its columns, or choices to put to the user, or none.")),
	}, {
		Name: t.Name + querySuffix, Call: t.relay(toolspec.Query), Args: queryArgs,
		Describe: fixed("Filters, sorts, groups and aggregates one table, exactly. Use it on a match from " + find + ", or on the table that the user picked."),
	}, {
		Name: t.Name + describeSuffix, Call: t.describe,
		Args: toolspec.Object(
			toolspec.Optional("source", toolspec.String("Exactly as it was given. Leave it out to list every table.")),
			toolspec.Optional("table", toolspec.String("One table of that source; all by default.")),
			toolspec.Optional("offset", toolspec.Integer("Tables to skip or, with table, columns to skip.")),
		),
		Describe: fixed("With no arguments, lists the spreadsheets and tables that there are. With a source and table, gives its " +
			"columns, types, units, ranges, recurring values and warnings. A match from " + find + " comes described already."),
	}}
	var set tool.Set
	for _, spec := range specs {
		spec.Kind, spec.Outside, spec.Reach = toolspec.Discovery, t.Audience != tool.Internal, t.reach
		set = append(set, opaque.Seal[tool.Tool](spec))
	}
	return set
}

func fixed(description string) func(context.Context) string {
	return func(context.Context) string { return description }
}

// reach returns all that the tools can read. It fails if a source that the
// audience may see fails, since the list would then be too short.
func (t *finder) reach(ctx context.Context) ([]*tabular.Dataset, error) {
	sources, failures, err := t.kb.survey(ctx, t.Audience)
	if err := cmp.Or(err, errors.Join(failures...)); err != nil {
		return nil, err
	}
	datasets := make([]*tabular.Dataset, len(sources))
	for i, handle := range t.kb.handles.all(sources, t.Audience) {
		datasets[i] = renamed(sources[i].shape(), handle)
	}
	return datasets, nil
}

// shape returns a dataset with the source's tables and columns. For a source
// that was put it has only their names.
func (s available) shape() *tabular.Dataset {
	if s.stored == nil {
		return s.dataset
	}
	tables := make([]*tabular.Table, len(s.stored.tables))
	for i, outline := range s.stored.tables {
		t := &columnar.Table{Name: outline.Name, Scoped: outline.Scoped, Headed: []int{}} // prepared, so that it is not stacked again
		for _, name := range outline.Columns {
			t.Columns = append(t.Columns, columnar.NewColumn(columnar.Spec{Name: name}, &columnar.Cells{}))
		}
		tables[i] = opaque.Seal[tabular.Table](t)
	}
	return tabular.NewDataset(tabular.Info{Name: s.name, Approved: s.approved}, tables...)
}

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
