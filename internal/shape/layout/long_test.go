package layout_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// Far down a long table the scan takes short cuts, which must not change a role.
func TestFarDownALongTable(t *testing.T) {
	const records = 3000
	for _, c := range []struct {
		name, header, record, row string
		isData                    bool
	}{
		{"the header again", "No|Item|Note", "%d|Saw|ok", "No|Item|Note", false},
		{"the header again, with a name like a placeholder", "No|Item|Pending", "%d|Saw|4", "No|Item|Pending", false},
		{"placeholders for all the numbers", "Item|Qty|Price", "Saw|%d|4", "Awl|TBD|n/a", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			var sheet strings.Builder
			fmt.Fprintln(&sheet, c.header)
			for i := range records {
				if i == records-100 {
					fmt.Fprintln(&sheet, c.row)
				}
				fmt.Fprintf(&sheet, c.record+"\n", i%90+1)
			}
			want := records
			if c.isData {
				want++
			}
			if tables, warnings := find(t, sheet.String()); len(tables) != 1 || tables[0].Len != want {
				t.Errorf("want one table of %d rows, got\n%s", want, describe(tables, warnings))
			}
		})
	}
}

// groupedList is a long table in which each group of rows has a total that no label marks.
type groupedList struct {
	groups, fewest, most int  // how many groups it has, and how many rows each
	above                bool // a total stands above its rows
	first                bool // only the first group has a total
	asText               bool // the numbers are text, as in a CSV
	noQty                bool // it has one column of numbers
	signed               bool // half of the amounts are negative
	separator            string
	totalName            string
}

// write returns the sheet, and how many of its rows are data and totals.
func (g groupedList) write(r *rand.Rand) (text string, data, totals int) {
	line := func(name string, qty, cents int) string {
		if g.noQty {
			return fmt.Sprintf("%s||%.2f", name, float64(cents)/100)
		}
		if g.asText {
			return fmt.Sprintf("%s|%d|$%.2f", name, qty, float64(cents)/100)
		}
		return fmt.Sprintf("%s|%d|%.2f", name, qty, float64(cents)/100)
	}
	lines := []string{"Customer|Town|Qty|Amount"}
	for group := range g.groups {
		start, qtySum, centsSum := len(lines), 0, 0
		for range g.fewest + r.IntN(g.most-g.fewest+1) {
			qty, cents := 1+r.IntN(90), 100+r.IntN(90_000)
			if g.signed && r.IntN(2) == 0 {
				qty, cents = -qty, -cents
			}
			lines = append(lines, line(name(r)+"|Ashby", qty, cents))
			qtySum, centsSum, data = qtySum+qty, centsSum+cents, data+1
		}
		if !g.above {
			start = len(lines)
		}
		if group == 0 || !g.first {
			lines, totals = slices.Insert(lines, start, line(g.totalName, qtySum, centsSum)), totals+1
		}
		if g.separator != "" {
			lines = append(lines, g.separator)
		}
	}
	return strings.Join(lines, "\n"), data, totals
}

func TestUnlabelledTotalsInALongTable(t *testing.T) {
	for about, g := range map[string]groupedList{
		"small groups":          {groups: 2000, fewest: 2, most: 6, totalName: "North|Region"},
		"small groups as text":  {groups: 2000, fewest: 2, most: 6, totalName: "North|Region", asText: true},
		"groups of one too":     {groups: 2000, fewest: 1, most: 6, totalName: "North|"},
		"large groups":          {groups: 4, fewest: 1000, most: 3000, totalName: "North|", asText: true},
		"totals above":          {groups: 300, fewest: 5, most: 40, totalName: "North|", above: true},
		"blank rows between":    {groups: 300, fewest: 5, most: 40, totalName: "North|", separator: "|"},
		"one total in all":      {groups: 3, fewest: 1000, most: 3000, totalName: "North|Region", first: true},
		"totals with no name":   {groups: 300, fewest: 5, most: 40, totalName: "|Ashby"},
		"one of two groups":     {groups: 2, fewest: 1500, most: 3000, totalName: "|Ashby", first: true, asText: true},
		"one column":            {groups: 1000, fewest: 2, most: 20, totalName: "North|", noQty: true},
		"amounts of both signs": {groups: 500, fewest: 5, most: 20, totalName: "North|Region", signed: true},
		"just over the limit":   {groups: 101, fewest: 19, most: 19, totalName: "North|"},
	} {
		t.Run(about, func(t *testing.T) {
			text, data, totals := g.write(rand.New(rand.NewPCG(1, 3)))
			tables, _ := find(t, text)
			if got := tables[0]; got.Len != data || got.Totals == nil || got.Totals.Len != totals {
				t.Errorf("got %d rows of data, want %d and %d totals", got.Len, data, totals)
			}
		})
	}
}

// A payment is the sum of its invoices, and yet a record. A sum of both would count them twice.
func TestRecordsThatAddUpOthersAreKept(t *testing.T) {
	for _, groups := range []int{5, 1000} {
		g := groupedList{groups: groups, fewest: 2, most: 6, totalName: "Payment|Ashby", noQty: true}
		text, invoices, payments := g.write(rand.New(rand.NewPCG(1, 3)))
		tables, _ := find(t, text)
		if got := tables[0]; got.Len != invoices+payments || len(got.PossibleTotals) != payments {
			t.Errorf("got %d rows and %d possible totals, want %d and %d", got.Len, len(got.PossibleTotals), invoices+payments, payments)
		}
	}
}

func TestALongOrdinaryListLosesNoRow(t *testing.T) {
	const rows = 6000
	for header, row := range lists {
		for seed := range uint64(3) {
			r := rand.New(rand.NewPCG(seed, 4))
			tables, warnings := find(t, repeated(header+"\n", rows, func(i int) string { return row(r, i) + "\n" }))
			if len(tables) != 1 || tables[0].Len != rows {
				t.Errorf("%s, seed %d: got %d tables, the first of %d rows, and %v", header, seed, len(tables), tables[0].Len, warnings)
			}
		}
	}
}

func TestATotalMayRepeatADetailOfTheFirstRow(t *testing.T) {
	const rows = 2100
	qty, cost := 0, 0
	text := repeated("Item|Qty|Cost|Latest batch|Price\n", rows, func(i int) string {
		qty, cost = qty+i%37+1, cost+i*i%911+5
		return fmt.Sprintf("Saw|%d|%d|Batch %d|%d\n", i%37+1, i*i%911+5, rows-i, i%70+1)
	})
	if tables, warnings := find(t, text+fmt.Sprintf("Total|%d|%d|Batch 2100|35.5\n", qty, cost)); tables[0].Len != rows {
		t.Errorf("got %d rows, and %v", tables[0].Len, warnings)
	}
}

func TestLongTablesThatTouch(t *testing.T) {
	text := repeated("Payer|Received|Payee|Spent\n", 5000, func(i int) string {
		if i >= 3000 {
			return fmt.Sprintf("||Shop %d|%d\n", i, i%70+1)
		}
		return fmt.Sprintf("Client %d|%d|Shop %d|%d\n", i, i%90+1, i, i%70+1)
	})
	if tables, _ := find(t, text); len(tables) != 2 || tables[0].Len != 3000 || tables[1].Len != 5000 {
		t.Errorf("got\n%s", describe(tables, nil))
	}
}
