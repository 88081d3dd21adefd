package source_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/gsheets"
	"github.com/rowcall/rowcall/source/onedrive"
	"github.com/rowcall/rowcall/source/sourcetest"
)

func ExampleLoad() {
	const export = "Stock on 31 January\n\nSKU;Price\n00123;1.200,50 €\n00124;3,10 €\nTotal;1.203,60 €\n"
	stock, err := source.Load(context.Background(), source.Bytes("stock.csv", []byte(export)), nil)
	if err != nil {
		log.Fatal(err)
	}
	table := stock.Table("stock")
	for i := range table.Len() {
		fmt.Println(table.RowNumber(i), table.Row(i))
	}
	fmt.Println(table.Column("Price").Type(), table.Column("Price").Unit(), stock.Info().Warnings[0].Code)
	// Output:
	// 4 [00123 1200.5]
	// 5 [00124 3.1]
	// number € totals_row
}

func ExampleSource_Replace() {
	ctx := context.Background()
	prices, err := source.Open(ctx, source.Bytes("prices.csv", []byte("SKU,Price\nA-1,3.50\n")), nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, upload := range []string{"SKU,Price\nA-1,3.75\n", "", "SKU,Price\r\nA-1,3.75\r\n"} {
		_ = prices.Replace(ctx, source.Bytes("prices.csv", []byte(upload))) // Status has the error too
		now, _ := prices.Dataset(ctx)
		fmt.Println(prices.Status().State, now.Info().Version, now.Table("prices").Row(0))
	}
	// Output:
	// ready 2 [A-1 3.75]
	// failed 2 [A-1 3.75]
	// ready 2 [A-1 3.75]
}

func ExampleStored() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "store")
	if err != nil {
		log.Fatal(err)
	}
	opts := &source.Options{Store: source.Dir(dir), Key: "upload-17"}
	if _, err := source.Open(ctx, source.Bytes("prices.csv", []byte("SKU,Price\nA-1,3.50\n")), opts); err != nil {
		log.Fatal(err)
	}

	// After a restart, or in another process:
	prices, err := source.Open(ctx, source.Stored(), opts)
	if err != nil {
		log.Fatal(err)
	}
	now, _ := prices.Dataset(ctx)
	fmt.Println(now.Info().Name, now.Table("prices").Row(0))
	_ = os.RemoveAll(dir)
	// Output: prices.csv [A-1 3.5]
}

func ExampleResolve() {
	google, microsoft := gsheets.New(sourcetest.Tokens(), nil), onedrive.New(sourcetest.Tokens(), nil)
	for _, pasted := range []string{
		"https://docs.google.com/spreadsheets/d/abc123/edit#gid=0",
		"https://contoso.sharepoint.com/:x:/s/team/EaBc?e=x1?tab=Prices",
		"https://files.example/prices.xlsx",
	} {
		_, err := source.Resolve(pasted, google, microsoft)
		fmt.Println(err)
	}
	// Output:
	// <nil>
	// <nil>
	// source: no connection reads links to "files.example"; download the file and add that instead
}
