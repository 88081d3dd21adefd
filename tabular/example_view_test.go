package tabular_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

type customerKey struct{}

// A support agent reads each customer their own orders, and never our cost.
func ExampleView() {
	ctx := context.Background()
	csv := "Order,Customer ID,Amount,Cost\n1001,C-1,120,80\n1002,C-2,900,610\n1003,C-1,35,20\n"
	orders, err := source.Load(ctx, source.Bytes("orders.csv", []byte(csv)), &source.Options{Approved: true})
	if err != nil {
		log.Fatal(err)
	}
	view, err := tabular.NewView(orders, tabular.Rule{
		Table: "orders", Show: []string{"Order", "Customer ID", "Amount"},
		ScopeColumn: "Customer ID",
		Identity: func(ctx context.Context) ([]string, error) {
			id, _ := ctx.Value(customerKey{}).(string)
			return []string{id}, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	tools, err := query.Tools(view, query.ToolConfig{Name: "orders", WhenToUse: "The customer's own orders.", Audience: tool.Outside})
	if err != nil {
		log.Fatal(err)
	}

	result, err := tools.Call(context.WithValue(ctx, customerKey{}, "C-1"), "orders_query", []byte(`{}`))
	fmt.Println(result.Map()["rows"], err)

	_, err = tools.Call(ctx, "orders_query", []byte(`{}`)) // nobody is signed in
	fmt.Println(err)
	// Output:
	// [[1001 C-1 120] [1003 C-1 35]] <nil>
	// tool orders_query: access denied (errors.Unwrap gives the cause)
}
