package ods_test

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/ods"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

const styles = `<office:automatic-styles>
<number:number-style style:name="N1"><number:number number:min-integer-digits="7"><number:embedded-text number:position="4">-</number:embedded-text></number:number></number:number-style>
<number:currency-style style:name="N2P0"><number:number number:decimal-places="2"/><number:currency-symbol>€</number:currency-symbol></number:currency-style>
<number:number-style style:name="N2"><number:text>-</number:text><style:map style:condition="value()&gt;=0" style:apply-style-name="N2P0"/></number:number-style>
<number:time-style style:name="N3" number:truncate-on-overflow="false"><number:hours/><number:text>:</number:text><number:minutes/></number:time-style>
<number:date-style style:name="N4"><number:year/><number:month/><number:day/><number:hours/></number:date-style>
<style:style style:name="code" style:family="table-cell" style:data-style-name="N1"/>
<style:style style:name="euro" style:family="table-cell" style:data-style-name="N2"/>
<style:style style:name="hours" style:family="table-cell" style:data-style-name="N3"/>
<style:style style:name="stamp" style:family="table-cell" style:data-style-name="N4"/>
<style:style style:name="bold" style:family="table-cell" style:parent-style-name="euro"><style:text-properties fo:font-weight="bold"/></style:style>
<style:style style:name="loop" style:family="table-cell" style:parent-style-name="loop"><style:paragraph-properties fo:margin-left="0.706cm"/></style:style>
<style:style style:name="unseen" style:family="table"><style:table-properties table:display="false"/></style:style>
</office:automatic-styles>`

// short spells out the long names, which the cases abbreviate.
var short = strings.NewReplacer("<r", "<table:table-row", "</r>", "</table:table-row>", "<c", "<table:table-cell", "</c>", "</table:table-cell>",
	"<p>", "<text:p>", "</p>", "</text:p>", " type=", " office:value-type=", " style=", " table:style-name=",
	" rows=", " table:number-rows-repeated=", " columns=", " table:number-columns-repeated=")

// document returns a document whose sheet S has that content.
func document(table string) []byte {
	return []byte(`<office:document office:mimetype="application/vnd.oasis.opendocument.spreadsheet">` + styles +
		`<office:body><office:spreadsheet><table:table table:name="S">` + short.Replace(table) + `</table:table></office:spreadsheet></office:body></office:document>`)
}

func zipped(t testing.TB, parts map[string]string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, content := range parts {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		_, _ = w.Write([]byte(content))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

var cases = map[string]struct{ table, cells, layout string }{
	"types": {
		`<r><c type="float" office:value="1.5E3"><p>1,500</p></c><c type="percentage" office:value="0.125"/><c type="currency" office:currency="CHF" office:value="-4"/>` +
			`<c type="boolean" office:boolean-value="true"/><c type="date" office:date-value="2026-01-31"/><c type="date" office:date-value="1850-01-01T12:00:00"/>` +
			`<c type="time" office:time-value="PT06H00M00S"/><c type="time" office:time-value="-P1DT12H"/><c type="float" office:value="x"><p>x</p></c></r>`,
		`A1=1500 B1=0.125@% C1=-4@CHF D1=TRUE E1=46053@date F1=-18259.5@datetime G1=0.25@time H1=-1.5@time I1="x"`, "",
	},
	"formats of cells, rows and columns": {
		`<table:table-column columns="2" table:default-cell-style-name="code"/><r><c type="float" office:value="7" columns="3"/></r>` +
			`<r table:default-cell-style-name="hours"><c type="time" office:time-value="PT36H"/><c style="bold" type="currency" office:currency="EUR" office:value="2"/>` +
			`<c style="stamp" type="date" office:date-value="2026-01-31"/><c style="loop"><p>in</p></c></r>`,
		`A1=7@000-0000 B1=7@000-0000 C1=7 A2=1.5@duration B2=2@€ C2=46053@datetime D2="in"`, "B2=bold D2=indent6",
	},
	"text": {
		`<r><c type="string"><office:annotation><p>private</p></office:annotation><p>a<text:s text:c="2"/><text:span>b &amp;</text:span><text:tab/>c</p><p>d<text:line-break/>e</p></c>` +
			`<c type="string" office:string-value="value"><p>shown</p></c><c><draw:frame><p>drawing</p></draw:frame></c><c columns="2"><p><text:s/>x</p></c></r>`,
		`A1="a  b &\tc\nd\ne" B1="value" D1="x" E1="x"`, "D1=indent1 E1=indent1",
	},
	"formulas": {
		`<r rows="2"><c type="float" office:value="1"/></r><r><c table:formula="of:=SUM([.A1:.A2])" type="float" office:value="2"/>` +
			`<c table:formula="of:=SUM([$T.B1:.B2])" type="float" office:value="2"/><c table:formula="of:=1/0" type="string" office:string-value="" calcext:value-type="error"><p>#DIV/0!</p></c>` +
			`<c table:formula="of:=f()" type="float" office:value="0"><p>Err:502</p></c><c table:formula="of:=[.A1]"/><c table:formula="of:=&quot;&quot;"><text:p/></c></r>`,
		`A1=1 A2=1 A3=sum:2 B3=formula:2 C3=formula:#DIV/0! D3=formula:Err:502 E3=formula:?`, "",
	},
	"empty runs of any length": {
		`<table:table-column columns="99999999999"/><r rows="1000000"><c columns="99999999999"/></r><r><c columns="16000"/><c><p>far</p></c><c columns="999999999"/></r><r rows="99999999999"><c/></r>`,
		`WQK1000001="far"`, "",
	},
	"merges and hidden columns": {
		`<table:table-column/><table:table-column-group><table:table-column table:visibility="collapse" columns="2"/></table:table-column-group>` +
			`<r><c table:number-columns-spanned="3" table:number-rows-spanned="2"><p>a</p></c><table:covered-table-cell columns="2"><p>covered</p></table:covered-table-cell><c><p>b</p></c></r>`,
		`A1="a" D1="b"`, "merges[{{1 2} {0 2}}] hidden[{1 2}]",
	},
	"groups of rows": {
		`<table:table-header-rows><r><c><p>h</p></c></r></table:table-header-rows><table:table-row-group><r/><table:table-row-group><r rows="2"/></table:table-row-group><r/></table:table-row-group><r/>`,
		`A1="h"`, "rows2-2=level1 rows3-4=level2 rows5-5=level1",
	},
}

func TestCells(t *testing.T) {
	for name, c := range cases {
		book, err := readZip(t.Context(), zipped(t, map[string]string{"content.xml": string(document(c.table))}), gridtest.Meter())
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := gridtest.Spell(t, book.Sheets[0]); got != c.cells {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.cells)
		}
		if got := gridtest.Layout(book.Sheets[0]); got != c.layout {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.layout)
		}
	}
}

