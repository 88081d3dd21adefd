package tool_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular/tool"
)

func stockTools(ctx context.Context) tool.Set {
	stock, err := source.Load(ctx, source.Bytes("stock.csv", []byte("Item,Qty\nBolt,40\nNut,2\n")), nil)
	if err != nil {
		log.Fatal(err)
	}
	tools, err := query.Tools(stock, query.ToolConfig{Name: "stock", WhenToUse: "How many of each part we hold."})
	if err != nil {
		log.Fatal(err)
	}
	return tools
}

// Any agent runtime needs these two steps: declare the tools, and pass on calls.
func Example() {
	ctx := context.Background()
	tools := stockTools(ctx)

	for _, t := range tools {
		description, schema := t.Description(ctx), t.Schema(tool.Plain)
		fmt.Printf("%s: %.30s %.16s...\n", t.Name(), description, schema)
	}

	result, err := tools.Call(ctx, "stock_query", []byte(`{"select": ["Itme"]}`))
	if err != nil {
		log.Fatal(err) // the host's failure, not the model's mistake
	}
	fmt.Println(result.IsError, result.Text)
	// Output:
	// stock_query: How many of each part we hold. {"type":"object"...
	// stock_describe: How many of each part we hold. {"type":"object"...
	// true {"error":{"code":"unknown_column","path":"select[0]","message":"No column \"Itme\" in stock. Did you mean \"Item\"?"}}
}

func ExampleSet_Exposes() {
	ctx := context.Background()
	exposed, err := stockTools(ctx).Exposes(ctx)
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range exposed {
		fmt.Println(e)
	}
	// Output:
	// stock_query (internal): all rows of "stock" in "stock.csv", columns ["Item" "Qty"]
	// stock_describe (internal): all rows of "stock" in "stock.csv", columns ["Item" "Qty"]
}

func ExampleError() {
	var q query.Query
	err := q.UnmarshalJSON([]byte(`{"limit": "all"}`))
	if mistake, ok := errors.AsType[*tool.Error](err); ok {
		fmt.Println(mistake.Path, errors.Is(err, tool.InvalidQuery))
	}
	// Output: limit true
}
