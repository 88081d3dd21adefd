package source_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/rowcall/rowcall/source"
)

func textFile(text string) *source.Origin { return source.Bytes("t.csv", []byte(text)) }

func TestRefusals(t *testing.T) {
	cutStream := io.MultiReader(strings.NewReader("a,b\n1,2\n"), iotest.ErrReader(io.ErrUnexpectedEOF))
	lostStream := io.MultiReader(strings.NewReader("a,b\n1,2\n"), iotest.ErrReader(&fs.PathError{Op: "read", Path: "share", Err: io.EOF}))
	for name, c := range map[string]struct {
		from   *source.Origin
		limits source.Limits
		is     error
		says   string
	}{
		"missing":          {from: source.File("no/t.csv"), is: fs.ErrNotExist},
		"blank lines":      {from: textFile("\ufeff\n,,\n"), is: source.ErrEmpty},
		"cut in a quote":   {from: textFile("a,b,c\n1,2,3\n4,\"five and"), is: source.ErrDamaged, says: "cut off"},
		"cut in a letter":  {from: textFile("a,b\né,caf\xc3"), is: source.ErrDamaged, says: "inside a character"},
		"cut stream":       {from: source.Reader("t.csv", cutStream), is: io.ErrUnexpectedEOF},
		"lost stream":      {from: source.Reader("t.csv", lostStream), is: io.EOF},
		"JSON":             {from: textFile(`{"error": "expired", "code": 401}`), is: source.ErrUnsupported, says: "JSON"},
		"XML":              {from: textFile(`<?xml version="1.0"?><Workbook/>`), is: source.ErrUnsupported, says: "XML"},
		"an HTML table":    {from: textFile("\n<table><tr><td>1</td></tr></table>"), is: source.ErrUnsupported, says: "HTML"},
		"binary":           {from: textFile(strings.Repeat("\x02a\x05\x10", 99)), is: source.ErrUnsupported, says: "binary"},
		"random bytes":     {from: textFile(randomBytes(3000)), is: source.ErrUnsupported, says: "binary"},
		"UTF-16, unmarked": {from: textFile("a\x00,\x00b\x00\n\x00"), is: source.ErrUnsupported, says: "Options.Encoding"},
		"input":            {from: textFile("a,b\n1,2\n"), limits: source.Limits{InputBytes: 7}, is: source.ErrLimit, says: "InputBytes"},
		"endless input":    {from: source.Reader("t.csv", endless{}), limits: source.Limits{InputBytes: 1 << 16}, is: source.ErrLimit, says: "InputBytes"},
		"columns":          {from: textFile("a,b\n" + strings.Repeat("1,", 16384) + "1"), is: source.ErrLimit, says: "Columns"},
		"cells":            {from: textFile("a,b\n1,2\n"), limits: source.Limits{Cells: 3}, is: source.ErrLimit, says: "Cells"},
		"a bare cell":      {from: textFile("a,b\n1," + strings.Repeat("x", 1<<20+1)), is: source.ErrLimit, says: "CellBytes"},
		"a quoted cell":    {from: textFile("a,b\n1,\"0123456789\"\n"), limits: source.Limits{CellBytes: 9}, is: source.ErrLimit, says: "CellBytes"},
	} {
		_, err := source.Load(t.Context(), c.from, &source.Options{Limits: c.limits})
		if !errors.Is(err, c.is) || !strings.Contains(err.Error(), "t.csv") || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: error %v, want %v naming the file and %q", name, err, c.is, c.says)
		}
	}
}

func randomBytes(n int) string {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return string(data)
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestBadOptions(t *testing.T) {
	for says, opts := range map[string]source.Options{
		"Encoding": {Encoding: "klingon"},
		"Locale":   {Columns: map[string]source.ColumnOptions{"a": {Locale: "not a tag"}}},
		"Dialect":  {Dialect: source.Dialect{Separator: '"'}},
	} {
		if _, err := source.Load(t.Context(), textFile("a\n1\n"), &opts); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("error %v does not name the %s", err, says)
		}
	}
}

