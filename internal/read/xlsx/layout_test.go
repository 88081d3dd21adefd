package xlsx_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

const (
	sheetLinksPart = "xl/worksheets/_rels/sheet1.xml.rels"
	tablePart      = "xl/tables/table1.xml"
	pivotPart      = "xl/pivotTables/pivotTable1.xml"
)

// report is a workbook with every kind of evidence of its layout.
func report() parts {
	return book("").
		with(sheetPart, `<worksheet><sheetPr><outlinePr summaryBelow="0"/></sheetPr>`+
			`<sheetViews><sheetView topLeftCell="A2"><pane xSplit="1" ySplit="2.0" state="frozen"/></sheetView></sheetViews><sheetData>`+
			`<row r="1" outlineLevel="0"><c r="A1" s="1" t="s"><v>0</v></c><c r="B1" s="2"><v>1</v></c><c r="C1" s="1"/></row>`+
			`<row r="2" outlineLevel="1"><c r="A2" s="3" t="s"><v>1</v></c><c r="B2" s="4"><v>2</v></c></row>`+
			`<row r="3" outlineLevel="1"><c r="A3" t="inlineStr"><is><t xml:space="preserve">`+"\u00a0"+` c </t></is></c></row>`+
			`<row outlineLevel="2"/><row r="5"><c  r="A5" s="1"><v>3</v></c></row></sheetData>`+
			`<autoFilter ref="D1:E9"><filterColumn colId="0"/></autoFilter>`+
			`<customSheetViews><customSheetView><pane ySplit="7" state="frozen"/><autoFilter ref="A1:A2"/></customSheetView></customSheetViews></worksheet>`).
		with(sharedPart, `<sst><si><t>a</t></si><si><t xml:space="preserve">  b</t></si></sst>`).
		with(stylesPart, `<styleSheet><fonts><font/><font><b/></font><font><b val="0"/></font></fonts><cellXfs><xf/><xf fontId="1"/>`+
			`<mc:AlternateContent><mc:Choice><xf fontId="2"/></mc:Choice><mc:Fallback><xf fontId="2"/></mc:Fallback></mc:AlternateContent>`+
			`<xf><alignment horizontal="left" indent="2"/></xf><xf><alignment horizontal="right" indent="1"/></xf></cellXfs></styleSheet>`).
		with(sheetLinksPart, links(link("t", "table", "/"+tablePart)+link("p", "pivotTable", "/"+pivotPart))).
		with(tablePart, `<table displayName="Orders" ref="A1:B5" totalsRowCount="1"><autoFilter ref="A1:B4"/></table>`).
		with(pivotPart, `<pivotTableDefinition name="By month"><location ref="G3:J9" firstHeaderRow="1" firstDataRow="2"/></pivotTableDefinition>`)
}

const reportCells = `S: A1="a" B1=1 A2="b" B2=2 A3="c" A5=3`

func TestEvidence(t *testing.T) {
	const want = "A1=bold A2=indent8 A3=indent2 A5=bold table:Orders=A1:B5/1/1 pivot:By month=G3:J9/2/0 filter:=D1:E9/1/0 " +
		"frozen=3,1 rows2-3=level1 rows4-4=level2 summary-above"
	if got := gridtest.Evidence(report().check(t, reportCells).Sheets[0]); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	split := book("").with(sheetPart, `<worksheet><sheetViews><sheetView><pane ySplit="1200"/></sheetView></sheetViews></worksheet>`)
	if got := gridtest.Evidence(split.check(t, "S:").Sheets[0]); got != "" {
		t.Errorf("a pane that is split but not frozen gives %s", got)
	}
}

func TestDamagedMinorPartIsPassedOver(t *testing.T) {
	whole := report()
	for _, name := range []string{"_rels/.rels", sheetLinksPart, tablePart, pivotPart} {
		whole.without(name).check(t, reportCells)
		for size := range len(whole[name]) {
			whole.with(name, whole[name][:size]).check(t, reportCells)
		}
	}
	book(`<row><c><v>1</v></c></row>`).with(sharedPart, "<sst><si>").check(t, "S: A1=1")
}

func TestMacroModuleListedAsSheet(t *testing.T) {
	p := book(`<row><c><v>1</v></c></row>`)
	p.with(workbookPart, `<workbook><sheets><sheet name="Module1" r:id=""/><sheet name="S" r:id="r1"/></sheets></workbook>`).check(t, "S: A1=1")
	p.with(sheetPart, "<xm:macrosheet/>").check(t, "S:")
	_, err := p.with(workbookPart, `<workbook><sheets><sheet name="S" r:id=""/></sheets></workbook>`).read(t)
	if !errors.Is(err, grid.ErrDamaged) {
		t.Errorf("a worksheet that lost its link gives %v", err)
	}
}

func TestDamagedStylesNeverChangeAValue(t *testing.T) {
	plain, dated := book(`<row><c><v>1</v></c><c s="1" t="s"><v>0</v></c></row>`), book(`<row><c s="1"><v>46023</v></c></row>`)
	styles := plain[stylesPart]
	dateStyleEnd := strings.Index(styles, "<alignment")
	for size := range len(styles) {
		plain.with(stylesPart, styles[:size]).check(t, `S: A1=1 B1="one"`)
		if cut := dated.with(stylesPart, styles[:size]); size >= dateStyleEnd {
			cut.check(t, "S: A1=46023@date")
		} else if _, err := cut.read(t); !errors.Is(err, grid.ErrDamaged) || !strings.Contains(err.Error(), "cell A1") {
			t.Fatalf("styles cut to %q: got %v", styles[:size], err)
		}
	}

	missing := dated.without(stylesPart).with(linksPart, links(link("r1", "worksheet", "worksheets/sheet1.xml")+link("r2", "styles", "styles.xml")))
	long := dated.with(stylesPart, strings.Replace(styles, "<dxfs>", "<dxfs>"+strings.Repeat("<dxf/>", 50_000), 1))
	altered := bytes.Replace(long.zip(t, zip.Store), []byte(`"14"><align`), []byte(`"12"><align`), 1)
	for _, data := range [][]byte{missing.zip(t, zip.Store), altered} {
		if _, err := readZip(t.Context(), data, gridtest.Meter()); !errors.Is(err, grid.ErrDamaged) {
			t.Errorf("got %v", err)
		}
	}
}
