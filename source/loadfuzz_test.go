package source_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/snapshot"
	"github.com/rowcall/rowcall/internal/testkit/tabletest"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// FuzzLoadWithOptions takes text through the whole load, as a file or as the cells
// of a workbook, with options that the seed chooses. What loads must hold together,
// and come back unchanged from a snapshot and from Arrow.
func FuzzLoadWithOptions(f *testing.F) {
	paths, _ := filepath.Glob("testdata/rules/*.txt")
	seed := uint64(0)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, rule := range strings.Split(string(data), " --\n")[1:] {
			input, _, _ := strings.Cut(rule, "==>")
			seed++
			f.Add(input, seed)
		}
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		r := dice{rand.New(rand.NewPCG(seed, uint64(len(text))))}
		var from *source.Origin
		if r.oneIn(2) {
			from = r.workbook(strings.ToValidUTF8(text, "?"))
		}
		opts := r.options(strings.Count(text, "\n"))
		described, _ := json.Marshal(opts)
		t.Logf("options: %s", described)
		d, err := loadBorrowed(t, "t.csv", []byte(text), opts)
		if from != nil {
			d, err = source.Load(t.Context(), from, opts)
		}
		if _, panicked := errors.AsType[*parallel.PanicError](err); panicked {
			t.Fatal(err)
		}
		if err == nil {
			checkCopies(t, d)
		}
	})
}

type dice struct{ *rand.Rand }

func (r dice) oneIn(n int) bool { return r.IntN(n) == 0 }

// maybe returns one of values a third of the time, and otherwise the zero value.
func maybe[T any](r dice, values ...T) (none T) {
	if r.oneIn(3) {
		return values[r.IntN(len(values))]
	}
	return none
}

func (r dice) options(rows int) *source.Options {
	locale := func() string { return maybe(r, "en-US", "en-GB", "de", "zh-TW", "th", "ja") }
	headerRow := func() int { return maybe(r, source.NoHeader, 1, 2, 1+r.IntN(rows+2), 1<<30) }
	table := func() source.TableOptions {
		top, left := 1+r.IntN(rows+1), 'A'+r.IntN(4)
		return source.TableOptions{
			HeaderRow: headerRow(), Locale: locale(), KeepAllRows: r.oneIn(6),
			HeaderRows: maybe(r, 1, 2, 3, 1+r.IntN(rows+2)),
			Range: maybe(r, "Table1", fmt.Sprintf("%c%d:%c", left, top, left+r.IntN(5)),
				fmt.Sprintf("%c%d:%c%d", left, top, left+r.IntN(5), top+r.IntN(rows+2)), "A1:XFD1048576"),
		}
	}
	opts := &source.Options{
		Locale: locale(), AllText: r.oneIn(12), KeepHiddenColumns: r.oneIn(4),
		Tables: map[string]source.TableOptions{}, Columns: map[string]source.ColumnOptions{},
	}
	if r.oneIn(2) {
		opts.HeaderRow, opts.HeaderRows = headerRow(), maybe(r, 1, 2, 3)
	}
	for _, name := range []string{"t", "t (2)"} {
		if r.oneIn(3) {
			opts.Tables[name] = table()
		}
	}
	for _, name := range []string{"Column A", "Column B", "Column C", "Amount", "Date", "Item", "Name", "Qty", "Region", "Section", "Total"} {
		if r.oneIn(5) {
			opts.Columns[name] = source.ColumnOptions{Type: new(tabular.Type(r.IntN(int(tabular.Duration) + 1))), Locale: locale()}
		}
	}
	return opts
}

