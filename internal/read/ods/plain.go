package ods

import (
	"bytes"

	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// This file is a fast path for cells that are spelled as nearly every program
// spells them: the usual prefixes, and at most one paragraph of unstyled text.
// Anything else, the end of a chunk included, is left to the scanner.

// scanPlainCell reads the cell at the scanner's position. If it reports false,
// the scanner has not moved.
func (r *sheetReader) scanPlainCell(e *element) bool {
	const start, paragraph, end = "<table:table-cell", "><text:p>", "</text:p></table:table-cell>"
	buf, i := r.Buf, r.Pos
	if !xmlscan.Has(buf, i, start) {
		return false
	}
	*e = element{}
	for i += len(start); xmlscan.Has(buf, i, " "); {
		var value *[]byte
		switch {
		case xmlscan.Has(buf, i, ` office:value-type="`):
			value, i = e.typeField(), i+len(` office:value-type="`)
		case xmlscan.Has(buf, i, ` calcext:value-type="`):
			value, i = e.typeField(), i+len(` calcext:value-type="`)
		case xmlscan.Has(buf, i, ` office:value="`):
			value, i = &e.number, i+len(` office:value="`)
		case xmlscan.Has(buf, i, ` table:style-name="`):
			value, i = &e.style, i+len(` table:style-name="`)
		default:
			name, _, found := bytes.Cut(buf[i+1:min(i+longestName, len(buf))], []byte(`="`))
			prefix, local, _ := bytes.Cut(name, []byte(":"))
			if value = e.attribute(local); !found || value == nil || string(prefix) != "office" && string(prefix) != "table" {
				return false
			}
			i += len(name) + len(` ="`)
		}
		length := bytes.IndexByte(buf[i:], '"')
		if length < 0 {
			return false
		}
		*value, i = buf[i:i+length], i+length+1
	}
	if bytes.IndexByte(buf[r.Pos+1:i], '<') >= 0 {
		return false
	}
	if xmlscan.Has(buf, i, "/>") {
		r.Pos = i + len("/>")
		return true
	}
	if !xmlscan.Has(buf, i, paragraph) {
		return false
	}
	i += len(paragraph)
	textEnd, class := xmlscan.TextEnd(buf, i)
	if !xmlscan.Has(buf, textEnd, end) {
		return false
	}
	e.text, e.hasParagraph, r.Pos = buf[i:textEnd], true, textEnd+len(end)
	if class&xmlscan.Escaped != 0 {
		r.Text = xmlscan.AppendUnescaped(r.Text[:0], e.text, true)
		e.text = r.Text
	}
	if class&xmlscan.NonASCII != 0 {
		e.text = xmlscan.ValidUTF8(e.text)
	}
	return true
}

// longestName is more than the length of any attribute's name that is read.
const longestName = 40
