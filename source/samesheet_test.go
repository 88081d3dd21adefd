package source_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/gsheets"
	st "github.com/rowcall/rowcall/source/sourcetest"
)

const wantSameSheet = `Jon's Q1, header in row 3
| Region text | Zip text | Amount number$ | Share number% | Ordered date | At datetime | Took duration | Paid boolean 
4 ["North" "00501" "1200.5" "0.125" "2026-01-31" "2026-01-31T08:30:00" "37:30:00" "true"]
5 ["North" "10001" "0" "" "2026-02-01" "2026-02-01T00:00:00" "01:30:00" "false"]
7 ["South" "94105" "74.69" "1" "2026-02-02" "2026-02-02T18:00:00" "" "false"]
`

// sameSheet is one untidy sheet: its rows from the third, with each column's format.
var sameSheet = struct {
	formats [][2]string
	rows    [][]any
}{
	[][2]string{
		{}, {"NUMBER", "00000"}, {"CURRENCY", `"$"#,##0.00`}, {}, {"PERCENT", "0.00%"},
		{"DATE", "dd/mm/yyyy"}, {"DATE_TIME", "m/d/yyyy h:mm:ss"}, {"TIME", "[h]:mm:ss"}, {},
	},
	[][]any{
		{"Region", "Zip", "Amount", "Margin", "Share", "Ordered", "At", "Took", "Paid"},
		{"North", 501.0, 1200.5, 1.0, 0.125, 46053.0, 46053 + 8.5/24, 37.5 / 24, true},
		{nil, 10001.0, 0.0, 2.0, nil, 46054.0, 46054.0, 1.5 / 24, false},
		{},
		{" South ", 94105.0, 74.689999999999998, 3.0, 1.0, 46055.0, 46055.75, nil, false},
		{"All regions", nil, 1275.19},
	},
}

func sameSheetAsWorkbook(t *testing.T) []byte {
	const tab = "Jon's Q1"
	book := excelize.NewFile()
	succeed(t, book.SetSheetName("Sheet1", tab))
	succeed(t, book.SetCellValue(tab, "A1", "Orders by region"))
	for i, row := range sameSheet.rows {
		for j, value := range row {
			ref, _ := excelize.CoordinatesToCellName(j+1, i+3)
			succeed(t, book.SetCellValue(tab, ref, value))
			if pattern := sameSheet.formats[j][1]; pattern != "" {
				style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &pattern})
				succeed(t, err)
				succeed(t, book.SetCellStyle(tab, ref, ref, style))
			}
		}
	}
	succeed(t, book.SetCellFormula(tab, "C8", "SUM(C4:C7)"))
	succeed(t, book.MergeCell(tab, "A4", "A5"))
	succeed(t, book.SetColVisible(tab, "D", false))
	_, err := book.NewSheet("Costs")
	succeed(t, err)
	succeed(t, book.SetCellValue("Costs", "A1", "Secret"))
	succeed(t, book.SetSheetVisible("Costs", false))
	var out bytes.Buffer
	succeed(t, book.Write(&out))
	return out.Bytes()
}

func sameSheetInGoogle() st.Spreadsheet {
	tab := st.Tab{
		Name: "Jon's Q1", Rows: [][]st.Cell{st.Row("Orders by region"), nil},
		Merges: []st.Merge{{Row: 3, Rows: 2, Columns: 1}}, HiddenColumns: []int{3},
	}
	for _, row := range sameSheet.rows {
		cells := make([]st.Cell, len(row))
		for j, value := range row {
			switch value := value.(type) {
			case string:
				cells[j] = st.Text(value)
			case float64:
				cells[j] = st.Number(value)
			case bool:
				cells[j] = st.Bool(value)
			}
			if format := sameSheet.formats[j]; format[0] != "" {
				cells[j] = cells[j].Format(format[0], format[1])
			}
		}
		tab.Rows = append(tab.Rows, cells)
	}
	tab.Rows[7][2] = tab.Rows[7][2].Formula("=SUM(C4:C7)")
	return st.Spreadsheet{Title: "Orders", Tabs: []st.Tab{
		tab, {Name: "Costs", Hidden: true, Rows: [][]st.Cell{st.Row("Secret")}}, {Name: "Chart", Type: "OBJECT"},
	}}
}

func TestSameSheetFromEverywhere(t *testing.T) {
	google, graph := st.NewSheets(), st.NewGraph()
	defer google.Close()
	defer graph.Close()
	workbook, link := sameSheetAsWorkbook(t), google.Put("orders", sameSheetInGoogle())
	smallPages := google.Options()
	smallPages.PageCells = 4 * 26
	file, err := source.Load(t.Context(), source.Bytes("orders.xlsx", workbook), nil)
	succeed(t, err)
	want := spellTables(file)
	if !strings.HasPrefix(want, wantSameSheet) || len(file.Info().Warnings) != 3 {
		t.Fatalf("the file gives\n%s", want)
	}
	calc, err := os.ReadFile("testdata/libreoffice/orders.ods") // the same workbook, as LibreOffice saves it
	succeed(t, err)
	for name, from := range map[string]*source.Origin{
		"ods":             source.Bytes("orders.ods", calc),
		"ods in drive":    resolved(t, google.PutFile("calc", "orders.ods", calc), google.Connection()),
		"ods in onedrive": resolved(t, graph.Put("calc", "orders.ods", calc), graph.Connection()),
		"sheets":          resolved(t, link, google.Connection()),
		"small pages":     resolved(t, link, gsheets.New(st.Tokens(), smallPages)),
		"drive":           resolved(t, google.PutFile("upload", "orders.xlsx", workbook), google.Connection()),
		"onedrive":        resolved(t, graph.Put("orders", "orders.xlsx", workbook), graph.Connection()),
	} {
		d, err := source.Load(t.Context(), from, nil)
		succeed(t, err)
		if got := spellTables(d); got != want {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
}
