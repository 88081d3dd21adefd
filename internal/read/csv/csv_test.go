package csv_test

import (
	stdcsv "encoding/csv"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/read/csv"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

func read(t *testing.T, text string, d csv.Dialect) (records [][]string, file *csv.File, err error) {
	file, err = csv.Read(t.Context(), text, d, &grid.Meter{Limits: grid.DefaultLimits()})
	if err != nil {
		return nil, nil, err
	}
	last := int32(0)
	for _, b := range file.Sheet.Batches {
		for i, number := range b.Rows {
			if number <= last {
				t.Fatalf("row %d follows row %d", number, last)
			}
			last = number
			var record []string
			for j := range b.Columns {
				record = append(record, file.Sheet.Cell(b, &b.Columns[j], i).Text)
			}
			records = appendTidy(records, record)
		}
	}
	return records, file, nil
}

// appendTidy adds a record as a grid holds it: trimmed, and not if it is blank.
func appendTidy(records [][]string, record []string) [][]string {
	var tidy []string
	for i, cell := range record {
		if cell = scalar.Trim(cell); cell != "" {
			tidy = append(append(tidy, make([]string, i-len(tidy))...), cell)
		}
	}
	if tidy == nil {
		return records
	}
	return append(records, tidy)
}

// TestChunksMeet writes files of several chunks whose cells mislead the guess
// of where a record starts.
func TestChunksMeet(t *testing.T) {
	for seed, pieces := range [][]string{
		{"a", "word", "12.5", "", "é"},
		{"a", "\n", ",", "\"", "word ", "\n\n"},
		{"\",", ",\"", "\n", "\"\n", "\n\"", "x"},
		{strings.Repeat("a line, of prose\n", 3000), "x", strings.Repeat("y", 1023)},
	} {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		var text strings.Builder
		var want [][]string
		w := stdcsv.NewWriter(&text)
		for text.Len() < 3<<19 {
			record := make([]string, 5)
			if random.IntN(2000) == 0 {
				record = make([]string, 900)
			}
			for i := range record {
				for range random.IntN(4) {
					record[i] += pieces[random.IntN(len(pieces))]
				}
				record[i] = "<" + record[i] + ">"
			}
			if err := w.Write(record); err != nil {
				t.Fatal(err)
			}
			want = appendTidy(want, record)
		}
		w.Flush()
		got, file, err := read(t, text.String(), csv.Dialect{})
		if err != nil || len(file.Repaired) > 0 || !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("seed %d: %d records, want %d; error %v", seed, len(got), len(want), err)
		}
	}
}

// FuzzRead holds the reader to encoding/csv wherever that accepts the text,
// apart from what this package reads as a spreadsheet program does.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"a,b\n1,2\n", "\"a\"\"b\",\"c\r\nd\"\r\n,,\n x , y \n", "a;b\n\"1,5\";'x'\n", "sep=|\na|b",
		"a,b,c\n1,\"x,2\n3,y\",4\n", "\"a \\\"b\\\"\",c\n", "a b \"c d\"\n1 2 \"3\"\n", "=\"007\",b\rc,d",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		_, _, _ = read(t, text, csv.Dialect{}) // it must not panic

		r := stdcsv.NewReader(strings.NewReader(text))
		records, err := r.ReadAll()
		bareCR := strings.Contains(strings.ReplaceAll(text, "\r\n", ""), "\r")
		if err != nil || bareCR || strings.ContainsAny(text, "\x00\x1a") || strings.Contains(text, `="`) || strings.Contains(strings.ToLower(text), "sep=") {
			return
		}
		var want [][]string
		for _, record := range records {
			want = appendTidy(want, record)
		}
		got, file, err := read(t, text, csv.Dialect{Separator: ',', Quote: '"', Escape: '"'})
		if err != nil {
			t.Fatal(err)
		}
		// Whole rows between two quotes are read as rows, with a warning.
		if len(file.Repaired) > 0 && len(got) > len(want) {
			return
		}
		if !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

// TestRegularRecordsAmongOthers writes records that are mostly regular, so that
// every other kind of cell meets the loop that reads those.
func TestRegularRecordsAmongOthers(t *testing.T) {
	regular := []string{"a", "12.5", "", "two words", "x, y", "é", "東京"}
	others := []string{" padded", "padded ", "\u00a0x", "x\u00a0", `say "so"`, `"`, "two\nlines", "a\tb", `back\slash`, ",", ", ", strings.Repeat("y", 1024)}
	for seed, separator := range []rune{',', ';', '\t', ','} {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		var text strings.Builder
		var want [][]string
		w := stdcsv.NewWriter(&text)
		w.Comma, w.UseCRLF = separator, seed%2 == 1
		for range 20_000 {
			record := make([]string, 3)
			if random.IntN(500) == 0 {
				record = make([]string, 2+2*random.IntN(2))
			}
			for i := range record {
				if record[i] = regular[random.IntN(len(regular))]; random.IntN(200) == 0 {
					record[i] = others[random.IntN(len(others))]
				}
			}
			if err := w.Write(record); err != nil {
				t.Fatal(err)
			}
			want = appendTidy(want, record)
		}
		w.Flush()
		got, file, err := read(t, text.String(), csv.Dialect{Separator: byte(separator), Quote: '"', Escape: '"'})
		if err != nil || len(file.Repaired) > 0 || !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("seed %d: %d records, want %d; error %v", seed, len(got), len(want), err)
		}
	}
}

// FuzzRegularRecords checks that lines read the same at the end of a file, where
// each is read by itself, as in the middle of regular records.
func FuzzRegularRecords(f *testing.F) {
	for _, seed := range []string{"1,\"a,b\",c", ",,", "\"\",\"\",\"\"", "1,2", "1,2,3,4\r5,6,7", " a,=\"07\",\"b\" ", "a,\"b\"\"c\",\"d\\\\\""} {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, lines string, backslash bool) {
		d := csv.Dialect{Separator: ',', Quote: '"', Escape: '"'}
		if backslash {
			d.Escape = '\\'
		}
		const row = "a,b,c\n"
		head := strings.Repeat(row, 300) + lines + "\n" + strings.Repeat(row, 3)
		want, file, err := read(t, head, d)
		if err != nil || len(file.Repaired) > 0 || len(lines) > 2000 {
			return
		}
		got, _, err := read(t, head+strings.Repeat(row, 1500), d)
		if err != nil || len(got) != len(want)+1500 || !slices.EqualFunc(got[:len(want)], want, slices.Equal) {
			t.Errorf("got %q, want %q; error %v", got[min(300, len(got)):min(310, len(got))], want[300:], err)
		}
	})
}
