package query

import (
	"context"
	"errors"
	"fmt"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/internal/tools/lenient"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Run answers q from the current version of a source, with no cap on the rows.
// It is safe for concurrent use.
//
// A mistake in q is a [*tool.Error], whose path names its place in the JSON
// form. Any other error is the provider's or the context's.
func Run(ctx context.Context, from tabular.Provider, q Query) (*Result, error) {
	if from == nil {
		return nil, errors.New("query: the provider is nil")
	}
	dataset, err := toolkit.Dataset(ctx, from, tool.Internal)
	if err != nil {
		return nil, err
	}
	return run(ctx, dataset, q)
}

// execution is one query at work on one table.
type execution struct {
	ctx     context.Context
	table   *columnar.Table
	columns *scope
	notes   []string
}

// output is a query's rows before they are cut to its offset and limit.
type output struct {
	rows    *eval.Rows // the table's, or groups
	grouped bool
	fields  []*field
	order   []eval.SortBy
	// what and then are the words before and after those for the query's where.
	what, then string
}

// run answers q from one version of a source.
func run(ctx context.Context, dataset *tabular.Dataset, q Query) (*Result, error) {
	table, err := findTable(dataset, q.Table)
	if err != nil {
		return nil, err
	}
	if err := checkSize(&q, table); err != nil {
		return nil, err
	}
	e := &execution{ctx: ctx, table: table, columns: tableScope(table)}
	matched, where, err := e.filter(e.columns, eval.AllRows(table.Len), &q.Where, "where")
	if err != nil {
		return nil, err
	}
	build := e.selectRows
	if len(q.GroupBy) > 0 || len(q.Aggregates) > 0 {
		build = e.aggregate
	}
	out, err := build(&q, matched)
	if err != nil {
		return nil, err
	}

	end := out.rows.Len
	if q.Limit > 0 && q.Limit < end-q.Offset {
		end = q.Offset + q.Limit
	}
	var shown []int32
	if q.Offset < end {
		for _, by := range out.order {
			if out.rows.Len > 1 && awaitOrder(ctx, by.Column) != nil {
				return nil, ctx.Err()
			}
		}
		shown = out.rows.First(ctx, end, out.order)
		shown = shown[min(q.Offset, len(shown)):]
	}
	info := dataset.Info()
	result := &Result{
		Source: info.Name, Table: table.Name,
		Matched: matched.Len, Total: out.rows.Len, Truncated: end < out.rows.Len,
		Ran: out.what + prefixed(" where ", where) + out.then,
	}
	result.Columns, result.Rows = e.render(out.fields, shown)
	if !table.Scoped {
		result.Version = info.Version
		if !out.grouped {
			result.RowNumbers = make([]int, len(shown))
			for i, row := range shown {
				result.RowNumbers[i] = table.RowNumbers.At(int(row))
			}
		}
	}
	if !out.grouped {
		e.noteShown(out.fields, shown)
	}
	result.Notes = e.allNotes(&info, matched, out.grouped)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return result, nil
}

// awaitOrder lets a caller leave while a column's texts are being ranked.
func awaitOrder(ctx context.Context, column *eval.Column) error {
	if column.Type != scalar.Text {
		return nil
	}
	return column.Index().AwaitOrder(ctx)
}

// maxListed bounds the lists of a query, each item of which can cost a column.
const maxListed = 1000

func checkSize(q *Query, table *columnar.Table) error {
	tooLong := func(path string, limit int) error {
		return mistake(tool.LimitExceeded, path, "%q may list at most %d items.", path, limit)
	}
	switch {
	case q.Limit < 0:
		return mistake(tool.InvalidQuery, "limit", "The limit may not be negative.")
	case q.Offset < 0:
		return mistake(tool.InvalidQuery, "offset", "The offset may not be negative.")
	case len(q.Select) > max(maxListed, len(table.Columns)):
		return tooLong("select", max(maxListed, len(table.Columns)))
	case len(q.GroupBy) > maxListed:
		return tooLong("group_by", maxListed)
	case len(q.Aggregates) > maxListed:
		return tooLong("aggregates", maxListed)
	case len(q.OrderBy) > maxListed:
		return tooLong("order_by", maxListed)
	}
	return nil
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
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = t.Name()
	}
	switch i := suggest.Find(name, names); {
	case i >= 0:
		return opaque.Open(tables[i]), nil
	case len(tables) == 0:
		return nil, mistake(tool.UnknownTable, "table", "The source has no tables.")
	case scalar.Trim(name) == "":
		return nil, mistake(tool.UnknownTable, "table", "The source has several tables, so name one: %s.", suggest.List(names))
	}
	return nil, mistake(tool.UnknownTable, "table", "No table %s. %s", suggest.Quote(name), suggest.Hint(name, names))
}

// render builds the values of the rows that are shown, and of no others.
func (e *execution) render(fields []*field, shown []int32) ([]Column, [][]tabular.Value) {
	columns := make([]Column, len(fields))
	for i, f := range fields {
		columns[i] = Column{Name: f.Name, Type: tabular.Type(f.Type), Unit: f.Unit}
	}
	rows := make([][]tabular.Value, len(shown))
	for from := 0; from < len(shown) && e.ctx.Err() == nil; from += index.Block {
		block := shown[from:min(len(shown), from+index.Block)]
		values := make([]tabular.Value, len(block)*len(fields))
		for i, f := range fields {
			for j, row := range block {
				values[j*len(fields)+i] = tabular.Value(f.column.Value(int(row)))
			}
		}
		for j := range block {
			rows[from+j] = values[j*len(fields):][:len(fields):len(fields)]
		}
	}
	return columns, rows
}

func mistake(code tool.Code, path, format string, args ...any) error {
	return &tool.Error{Code: code, Path: path, Message: fmt.Sprintf(format, args...)}
}

// prefixed returns words after a prefix, or "" if there are none.
func prefixed(prefix, words string) string {
	if words == "" {
		return ""
	}
	return prefix + words
}
