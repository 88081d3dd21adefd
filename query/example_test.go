package query_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

func exampleOrders() *tabular.Dataset {
	orders, err := source.Load(context.Background(), source.Bytes("orders.csv", []byte(`Order,Region,Amount,Ordered,Paid
1001,North,"$1,200.10",2026-01-05,yes
1002,South,$80.00,2026-01-31,no
1003,north,"$2,000.20",2026-02-01,no
1004,South,TBD,2026-02-14,no
1005,South,"$1,500.00",2026-04-01,yes
`)), nil)
	if err != nil {
		log.Fatal(err)
	}
	return orders
}

func ExampleRun() {
	result, err := query.Run(context.Background(), exampleOrders(), query.Query{
		Where:      query.Gt("Amount", 1000),
		GroupBy:    query.By("Region"),
		Aggregates: []query.Aggregate{query.Sum("Amount")},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Ran)
	fmt.Println(result.Rows)
	for _, note := range result.Notes {
		fmt.Println(note)
	}
	// Output:
	// sum of Amount by Region where Amount > 1000
	// [[North 3200.3] [South 1500]]
	// Amount: 1 cell that is not a number (C5) was not compared.
	// Region: spellings such as "North" and "north" were taken as one value.
}

func ExampleRun_rows() {
	result, err := query.Run(context.Background(), exampleOrders(), query.Query{
		Where:   query.And(query.Eq("Ordered", "2026-Q1"), query.Or(query.Eq("Paid", true), query.Ne("Region", "South"))),
		Select:  []string{"Order", "Amount"},
		OrderBy: []query.Order{query.Desc("Amount")},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Rows, "in rows", result.RowNumbers)
	// Output: [[1003 2000.2] [1001 1200.1]] in rows [4 2]
}

func ExampleAggregate_If() {
	result, err := query.Run(context.Background(), exampleOrders(), query.Query{
		GroupBy:    []query.Group{{Column: "Ordered", By: query.Month}},
		Aggregates: []query.Aggregate{query.Count(), query.Count().If(query.Eq("Paid", false)).Named("unpaid")},
		Having:     query.Gt("unpaid", 0),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Rows)
	// Output: [[2026-01 2 1] [2026-02 2 2]]
}

func ExampleRun_mistake() {
	_, err := query.Run(context.Background(), exampleOrders(), query.Query{Where: query.Gt("Amout", 1000)})
	fmt.Println(errors.Is(err, tool.UnknownColumn))
	fmt.Println(err)
	// Output:
	// true
	// where[0].column: No column "Amout" in orders. Did you mean "Amount"?
}
