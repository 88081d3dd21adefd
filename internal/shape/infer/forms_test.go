package infer

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/layout"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

// FuzzFormsReadAsCells checks that reading a column by forms gives the same values, and
// the same evidence, as parsing each cell. The cells are the examples, with some digits changed.
func FuzzFormsReadAsCells(f *testing.F) {
	for seed, examples := range []string{
		"1|12|123|1234|12345678|123456789|123456789012345|1234567890123456|-1|-123|007",
		"1.5|12.25|1.125|123.125|1234.125|0.5|.5|5.|-0.0|-12.50||",
		"1,234|12,345.67|1,234,567.89|1,23,456.7|1.234,56|1 234,5|1'234.50|192.168.100.200|1.234.567",
		"$1,250.00|($45.00)|-$0.00|$ -|12 €|CAD101|CAD 101|45,-|USD 1.5|'-12|+12|+12345678",
		"5%|12.5%|0%|10|0.05|-3%|",
		"6.40 DR|12.00 CR|0.00 CR|5 CR|3.20|-3.20",
		"2E5|0e0|1.5E+03|1e-2|12|１２|1\x00|\x001",
		"123456789012345|0.123456789|1.00000000000001|99999.999",
		"N/A|-|#DIV/0!|TBD|12|1.5|a text that is longer than any pattern 12",
		"2026-01-31|2026-02-01|0000-00-00|2569-01-15||N/A",
		"03/04/2026|31/01/26|1/31/2026|01.31.2026|03.04.2026|15/01/69|31-Jan-26|Jan 31, 2026",
		"2026-01-31|2026-01-31 08:30|2026-01-31T08:30:00+01:00|2026-01-31 08:30 EST|2026-06-01T08:30Z",
		"8:30|08:30:15|37:30:00|8:30 PM|41:30|2026-01-31",
		"true|FALSE|Yes|no|NO||maybe",
	} {
		for variant := range uint64(6) {
			f.Add(examples, uint64(seed)<<8|variant)
		}
	}
	f.Fuzz(func(t *testing.T, examples string, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 1))
		column := raw{ctx: t.Context(), table: randomColumn(t, random, strings.Split(strings.ToValidUTF8(examples, "?"), "|"))}
		for _, family := range []scalar.Type{scalar.Number, scalar.Date, scalar.Time, scalar.Boolean} {
			s := style{
				family: family, Convention: scalar.Convention{Mark: scalar.Point, Order: scalar.MonthFirst},
				inUTC: random.IntN(2) == 0, negativeCredit: random.IntN(2) == 0, percents: percentRule(random.IntN(5) % 3),
			}
			if random.IntN(2) == 0 {
				s = s.opposite()
			}
			byForm, byCell := column.newReading(s), column.newReading(s)
			byCell.byCell = true
			if err := column.feed(byForm); err != nil || column.feed(byCell) != nil {
				t.Fatal(err)
			}
			got, want := byForm.finish(), byCell.finish()
			for row := range want.Len {
				if got.IsValid(row) != want.IsValid(row) || got.Value(row).String() != want.Value(row).String() {
					t.Fatalf("%+v: %q is %v, want %v", s, column.cell(row).Text, got.Value(row), want.Value(row))
				}
			}
			byForm.raw, byForm.builder, byCell.raw, byCell.builder = raw{}, nil, raw{}, nil
			if got.Type != want.Type || got.Scale != want.Scale || !reflect.DeepEqual(byForm, byCell) {
				t.Fatalf("got %v at scale %d, %+v\nwant %v at scale %d, %+v", got.Type, got.Scale, byForm, want.Type, want.Scale, byCell)
			}
		}
	})
}

func randomColumn(t *testing.T, random *rand.Rand, examples []string) *layout.Table {
	sheet := &grid.Sheet{Schema: make([]grid.Field, 2)}
	b := grid.NewBuilder(sheet, gridtest.Meter())
	oneIn := 1 << random.IntN(6)
	for row := range 1200 + random.IntN(2)*2000 {
		example := examples[random.IntN(len(examples))]
		b.Text(row+1, 0, strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' && random.IntN(oneIn) == 0 {
				return '0' + max(0, random.Int32N(14)-4)
			}
			return r
		}, example[:min(len(example), 200)]), 0)
		b.Text(row+1, 1, "keeps the row", 0)
	}
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
	// As in a CSV file, a blank cell is a part of its run.
	for _, batch := range sheet.Batches {
		batch.Columns[0].Kinds = nil
	}
	return layout.FromSchema(sheet)
}
