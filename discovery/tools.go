package discovery

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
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
			return fmt.Errorf("%s is a tool of discovery, so it cannot be in Explicit", spec.Name)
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
