package rowcall_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
)

// An export with a title, decimal commas and a totals row needs no options.
func Example() {
	const export = `Orders, first quarter

Region;Amount
North;1.200,10 €
South;35,90 €
north;0,20 €
Total;1.236,20 €
`
	ctx := context.Background()
	orders, err := source.Load(ctx, source.Bytes("orders.csv", []byte(export)), nil)
	if err != nil {
		log.Fatal(err)
	}

	result, err := query.Run(ctx, orders, query.Query{
		GroupBy:    query.By("Region"),
		Aggregates: []query.Aggregate{query.Sum("Amount")},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Ran, result.Rows)

	// The same engine as a tool, called with the JSON that a model writes.
	tools, err := query.Tools(orders, query.ToolConfig{Name: "orders", WhenToUse: "Order amounts by region."})
	if err != nil {
		log.Fatal(err)
	}
	answer, err := tools.Call(ctx, "orders_query", []byte(`{"aggregates": [{"fn": "sum", "column": "Amout"}]}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Text)
	// Output:
	// sum of Amount by Region [[North 1200.3] [South 35.9]]
	// {"error":{"code":"unknown_column","path":"aggregates[0].column","message":"No column \"Amout\" in orders. Did you mean \"Amount\"?"}}
}