// workbook returns a sheet that has a row for each line of text, with random
// formats, formulas, styles, merges and declared ranges.
func (r dice) workbook(text string) *source.Origin {
	lines := strings.Split(text, "\n")
	span := func(first, count int) grid.Span {
		first += r.IntN(count)
		return grid.Span{First: first, Last: first + r.IntN(1+r.IntN(count))}
	}
	area := func() grid.Range { return grid.Range{Rows: span(1, len(lines)), Columns: span(0, 4)} }
	formats := numfmt.NewTable()
	formats.Add(grid.Format{Unit: "%"})
	sheet := &grid.Sheet{Name: "t", Formats: formats.Formats(), FrozenRows: maybe(r, 1, 2, 9), SummaryAbove: r.oneIn(4)}
	for range maybe(r, 1, 2, 5) {
		sheet.Merges = append(sheet.Merges, area())
	}
	for range maybe(r, 1, 2) {
		sheet.Declare(grid.Declared{Kind: grid.DeclaredKind(r.IntN(3)), Name: "Table1", Range: area(), HeaderRows: r.IntN(3), TotalRows: maybe(r, 1)})
	}
	if r.oneIn(5) {
		sheet.HiddenColumns = []grid.Span{span(0, 3)}
	}
	fetch := func(_ context.Context, meter *grid.Meter) (*origin.Content, error) {
		b := grid.NewBuilder(sheet, meter)
		for i, line := range lines {
			b.SetStyle(maybe(r, 0, grid.Bold, grid.Style(0).Indented(3)))
			b.Outline(grid.Span{First: i + 1, Last: i + 1}, maybe(r, 0, 0, 1, 2))
			flags := maybe(r, 0, 0, grid.Formula, grid.Formula|grid.Sum, grid.Formula|grid.Plus, grid.Formula|grid.SumBelow)
			for column, cell := range strings.Split(line, ",") {
				switch number, err := strconv.ParseFloat(cell, 64); {
				case r.oneIn(100):
					b.Unsaved(i+1, column, grid.Formula)
				case err == nil && number-number == 0: // a workbook holds no NaN or infinity
					b.Number(i+1, column, number, maybe(r, 0, 0, 0, r.IntN(len(sheet.Formats))), flags)
				default:
					b.Text(i+1, column, cell, 0)
				}
			}
		}
		return &origin.Content{Name: "t", Format: "gsheets", Workbook: &grid.Workbook{Sheets: []*grid.Sheet{sheet}}}, b.Finish()
	}
	return opaque.Seal[source.Origin](&origin.Origin{Name: "t", Place: "t", Fetch: fetch})
}

func checkCopies(t *testing.T, d *tabular.Dataset) {
	data, _, err := snapshot.Snapshot{Dataset: d}.Encode(t.Context())
	check(t, err)
	r := bytes.NewReader(data)
	preamble, err := snapshot.ReadPreamble(r)
	check(t, err)
	stored, err := snapshot.Read(t.Context(), preamble, r)
	check(t, err)
	for i, table := range d.Tables() {
		if checkRows(t, opaque.Open(table)); len(table.Columns()) == 0 {
			continue // a record with no fields carries nothing
		}
		exported, err := tabular.FromArrow(table.Name(), table.Arrow())
		check(t, err)
		for e := opaque.Open(exported); e != nil; e = e.Totals {
			e.Tab = opaque.Open(table).Tab
		}
		want := tabletest.Dump(opaque.Open(table))
		for _, copied := range []*tabular.Table{stored.Dataset.Tables()[i], exported} {
			if got := tabletest.Dump(opaque.Open(copied)); got != want {
				t.Fatalf("lost %q and gained %q", linesOnlyIn(want, got), linesOnlyIn(got, want))
			}
		}
	}
}

func linesOnlyIn(text, other string) []string {
	others := strings.Split(other, "\n")
	return slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return slices.Contains(others, line) })
}

// checkRows checks that no row of the sheet is in a table twice, whether as data or as a total.
func checkRows(t *testing.T, table *columnar.Table) {
	met := map[int]bool{}
	for part := table; part != nil; part = part.Totals {
		last := 0
		for row := range part.Len {
			number := part.RowNumbers.At(row)
			if number <= last || met[number] {
				t.Fatalf("row %d is out of order or repeated in\n%s", number, tabletest.Dump(table))
			}
			last, met[number] = number, true
		}
		sameType := func(a, b *columnar.Column) bool { return a.Type == b.Cells().Type && b.Cells().Len == part.Len }
		if !slices.EqualFunc(table.Columns, part.Columns, sameType) {
			t.Fatalf("the columns do not fit in\n%s", tabletest.Dump(table))
		}
	}
}
