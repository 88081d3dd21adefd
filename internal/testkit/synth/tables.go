package synth

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"
)

// Orders returns a table of ten mixed columns, at about 93 bytes a row as CSV:
// a unique ID, an account for every twenty rows, categories, money, three
// years of dates, and free text that is mostly distinct.
func Orders(rows int) Table { return orders(rows, english, english.note) }

// International is [Orders] with its text in several scripts.
func International(rows int) Table { return orders(rows, international, international.note) }

// Letters is [Orders] with notes of about a kilobyte, which hold commas,
// quotes and line breaks.
func Letters(rows int) Table { return orders(rows, english, english.letter) }

// Wide is [Orders] widened to 200 columns by more of all but its IDs.
func Wide(rows int) Table {
	t := Orders(rows)
	repeated := slices.Clone(t.Columns[2:])
	for i := 0; len(t.Columns) < 200; i++ {
		column := repeated[i%len(repeated)]
		column.Name += strconv.Itoa(2 + i/len(repeated))
		t.Columns = append(t.Columns, column)
	}
	return t
}

// Shipments is a second table of ten mixed columns, at about 110 bytes a row as
// CSV. Unlike [Orders] it has IDs in no order, 2,000 item names of which many are
// long, negative amounts, and a remark in quotes in six rows of ten.
func Shipments(rows int) Table {
	names := rand.New(rand.NewPCG(1, 2))
	items := make([]string, 2000)
	for i := range items {
		items[i] = english.item(names) + " " + strconv.Itoa(100+i)
	}
	return Table{Name: "Shipments", Len: rows, Columns: []Column{
		{"Shipment", Text, func(_ *rand.Rand, row int) Cell { return Cell{Text: ShipmentID(row)} }},
		{"Shipped", Date, between(firstDay, firstDay+3*365)},
		{"Customer", Text, func(r *rand.Rand, _ int) Cell { return Cell{Text: fmt.Sprintf("C%06d", r.IntN(max(1, rows/50)))} }},
		{"Item", Text, oneOf(items)},
		{"Carrier", Text, oneOf([]string{"Road", "Rail", "Air freight", "Sea freight", "Courier", "Collected"})},
		{"Boxes", Whole, between(1, 400)},
		{"Freight", Money, between(4_00, 2_500_00)},
		{"Adjustment", Money, between(-40_00, 120_00)},
		{"Insured", Boolean, between(0, 1)},
		{"Remark", Text, func(r *rand.Rand, _ int) Cell { return Cell{Text: english.remark(r)} }},
	}}
}

// Holders has a row for each account that a table of so many [Orders] draws on.
func Holders(orders int) Table {
	return Table{Name: "Holders", Len: Accounts(orders), Columns: []Column{
		{"Account", Text, func(_ *rand.Rand, row int) Cell { return Cell{Text: Account(row)} }},
		{"Holder", Text, func(_ *rand.Rand, row int) Cell { return Cell{Text: "Trading company " + strconv.Itoa(row)} }},
		{"Segment", Text, oneOf([]string{"Retail", "Wholesale", "Enterprise", "Public sector"})},
		{"Credit", Money, between(0, 50_000_00)},
	}}
}

var firstDay = time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay

// Deliveries is [Orders] with a rate from 0.50 to 1, and a later date.
func Deliveries(rows int) Table {
	t, firstDay := Orders(rows), time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay
	t.Columns = append(t.Columns, Column{"Rate", Money, between(50, 1_00)}, Column{"Shipped", Date, between(firstDay, firstDay+90)})
	return t
}

// OrderID returns the ID of the order in a row.
func OrderID(row int) string { return fmt.Sprintf("SO-%08d", row+1) }

// ShipmentID returns the ID of the shipment in a row.
func ShipmentID(row int) string {
	const odd = 0x9e3779b1 // multiplying by it shuffles the numbers below 2^32
	return fmt.Sprintf("SH%010d", uint32(row)*odd)
}

// Accounts returns how many accounts a table of so many orders draws on.
func Accounts(rows int) int { return max(1, rows/20) }

// Account returns the name of account i.
func Account(i int) string { return "AC-" + strconv.Itoa(10_000+i) }

// Regions returns the regions of [Orders].
func Regions() []string { return slices.Clone(english.regions) }

func orders(rows int, v vocabulary, note func(*rand.Rand) string) Table {
	return Table{Name: "Orders", Len: rows, Columns: []Column{
		{"ID", Text, func(_ *rand.Rand, row int) Cell { return Cell{Text: OrderID(row)} }},
		{"Account", Text, func(r *rand.Rand, _ int) Cell { return Cell{Text: Account(r.IntN(Accounts(rows)))} }},
		{"Region", Text, oneOf(v.regions)},
		{"Category", Text, oneOf(v.categories)},
		{"Quantity", Whole, between(1, 50)},
		{"Price", Money, between(99, 499_99)},
		{"Amount", Money, between(1_00, 9_999_99)},
		{"Ordered", Date, between(firstDay, firstDay+3*365)},
		{"Paid", Boolean, between(0, 1)},
		{"Note", Text, func(r *rand.Rand, _ int) Cell { return Cell{Text: note(r)} }},
	}}
}

func oneOf(texts []string) func(*rand.Rand, int) Cell {
	return func(r *rand.Rand, _ int) Cell { return Cell{Text: pick(r, texts)} }
}

func between(least, most int64) func(*rand.Rand, int) Cell {
	return func(r *rand.Rand, _ int) Cell { return Cell{Number: least + r.Int64N(most-least+1)} }
}

func pick(r *rand.Rand, texts []string) string { return texts[r.IntN(len(texts))] }
