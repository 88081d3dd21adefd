package columnar_test

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/scalar/packed"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// TestTextBuilderKeepsEveryText builds columns whose sample misleads the builder,
// so that it changes its layout in the middle of a run.
func TestTextBuilderKeepsEveryText(t *testing.T) {
	const rows = 5000
	long := strings.Repeat("long ", 2000)
	samples := map[string]func(row int) string{"few": func(int) string { return "a" }, "distinct": strconv.Itoa}
	for name, text := range map[string]func(r *rand.Rand, row int) string{
		"few":      func(r *rand.Rand, _ int) string { return strings.Repeat("a", r.IntN(40)) },
		"hundreds": func(r *rand.Rand, _ int) string { return "an item with a long name " + strconv.Itoa(r.IntN(600)) },
		"half distinct": func(r *rand.Rand, row int) string {
			return []string{"", "x", strconv.Itoa(row), strconv.Itoa(-row)}[r.IntN(4)]
		},
		"one long, often": func(r *rand.Rand, row int) string { return []string{long, strconv.Itoa(row)}[r.IntN(2)] },
	} {
		for layout, sample := range samples {
			random, texts := rand.New(rand.NewPCG(1, 2)), make([]string, rows)
			for row := range texts {
				texts[row] = text(random, row)
			}
			b := columnar.NewTextBuilder(rows, sample)
			b.ExpectSharedTexts()
			var buffer packed.Buffer
			for row := 0; row < rows; row++ {
				first := row
				for end := min(row+random.IntN(packed.MaxRun), rows-1); row < end && len(texts[row]) <= columnar.LongText; row++ {
					buffer.Add(texts[row])
				}
				if b.SetRun(first, buffer.Run()); texts[row] != "" {
					b.Set(row, texts[row])
				}
			}
			cells, err := b.Finish()
			if err != nil {
				t.Fatal(err)
			}
			for row, want := range texts {
				if cells.Text(row) != want || cells.IsValid(row) != (want != "") {
					t.Fatalf("%s, sampled as %s: row %d is %.20q, want %.20q", name, layout, row, cells.Text(row), want)
				}
			}
			if size := len(cells.Strings.Bytes); size > rows*columnar.LongText {
				t.Errorf("%s, sampled as %s: %d bytes of text", name, layout, size)
			}
		}
	}
}

func TestBuilderMarksTheRowsOfEveryRun(t *testing.T) {
	const rows = 3000
	random := rand.New(rand.NewPCG(3, 4))
	b, want := columnar.NewBuilder(scalar.Number, rows), make([]string, rows)
	for row := random.IntN(3); row < rows; row += random.IntN(3) {
		var buffer packed.Buffer
		coefs, scale, blanks := make([]int64, min(1+random.IntN(150), rows-row)), random.IntN(3), random.IntN(2)
		for i := range coefs {
			if random.IntN(3) >= blanks {
				coefs[i] = random.Int64N(2_000_000) - 1_000_000
				want[row+i] = string(scalar.AppendDecimal(nil, coefs[i], scale))
			}
			buffer.Add(want[row+i])
		}
		b.SetRun(row, buffer.Run(), coefs, scale)
		row += len(coefs)
	}
	cells := b.Finish()
	for row := range rows {
		if got := cells.Value(row).String(); got != want[row] {
			t.Fatalf("row %d is %q, want %q", row, got, want[row])
		}
	}
}

// TestCodesWidenInTime has just as many distinct texts as a width of codes can hold, and one more.
func TestCodesWidenInTime(t *testing.T) {
	for _, distinct := range []int{255, 256, 65_535, 65_536} {
		text := func(row int) string { return strconv.Itoa(row % distinct) }
		rows := make([]int32, 8*distinct)
		for i := range rows {
			rows[i] = int32(i)
		}
		built, err := columnar.BuildText(len(rows), text)
		if err != nil || !built.IsDictionary() {
			t.Fatalf("%d texts: %v, or no dictionary", distinct, err)
		}
		taken := built.Take(rows)
		for row := range rows {
			if built.Text(row) != text(row) || taken.Text(row) != text(row) {
				t.Fatalf("%d texts: row %d is %q, and %q once taken", distinct, row, built.Text(row), taken.Text(row))
			}
		}
	}
}

// TestTextBuilderSamplesRowsOfALongColumn guards a product that overflows where an int has 32 bits.
func TestTextBuilderSamplesRowsOfALongColumn(t *testing.T) {
	const rows = 1_000_000
	last := -1
	columnar.NewTextBuilder(rows, func(row int) string {
		if row <= last || row >= rows {
			t.Fatalf("sampled row %d after row %d", row, last)
		}
		last = row
		return strconv.Itoa(row)
	})
	if last < rows*99/100 {
		t.Errorf("the sample ends at row %d", last)
	}
}
