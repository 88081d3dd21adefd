package xlsx_test

import (
	"archive/zip"
	"bytes"
	"context"
	"io"
	"maps"
	"slices"
	"testing"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xlsx"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

// parts is the files of a zip archive, by name.
type parts map[string]string

const (
	workbookPart = "xl/workbook.xml"
	linksPart    = "xl/_rels/workbook.xml.rels"
	sheetPart    = "xl/worksheets/sheet1.xml"
	sharedPart   = "xl/sharedStrings.xml"
	stylesPart   = "xl/styles.xml"
)

func link(id, kind, target string) string {
	return `<Relationship Id="` + id + `" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/` + kind + `" Target="` + target + `"/>`
}

func links(list string) string { return "<Relationships>" + list + "</Relationships>" }

func worksheet(rows string) string {
	return `<?xml version="1.0"?>` + "\n" + `<worksheet><dimension ref="A1"/><sheetData>` + rows + `</sheetData><pageMargins left="0.7"/></worksheet>`
}

// book returns a workbook whose one sheet, S, has those rows. Its styles are
// General, a date, a percentage and a duration.
func book(rows string) parts {
	return parts{
		"_rels/.rels": links(link("r1", "officeDocument", workbookPart)),
		workbookPart:  `<workbook><sheets><sheet name="S" sheetId="1" r:id="r1"/></sheets></workbook>`,
		linksPart:     links(link("r1", "worksheet", "worksheets/sheet1.xml") + link("r2", "sharedStrings", "sharedStrings.xml")),
		sheetPart:     worksheet(rows),
		sharedPart: `<sst uniqueCount="2"><si><t>one</t></si><si><t xml:space="preserve"> </t></si><si/>` +
			`<si><r><rPr><b/></rPr><t>東</t></r><r><t>京</t></r><rPh sb="0"><t>トウキョウ</t></rPh></si><si><t>a &amp; b_x000A_c</t></si></sst>`,
		stylesPart: `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[&gt;1]0%;0.0%"/></numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>` +
			`<cellXfs><xf/><xf numFmtId="14"><alignment/></xf><xf numFmtId="164"/><xf numFmtId="46"/></cellXfs>` +
			`<dxfs><dxf><numFmt numFmtId="164" formatCode="yyyy"/></dxf></dxfs></styleSheet>`,
	}
}

func (p parts) with(name, content string) parts {
	p = maps.Clone(p)
	p[name] = content
	return p
}

func (p parts) without(name string) parts {
	p = maps.Clone(p)
	delete(p, name)
	return p
}

func (p parts) zip(t testing.TB, method uint16) []byte {
	t.Helper()
	var buf bytes.Buffer
	w := zip.NewWriter(&buf)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		file, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		if err == nil {
			_, err = io.WriteString(file, p[name])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return buf.Bytes()
}

func (p parts) read(t testing.TB) (*grid.Workbook, error) {
	t.Helper()
	return readZip(t.Context(), p.zip(t, zip.Store), gridtest.Meter())
}

// check compares every sheet, spelled out, with want.
func (p parts) check(t *testing.T, want string) *grid.Workbook {
	t.Helper()
	workbook, err := p.read(t)
	if err != nil {
		t.Fatal(err)
	}
	if got := gridtest.Outcome(t, workbook, nil); got != want {
		t.Errorf("got  %.500s\nwant %.500s", got, want)
	}
	return workbook
}

func readZip(ctx context.Context, data []byte, meter *grid.Meter) (*grid.Workbook, error) {
	archive, err := xmlscan.OpenArchive(data, meter)
	if err != nil {
		return nil, err
	}
	return xlsx.Read(ctx, archive)
}
