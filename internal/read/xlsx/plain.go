package xlsx

import (
	"bytes"
	"encoding/binary"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// This file is the fast path, for rows and cells that are written in the way
// that nearly every program writes them. It stops at anything else, and at the
// end of a chunk, and the general scanner takes over from there.

// readPlainRows continues reading the <sheetData> that is open at depth.
func (r *sheetReader) readPlainRows(depth int) {
	for r.builder.Err() == nil {
		buf, i := r.Buf, r.Pos
		switch {
		case xmlscan.Has(buf, i, "<c") && r.readPlainCell(buf, i+len("<c")):
		case xmlscan.Has(buf, i, "</row>") && r.Depth > depth:
			r.Pos, r.Depth = i+len("</row>"), r.Depth-1
		case xmlscan.Has(buf, i, `<row r="`):
			row, end := xmlscan.DigitsAt(buf, i+len(`<row r="`))
			length := bytes.IndexByte(buf[end:], '>')
			if row == 0 || length < 0 || buf[end] != '"' || bytes.IndexByte(buf[end:], '<') != length+1 {
				return
			}
			if mayBeOutlined(buf[end : end+length]) {
				return
			}
			if buf[end+length-1] != '/' {
				r.Depth++
			}
			r.Pos, r.row, r.column = end+length+1, row, -1
		default:
			return
		}
	}
}

// mayBeOutlined reports whether a row's attributes may give it an outline level
// above 0. Among their names, only outlineLevel has a capital L.
func mayBeOutlined(attributes []byte) bool {
	at := bytes.IndexByte(attributes, 'L')
	return at >= 0 && (!xmlscan.Has(attributes, at, `Level="0"`) || bytes.IndexByte(attributes[at+1:], 'L') >= 0)
}

// readPlainCell reads the cell whose attributes start at i. If it reports
// false, it has changed nothing.
func (r *sheetReader) readPlainCell(buf []byte, i int) bool {
	row, column, typ, style := r.row, r.column+2, numberCell, 0 // the column counts from 1 here
	if xmlscan.Has(buf, i, ` r="`) {
		column, i = xmlscan.LettersAt(buf, i+len(` r="`))
		if row, i = r.rowDigits.at(buf, i); row == 0 || column == 0 || !xmlscan.Has(buf, i, `"`) {
			return false
		}
		i++
	}
	for xmlscan.Has(buf, i, " ") {
		switch {
		case xmlscan.Has(buf, i, ` t="s"`):
			typ, i = sharedCell, i+len(` t="s"`)
		case xmlscan.Has(buf, i, ` t="n"`):
			typ, i = numberCell, i+len(` t="n"`)
		case xmlscan.Has(buf, i, ` s="`):
			if style, i = xmlscan.DigitsAt(buf, i+len(` s="`)); !xmlscan.Has(buf, i, `"`) {
				return false
			}
			i++
		case xmlscan.Has(buf, i, ` t="`):
			start := i + len(` t="`)
			for i = start; i < len(buf) && buf[i] >= 'A'; {
				i++
			}
			if !xmlscan.Has(buf, i, `"`) {
				return false
			}
			typ, i = typeNamed(buf[start:i]), i+1
		case xmlscan.Has(buf, i, " />"):
			i++
		default:
			return false
		}
	}
	switch {
	case column > excelColumns:
		return false
	case xmlscan.Has(buf, i, ">"):
		r.row, r.column = row, column-1
		r.builder.SetListedStyle(r.book.styles, style)
		r.readPlainContent(buf, i+1, typ, style)
	case xmlscan.Has(buf, i, "/>"):
		r.row, r.column, r.Pos = row, column-1, i+len("/>")
	default:
		return false
	}
	return true
}

// readPlainContent reads the cell whose content starts at i.
func (r *sheetReader) readPlainContent(buf []byte, i int, typ cellType, style int) {
	const valueEnd = "</v></c>"
	var flags grid.Kind
	if xmlscan.Has(buf, i, "<f") {
		flags, i = r.readPlainFormula(buf, i)
	}
	switch {
	case xmlscan.Has(buf, i, "<v>"):
		start := i + len("<v>")
		switch typ {
		case sharedCell:
			if index, end := xmlscan.DigitsAt(buf, start); end > start && xmlscan.Has(buf, end, valueEnd) {
				r.builder.Shared(r.row, r.column, index, flags)
				r.Pos = end + len(valueEnd)
				return
			}
		case numberCell:
			if number, end := xmlscan.DecimalAt(buf, start); end > 0 && xmlscan.Has(buf, end, valueEnd) {
				r.storeNumber(style, number, flags)
				r.Pos = end + len(valueEnd)
				return
			}
		}
		if end, class := xmlscan.TextEnd(buf, start); class == 0 && xmlscan.Has(buf, end, valueEnd) {
			r.store(typ, style, buf[start:end], flags)
			r.Pos = end + len(valueEnd)
			return
		}
	case xmlscan.Has(buf, i, "<is>"):
		if text, end := plainText(r.Scanner, i+len("<is>")); end > 0 && xmlscan.Has(buf, end, "</is></c>") {
			r.builder.TextBytes(r.row, r.column, text, flags)
			r.Pos = end + len("</is></c>")
			return
		}
	}
	r.Pos, r.Depth = i, r.Depth+1
	r.readContent(r.Depth, typ, style, flags)
}

// readPlainFormula reads the <f> element at i, and returns its cell's flags
// and its end. If the element is not plain, it returns no flags and i.
func (r *sheetReader) readPlainFormula(buf []byte, i int) (grid.Kind, int) {
	const shared, libreOffice = `<f t="shared" si="`, `<f aca="false">`
	start := i
	switch {
	case xmlscan.Has(buf, i, "<f>"):
		start += len("<f>")
	case xmlscan.Has(buf, i, libreOffice):
		start += len(libreOffice)
	case xmlscan.Has(buf, i, shared):
		if index, end := xmlscan.DigitsAt(buf, i+len(shared)); end > i+len(shared) && xmlscan.Has(buf, end, `"/>`) {
			return r.flagsOf(nil, index), end + len(`"/>`)
		}
		return 0, i
	default:
		return 0, i
	}
	if end, class := xmlscan.TextEnd(buf, start); class == 0 && xmlscan.Has(buf, end, "</f>") {
		return r.flagsOf(buf[start:end], -1), end + len("</f>")
	}
	return 0, i
}

// repeatedDigits reads a number quickly if it is the same as the last one, as
// the row number is for each cell of a row.
type repeatedDigits struct {
	text, mask uint64 // the last number's digits and the byte after them
	n, length  int
}

// at is [xmlscan.DigitsAt].
func (r *repeatedDigits) at(buf []byte, i int) (n, end int) {
	if i+8 > len(buf) {
		return xmlscan.DigitsAt(buf, i)
	}
	word := binary.LittleEndian.Uint64(buf[i:])
	if word&r.mask == r.text && r.mask != 0 {
		return r.n, i + r.length
	}
	if n, end = xmlscan.DigitsAt(buf, i); end-i < 8 {
		mask := uint64(1)<<(8*(end-i+1)) - 1
		*r = repeatedDigits{word & mask, mask, n, end - i}
	}
	return n, end
}
