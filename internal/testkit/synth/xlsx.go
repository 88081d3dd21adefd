package synth

import (
	"archive/zip"
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// WriteXLSX writes a workbook with a sheet for each table, shaped as Excel
// saves one: deflated, with shared strings, a reference on every cell, styles
// for money and dates, and fractions to 17 digits.
func WriteXLSX(w io.Writer, tables ...Table) error {
	return (&workbook{shared: map[string]int{}}).writeTables(w, tables)
}

// WriteInlineXLSX is [WriteXLSX] with each string in its cell, as programs
// that stream their exports write them.
func WriteInlineXLSX(w io.Writer, tables ...Table) error { return new(workbook).writeTables(w, tables) }

const (
	prolog      = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\r\n"
	mainSpace   = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	linkSpace   = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	linksStart  = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	contentType = "application/vnd.openxmlformats-officedocument.spreadsheetml."

	// plainStyles has the cell formats plain, money (s="1") and date (s="2").
	plainStyles = `<styleSheet xmlns="` + mainSpace + `"><fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="3">` +
		`<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
		`<xf numFmtId="4" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="14" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs></styleSheet>`

	serialOf1970 = 25569
)

var escape = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace

// workbook writes one file. It keeps the first error, and writes nothing after it.
type workbook struct {
	archive *zip.Writer
	part    *bufio.Writer
	err     error

	shared map[string]int // nil for inline strings
	texts  []string
	uses   int
}

// writeTables writes a sheet for each table.
func (b *workbook) writeTables(w io.Writer, tables []Table) error {
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = t.Name
	}
	return b.write(w, names, plainStyles, func(i int) { b.writeSheet(tables[i]) })
}

// write writes the whole file. It calls writeSheet for the content of each sheet's part.
func (b *workbook) write(w io.Writer, sheetNames []string, styles string, writeSheet func(i int)) error {
	b.archive = zip.NewWriter(w)
	var types, links, sheets string
	declare := func(kind, path string) {
		types += fmt.Sprintf(`<Override PartName="/xl/%s" ContentType="%s%s+xml"/>`, path, contentType, kind)
		links += fmt.Sprintf(`<Relationship Id="rId%d" Type="%s/%s" Target="%s"/>`, strings.Count(links, "<")+1, linkSpace, kind, path)
	}
	for i, name := range sheetNames {
		declare("worksheet", sheetPath(i))
		sheets += fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, escape(name), i+1)
	}
	declare("styles", "styles.xml")
	if b.shared != nil {
		declare("sharedStrings", "sharedStrings.xml")
	}

	b.begin("[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">`+
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`+
		`<Default Extension="xml" ContentType="application/xml"/>`+
		`<Override PartName="/xl/workbook.xml" ContentType="`+contentType+`sheet.main+xml"/>`+types+`</Types>`)
	b.begin("_rels/.rels", linksStart+`<Relationship Id="rId1" Type="`+linkSpace+`/officeDocument" Target="xl/workbook.xml"/></Relationships>`)
	b.begin("xl/workbook.xml", `<workbook xmlns="`+mainSpace+`" xmlns:r="`+linkSpace+`"><workbookPr/><sheets>`+sheets+`</sheets></workbook>`)
	b.begin("xl/_rels/workbook.xml.rels", linksStart+links+`</Relationships>`)
	for i := range sheetNames {
		b.begin("xl/"+sheetPath(i), "")
		writeSheet(i)
	}
	b.begin("xl/styles.xml", styles)
	if b.shared != nil {
		b.begin("xl/sharedStrings.xml", fmt.Sprintf(`<sst xmlns="%s" count="%d" uniqueCount="%d">`, mainSpace, b.uses, len(b.texts)))
		for _, text := range b.texts {
			b.put("<si><t>", escape(text), "</t></si>")
		}
		b.put("</sst>")
	}
	if b.flush(); b.err != nil {
		return b.err
	}
	return b.archive.Close()
}

func sheetPath(i int) string { return fmt.Sprintf("worksheets/sheet%d.xml", i+1) }

func (b *workbook) writeSheet(t Table) {
	b.put(fmt.Sprintf(`<worksheet xmlns="%s" xmlns:x14ac="http://schemas.microsoft.com/office/spreadsheetml/2009/9/ac" `+
		`xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" mc:Ignorable="x14ac">`+
		`<dimension ref="A1:%s%d"/><sheetViews><sheetView workbookViewId="0"/></sheetViews>`+
		`<sheetFormatPr defaultRowHeight="15" x14ac:dyDescent="0.25"/><sheetData>`, mainSpace, scalar.ColumnLetters(len(t.Columns)-1), t.Len+1))
	rowEnd := fmt.Sprintf(`" spans="1:%d" x14ac:dyDescent="0.25">`, len(t.Columns))
	b.put(`<row r="1`, rowEnd)
	for i, column := range t.Columns {
		b.writeCell(scalar.ColumnLetters(i)+"1", 0, Text, Cell{Text: column.Name})
	}
	for row, cells := range t.Rows() {
		number := strconv.Itoa(row + 2)
		b.put(`</row><row r="`, number, rowEnd)
		for i, cell := range cells {
			b.writeCell(scalar.ColumnLetters(i)+number, styleOf(t.Columns[i].Kind), t.Columns[i].Kind, cell)
		}
	}
	b.put(`</row></sheetData><pageMargins left="0.7" right="0.7" top="0.75" bottom="0.75" header="0.3" footer="0.3"/></worksheet>`)
}

