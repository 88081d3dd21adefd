package layout_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/shape/layout"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func name(r *rand.Rand) string {
	return pick(r, "Ash", "Birch", "Cedar", "Elm", "Fir", "Gum", "Hazel") + " " + pick(r, "Ltd", "Mills", "Foods", "Freight", "Tools")
}

// sometimes returns a cell, or now and then a blank.
func sometimes(r *rand.Rand, cell any) string {
	if r.IntN(8) == 0 {
		return ""
	}
	return fmt.Sprint(cell)
}

// lists makes the rows of ordinary lists. Their numbers are few and small, so
// that they often add up by chance.
var lists = map[string]func(r *rand.Rand, i int) string{
	"Order|Customer|Qty|Price|Amount": func(r *rand.Rand, i int) string {
		qty, price := 1+r.IntN(6), pick(r, 4.5, 19.99, 120, 7.25)
		return fmt.Sprintf("%d|%s|%d|%v|%.2f", i+1, pick(r, name(r), name(r), name(r), name(r), "Total Energies"), qty, price, float64(qty)*price)
	},
	"Item|Qty|Amount|Tax": func(r *rand.Rand, _ int) string {
		qty, price := 1+r.IntN(4), pick(r, 19.99, 5, 12.5)
		return fmt.Sprintf("%s|%d|%.2f|%.2f", name(r), qty, float64(qty)*price, float64(qty)*price/5)
	},
	"Day|Payee|In|Out": func(r *rand.Rand, i int) string {
		return fmt.Sprintf("2026-01-%02d|%s|%s|%d", 1+i%28, sometimes(r, name(r)), sometimes(r, 50*r.IntN(9)), 10*r.IntN(9))
	},
	"Name|Town|Phone|Email": func(r *rand.Rand, i int) string {
		return fmt.Sprintf("%s|%s|%s|%s", name(r), sometimes(r, "Ashby"), sometimes(r, fmt.Sprint("555 0", 100+i)), sometimes(r, "a@example.com"))
	},
	"Team|Won|Drawn|Lost|For|Against": func(r *rand.Rand, _ int) string {
		return fmt.Sprintf("%s|%d|%d|%d|%d|%d", name(r), r.IntN(6), r.IntN(4), r.IntN(6), r.IntN(20), r.IntN(20))
	},
	"Pupil|Maths|Art|Music": func(r *rand.Rand, _ int) string {
		return name(r) + "|" + sometimes(r, 5*r.IntN(21)) + "|" + sometimes(r, 5*r.IntN(21)) + "|" + sometimes(r, 5*r.IntN(21))
	},
	"Town|2024|2025|2026": func(r *rand.Rand, _ int) string {
		people := 50 + r.IntN(1+r.IntN(3000))
		return fmt.Sprintf("%s|%d|%d|%d", name(r), people, people+r.IntN(people/10), people+r.IntN(people/5))
	},
}

func TestAnOrdinaryListLosesNoRow(t *testing.T) {
	for header, row := range lists {
		for seed := range uint64(400) {
			r := rand.New(rand.NewPCG(seed, 1))
			lines := []string{header}
			for i := range pick(r, 3, 5, 8, 20, 60, 200) {
				lines = append(lines, row(r, i))
			}
			text := strings.Join(lines, "\n")
			if tables, warnings := find(t, text); len(tables) != 1 || tables[0].Len != len(lines)-1 {
				t.Errorf("seed %d:\n%s\n%s", seed, text, describe(tables, warnings))
			}
		}
	}
}

// tree writes a group of rows and its total, which has a plain name and stands
// above or below them. It returns the sums and how many rows are data.
func tree(r *rand.Rand, lines *[]string, depth int, above bool) (sums [3]int, leaves int) {
	at := len(*lines)
	if depth == 0 {
		sums, leaves = [3]int{100 + r.IntN(9000), 100 + r.IntN(9000), 100 + r.IntN(9000)}, 1
	}
	for n := 2 + r.IntN(3); n > 0 && depth > 0; n-- {
		part, rows := tree(r, lines, depth-1, above)
		sums, leaves = [3]int{sums[0] + part[0], sums[1] + part[1], sums[2] + part[2]}, leaves+rows
	}
	if !above {
		at = len(*lines)
	}
	*lines = slices.Insert(*lines, at, fmt.Sprintf("%s|%d|%d|%d", name(r), sums[0], sums[1], sums[2]))
	return sums, leaves
}

func TestNestedTotalsAreFoundByArithmetic(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 2))
		lines := []string{"Line|Jan|Feb|Mar"}
		_, leaves := tree(r, &lines, 1+r.IntN(3), seed%2 == 0)
		if seed%2 == 0 && leaves == 2 {
			continue // the last of three rows may as well be a difference, so that is only a possible total
		}
		text := strings.Join(lines, "\n")
		if tables, warnings := find(t, text); tables[0].Len != leaves || tables[0].Totals.Len != len(lines)-1-leaves {
			t.Errorf("seed %d: want %d rows of data in\n%s\n%s", seed, leaves, text, describe(tables, warnings))
		}
	}
}

