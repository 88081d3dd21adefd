package query_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

func exampleTable(csv string, options *source.Options) *tabular.Dataset {
	dataset, err := source.Load(context.Background(), source.Bytes("sheet.csv", []byte(csv)), options)
	if err != nil {
		log.Fatal(err)
	}
	return dataset
}

const exampleSales = `Region,Item,Qty,Price,Ordered
North,Bolt,10,$1.50,2026-01-05
North,Cog,3,$10.00,2026-02-14
South,Bolt,4,$1.50,2026-02-03
South,Nut,136,$0.25,2026-03-09
`

// The best item in each region, with its share of the region's revenue.
func ExampleStep() {
	result, err := query.Run(context.Background(), exampleTable(exampleSales, nil), query.Query{
		Derive:     []query.Step{query.Multiply("Gross", query.Col("Qty"), query.Col("Price"))},
		GroupBy:    query.By("Region", "Item"),
		Aggregates: []query.Aggregate{query.Sum("Gross").Named("Revenue")},
		Then:       []query.Step{query.Share("Share", "Revenue").Per("Region")},
		OrderBy:    []query.Order{query.Desc("Revenue")},
		LimitPer:   query.LimitPer{Rows: 1, Within: []string{"Region"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Rows)
	// Output: [[South Nut 34 0.85] [North Cog 30 0.666666666666667]]
}

// Growth from month to month.
func ExamplePrevious() {
	result, err := query.Run(context.Background(), exampleTable(exampleSales, nil), query.Query{
		GroupBy:    []query.Group{{Column: "Ordered", By: query.Month}},
		Aggregates: []query.Aggregate{query.SumProduct("Qty", "Price").Named("Revenue")},
		Then: []query.Step{
			query.Previous("Before", "Revenue"),
			query.PercentChange("Growth", query.Col("Before"), query.Col("Revenue")),
		},
		Having: query.NotEmpty("Growth"),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Rows)
	// Output: [[2026-02 36 15 1.4] [2026-03 34 36 -0.0555555555555556]]
}

func ExampleWithClock() {
	ctx := query.WithClock(context.Background(), func() time.Time { return time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC) })
	result, err := query.Run(ctx, exampleTable(exampleSales, nil), query.Query{
		Derive: []query.Step{query.DaysBetween("Age", query.Col("Ordered"), query.Val("today"))},
		Where:  query.Eq("Ordered", "last month"),
		Select: []string{"Item", "Age"},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Ran)
	fmt.Println(result.Rows)
	// Output:
	// rows where Ordered = 2026-02 (last month), with Age = days from Ordered to 2026-03-10 (today)
	// [[Cog 24] [Bolt 35]]
}

func ExampleTransform() {
	ctx, budget := context.Background(), exampleTable("Line,Jan,Feb\nRent,$100,$100\nTravel,$10,\n", nil)
	long, _, err := query.Transform(ctx, budget.Tables()[0], query.Query{
		Unpivot: []string{"Jan", "Feb"},
		Derive:  []query.Step{query.Multiply("With tax", query.Col("Value"), query.Val(1.2))},
	})
	if err != nil {
		log.Fatal(err)
	}
	result, err := query.Run(ctx, tabular.NewDataset(budget.Info(), long), query.Query{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Columns[3], result.Rows, result.RowNumbers)
	// Output: {With tax number $} [[Rent Jan 100 120] [Rent Feb 100 120] [Travel Jan 10 12]] [2 2 3]
}

// A column may be named by one of its aliases, in any part of a query.
func ExampleRun_aliases() {
	options := &source.Options{Columns: map[string]source.ColumnOptions{"Region": {Aliases: []string{"Territory"}}, "Qty": {Aliases: []string{"Units"}}}}
	result, err := query.Run(context.Background(), exampleTable(exampleSales, options), query.Query{
		GroupBy:    query.By("territory"),
		Aggregates: []query.Aggregate{query.Sum("Units")},
		OrderBy:    []query.Order{query.Desc("Territory")},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Ran, result.Rows)
	// Output: sum of Qty by Region, sorted by Region descending [[South 140] [North 13]]
}
