package query_test

import (
	"context"
	"fmt"
	"log"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

func allRowsOf(ctx context.Context, csv string) *query.Result {
	orders, err := source.Load(ctx, source.Bytes("orders.csv", []byte(csv)), nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := query.Run(ctx, orders, query.Query{})
	if err != nil {
		log.Fatal(err)
	}
	return result
}

func ExampleScan() {
	result := allRowsOf(context.Background(), "Item,Unit price,Shipped\nHammer,€12.50,2026-01-31\nChisel,€8.00,\n")

	type order struct {
		Item    string
		Price   float64    `rowcall:"Unit price,unit=EUR"`
		Shipped *time.Time // nil for an empty cell
	}
	orders, err := query.Scan[order](result)
	if err != nil {
		log.Fatal(err)
	}
	for _, o := range orders {
		fmt.Println(o.Item, o.Price, o.Shipped)
	}
	// Output:
	// Hammer 12.5 2026-01-31 00:00:00 +0000 UTC
	// Chisel 8 <nil>
}

const scanned = "Item,order_count,Price,Paid,Took,At,Note,Stock\nHammer,300,$0.10,yes,37:30:00,2026-01-31 08:30,,-1\n"

func TestScanEveryKindOfField(t *testing.T) {
	type named struct{ Item string }
	type row struct {
		named
		OrderCount uint16
		Price      big.Rat
		Paid       *bool
		Took       time.Duration
		At         time.Time
		Note       string
		Cell       tabular.Value `rowcall:"Stock"`
		Skipped    int           `rowcall:"-"`
	}
	rows, err := query.Scan[row](allRowsOf(t.Context(), scanned))
	if err != nil {
		t.Fatal(err)
	}
	r := &rows[0]
	got := fmt.Sprintln(r.Item, r.OrderCount, &r.Price, *r.Paid, r.Took, r.At, r.Note == "", r.Cell)
	if want := "Hammer 300 1/10 true 37h30m0s 2026-01-31 08:30:00 +0000 UTC true -1\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func scanError[T any](r *query.Result) error {
	_, err := query.Scan[T](r)
	return err
}

func TestScanLosesNothingSilently(t *testing.T) {
	r := allRowsOf(t.Context(), scanned)
	type weighed struct {
		Price float64 `rowcall:",unit=kg"`
	}
	for want, err := range map[string]error{
		`int cannot hold the number "0.1"`:     scanError[struct{ Price int }](r),
		`int8 cannot hold the number "300"`:    scanError[struct{ OrderCount int8 }](r),
		`uint cannot hold the number "-1"`:     scanError[struct{ Stock uint }](r),
		`float64 cannot hold the text "Hammer`: scanError[struct{ Item float64 }](r),
		"time.Time cannot hold the number":     scanError[struct{ Stock time.Time }](r),
		"make the field a *int":                scanError[struct{ Note int }](r),
		`0 columns match "Cost"`:               scanError[struct{ Cost int }](r),
		"is in $, not kg":                      scanError[weighed](r),
		"int is not a struct":                  scanError[int](r),
		"needs a result":                       scanError[weighed](nil),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
