package layout_test

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/layout"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
	"github.com/rowcall/rowcall/tabular"
)

var update = flag.Bool("update", false, "rewrite the expected text of testdata/sheets.txt")

// parseSheet builds a worksheet from the notation that testdata/sheets.txt explains.
func parseSheet(t testing.TB, text string) (*grid.Sheet, layout.TableOptions) {
	t.Helper()
	sheet, opts := &grid.Sheet{Name: "Sheet"}, layout.TableOptions{}
	b, row := grid.NewBuilder(sheet, gridtest.Meter()), 0
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		directive, isDirective := strings.CutPrefix(line, "@")
		if !isDirective {
			row++
			for column, cell := range strings.Split(line, "|") {
				addCell(b, row, column, cell)
			}
			continue
		}
		words := append(strings.Fields(directive), "", "", "", "")
		r, _ := xmlscan.ParseRange([]byte(words[1]))
		switch words[0] {
		case "table":
			sheet.Declare(grid.Declared{Kind: grid.Table, Range: r, Name: words[2], HeaderRows: 1, TotalRows: strings.Count(words[3], "totals")})
		case "filter":
			sheet.Declare(grid.Declared{Kind: grid.AutoFilter, Range: r, HeaderRows: 1})
		case "merge":
			sheet.Merges = append(sheet.Merges, r)
		case "hide":
			sheet.HiddenColumns = append(sheet.HiddenColumns, r.Columns)
		case "group":
			b.Outline(r.Rows, 1)
		case "freeze":
			sheet.FrozenRows = r.Rows.Last
		case "range":
			opts.Range = words[1]
		}
	}
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
	return sheet, opts
}

func addCell(b *grid.Builder, row, column int, text string) {
	text, bold := strings.CutPrefix(text, "*")
	if b.SetStyle(0); bold {
		b.SetStyle(grid.Bold)
	}
	var flags grid.Kind
	for mark, flag := range map[string]grid.Kind{"=": 0, "Σ": grid.Sum, "⊕": grid.Plus, "↓": grid.SumBelow} {
		if rest, marked := strings.CutPrefix(text, mark); marked {
			text, flags = rest, grid.Formula|flag
		}
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && scalar.HasDigit(text) {
		b.Number(row, column, n, 0, flags)
	} else {
		b.Text(row, column, text, flags)
	}
}

func findWithin(t testing.TB, text string, limits grid.Limits) ([]*layout.Table, []tabular.Warning, error) {
	t.Helper()
	sheet, given := parseSheet(t, text)
	options := func(_ string, first bool) layout.TableOptions {
		if first {
			return given
		}
		return layout.TableOptions{}
	}
	return layout.Find(t.Context(), &grid.Workbook{Sheets: []*grid.Sheet{sheet}}, limits, layout.Options{Table: options})
}

func find(t testing.TB, text string) ([]*layout.Table, []tabular.Warning) {
	t.Helper()
	tables, warnings, err := findWithin(t, text, grid.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return tables, warnings
}

// describe prints what each stage found: the tables, their columns and
// captions, the role of each row, and the codes of the warnings.
func describe(tables []*layout.Table, warnings []tabular.Warning) string {
	var out strings.Builder
	for _, table := range tables {
		var columns []string
		for _, c := range table.Columns {
			if c.LabelsOnce {
				c.Name += " (labels once)"
			}
			columns = append(columns, c.Name)
		}
		fmt.Fprintf(&out, "%s: %s\n", strings.TrimSpace(table.Name+" "+table.ExcelName), strings.Join(columns, "|"))
		if table.Title != "" || len(table.Notes) > 0 {
			fmt.Fprintf(&out, "  caption %q %q %q\n", table.Title, table.Details, table.Notes)
		}
		for _, r := range table.Roles {
			fmt.Fprintln(&out, strings.TrimRight(fmt.Sprintf("  %d-%d %s %s", r.First, r.Last, r.Role, r.Reason), " "))
		}
	}
	for _, w := range warnings {
		fmt.Fprintf(&out, "! %s\n", w.Code)
	}
	return out.String()
}

func TestSheets(t *testing.T) {
	const path = "testdata/sheets.txt"
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i, f := range archive.Files {
		t.Run(f.Name, func(t *testing.T) {
			sheet, want, _ := strings.Cut(string(f.Data), "==>\n")
			got := describe(find(t, sheet))
			if archive.Files[i].Data = []byte(sheet + "==>\n" + got); got != want && !*update {
				t.Errorf("got\n%swant\n%s", got, want)
			}
		})
	}
	if *update {
		if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestScale(t *testing.T) {
	for _, c := range []struct {
		title, phrase string
		power         int
	}{
		{"(in thousands of euros)", "in thousands of euros", 3},
		{"Results for 2026, in millions", "in millions", 6},
		{"Sales [In thousands (12,740 represents 12,740,000)]", "In thousands", 3},
		{"(Million metric tons)", "Million metric tons", 6},
		{"Budget ($000)", "$000", 3},
		{"Revenue, £m", "£m", 6},
		{"$Millions", "$Millions", 6},
		{"Assets (USD bn)", "USD bn", 9},
		{"Amounts in '000", "Amounts in '000", 3},
		{"Bilanz (in Tsd. EUR)", "in Tsd. EUR", 3},
		{"Umsatz in Mio. €", "Umsatz in Mio. €", 6},
		{"Bilan (en milliers d'euros)", "en milliers d'euros", 3},
		{"Ventas (en miles de millones)", "en miles de millones", 9},
		{"Выручка, в тыс. руб.", "в тыс. руб", 3},
		{"売上（単位：千円）", "単位：千円", 3},
		{"售额（单位：万元）", "单位：万元", 4},
		{"Cities of over 1 million people", "", 0},
		{"Orders above $1,000", "", 0},
		{"Prizes of $5 million or more", "", 0},
		{"Rate per thousand births", "", 0},
		{"Deaths per 100,000", "", 0},
		{"Deaths (per 1,000 people)", "", 0},
		{"Thousand Oaks branch sales", "", 0},
		{"Investing in millions of homes", "", 0},
		{"Output in millions of chained dollars", "Output in millions of chained dollars", 6},
		{"Distances in miles", "", 0},
		{"Heights (in m)", "", 0},
		{"Sales in 2000", "", 0},
		{"Prices of the 2000s", "", 0},
	} {
		tables, _ := find(t, c.title+"\n\nLine|Amount\nRent|10\nWages|55\n")
		if got := tables[0].Caption; got.ScaleNote != c.phrase || got.ScalePower != c.power {
			t.Errorf("%s: got %q and %d, want %q and %d", c.title, got.ScaleNote, got.ScalePower, c.phrase, c.power)
		}
	}
}
