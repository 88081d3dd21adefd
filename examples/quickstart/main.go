// Quickstart plays an agent's part: it puts five questions to a sales workbook
// through a tool, and prints each call and its answer. It needs no key and no
// network.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
)

// The workbook's companies are invented. Like many a real one, it has a title
// above its orders, a total below them, and IDs with leading zeros.
//
//go:embed sales.xlsx
var workbook []byte

// Each call is the JSON that a model would write for its question.
var questions = []struct{ text, call string }{
	{
		"Which customer has account ID 001088?",
		`{"table": "Customers", "where": [{"column": "Account ID", "op": "eq", "value": "001088"}]}`,
	},
	{
		"Which orders are above $1,000, highest first?",
		`{"table": "Orders", "select": ["Order", "Amount"], "where": [{"column": "Amount", "op": "gt", "value": 1000}], "order_by": [{"column": "Amount", "desc": true}]}`,
	},
	{
		"What is the total amount by region?",
		`{"table": "Orders", "group_by": [{"column": "Region"}], "aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}]}`,
	},
	{
		"Which three products have the largest share of sales?",
		`{"table": "Orders", "group_by": [{"column": "Product"}], "aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}], "then": [{"as": "share", "fn": "share", "of": [{"column": "total"}]}], "order_by": [{"column": "share", "desc": true}], "limit": 3}`,
	},
	{
		"How many different customers ordered?",
		`{"table": "Orders", "aggregates": [{"fn": "count_distinct", "column": "Account ID", "as": "customers"}]}`,
	},
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	// For a file of your own, use source.File(path).
	sales, err := source.Load(ctx, source.Bytes("sales.xlsx", workbook), nil)
	if err != nil {
		return err
	}
	for _, table := range sales.Tables() {
		fmt.Printf("Read %s: %d rows\n", table.Name(), table.Len())
	}
	for _, warning := range sales.Info().Warnings {
		fmt.Printf("Warning in %s: %s\n", warning.Table, warning.Message)
	}

	tools, err := query.Tools(sales, query.ToolConfig{Name: "sales", WhenToUse: "Customers and their orders in 2026."})
	if err != nil {
		return err
	}
	fmt.Printf("\nA model is told of sales_query:\n%s\n", tools.Get("sales_query").Description(ctx))

	for _, question := range questions {
		answer, err := tools.Call(ctx, "sales_query", []byte(question.call))
		if err != nil {
			return err
		}
		fmt.Printf("\n%s\n  call:   %s\n  answer: %s\n", question.text, question.call, answer.Text)
	}
	return nil
}
