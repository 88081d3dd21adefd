package rowcall_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// An agent for customers has a price list without its costs, each customer's
// own orders, and a knowledge base for the rest.
func Example_supportAgent() {
	type customerKey struct{} // the host's sign-in puts the customer's ID in the context
	ctx := context.WithValue(context.Background(), customerKey{}, "C-1")
	approved := func(name, text string) *tabular.Dataset {
		return must(source.Load(ctx, source.Bytes(name, []byte(text)), &source.Options{Approved: true}))
	}

	priceList := must(tabular.NewView(
		approved("prices.csv", "SKU,Price,Cost\nA-1,$3.50,$1.10\nA-2,$4.00,$1.20\n"),
		tabular.Rule{Open: true, Show: []string{"SKU", "Price"}},
	))
	prices := must(lookup.New(ctx, priceList, lookup.Config{
		Name: "price_lookup", Description: "List prices by SKU.", Filterable: []string{"SKU"}, Audience: tool.Outside,
	}))

	ownOrders := must(tabular.NewView(
		approved("orders.csv", "Order,Customer,Amount\nSO-1,C-1,$7.00\nSO-2,C-2,$400.00\nSO-3,C-1,$12.00\n"),
		tabular.Rule{ScopeColumn: "Customer", Identity: func(ctx context.Context) ([]string, error) {
			id, _ := ctx.Value(customerKey{}).(string)
			return []string{id}, nil
		}},
	))
	orders := must(query.Tools(ownOrders, query.ToolConfig{Name: "orders", WhenToUse: "The customer's own orders.", Audience: tool.Outside}))

	kb := discovery.New(nil)
	kb.Add(approved("shipping.csv", "Country,Days\nGermany,3\nJapan,7\n"))
	rest := must(kb.Tools(&discovery.ToolOptions{WhenToUse: "Shipping and policies.", Audience: tool.Outside}))

	tools := slices.Concat(tool.Set{prices.Tool}, orders, rest)
	if err := tools.Validate(); err != nil {
		log.Fatal(err)
	}
	for _, call := range []struct{ name, args string }{
		{"price_lookup", `{"filter": [{"column": "SKU", "value": "A-1"}]}`},
		{"orders_query", `{"aggregates": [{"fn": "sum", "column": "Amount"}]}`},
		{"tables_query", `{"source": "shipping.csv", "where": [{"column": "Country", "op": "eq", "value": "japan"}]}`},
	} {
		fmt.Println(must(tools.Call(ctx, call.name, []byte(call.args))).Map()["rows"])
	}
	// Output:
	// [map[Price:3.5 SKU:A-1]]
	// [[19]]
	// [[Japan 7]]
}

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}
