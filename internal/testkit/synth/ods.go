package synth

import (
	"archive/zip"
	"bufio"
	"cmp"
	"fmt"
	"html"
	"io"
	"strings"
	"time"
)

const odsHead = `<?xml version="1.0" encoding="UTF-8"?>
<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"` +
	` xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"` +
	` xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0" office:version="1.3"><office:body><office:spreadsheet>`

const odsType = "application/vnd.oasis.opendocument.spreadsheet"

const odsManifest = `<?xml version="1.0" encoding="UTF-8"?>
<manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0" manifest:version="1.3">` +
	`<manifest:file-entry manifest:full-path="/" manifest:media-type="` + odsType + `"/>` +
	`<manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>`

// WriteODS writes an OpenDocument spreadsheet with a sheet for each table. Its
// rows and cells are spelled as LibreOffice spells them.
func WriteODS(w io.Writer, tables ...Table) error {
	archive := zip.NewWriter(w)
	add := func(name string, method uint16, write func(*bufio.Writer)) error {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: method})
		if err != nil {
			return err
		}
		out := bufio.NewWriter(part)
		write(out)
		return out.Flush()
	}
	return cmp.Or(
		add("mimetype", zip.Store, func(out *bufio.Writer) { _, _ = out.WriteString(odsType) }),
		add("META-INF/manifest.xml", zip.Deflate, func(out *bufio.Writer) { _, _ = out.WriteString(odsManifest) }),
		add("content.xml", zip.Deflate, func(out *bufio.Writer) { writeODSContent(out, tables) }),
		archive.Close(),
	)
}

func writeODSContent(out *bufio.Writer, tables []Table) {
	const rowStart, rowEnd = `<table:table-row table:style-name="ro1">`, `</table:table-row>`
	write := func(text string) { _, _ = out.WriteString(text) } // Flush reports any error
	write(odsHead)
	for _, t := range tables {
		write(fmt.Sprintf(`<table:table table:name="%s"><table:table-column table:number-columns-repeated="%d"/>`, html.EscapeString(t.Name), len(t.Columns)))
		write(rowStart)
		for _, column := range t.Columns {
			write(odsCell(Text, Cell{Text: column.Name}))
		}
		write(rowEnd)
		for _, cells := range t.Rows() {
			write(rowStart)
			for i, cell := range cells {
				write(odsCell(t.Columns[i].Kind, cell))
			}
			write(rowEnd)
		}
		write(`</table:table>`)
	}
	write(`</office:spreadsheet></office:body></office:document-content>`)
}

func odsCell(kind Kind, cell Cell) string {
	valued := func(typ, attribute, value string) string {
		return `<table:table-cell office:value-type="` + typ + `" office:` + attribute + `="` + value + `" calcext:value-type="` + typ + `"><text:p>` +
			value + `</text:p></table:table-cell>`
	}
	switch {
	case kind == Whole:
		return valued("float", "value", fmt.Sprint(cell.Number))
	case kind == Money:
		return valued("float", "value", fmt.Sprint(cell.money()))
	case kind == Date:
		return valued("date", "date-value", cell.date().Format(time.DateOnly))
	case kind == Boolean:
		return valued("boolean", "boolean-value", fmt.Sprint(cell.Number == 1))
	case cell.Text == "":
		return `<table:table-cell/>`
	}
	paragraphs := strings.ReplaceAll(html.EscapeString(cell.Text), "\n", "</text:p><text:p>")
	return `<table:table-cell office:value-type="string" calcext:value-type="string"><text:p>` + paragraphs + `</text:p></table:table-cell>`
}
