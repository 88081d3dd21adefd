package xlsx_test

import (
	"archive/zip"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

var cellCases = []struct{ name, rows, want string }{
	{
		"numbers",
		`<row r="1"><c r="A1"><v>-12.5</v></c><c r="B1" t="n"><v>74.689999999999998</v></c><c r="C1"><v> 1E+3 </v></c><c r="D1"><v>INF</v></c><c r="E1"><v>n/a</v></c><c r="F1"><v/></c></row>`,
		`A1=-12.5 B1=74.69 C1=1000 D1=#NUM! E1="n/a"`,
	},
	{
		"as LibreOffice and openpyxl spell them",
		`<row r="1" outlineLevel="0"><c r="A1" t="n"><v>2</v></c><c r="B1" s="1" t="n" /></row>` +
			`<row r="2" outlineLevel="0"><c r="A2" t="n"><f aca="false">SUM(A1:A1)</f><v>2</v></c></row>`,
		`A1=2 A2=sum:2`,
	},
	{
		"styles",
		`<row r="1"><c r="A1" s="1"><v>46023</v></c><c r="B1" s="2"><v>0.5</v></c><c s="3" r="C1"><v>2</v></c><c r="D1" s="77"><v>1</v></c><c r="E1" s=""><v>1</v></c><c r="F1" s="1"/></row>`,
		`A1=46023@date B1=0.5@% C1=2@duration D1=1 E1=1`,
	},
	{
		"shared strings",
		`<row r="1"><c r="A1" t="s"><v>1</v></c><c r="B1" t="s"><v>2</v></c></row><row r="2"><c r="A2" t="s"><v>0</v></c><c r="B2" t="s"><v>3</v></c><c r="C2" t="s"><v>4</v></c></row>`,
		`A2="one" B2="東京" C2="a & b\nc"`,
	},
	{
		"booleans and errors",
		`<row r="1"><c r="A1" t="b"><v>1</v></c><c r="B1" t="b"><v>false</v></c><c r="C1" t="e"><v>#DIV/0!</v></c></row>`,
		`A1=TRUE B1=FALSE C1=#DIV/0!`,
	},
	{
		"no references",
		`<row><c><v>1</v></c><c/><c><v>2</v></c></row><row/><row><c r="C3"><v>3</v></c><c><v>4</v></c></row><row r="9"/><row><c><v>5</v></c></row>`,
		`A1=1 C1=2 C3=3 D3=4 A10=5`,
	},
	{
		"escapes",
		`<row><c t="inlineStr"><is><t>&lt;&#233;&#x4E2D;&gt; AT&T</t></is></c><c t="inlineStr"><is><t>a_x000D_` + "\r\n" + `b_x005F_x0041_ _xD83D__xDE00_ _xl_</t></is></c>` +
			`<c t="inlineStr"><is><t>a<!-- <t> --><![CDATA[<b>&amp;]]>c</t></is></c><c t="str"><v>` + "x\xff" + `</v></c></row>`,
		`A1="<é中> AT&T" B1="a\r\nb_x0041_ 😀 _xl_" C1="a<b>&amp;c" D1="x�"`,
	},
	{
		"ISO dates",
		`<row><c t="d"><v>2026-01-01</v></c><c t="d"><v>2026-01-01T12:00:00Z</v></c><c t="d"><v>06:00:00</v></c><c t="d"><v>PT36H</v></c><c t="d"><v>1900-01-01</v></c><c t="d"><v>1850-01-01</v></c></row>`,
		`A1=46023@date B1=46023.5@datetime C1=0.25@time D1=1.5@duration E1=1@date F1="1850-01-01"`,
	},
	{
		"formulas",
		`<row r="1"><c r="A1"><f>1&gt;2</f><v>3</v></c><c r="B1"><f>A1</f></c><c r="C1"><f>A1</f><v></v></c><c r="D1" t="str"><f>""</f><v></v></c><c r="E1" t="str"><v>x</v><f>A1</f></c></row>`,
		`A1=formula:3 B1=formula:? C1=formula:? E1=formula:"x"`,
	},
	{
		"shared formulas",
		`<row r="5"><c r="A5"><f t="shared" ref="A5:B5" si="0">SUM(A1:A4)</f><v>1</v></c><c r="B5"><f t="shared" si="0"/><v>2</v></c>` +
			`<c r="C5"><f t="shared" ref="C5:C6" si="1">SUM(A5:B5)</f><v>3</v></c></row><row r="6"><c r="C6"><f t="shared" si="1"/><v>0</v></c></row>`,
		`A5=sum:1 B5=sum:2 C5=formula:3 C6=formula:0`,
	},
	{
		"out of order and twice",
		`<row r="3"><c r="B3"><v>1</v></c><c r="A3"><v>2</v></c></row><row r="1"><c r="A1"><v>3</v></c></row><row r="3"><c r="B3"><v>4</v></c></row>`,
		`A1=3 A3=2 B3=4`,
	},
	{"the far corner", `<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`, `XFD1048576=1`},
}

var tagStart = regexp.MustCompile(`<(/?)(worksheet|sheetData|row|c|v|f|is)\b`)

func TestCells(t *testing.T) {
	for _, tc := range cellCases {
		t.Run(tc.name, func(t *testing.T) {
			p := book(tc.rows)
			utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(p[sheetPart])
			for _, sheet := range []string{
				p[sheetPart],
				tagStart.ReplaceAllString(p[sheetPart], "<${1}x:$2"),
				strings.NewReplacer(`"`, `'`, "><c", ">\n\t<c", " r=", "\n r = ").Replace(p[sheetPart]),
				utf16,
			} {
				p.with(sheetPart, sheet).check(t, "S: "+tc.want)
			}
		})
	}
}

func TestDeclaredEncoding(t *testing.T) {
	for label, text := range map[string]string{"ISO-8859-1": "caf\xe9", "windows-1252": "caf\xe9", "UTF-8": "café", "utf-16": "café"} {
		book(`<row><c t="s"><v>0</v></c></row>`).
			with(sharedPart, `<?xml version="1.0" encoding="`+label+`"?><sst><si><t>`+text+`</t></si></sst>`).
			check(t, `S: A1="café"`)
	}
}

// manyRows returns rows that fill many chunks, and their cells spelled out.
func manyRows(n int) (rows, want string) {
	var xml, cells strings.Builder
	for row := 1; row <= n; row++ {
		text := strings.Repeat("é", 1+row%23)
		fmt.Fprintf(&xml, `<row r="%[1]d"><c r="A%[1]d"><v>%[1]d.5</v></c><c r="B%[1]d" t="s"><v>0</v></c><c r="C%[1]d" t="inlineStr"><is><t>%[2]s</t></is></c>`+
			`<c r="D%[1]d" t="str"><f>A1</f><v><![CDATA[<<%[2]s<]]></v></c></row>`, row, text)
		fmt.Fprintf(&cells, ` A%[1]d=%[1]d.5 B%[1]d="one" C%[1]d="%[2]s" D%[1]d=formula:"<<%[2]s<"`, row, text)
	}
	return xml.String(), "S:" + cells.String()
}

func TestChunksMayEndAnywhere(t *testing.T) {
	rows, want := manyRows(1500)
	for shift := 0; shift < 240; shift += 7 {
		book(strings.Repeat(" ", shift)+rows).check(t, want)
	}
	long := strings.Repeat("ab", 300_000)
	book(`<row><c t="inlineStr"><is><t>`+long+`</t></is></c></row>`).check(t, `S: A1="`+long+`"`)
}

func TestSheets(t *testing.T) {
	p := book(`<row><c><v>1</v></c></row>`).
		with(workbookPart, `<workbook><workbookPr date1904="true"/><sheets><sheet name="R&amp;D" r:id="b"/><sheet name="Chart" r:id="c"/>`+
			`<sheet name="Old" state="hidden" r:id="a"/><sheet name="Code" state="veryHidden" r:id="a"/><sheet xmlns:id="x" name="S" r:id="a"/></sheets>`+
			`<extLst><ext><x15:workbookPr/></ext></extLst></workbook>`).
		with(linksPart, links(link("a", "worksheet", "/xl/worksheets/SHEET1.xml")+link("b", "worksheet", "../other%20one.xml")+link("c", "chartsheet", "chart.xml"))).
		with("other one.xml", worksheet(`<row><c t="d"><v>1904-01-03</v></c></row>`))
	workbook := p.check(t, "R&D: A1=2@date\nOld (hidden):\nCode (hidden):\nS: A1=1")
	if workbook.Sheets[0].Epoch != grid.Epoch1904 {
		t.Error("the date system is not 1904")
	}
}

func TestMergesAndHiddenColumns(t *testing.T) {
	sheet := book("").with(sheetPart, `<worksheet><cols><col min="1" max="1" width="9"/><col min="2" max="3" hidden="1"/><col min="4" max="4" hidden="false"/>`+
		`<col min="6" max="6" width="0" customWidth="1"/></cols><sheetData/><mergeCells><mergeCell ref="A2:B4"/><mergeCell ref="?"/></mergeCells></worksheet>`).check(t, "S:").Sheets[0]
	if want := []grid.Span{{First: 1, Last: 2}, {First: 5, Last: 5}}; !slices.Equal(sheet.HiddenColumns, want) {
		t.Errorf("hidden columns %v, want %v", sheet.HiddenColumns, want)
	}
	if want := []grid.Range{{Rows: grid.Span{First: 2, Last: 4}, Columns: grid.Span{Last: 1}}}; !slices.Equal(sheet.Merges, want) {
		t.Errorf("merges %v, want %v", sheet.Merges, want)
	}
}

func TestTotalsRowOfAnExcelTable(t *testing.T) {
	book(`<row r="5"><c r="A5"><f>SUBTOTAL(109,Orders[Qty])</f><v>1</v></c><c r="B5"><f>SUBTOTAL(109,[Item '#])</f><v>2</v></c>`+
		`<c r="C5"><f>SUM(Orders[Qty])</f><v>3</v></c></row><row r="6"><c r="A6"><f>SUM(Elsewhere[Qty])</f><v>4</v></c></row>`).
		with("xl/worksheets/_rels/sheet1.xml.rels", links(link("t", "table", "../tables/table1.xml"))).
		with("xl/tables/table1.xml", `<table displayName="Orders" ref="A1:B5" totalsRowCount="1"><tableColumns>`+
			`<tableColumn name="Qty" totalsRowFunction="sum"/><tableColumn name="Item #" totalsRowFunction="sum"/></tableColumns></table>`).
		check(t, "S: A5=sum:1 B5=sum:2 C5=formula:3 A6=formula:4")
}

func TestZerosOfAWriterThatCannotCalculate(t *testing.T) {
	const zero, uncalculated = `<c><f>A1*2</f><v>0</v></c>`, `<workbook><sheets><sheet name="S" r:id="r1"/></sheets><calcPr fullCalcOnLoad="1"/></workbook>`
	book(`<row><c><v>0</v></c>`+zero+`</row>`).with(workbookPart, uncalculated).check(t, "S: A1=0 B1=formula:?")
	book(`<row><c><f>1</f><v>1</v></c>`+zero+`</row>`).with(workbookPart, uncalculated).check(t, "S: A1=formula:1 B1=formula:0")
	book(`<row><c><v>0</v></c>`+zero+`</row>`).check(t, "S: A1=0 B1=formula:0")
}

// FuzzParts also holds the shortcut for plain XML to what the scanner reads.
func FuzzParts(f *testing.F) {
	for _, tc := range cellCases {
		f.Add(byte(0), worksheet(tc.rows))
	}
	names := []string{sheetPart, sharedPart, stylesPart, workbookPart, linksPart}
	base := book(cellCases[1].rows + cellCases[2].rows)
	for i, name := range names {
		f.Add(byte(i), base[name])
	}
	slow := strings.NewReplacer("<c ", "<c  ", "<si>", "<si >")
	f.Fuzz(func(t *testing.T, which byte, xml string) {
		name := names[int(which)%len(names)]
		workbook, err := base.with(name, xml).read(t)
		got := gridtest.Outcome(t, workbook, err)
		if strings.Contains(xml, "<![CDATA[") || !strings.HasPrefix(xml, "<") { // where the change would be to text
			return
		}
		workbook, err = base.with(name, slow.Replace(xml)).read(t)
		if want := gridtest.Outcome(t, workbook, err); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
}

func FuzzZip(f *testing.F) {
	f.Add(book(cellCases[2].rows).zip(f, zip.Deflate))
	f.Fuzz(func(t *testing.T, data []byte) {
		workbook, err := readZip(t.Context(), data, gridtest.Meter())
		gridtest.Outcome(t, workbook, err)
	})
}
