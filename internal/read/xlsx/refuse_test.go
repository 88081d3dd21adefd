package xlsx_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"go.uber.org/goleak"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/testkit/gridtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestRefusals(t *testing.T) {
	const row = `<row><c><v>1</v></c></row>`
	huge := strings.Repeat("x", 300_000)
	limits := grid.Limits{InputBytes: 1 << 20, InflatedBytes: 1 << 20, Columns: 100, Cells: 1000, CellBytes: 1000}
	for name, tc := range map[string]struct {
		parts parts
		cause error
		says  string
	}{
		"XLSB":              {parts{"xl/workbook.bin": ""}, grid.ErrUnsupported, "XLSB"},
		"Numbers":           {parts{"Index/Document.iwa": ""}, grid.ErrUnsupported, "Numbers"},
		"Word":              {parts{"_rels/.rels": links(link("r", "officeDocument", "word/document.xml")), "word/document.xml": "<w:document/>"}, grid.ErrUnsupported, "Word"},
		"zipped CSV":        {parts{"orders.csv": "a,b"}, grid.ErrUnsupported, "unpack"},
		"no workbook":       {book(row).without(workbookPart), grid.ErrDamaged, "list of sheets"},
		"no sheet":          {book(row).without(sheetPart), grid.ErrDamaged, `"S" is missing`},
		"no such string":    {book(`<row><c t="s"><v>5</v></c></row>`), grid.ErrDamaged, "A1"},
		"one end too many":  {book(row + "</row>" + row), grid.ErrDamaged, "well-formed"},
		"one end too few":   {book("<row><c><v>1</v></row>" + row), grid.ErrDamaged, "ends early"},
		"an unclosed tag":   {book(`<row r="1" <c r="A1"><v>1</v></c></row>`), grid.ErrDamaged, "well-formed"},
		"own entities":      {book(`<row><c t="s"><v>0</v></c></row>`).with(sharedPart, `<!DOCTYPE sst [<!ENTITY a "b">]><sst/>`), grid.ErrDamaged, "well-formed"},
		"inflated":          {book(strings.Repeat("<row/>", 200_000)), grid.ErrLimit, "InflatedBytes"},
		"columns":           {book(`<row><c r="ZZ1"><v>1</v></c></row>`), grid.ErrLimit, "Limits.Columns"},
		"blank columns":     {book("<row>" + strings.Repeat("<c/>", 20_000) + "</row>"), grid.ErrLimit, "Limits.Columns"},
		"cells":             {book(strings.Repeat(row, 1001)), grid.ErrLimit, "Limits.Cells"},
		"shared strings":    {book(row).with(sharedPart, "<sst>"+strings.Repeat("<si/>", 1001)+"</sst>"), grid.ErrLimit, "Limits.Cells"},
		"a count that lies": {book(row).with(sharedPart, `<sst uniqueCount="4000000000"/>`), grid.ErrLimit, "claims"},
		"huge cell":         {book(`<row><c t="str"><v>` + huge + `</v></c></row>`), grid.ErrLimit, "CellBytes"},
		"huge string":       {book(row).with(sharedPart, "<sst><si><t>"+huge[:1001]+"</t></si></sst>"), grid.ErrLimit, "CellBytes"},
		"endless runs":      {book(row).with(sharedPart, "<sst><si>"+strings.Repeat("<r><t>abc</t></r>", 9000)), grid.ErrLimit, "CellBytes"},
	} {
		_, err := readZip(t.Context(), tc.parts.zip(t, zip.Deflate), &grid.Meter{Limits: limits})
		if !errors.Is(err, tc.cause) || !strings.Contains(err.Error(), tc.says) {
			t.Errorf("%s: got %v, want %v with %q", name, err, tc.cause, tc.says)
		}
	}
}

func TestCutOffAnywhere(t *testing.T) {
	rows, _ := manyRows(2)
	whole := book(rows)
	for _, name := range []string{workbookPart, linksPart, sheetPart, sharedPart} {
		xml := whole[name]
		for size := range len(xml) {
			if _, err := whole.with(name, xml[:size]).read(t); !errors.Is(err, grid.ErrDamaged) {
				t.Fatalf("%s cut to %q: got %v", name, xml[:size], err)
			}
		}
	}
	data := whole.zip(t, zip.Deflate)
	for size := 1; size < len(data); size++ {
		if _, err := readZip(t.Context(), data[:size], gridtest.Meter()); !errors.Is(err, grid.ErrDamaged) {
			t.Fatalf("the file cut to %d bytes: got %v", size, err)
		}
	}
}

func TestZipThatLies(t *testing.T) {
	rows, _ := manyRows(3000)
	understated := book(rows).zip(t, zip.Deflate)
	const nameOffset, sizeOffset = 46, 24 // in an entry of the zip directory
	binary.LittleEndian.PutUint32(understated[bytes.LastIndex(understated, []byte(sheetPart))-nameOffset+sizeOffset:], 400_000)
	altered := bytes.Replace(book(rows).zip(t, zip.Store), []byte("<v>7.5"), []byte("<v>8.5"), 1)
	for _, data := range [][]byte{understated, altered} {
		if _, err := readZip(t.Context(), data, gridtest.Meter()); !errors.Is(err, grid.ErrDamaged) {
			t.Errorf("got %v", err)
		}
	}
}

func TestTightlyPackedValuesAreRefusedUnread(t *testing.T) {
	data := book(strings.Repeat("<row><c><v>1</v></c></row>", 2_600_000)).zip(t, zip.Deflate)
	meter := gridtest.Meter()
	meter.Cells = 2_500_000
	meter.Progress = func(done, total int64) {
		if done > total/100 {
			t.Error("the sheet is being scanned")
		}
	}
	if _, err := readZip(t.Context(), data, meter); !errors.Is(err, grid.ErrLimit) {
		t.Errorf("got %v", err)
	}
}

func TestProgressAndCancel(t *testing.T) {
	rows, _ := manyRows(10_000)
	data := book(rows).zip(t, zip.Store)
	meter := gridtest.Meter()
	var reports, left int64
	meter.Progress = func(done, total int64) { reports, left = reports+1, total-done }
	if _, err := readZip(t.Context(), data, meter); err != nil || reports < 10 || left != 0 {
		t.Errorf("%d reports leave %d, with error %v", reports, left, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	meter.Progress = func(done, total int64) {
		if left = total - done; done > total/4 {
			cancel()
		}
	}
	if _, err := readZip(ctx, data, meter); !errors.Is(err, context.Canceled) || left == 0 {
		t.Errorf("got %v with %d left", err, left)
	}
}
