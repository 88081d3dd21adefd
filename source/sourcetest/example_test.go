package sourcetest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/sourcetest"
)

// What does a host show while Google is down?
func Example() {
	ctx := context.Background()
	google := sourcetest.NewSheets()
	link := google.Put("abc123", sourcetest.Spreadsheet{Title: "Price list", Tabs: []sourcetest.Tab{{
		Name: "Prices",
		Rows: [][]sourcetest.Cell{sourcetest.Row("SKU", "Price"), sourcetest.Row("A-1", "3.5")},
	}}})
	from, err := source.Resolve(link, google.Connection())
	if err != nil {
		log.Fatal(err)
	}
	prices, err := source.Open(ctx, from, nil)
	if err != nil {
		log.Fatal(err)
	}

	google.Fail(sourcetest.Unavailable, sourcetest.Always)
	fmt.Println(prices.Refresh(ctx))
	status := prices.Status()
	fmt.Println(status.State, "version", status.Version, "stale", status.Stale)
	google.Close()
	// Output:
	// the Google spreadsheet abc…: the Google Sheets API is failing; try again later (HTTP 503)
	// failed version 1 stale true
}
