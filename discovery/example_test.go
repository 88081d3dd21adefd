package discovery_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/source"
)

func Example() {
	ctx := context.Background()
	kb := discovery.New(nil)
	for _, file := range []*source.Origin{
		source.Bytes("sales-2025.csv", []byte("Date,Region,Amount\n2025-02-01,North,120\n2025-11-20,South,80\n")),
		source.Bytes("sales-2026.csv", []byte("Date,Region,Amount\n2026-01-15,North,200\n")),
		source.Bytes("stock.csv", []byte("SKU,On Hand\nDSK-100,12\n")),
	} {
		dataset, err := source.Load(ctx, file, nil)
		if err != nil {
			log.Fatal(err)
		}
		kb.Add(dataset)
	}

	for _, question := range []string{"Sales by region", "Sales by region in 2026", "Do we have DSK-100?", "Will it rain?"} {
		found, err := kb.Find(ctx, question, nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(question, "->", found.Outcome)
		switch found.Outcome {
		case discovery.Match:
			fmt.Println(" ", found.Candidates[0].Source)
		case discovery.Choices:
			for _, c := range found.Candidates {
				fmt.Printf("  %s: %s\n", c.Source, c.Distinction)
			}
		}
	}
	// Output:
	// Sales by region -> choices
	//   sales-2025.csv: row count 2; "Date" from 2025-02-01 to 2025-11-20; columns "Date", "Region", "Amount"
	//   sales-2026.csv: row count 1; "Date" from 2026-01-15 to 2026-01-15; columns "Date", "Region", "Amount"
	// Sales by region in 2026 -> match
	//   sales-2026.csv
	// Do we have DSK-100? -> match
	//   stock.csv
	// Will it rain? -> none
}

func ExampleKnowledgeBase_Tools() {
	ctx := context.Background()
	stock, err := source.Load(ctx, source.Bytes("stock.csv", []byte("SKU,On Hand\nDSK-100,12\nCHR-220,3\n")), nil)
	if err != nil {
		log.Fatal(err)
	}
	kb := discovery.New(nil)
	kb.Add(stock)
	tools, err := kb.Tools(nil)
	if err != nil {
		log.Fatal(err)
	}

	// The two calls that a model would make.
	found, err := tools.Call(ctx, "tables_find", []byte(`{"question": "How much stock is on hand?"}`))
	if err != nil {
		log.Fatal(err)
	}
	match := found.Map()
	fmt.Println(match["outcome"], match["source"], match["table"])

	answer, err := tools.Call(ctx, "tables_query",
		[]byte(`{"source": "stock.csv", "table": "stock", "aggregates": [{"fn": "sum", "column": "On Hand"}]}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Map()["rows"])
	// Output:
	// match stock.csv stock
	// [[15]]
}
