package source_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"mime/quotedprintable"
	"strings"
	"testing"
	"time"
)

// This file has the writers of the HTML and XML formats, for TestEveryFormatReadsTheSame.

// markup writes each row of a sheet between two tags.
func markup(sheet [][]shownCell, rowTag string, cell func(shownCell) string) string {
	var out strings.Builder
	for _, row := range sheet {
		out.WriteString("<" + rowTag + ">")
		for _, c := range row {
			out.WriteString(cell(c))
		}
		out.WriteString("</" + rowTag + ">\n")
	}
	return out.String()
}

func asHTML(_ *testing.T, sheet [][]shownCell) []byte {
	return []byte("<table>" + markup(sheet, "tr", func(c shownCell) string {
		return "<td>" + strings.ReplaceAll(html.EscapeString(c.text), "\n", "<br>") + "</td>"
	}) + "</table>")
}

func asMHTML(t *testing.T, sheet [][]shownCell) []byte {
	out := bytes.NewBufferString("MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=next\r\n\r\n" +
		"--next\r\nContent-Type: text/html; charset=utf-8\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n")
	page := quotedprintable.NewWriter(out)
	_, _ = page.Write(asHTML(t, sheet))
	check(t, page.Close())
	return append(out.Bytes(), "\r\n--next--\r\n"...)
}

// isoMoment spells a serial number, of which 0 is that day of December 1899.
func isoMoment(serial float64, day int) string {
	return time.Date(1899, 12, day, 0, 0, int(serial*86400+0.5), 0, time.UTC).Format("2006-01-02T15:04:05")
}

func asXMLSpreadsheet(_ *testing.T, sheet [][]shownCell) []byte {
	styles := map[string]bool{}
	rows := markup(sheet, "Row", func(c shownCell) string {
		typ, value := "Number", fmt.Sprint(c.number)
		switch {
		case c.format == "":
			typ, value = "String", html.EscapeString(c.text)
		case strings.Contains(c.format, "y"):
			typ, value = "DateTime", isoMoment(c.number, 30)+".000"
		case strings.Contains(c.format, "h"):
			typ, value = "DateTime", isoMoment(c.number, 31)+".000"
		}
		styles[html.EscapeString(c.format)] = true
		return fmt.Sprintf(`<Cell ss:StyleID="%s"><Data ss:Type="%s">%s</Data></Cell>`, html.EscapeString(c.format), typ, value)
	})
	out := []byte(`<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Styles>`)
	for code := range styles {
		out = fmt.Appendf(out, `<Style ss:ID="%s"><NumberFormat ss:Format="%[1]s"/></Style>`, code)
	}
	return fmt.Appendf(out, `</Styles><Worksheet ss:Name="Sheet1"><Table>%s</Table></Worksheet></Workbook>`, rows)
}

func asODS(t *testing.T, sheet [][]shownCell) []byte {
	const styles = `<number:number-style style:name="N1"><number:number number:min-integer-digits="5"/></number:number-style>` +
		`<number:currency-style style:name="N2"><number:currency-symbol>$</number:currency-symbol><number:number number:decimal-places="2"/></number:currency-style>` +
		`<style:style style:name="code" style:family="table-cell" style:data-style-name="N1"/><style:style style:name="money" style:family="table-cell" style:data-style-name="N2"/>`
	rows := markup(sheet, "table:table-row", func(c shownCell) string {
		value := map[string]string{
			"":                    `"string"`,
			"General":             fmt.Sprintf(`"float" office:value="%v"`, c.number),
			"00000":               fmt.Sprintf(`"float" office:value="%v" table:style-name="code"`, c.number),
			`"$"#,##0.00`:         fmt.Sprintf(`"currency" office:currency="USD" office:value="%v" table:style-name="money"`, c.number),
			"0.0%":                fmt.Sprintf(`"percentage" office:value="%v"`, c.number),
			"d-mmm-yyyy":          `"date" office:date-value="` + isoMoment(c.number, 30)[:len(time.DateOnly)] + `"`,
			"yyyy-mm-dd hh:mm:ss": `"date" office:date-value="` + isoMoment(c.number, 30) + `"`,
		}[c.format]
		if value == "" {
			value = `"time" office:time-value="PT` + strings.Replace(c.text, ":", "H", 1) + `M00S"`
		}
		return "<table:table-cell office:value-type=" + value + "><text:p>" + strings.ReplaceAll(html.EscapeString(c.text), "\n", "</text:p><text:p>") + "</text:p></table:table-cell>"
	})
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	content, err := archive.CreateHeader(&zip.FileHeader{Name: "content.xml"})
	check(t, err)
	_, _ = fmt.Fprintf(content, `<office:document-content><office:automatic-styles>%s</office:automatic-styles><office:body><office:spreadsheet>`+
		`<table:table table:name="Sheet1">%s</table:table></office:spreadsheet></office:body></office:document-content>`, styles, rows)
	check(t, archive.Close())
	return out.Bytes()
}