func TestLayoutAsLibreOfficeSavesIt(t *testing.T) {
	data, err := os.ReadFile("../../../source/testdata/libreoffice/orders.ods")
	if err != nil {
		t.Fatal(err)
	}
	book, err := readZip(t.Context(), data, gridtest.Meter())
	if err != nil {
		t.Fatal(err)
	}
	const want = "I3=bold A7=indent7 filter:=A3:I7/1/0 frozen=3,1 rows4-5=level1 merges[{{4 5} {0 0}}] hidden[{3 3}]"
	if got := gridtest.Layout(book.Sheets[0]); !strings.HasSuffix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestRefusals(t *testing.T) {
	content := func(table string) map[string]string { return map[string]string{"content.xml": string(document(table))} }
	whole := string(document(`<r><c><p>a</p></c></r>`))
	for name, c := range map[string]struct {
		parts map[string]string
		is    error
		says  string
	}{
		"repeated cells":   {content(`<r rows="1048576"><c columns="16384" type="float" office:value="1"/></r>`), grid.ErrLimit, "Cells"},
		"repeated columns": {content(`<r><c columns="99999999999"><p>a</p></c></r>`), grid.ErrLimit, "Columns"},
		"repeated text":    {content(`<r rows="1000000"><c><p>a<text:s text:c="99999"/>a</p></c></r>`), grid.ErrLimit, "InflatedBytes"},
		"repeated spaces":  {content(`<r><c><p><text:s text:c="999999999"/></p></c></r>`), grid.ErrLimit, "CellBytes"},
		"cut off":          {map[string]string{"content.xml": whole[:len(whole)-40]}, grid.ErrDamaged, "content.xml"},
		"a letter":         {map[string]string{"content.xml": `<d><office:body><office:text><table:table/></office:text></office:body></d>`}, grid.ErrUnsupported, "OpenDocument text"},
		"encrypted":        {map[string]string{"encrypted-package": "x", "META-INF/manifest.xml": `<m><manifest:encryption-data/></m>`}, grid.ErrPassword, "ODS"},
	} {
		data := zipped(t, c.parts)
		if _, err := readZip(t.Context(), data, gridtest.Meter()); !sniffZip(t, data) || !errors.Is(err, c.is) || !strings.Contains(fmt.Sprint(err), c.says) {
			t.Errorf("%s: error %v, want %v and %q", name, err, c.is, c.says)
		}
	}
}

// FuzzContent also holds the fast path to what the scanner reads. A prefix
// that the fast path does not know turns it off.
func FuzzContent(f *testing.F) {
	for _, c := range cases {
		f.Add(document(c.table))
	}
	f.Add(document(`</table:table><table:table table:name="H" style="unseen"><r><c><p>a</p></c></r></table:table>` +
		`<table:database-ranges><table:database-range table:target-range-address="S.A1:S.B2" table:display-filter-buttons="true"/></table:database-ranges><table:table>`))
	f.Fuzz(func(t *testing.T, content []byte) {
		read := func(content []byte) string {
			book, err := ods.ReadFlat(t.Context(), content, gridtest.SmallMeter())
			return strings.ReplaceAll(gridtest.Outcome(t, book, err), "<other:", "<table:") // it may be in CDATA
		}
		if fast, slow := read(content), read(bytes.ReplaceAll(content, []byte("<table:"), []byte("<other:"))); fast != slow {
			t.Errorf("fast: %s\nslow: %s", fast, slow)
		}
	})
}

func readZip(ctx context.Context, data []byte, meter *grid.Meter) (*grid.Workbook, error) {
	archive, err := xmlscan.OpenArchive(data, meter)
	if err != nil {
		return nil, err
	}
	return ods.Read(ctx, archive)
}

func sniffZip(t *testing.T, data []byte) bool {
	archive, err := xmlscan.OpenArchive(data, gridtest.Meter())
	if err != nil {
		t.Fatal(err)
	}
	return ods.Sniff(archive)
}
