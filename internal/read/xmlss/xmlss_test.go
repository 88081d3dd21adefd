package xmlss_test

import (
	"errors"
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlss"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

// workbook returns a workbook whose sheet S has that content.
func workbook(sheet string) []byte {
	return []byte(`<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Styles>
<Style ss:ID="share"><NumberFormat ss:Format="Percent"/></Style>
<Style ss:ID="money"><NumberFormat ss:Format="&quot;$&quot;#,##0.00"/></Style>
<Style ss:ID="total" ss:Parent="money"><Font ss:Bold="1"/><Alignment ss:Indent="1"/></Style>
<Style ss:ID="padded"><Alignment ss:Horizontal="Right" ss:Indent="1"/></Style>
<Style ss:ID="hours"><NumberFormat ss:Format="[h]:mm"/></Style>
<Style ss:ID="plain"><NumberFormat ss:Format="General Number"/></Style>
</Styles><Worksheet ss:Name="S">` + sheet + `</Worksheet></Workbook>`)
}

func data(typ, value string) string { return `<Data ss:Type="` + typ + `">` + value + `</Data>` }

var cases = map[string]struct{ sheet, cells, layout string }{
	"types": {
		`<Table><Row><Cell>` + data("Number", " 1.5E3 ") + `</Cell><Cell>` + data("Boolean", "1") + `</Cell><Cell>` + data("Error", "#N/A") + `</Cell><Cell>` + data("Number", "n/a") +
			`</Cell><Cell>` + data("DateTime", "2026-01-31T00:00:00.000") + `</Cell><Cell>` + data("DateTime", "1899-12-31T06:00:00.000") +
			`</Cell><Cell ss:StyleID="hours">` + data("DateTime", "1900-01-01T12:00:00.000") + `</Cell><Cell>` + data("DateTime", "2026-01-31T12:00:00") + `</Cell></Row></Table>`,
		`S: A1=1500 B1=TRUE C1=#N/A D1="n/a" E1=46053@date F1=0.25@time G1=1.5@duration H1=46053.5@datetime`, "",
	},
	"rich text and comments": {
		`<Table><Row><Cell><Comment>` + data("String", "private") + `</Comment><ss:Data ss:Type="String"><B>R&D</B>&#10;<Font><![CDATA[<b>]]></Font></ss:Data></Cell></Row></Table>`,
		`S: A1="R&D\n<b>"`, "",
	},
	"styles of cells, rows and columns": {
		`<Table><Column ss:Index="2" ss:Span="1" ss:StyleID="share"/><Column ss:Hidden="1"/><Row><Cell ss:Index="3">` + data("Number", "1") + `</Cell></Row>` +
			`<Row ss:StyleID="total"><Cell>` + data("Number", "2") + `</Cell><Cell ss:StyleID="plain">` + data("Number", "3") + `</Cell></Row></Table>`,
		`S: C1=1@% A2=2@$ B2=3`, "A2=bold A2=indent3 hidden[{3 3}]",
	},
	"an indent from the right": {
		`<Table><Row><Cell ss:StyleID="padded">` + data("String", "a") + `</Cell></Row></Table>`, `S: A1="a"`, "",
	},
	"indexes, spans and merges": {
		`<Table><Row ss:Span="999999"/><Row><Cell ss:MergeAcross="2" ss:MergeDown="999999999">` + data("String", "a") + `</Cell><Cell>` + data("String", "b") + `</Cell></Row></Table>`,
		`S: A1000001="a" D1000001="b"`, "merges[{{1000001 1001000000} {0 2}}]",
	},
	"formulas": {
		`<Table><Row ss:Index="4"><Cell ss:Formula="=SUM(R[-3]C:R[-1]C)">` + data("Number", "6") + `</Cell><Cell ss:Formula="=SUM(R1C1:R3C1)">` + data("Number", "6") +
			`</Cell><Cell ss:Formula="=RC[-1]*2"/></Row></Table>`,
		`S: A4=sum:6 B4=formula:6 C4=formula:?`, "",
	},
	"panes and a filter": {
		`<Table/><WorksheetOptions><FreezePanes/><SplitHorizontal>2</SplitHorizontal></WorksheetOptions><AutoFilter x:Range="R2C1:R9C3"/>`,
		`S:`, "filter:=A2:C9/1/0 frozen=2,0",
	},
	"a hidden sheet": {
		`<Table><Row><Cell>` + data("String", "private") + `</Cell></Row></Table><WorksheetOptions><Visible>SheetVeryHidden</Visible></WorksheetOptions>`,
		`S (hidden):`, "",
	},
}

func TestCells(t *testing.T) {
	for name, c := range cases {
		book, err := xmlss.Read(t.Context(), workbook(c.sheet), gridtest.Meter())
		if got := gridtest.Outcome(t, book, err); got != c.cells || !xmlss.Sniff(workbook(c.sheet)) {
			t.Errorf("%s: error %v\n got %s\nwant %s", name, err, got, c.cells)
		} else if got := gridtest.Layout(book.Sheets[0]); got != c.layout {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.layout)
		}
	}
}

func TestAFileCutAnywhereIsRefused(t *testing.T) {
	whole := workbook(cases["types"].sheet)
	for size := range whole {
		if _, err := xmlss.Read(t.Context(), whole[:size], gridtest.Meter()); !errors.Is(err, grid.ErrDamaged) {
			t.Fatalf("cut at %d: error %v", size, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		f.Add(workbook(c.sheet))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		xmlss.Sniff(text)
		book, err := xmlss.Read(t.Context(), text, gridtest.SmallMeter())
		gridtest.Outcome(t, book, err)
	})
}
