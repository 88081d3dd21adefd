package query

import (
	"context"
	"errors"
	"fmt"

	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Run answers q from the current version of a source, with no cap on its rows,
// time or memory. It is safe for concurrent use.
//
// A mistake in q is a [*tool.Error], whose path names its place in the JSON
// form. Any other error is the provider's or the context's.
func Run(ctx context.Context, from tabular.Provider, q Query) (result *Result, err error) {
	defer parallel.Recover(&err)
	if err := toolkit.CheckSource(from); err != nil {
		return nil, fmt.Errorf("query: %w", err)
	}
	dataset, err := toolkit.Dataset(ctx, from, tool.Internal)
	if err != nil {
		return nil, err
	}
	return run(ctx, dataset, &q, plan.Options{})
}

// run answers q from one version of a source.
func run(ctx context.Context, dataset *tabular.Dataset, q *Query, options plan.Options) (*Result, error) {
	table, err := findTable(dataset, q.Table)
	if err != nil {
		return nil, err
	}
	request, err := q.request()
	if err != nil {
		return nil, err
	}
	info := dataset.Info()
	options.Now, options.Stale, options.Warnings = clockOf(ctx), info.Stale, toolkit.Warnings(&info, table)
	for _, w := range info.Warnings {
		if w.Table == "" {
			options.Warnings = append(options.Warnings, w)
		}
	}
	answer, err := plan.Ask(ctx, table, request, options)
	if err != nil {
		return nil, err
	}
	result := &Result{
		Source: info.Name, Table: table.Name, Rows: answer.Rows, RowNumbers: answer.RowNumbers,
		Columns: copyList(answer.Columns, func(c *columnar.Spec) Column { return Column{Name: c.Name, Type: tabular.Type(c.Type), Unit: c.Unit} }),
		Matched: answer.Matched, Total: answer.Total, Truncated: answer.Truncated, Ran: answer.Ran, Notes: answer.Notes,
	}
	if !table.Scoped {
		result.Version = info.Version
	}
	return result, nil
}

// Transform makes a new table from a table's rows. It applies q's Totals, Unpivot,
// Derive and Where, and refuses a q that sets any other part but Table, which it
// ignores. The new table keeps types, units, invalid cells, merged cells and row
// numbers. A derived number keeps about 16 digits where it would need more than 18.
//
// The notes are those of a [Result]. They count and cite rows of the whole table,
// so do not show them to a caller who may see only some.
func Transform(ctx context.Context, table *tabular.Table, q Query) (transformed *tabular.Table, notes []string, err error) {
	defer parallel.Recover(&err)
	if table == nil {
		return nil, nil, errors.New("query: the table is nil")
	}
	request, err := q.request()
	if err != nil {
		return nil, nil, err
	}
	rows, notes, err := plan.Transform(ctx, opaque.Open(table), request, plan.Options{Now: clockOf(ctx)})
	if err != nil {
		return nil, nil, err
	}
	return opaque.Seal[tabular.Table](rows), notes, nil
}

// findTable returns the table that a call names, or the only one.
func findTable(dataset *tabular.Dataset, name string) (*columnar.Table, error) {
	tables := dataset.Tables()
	if len(tables) == 1 && (scalar.Trim(name) == "" || lenient.IsNothing(name)) {
		return opaque.Open(tables[0]), nil
	}
	if exact := dataset.Table(name); exact != nil {
		return opaque.Open(exact), nil
	}
	tables = toolkit.Tables(dataset)
	names := toolkit.Names(tables)
	switch i := suggest.Find(name, names); {
	case i >= 0:
		return opaque.Open(tables[i]), nil
	case len(tables) == 0:
		return nil, unknownTable("The source has no tables.")
	case scalar.Trim(name) == "":
		return nil, unknownTable("The source has several tables, so name one: %s.", suggest.List(names))
	}
	return nil, unknownTable("No table %s. %s", suggest.Quote(name), suggest.Hint(name, names))
}

func unknownTable(format string, args ...any) error {
	return &tool.Error{Code: tool.UnknownTable, Path: "table", Message: fmt.Sprintf(format, args...)}
}