// styleOf returns the index of the cell format for a kind of column.
func styleOf(kind Kind) int {
	switch kind {
	case Money:
		return 1
	case Date:
		return 2
	}
	return 0
}

// cellStart returns a cell's start tag, up to where more attributes may follow.
func cellStart(ref string, style int) string {
	if style == 0 {
		return `<c r="` + ref + `"`
	}
	return `<c r="` + ref + `" s="` + strconv.Itoa(style) + `"`
}

func (b *workbook) writeCell(ref string, style int, kind Kind, cell Cell) {
	put := func(attribute, value string) { b.put(cellStart(ref, style), attribute, "><v>", value, "</v></c>") }
	switch {
	case kind == Whole:
		put("", strconv.FormatInt(cell.Number, 10))
	case kind == Money:
		put("", cell.savedMoney())
	case kind == Date:
		put("", strconv.FormatInt(serialOf1970+cell.Number, 10))
	case kind == Boolean:
		put(` t="b"`, strconv.FormatInt(cell.Number, 10))
	case cell.Text == "":
	case b.shared == nil:
		b.put(cellStart(ref, style), ` t="inlineStr"><is><t>`, escape(cell.Text), "</t></is></c>")
	default:
		put(` t="s"`, strconv.Itoa(b.share(cell.Text)))
	}
}

// savedMoney spells an amount as Excel saves it.
func (c Cell) savedMoney() string { return strconv.FormatFloat(c.money(), 'g', 17, 64) }

func (b *workbook) share(text string) int {
	index, ok := b.shared[text]
	if !ok {
		index = len(b.texts)
		b.texts, b.shared[text] = append(b.texts, text), index
	}
	b.uses++
	return index
}

// begin ends the present part, and starts another with some text.
func (b *workbook) begin(path, text string) {
	if b.flush(); b.err != nil {
		return
	}
	var part io.Writer
	part, b.err = b.archive.Create(path)
	b.part = bufio.NewWriterSize(part, 1<<16)
	b.put(prolog, text)
}

func (b *workbook) put(texts ...string) {
	for _, text := range texts {
		if b.err == nil {
			_, b.err = b.part.WriteString(text)
		}
	}
}

func (b *workbook) flush() {
	if b.err == nil && b.part != nil {
		b.err = b.part.Flush()
	}
}
