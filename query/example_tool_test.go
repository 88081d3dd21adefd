package query_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
)

func ExampleTools() {
	ctx := context.Background()
	orders, err := source.Load(ctx, source.Bytes("orders.csv", []byte("Region,Amount\nNorth,$0.10\nSouth,$5\nnorth,$0.20\n")), nil)
	if err != nil {
		log.Fatal(err)
	}
	tools, err := query.Tools(orders, query.ToolConfig{Name: "sales", WhenToUse: "Order totals for 2026."})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tools[0].Description(ctx))

	result, err := tools.Call(ctx, "sales_query", []byte(`{"group_by": [{"column": "Region"}], "aggregates": [{"fn": "sum", "column": "Amount"}]}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Map()["rows"])
	// Output:
	// Order totals for 2026.
	// Filters, computes, groups, aggregates and sorts a table, exactly. sales_describe gives each column's range and values.
	// Table "orders": "Region" text, "Amount" number in $
	// [[North 0.3] [South 5]]
}

// A unit test needs no file: three lines make a table and a tool, and call it.
func ExampleTools_unitTest() {
	ctx := context.Background()

	stock, _ := source.Load(ctx, source.Bytes("stock.csv", []byte("Item,Qty\nBolt,40\nNut,2\n")), nil)
	tools, _ := query.Tools(stock, query.ToolConfig{Name: "stock", WhenToUse: "Parts in stock."})
	result, _ := tools.Call(ctx, "stock_query", []byte(`{"where": [{"column": "Qty", "op": "lt", "value": "5"}]}`))

	fmt.Println(result.Map()["rows"])
	// Output: [[Nut 2]]
}
