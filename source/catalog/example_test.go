package catalog_test

import (
	"context"
	"fmt"
	"os"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
)

func Example() {
	ctx := context.Background()
	dir := must(os.MkdirTemp("", "catalog"))
	defer func() { _ = os.RemoveAll(dir) }()
	sources := must(catalog.Open(source.Dir(dir), nil))
	defer func() { _ = sources.Close() }()

	acme := sources.Tenant("acme")
	prices := acme.Entry("price-list")
	fmt.Println(prices.Add(ctx, source.Bytes("prices.csv", []byte("SKU,Price\nA-1,5\n")), nil))

	// A failed update is noted, and the last good version goes on answering.
	_ = prices.Replace(ctx, source.Bytes("prices.csv", []byte("Internal Server Error")))
	detail := must(prices.Detail(ctx))
	fmt.Println(detail.State, detail.Error.Code, detail.Version, detail.Tables[0].Columns)

	found := must(acme.Find(ctx, "What is the price of A-1?", nil))
	fmt.Println(found.Outcome, found.Candidates[0].Source)
	fmt.Println(must(sources.Tenant("globex").Find(ctx, "What is the price of A-1?", nil)).Outcome)
	// Output:
	// <nil>
	// failed empty 1 [{SKU text } {Price number }]
	// match prices.csv
	// none
}
