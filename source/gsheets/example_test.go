package gsheets_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/gsheets"
	"github.com/rowcall/rowcall/source/sourcetest"
)

func Example() {
	// A fake stands in for Google. A real program needs only gsheets.Default(nil).
	fake := sourcetest.NewSheets()
	link := fake.Put("abc123", sourcetest.Spreadsheet{Title: "Price list", Tabs: []sourcetest.Tab{{
		Name: "Prices",
		Rows: [][]sourcetest.Cell{sourcetest.Row("SKU", "Price"), sourcetest.Row("A-1", "3.5")},
	}}})
	google := gsheets.New(sourcetest.Tokens(), fake.Options())

	from, err := google.Origin(link)
	if err != nil {
		log.Fatal(err)
	}
	prices, err := source.Load(context.Background(), from, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(prices.Info().Name, prices.Table("Prices").Row(0))
	fake.Close()
	// Output: Price list [A-1 3.5]
}