// repeated writes a header and n groups of rows.
func repeated(header string, n int, group func(i int) string) string {
	var text strings.Builder
	text.WriteString(header)
	for i := range n {
		text.WriteString(group(i))
	}
	return text.String()
}

func TestALongTableIsReadToItsEnd(t *testing.T) {
	text := repeated("Item|Town|Qty\n", 5000, func(i int) string { return fmt.Sprintf("Awl|%s|%d\n", []string{"Ashby", ""}[i%7/6], i%10) })
	tables, warnings := find(t, text+"Spares:\nSaw|Cray|5\nItem|Town|Qty\nSaw|Cray|6\n||22511\n\nSource: stores\n\nDepot|2025|2026\nAshby|1|2\n")
	const want = `Sheet: Item|Town|Qty|Section
  caption "" [] ["Source: stores"]
  1-1 header is unlike the values below it
  2-5001 data
  5002-5002 section is a heading for the rows under it
  5003-5003 data
  5004-5004 header repeats the header
  5005-5005 data
  5006-5006 total is the sum of all the other rows
  5008-5008 note starts like a footnote
Sheet (2): Depot|2025|2026
  5010-5010 header is unlike the values below it
  5011-5011 data
`
	if got := describe(tables, nil); got != want {
		t.Errorf("got\n%s%v", got, warnings)
	}
}

// TestWorkGrowsWithTheCells counts allocations, which follow the rows that are unpacked.
func TestWorkGrowsWithTheCells(t *testing.T) {
	for about, group := range map[string]func(i int) string{
		"subtotals": func(i int) string { return fmt.Sprintf("Awl|%d|1\nSaw|7|2\nSubtotal|%d|3\n", i, i+7) },
		"sections":  func(i int) string { return fmt.Sprintf("*Aisle %d\nAwl|%d|1\nSaw|7|2\n", i, i) },
		"pages":     func(i int) string { return fmt.Sprintf("Awl|%d|1\n\nItem|Qty|Cost\n", i) },
		"tables":    func(i int) string { return fmt.Sprintf("Awl|%d|1\nSaw|7|2\n\nTown%d|Vans%d|Cars%d\n", i, i, i, i) },
	} {
		allocations := func(n int) float64 {
			text := repeated("Item|Qty|Cost\n", n, group)
			return testing.AllocsPerRun(1, func() { find(t, text) })
		}
		if few, many := allocations(250), allocations(2000); many > 10*few {
			t.Errorf("%s: 8 times as many took %.0f times the allocations", about, many/few)
		}
	}
}

func TestLimits(t *testing.T) {
	const twoTables = "Item|Qty\nAwl|2\nSaw|7\n\nTown|Vans|Cars\nAshby|3|1\n"
	longRow := repeated("Item|Qty\n", 50, func(int) string { return "Awl|2\n" }) + "Saw" + strings.Repeat("|1", 99)
	for _, c := range []struct {
		text, field string
		set         func(*grid.Limits)
	}{
		{twoTables, "", func(l *grid.Limits) { l.Tables, l.TotalColumns, l.Cells = 2, 5, 7 }},
		{twoTables, "Tables", func(l *grid.Limits) { l.Tables = 1 }},
		{twoTables, "TotalColumns", func(l *grid.Limits) { l.TotalColumns = 4 }},
		{twoTables, "Cells", func(l *grid.Limits) { l.Cells = 6 }},
		{longRow, "Cells", func(l *grid.Limits) { l.Cells = 10_000 }},
	} {
		limits := grid.DefaultLimits()
		c.set(&limits)
		_, _, err := findWithin(t, c.text, limits)
		if c.field == "" && err != nil || c.field != "" && (!errors.Is(err, grid.ErrLimit) || !strings.Contains(err.Error(), "Limits."+c.field+" ")) {
			t.Errorf("%+v: got %v, want the limit %q", limits, err, c.field)
		}
	}
}

// FuzzFind checks that any sheet gives tables whose parts agree with each other.
func FuzzFind(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/sheets.txt")
	if err != nil {
		f.Fatal(err)
	}
	for _, file := range archive.Files {
		sheet, _, _ := strings.Cut(string(file.Data), "==>\n")
		f.Add(sheet)
	}
	f.Fuzz(func(t *testing.T, text string) {
		tables, _ := find(t, text)
		for _, table := range tables {
			checkRoles(t, table, table, "data")
			if table.Totals != nil {
				checkRoles(t, table, table.Totals, "total")
			}
		}
	})
}

// checkRoles checks that the rows of a table, or of its totals, are in order and have the given role.
func checkRoles(t *testing.T, table, part *layout.Table, role string) {
	last := table.HeaderRow
	for row := range part.Len {
		number := part.RowNumbers.At(row)
		batch, i := part.Locate(row)
		explained := false
		for _, r := range table.Roles {
			explained = explained || r.First <= number && number <= r.Last && string(r.Role) == role
		}
		if number <= last || int(batch.Rows[i]) != number || !explained || len(part.Columns) != len(table.Columns) {
			t.Fatalf("row %d is out of place in\n%s", number, describe([]*layout.Table{table}, nil))
		}
		last = number
	}
}
