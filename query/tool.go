package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/tools/describe"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// ToolConfig sets up a Tabular Data Tool. Name and WhenToUse are required.
type ToolConfig struct {
	// Name is snake_case, and at most 55 characters. With "sales", the tools
	// are sales_query and sales_describe.
	Name string `json:"name"`
	// WhenToUse tells a model which questions this source answers, in at most
	// 800 characters.
	WhenToUse string        `json:"when_to_use"`
	Audience  tool.Audience `json:"audience"`
	Caps      tool.Caps     `json:"caps,omitzero"`
	// Basic leaves out totals, unpivot, derive, then and limit_per, the operators
	// has and not_has, and stddev, percentile and correlation. The schema, which
	// every request to a model pays for, is then about a third smaller.
	Basic bool `json:"basic,omitzero"`
}

const querySuffix, describeSuffix = "_query", "_describe"

// Tools returns the Tabular Data Tool for one source, as two tools: the first
// answers a [Query], and the second describes the tables. Both follow the
// source through its versions, and it need not be ready yet.
//
// For an outside audience, calls answer [tool.NotReady] while the source is
// not approved.
func Tools(from tabular.Provider, config ToolConfig) (tool.Set, error) {
	caps, err := toolkit.CheckCaps(config.Caps)
	if err := cmp.Or(
		toolkit.CheckName(config.Name, toolkit.MaxName-len(describeSuffix)),
		toolkit.CheckPurpose("WhenToUse", config.WhenToUse),
		toolkit.CheckSource(from),
		err,
	); err != nil {
		return nil, fmt.Errorf("query: %w", err)
	}
	config.Caps = caps
	t := &dataTool{config, from}
	outside := config.Audience != tool.Internal
	return tool.Set{
		opaque.Seal[tool.Tool](&toolspec.Spec{
			Kind: toolspec.Query, Name: config.Name + querySuffix, WhenToUse: config.WhenToUse, Outside: outside,
			Args:     toolkit.QueryArgs(toolspec.Optional("table", toolspec.String("Not needed where there is only one.")), config.Basic),
			Describe: t.queryDescription, Reach: t.reach, Call: t.query,
		}),
		opaque.Seal[tool.Tool](&toolspec.Spec{
			Kind: toolspec.Describe, Name: config.Name + describeSuffix, Outside: outside,
			Args: toolspec.Object(
				toolspec.Optional("table", toolspec.String("One table to describe; all by default.")),
				toolspec.Optional("offset", toolspec.Integer("Tables to skip or, with table, columns to skip.")),
			),
			Describe: t.describeDescription, Reach: t.reach, Call: t.describe,
		}),
	}, nil
}

// answer runs q, and returns the [Result] as JSON within the tool's caps. Its
// notes say what a cap cut.
func (t *dataTool) answer(ctx context.Context, dataset *tabular.Dataset, q *Query, trace *toolspec.Trace) ([]byte, error) {
	page, err := toolkit.NewPage(t.Caps, q.Limit, q.Offset)
	if err != nil {
		return nil, err
	}
	whole, err := toolkit.Within(ctx, t.Caps, func(ctx context.Context) (*Result, error) {
		return run(ctx, dataset, q, plan.Options{MaxRows: page.Limit, MaxMemory: t.Caps.MaxMemory, Basic: t.Basic})
	})
	if err != nil {
		return nil, err
	}
	trace.Table, trace.Ran = whole.Table, whole.Ran
	return page.Fit(whole.Rows, whole.Total, func(rows [][]tabular.Value, notes []string) []byte {
		trace.Rows = len(rows)
		part := *whole
		part.Rows, part.Notes = rows, append(slices.Clip(whole.Notes), notes...)
		part.Truncated = whole.Truncated || len(rows) < len(whole.Rows)
		if part.RowNumbers != nil {
			part.RowNumbers = part.RowNumbers[:len(rows)]
		}
		text, _ := part.MarshalJSON() // it never fails
		return text
	})
}

type dataTool struct {
	ToolConfig
	from tabular.Provider
}

func (t *dataTool) dataset(ctx context.Context) (*tabular.Dataset, error) {
	return toolkit.Dataset(ctx, t.from, t.Audience)
}

func (t *dataTool) reach(ctx context.Context) ([]*tabular.Dataset, error) {
	return toolkit.Reach(t.dataset(ctx))
}

func (t *dataTool) query(ctx context.Context, args []byte, trace *toolspec.Trace) ([]byte, error) {
	var q Query
	if err := q.UnmarshalJSON(args); err != nil {
		return nil, err
	}
	dataset, err := t.dataset(ctx)
	if err != nil {
		return nil, err
	}
	trace.Dataset = dataset
	return t.answer(ctx, dataset, &q, trace)
}

func (t *dataTool) describe(ctx context.Context, args []byte, trace *toolspec.Trace) ([]byte, error) {
	root := lenient.Parse(args)
	o := root.Object("table", "offset")
	name, offset := o.Get("table").Name(), o.Get("offset").Int()
	if err := root.Err(); err != nil {
		return nil, err
	}
	dataset, err := t.dataset(ctx)
	if err != nil {
		return nil, err
	}
	trace.Dataset = dataset
	if name == "" && len(dataset.Tables()) != 1 {
		return describe.Source(ctx, dataset, offset, t.Caps.MaxBytes)
	}
	table, err := findTable(dataset, name)
	if err != nil {
		return nil, err
	}
	trace.Table = table.Name
	return describe.Table(ctx, dataset, opaque.Seal[tabular.Table](table), offset, t.Caps.MaxBytes)
}

// queryDescription names the columns where they fit, so that a model's first
// call can be the query. It holds no values or counts, which would change with
// every version and spoil a provider's prompt cache.
func (t *dataTool) queryDescription(ctx context.Context) string {
	const does = "Filters, computes, groups, aggregates and sorts a table, exactly. "
	describer := t.Name + describeSuffix
	unseen := does + "Call " + describer + " first for the tables and columns."
	dataset, err := t.dataset(ctx)
	if err != nil {
		return toolkit.Description(t.WhenToUse, unseen)
	}
	tables := toolkit.Tables(dataset)
	columns := toolkit.Join(tables, "\n", func(table *tabular.Table) string {
		return "Table " + suggest.Quote(table.Name()) + ": " + toolkit.Join(opaque.Open(table).Columns, ", ", toolkit.Typed)
	})
	names := toolkit.Join(tables, ", ", func(table *tabular.Table) string { return suggest.Quote(table.Name()) })
	return toolkit.Description(t.WhenToUse,
		does+describer+" gives each column's range and values.\n"+columns,
		unseen+"\nTables: "+names,
		unseen)
}

func (t *dataTool) describeDescription(context.Context) string {
	return toolkit.Description(t.WhenToUse, "Describes the tables that "+t.Name+querySuffix+
		" reads: row counts, columns, types, units, ranges, recurring values and warnings.")
}
