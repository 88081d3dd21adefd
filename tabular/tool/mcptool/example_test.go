package mcptool_test

import (
	"context"
	"fmt"
	"log"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular/tool/mcptool"
)

func Example() {
	ctx := context.Background()
	orders, err := source.Load(ctx, source.Bytes("orders.csv", []byte("Region,Amount\nNorth,0.10\nSouth,0.20\n")), nil)
	if err != nil {
		log.Fatal(err)
	}
	tools, err := query.Tools(orders, query.ToolConfig{Name: "orders", WhenToUse: "Order totals by region."})
	if err != nil {
		log.Fatal(err)
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "shop", Version: "1.0.0"}, nil)
	if err := mcptool.Add(server, tools, nil); err != nil {
		log.Fatal(err)
	}

	// A real server now calls server.Run(ctx, &mcp.StdioTransport{}). Here the
	// client is in the same process.
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := server.Connect(ctx, serverEnd, nil); err != nil {
		log.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "desk"}, nil).Connect(ctx, clientEnd, nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := session.CallTool(ctx, &mcp.CallToolParams{
		Name:      "orders_query",
		Arguments: map[string]any{"aggregates": []any{map[string]any{"fn": "sum", "column": "Amount"}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Content[0].(*mcp.TextContent).Text)
	_ = session.Close()
	// Output:
	// {"source":"orders.csv","table":"orders","columns":[{"name":"sum_Amount","type":"number"}],"rows":[[0.3]],"matched":2,"total":1,"truncated":false,"ran":"sum of Amount","notes":[]}
}