func TestGivenEncoding(t *testing.T) {
	const text = "Город\nМосква\n"
	koi8, _ := charmap.KOI8R.NewEncoder().String(text)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
	for encoding, data := range map[string]string{"koi8-r": koi8, "utf-16le": utf16, "utf-8": "\ufeff" + text} {
		d, err := source.Load(t.Context(), textFile(data), &source.Options{Encoding: encoding})
		check(t, err)
		if got := render(d); got != "Город\n= Москва\n" || d.Info().Encoding != encoding {
			t.Errorf("%s read as %s: %s", encoding, d.Info().Encoding, got)
		}
	}
}

func TestProgressAndCancel(t *testing.T) {
	big := textFile("a,b\n" + strings.Repeat("some text,12\n", 200_000))
	var shares []float64
	_, err := source.Load(t.Context(), big, &source.Options{Progress: func(done float64) { shares = append(shares, done) }})
	if err != nil || len(shares) < 3 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Errorf("progress %v, error %v", shares, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := source.Load(ctx, big, &source.Options{Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled load gave %v", err)
	}
}

// TestTypesComeFromTheWholeColumn hides what decides a column far from any sample of it.
func TestTypesComeFromTheWholeColumn(t *testing.T) {
	const rows = 16 * 400
	var text strings.Builder
	text.WriteString("Words first,Late code,Late order,Sparse\n")
	for i := range rows {
		cells := []string{"12", "12", "03/04/2026", ""}
		if i%400 == 0 {
			cells[0] = "TBD"
		}
		if i == rows-2 {
			cells[1], cells[2], cells[3] = "007", "25/04/2026", "1.5"
		}
		fmt.Fprintln(&text, strings.Join(cells, ","))
	}
	d, err := source.Load(t.Context(), textFile(text.String()), nil)
	check(t, err)
	const want = "Words first:number|Late code:unordered|Late order:date|Sparse:number\n= TBD|12|2026-04-03| / 12|12|"
	if got := render(d); !strings.HasPrefix(got, want) {
		t.Errorf("got %.200s", got)
	}
}

func TestWorkbookLayouts(t *testing.T) {
	type cells = map[string]any
	for name, c := range map[string]struct {
		cells  cells // a string that starts with = is a formula
		merges []string
		hide   string
		opts   source.Options
		want   string
	}{
		"a far-off cell": {
			cells: cells{"A1": "Item", "B1": "Qty", "A2": "Hammer", "B2": 12, "XFD1048576": "x"},
			want:  "Item|Qty:number\n= Hammer|12\n! footnote\n",
		},
		"one heading over some columns": {
			cells:  cells{"B1": "2026", "A2": "Town", "B2": "Revenue", "C2": "Units", "A3": "Ashby", "B3": 1.5, "C3": 2},
			merges: []string{"B1:C1"},
			want:   "Town|2026 Revenue:number|2026 Units:number\n= Ashby|1.5|2\n",
		},
		"a heading merged over text is no second header row": {
			cells:  cells{"A1": "Name", "C1": "Town", "A2": "Ada", "B2": "Lee", "C2": "Ashby", "A3": "Bo", "B3": "Kim", "C3": "Cray"},
			merges: []string{"A1:B1"},
			want:   "Name|Name (2)|Town\n= Ada|Lee|Ashby / Bo|Kim|Cray\n",
		},
		"numbers under a merged heading": {
			cells:  cells{"A1": "Model", "B1": "Size", "B2": 38, "C2": 40, "A3": "Boot", "B3": 1, "C3": 2},
			merges: []string{"A1:A2", "B1:C1"},
			want:   "Model|Size 38:number|Size 40:number\n= Boot|1|2\n",
		},
		"two groups over text": {
			cells: cells{"A1": "Person", "C1": "Place", "A2": "First", "B2": "Last", "C2": "Town", "D2": "County",
				"A3": "Ada", "B3": "Lee", "C3": "Ashby", "D3": "Kent"},
			merges: []string{"A1:B1", "C1:D1"},
			want:   "Person First|Person Last|Place Town|Place County\n= Ada|Lee|Ashby|Kent\n",
		},
		"a header of three rows": {
			cells: cells{"A1": "Town", "B1": 2025, "B2": "H1", "D2": "H2", "B3": "In", "C3": "Out", "D3": "In", "E3": "Out",
				"A4": "Ashby", "B4": 1, "C4": 2, "D4": 3, "E4": 4},
			merges: []string{"A1:A3", "B1:E1", "B2:C2", "D2:E2"},
			want:   "Town|2025 H1 In:number|2025 H1 Out:number|2025 H2 In:number|2025 H2 Out:number\n= Ashby|1|2|3|4\n",
		},
		"a merged heading that starts in a hidden column": {
			cells:  cells{"A1": "Town", "B1": "Q1", "B2": "Cost", "C2": "In", "D2": "Out", "A3": "Ashby", "B3": 1, "C3": 2, "D3": 3},
			merges: []string{"A1:A2", "B1:D1"}, hide: "B",
			want: "Town|Q1 In:number|Q1 Out:number\n= Ashby|2|3\n! hidden_column\n",
		},
		"a note merged across the table": {
			cells:  cells{"A1": "Item", "B1": "Qty", "A2": "Hammer", "B2": 12, "A3": "Prices exclude VAT"},
			merges: []string{"A3:B3"},
			want:   "Item|Qty:number\n= Hammer|12\n! footnote\n",
		},
		"a header merged downward is no data": {
			cells:  cells{"A1": "Item", "B1": "Qty", "A3": "Hammer", "B3": 12},
			merges: []string{"A1:A2", "B1:B2"},
			want:   "Item|Qty:number\n= Hammer|12\n",
		},
		"a sum of the rows above with no saved value": {
			cells: cells{"A1": "Item", "B1": "Qty", "A2": "Hammer", "B2": 12, "A3": "Rasp", "B3": 3, "A4": "All", "B4": "=SUM(B2:B3)"},
			want:  "Item|Qty:number\n= Hammer|12 / Rasp|3\n! totals_row\n",
		},
		"a bundle with a quantity of its own": {
			cells: cells{"A1": "Item", "B1": "Qty", "C1": "Price", "A2": "Hammer", "B2": 1, "C2": 12, "A3": "Bundle", "B3": 5, "C3": "=SUM(C2:C2)"},
			want:  "Item|Qty:number|Price:number\n= Hammer|1|12 / Bundle|5|\n! possible_total\n! unsaved_formulas\n",
		},
		"a row filled only in a hidden column": {
			cells: cells{"A1": "Item", "B1": "Cost", "C1": "Qty", "A2": "Hammer", "B2": 1, "C2": 12, "B3": 2},
			hide:  "B",
			want:  "Item|Qty:number\n= Hammer|12\n! hidden_column\n",
		},
		"hidden columns on request": {
			cells: cells{"A1": "Item", "B1": "Cost", "A2": "Hammer", "B2": 1},
			hide:  "B", opts: source.Options{KeepHiddenColumns: true},
			want: "Item|Cost:number\n= Hammer|1\n",
		},
	} {
		f := excelize.NewFile()
		for ref, value := range c.cells {
			if formula, ok := strings.CutPrefix(fmt.Sprint(value), "="); ok {
				check(t, f.SetCellFormula("Sheet1", ref, formula))
			} else {
				check(t, f.SetCellValue("Sheet1", ref, value))
			}
		}
		for _, merge := range c.merges {
			first, last, _ := strings.Cut(merge, ":")
			check(t, f.MergeCell("Sheet1", first, last))
		}
		if c.hide != "" {
			check(t, f.SetColVisible("Sheet1", c.hide, false))
		}
		data, err := f.WriteToBuffer()
		check(t, err)
		d, err := source.Load(t.Context(), source.Reader("t.xlsx", data), &c.opts)
		check(t, err)
		if got := render(d); got != c.want {
			t.Errorf("%s: got\n%swant\n%s", name, got, c.want)
		}
	}
}

// FuzzLoad takes any text through layout and inference.
func FuzzLoad(f *testing.F) {
	paths, _ := filepath.Glob("testdata/rules/*.txt")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, rule := range strings.Split(string(data), " --\n")[1:] {
			input, _, _ := strings.Cut(rule, "==>")
			f.Add(input)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := loadBorrowed(t, "t.csv", []byte(text), nil)
		if err != nil {
			return
		}
		for _, table := range d.Tables() {
			last := 0
			for i := range table.Len() {
				if table.RowNumber(i) <= max(last, table.HeaderRow()) || len(table.Row(i)) == 0 {
					t.Fatalf("row %d of %s follows row %d:\n%s", table.RowNumber(i), table.Name(), last, render(d))
				}
				last = table.RowNumber(i)
			}
		}
	})
}
