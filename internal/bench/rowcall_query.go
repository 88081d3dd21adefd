package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// scopeKey is the context's key for the values that scope a call.
type scopeKey struct{}

// prepareRowcall loads a case's file afresh, so that no index is built yet, and
// makes its tool.
func prepareRowcall(ctx context.Context, q queryCase) (*toolCalls, error) {
	dataset, err := q.file.load(ctx)
	if err != nil {
		return nil, err
	}
	t, err := newTool(ctx, dataset, q)
	if err != nil {
		return nil, err
	}
	calls := &toolCalls{tool: t, query: q, columns: dataset.Tables()[0].Columns()}
	for _, values := range q.variants() {
		calls.args = append(calls.args, q.toolArgs(values))
	}
	return calls, nil
}

func newTool(ctx context.Context, from tabular.Provider, q queryCase) (*tool.Tool, error) {
	if q.scope != "" {
		identity := func(ctx context.Context) ([]string, error) {
			values, _ := ctx.Value(scopeKey{}).([]string)
			return values, nil
		}
		view, err := tabular.NewView(from, tabular.Rule{ScopeColumn: q.scope, Identity: identity})
		if err != nil {
			return nil, err
		}
		from = view
	}
	if q.isLookup {
		l, err := lookup.New(ctx, from, lookup.Config{Name: "find_order", Description: "Finds orders.", Filterable: []string{"ID", "Account"}})
		if err != nil {
			return nil, err
		}
		return l.Tool, nil
	}
	tools, err := query.Tools(from, query.ToolConfig{Name: "orders", WhenToUse: "Questions about orders."})
	if err != nil {
		return nil, err
	}
	return tools[0], nil
}

// toolCalls calls a tool as an agent's runtime does: JSON in, and JSON out.
type toolCalls struct {
	tool    *tool.Tool
	query   queryCase
	args    [][]byte // for each variant
	columns []*tabular.Column
	next    int
}

func (c *toolCalls) call(ctx context.Context, variant int) (string, error) {
	if c.query.scope != "" {
		ctx = context.WithValue(ctx, scopeKey{}, c.query.values[variant])
	}
	result, err := c.tool.Call(ctx, c.args[variant])
	if err == nil && result.IsError {
		err = errors.New(result.Text)
	}
	return result.Text, err
}

// indexSize is the bytes that a column's indexes take, and those that its cells do.
type indexSize struct {
	column       string
	index, cells int64
}

// largestIndex returns the column whose indexes are the largest for its size.
func (c *toolCalls) largestIndex() (largest indexSize) {
	for _, column := range c.columns {
		cells := opaque.Open(column).Cells()
		size := indexSize{column.Name(), int64(index.Size(cells)), int64(index.CellsSize(cells))}
		if size.index*largest.cells >= largest.index*size.cells {
			largest = size
		}
	}
	return largest
}

func (c *toolCalls) repeat(ctx context.Context, budget time.Duration) ([]time.Duration, error) {
	return repeatCalls(ctx, c.query, &c.next, budget, c.call)
}

func (c *toolCalls) answer(ctx context.Context, variant int) (answer, error) {
	text, err := c.call(ctx, variant)
	if err != nil {
		return nil, err
	}
	if !c.query.isLookup {
		var result struct{ Rows answer }
		err := json.Unmarshal([]byte(text), &result)
		return result.Rows, err
	}
	var result struct{ Rows []map[string]any }
	if err := json.Unmarshal([]byte(text), &result); err != nil {
		return nil, fmt.Errorf("%w in %s", err, text)
	}
	rows := make(answer, len(result.Rows))
	for i, cells := range result.Rows {
		for _, column := range c.columns {
			rows[i] = append(rows[i], cells[column.Name()])
		}
	}
	return rows, nil
}
