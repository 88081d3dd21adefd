package onedrive_test

import (
	"context"
	"fmt"
	"log"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/onedrive"
	"github.com/rowcall/rowcall/source/sourcetest"
)

func Example() {
	// A fake stands in for Microsoft. A real program gives its own tokens, and nil.
	fake := sourcetest.NewGraph()
	link := fake.Put("abc123", "Prices.csv", []byte("SKU,Price\nA-1,3.50\n"))
	microsoft := onedrive.New(sourcetest.Tokens(), fake.Options())

	from, err := microsoft.Origin(link)
	if err != nil {
		log.Fatal(err)
	}
	prices, err := source.Load(context.Background(), from, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(prices.Info().Name, prices.Table("Prices").Row(0))
	fake.Close()
	// Output: Prices.csv [A-1 3.5]
}
