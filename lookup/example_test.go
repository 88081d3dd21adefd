package lookup_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
)

func Example() {
	ctx := context.Background()
	sheet, err := source.Load(ctx, source.Bytes("prices.csv", []byte("SKU,Item,Price\nA-1,Bolt,$3.50\nA-2,Nut,$0.40\n")), nil)
	if err != nil {
		log.Fatal(err)
	}
	prices, err := lookup.New(ctx, sheet, lookup.Config{Name: "price_lookup", Description: "List prices by SKU.", Filterable: []string{"SKU"}})
	if err != nil {
		log.Fatal(err)
	}

	// An agent is given prices.Tool, and calls it like this.
	result, err := prices.Call(ctx, []byte(`{"filter": [{"column": "SKU", "value": "a-1"}]}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Text)
	// Output: {"match_count":1,"rows":[{"SKU":"A-1","Item":"Bolt","Price":3.5}],"units":{"Price":"$"},"truncated":false,"notes":[]}
}

// A person sets a lookup up: they see the columns, switch one on, and try a call.
func ExampleReadColumns() {
	ctx := context.Background()
	sheet, err := source.Load(ctx, source.Bytes("routes.csv", []byte("Topic,Team,Hours\nRefund,Billing,4\nInvoice,Billing,8\nOutage,Support,1\n")), nil)
	if err != nil {
		log.Fatal(err)
	}
	config, err := lookup.ReadColumns(ctx, sheet, lookup.Config{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(config.Recorded.Columns)

	config.Name, config.Description, config.Filterable = "route", "The team for a topic.", []string{"Topic"}
	routes, err := lookup.New(ctx, sheet, config)
	if err != nil {
		log.Fatal(err)
	}
	tried, err := routes.Try(ctx, lookup.Request{Filter: []query.Condition{query.Eq("Topic", "outage")}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tried.Rows)

	stored, err := json.Marshal(routes.Config())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.27s...\n", stored)
	// Output:
	// [{Topic text []} {Team text [Billing Support]} {Hours number []}]
	// [[Outage Support 1]]
	// {"format":1,"name":"route",...
}
