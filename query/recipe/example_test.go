package recipe_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/query/recipe"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// Orders get their customer's segment, and a margin that the host defines once.
func Example() {
	ctx := context.Background()
	inputs := map[string]tabular.Provider{}
	for name, text := range map[string]string{
		"orders":    "Customer,Price,Cost\nC-1,$120,$80\nC-2,$45,$20\nc-1,$60,$55\n",
		"customers": "ID,Segment\nC-1,Retail\nC-2,Trade\n",
	} {
		dataset, err := source.Load(ctx, source.Bytes(name+".csv", []byte(text)), nil)
		if err != nil {
			log.Fatal(err)
		}
		inputs[name] = dataset
	}

	margins, err := recipe.New(recipe.Recipe{
		Name: "Margins",
		From: recipe.Table{Input: "orders"},
		Steps: []recipe.Step{
			{Enrich: &recipe.Enrich{From: recipe.Table{Input: "customers"}, Key: "Customer", OtherKey: "ID"}},
			{Derive: []query.Step{query.Subtract("Margin", query.Col("Price"), query.Col("Cost"))}},
		},
	}, inputs, nil)
	if err != nil {
		log.Fatal(err)
	}

	result, err := query.Run(ctx, margins, query.Query{GroupBy: query.By("Segment"), Aggregates: []query.Aggregate{query.Sum("Margin")}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Rows, result.Columns[1].Unit)
	// Output: [[Retail 45] [Trade 25]] $
}
