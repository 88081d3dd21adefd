package xlsx

import (
	"bytes"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// This file is a shortcut through rows and cells that are spelled as nearly
// every program spells them. It stops at anything else, the end of a chunk
// included, and leaves that to the scanner.

// readPlainRows reads on in the <sheetData> that is open at depth.
func (r *sheetReader) readPlainRows(depth int) {
	for r.builder.Err() == nil {
		buf, i := r.buf, r.pos
		switch {
		case has(buf, i, "<c") && r.readPlainCell(buf, i+len("<c")):
		case has(buf, i, "</row>") && r.depth > depth:
			r.pos, r.depth = i+len("</row>"), r.depth-1
		case has(buf, i, `<row r="`):
			row, end := digitsAt(buf, i+len(`<row r="`))
			length := bytes.IndexByte(buf[end:], '>')
			if row == 0 || length < 0 || buf[end] != '"' || bytes.IndexByte(buf[end:], '<') != length+1 {
				return
			}
			if buf[end+length-1] != '/' {
				r.depth++
			}
			r.pos, r.row, r.column = end+length+1, row, -1
		default:
			return
		}
	}
}

// readPlainCell reads the cell whose attributes start at i. If it reports
// false, it has changed nothing.
func (r *sheetReader) readPlainCell(buf []byte, i int) bool {
	row, column, typ, style := r.row, r.column+2, numberCell, 0 // the column counts from 1 here
	if has(buf, i, ` r="`) {
		column, i = lettersAt(buf, i+len(` r="`))
		if row, i = r.rowDigits.at(buf, i); row == 0 || column == 0 || !has(buf, i, `"`) {
			return false
		}
		i++
	}
	for has(buf, i, " ") {
		switch {
		case has(buf, i, ` t="s"`):
			typ, i = sharedCell, i+len(` t="s"`)
		case has(buf, i, ` s="`):
			if style, i = digitsAt(buf, i+len(` s="`)); !has(buf, i, `"`) {
				return false
			}
			i++
		case has(buf, i, ` t="`):
			start := i + len(` t="`)
			for i = start; i < len(buf) && buf[i] >= 'A'; {
				i++
			}
			if !has(buf, i, `"`) {
				return false
			}
			typ, i = typeNamed(buf[start:i]), i+1
		default:
			return false
		}
	}
	switch {
	case column > excelColumns:
		return false
	case has(buf, i, ">"):
		r.row, r.column = row, column-1
		r.readPlainContent(buf, i+1, typ, style)
	case has(buf, i, "/>"):
		r.row, r.column, r.pos = row, column-1, i+len("/>")
	default:
		return false
	}
	return true
}

// readPlainContent reads the cell whose content starts at i.
func (r *sheetReader) readPlainContent(buf []byte, i int, typ cellType, style int) {
	const valueEnd = "</v></c>"
	var flags grid.Kind
	if has(buf, i, "<f") {
		flags, i = r.readPlainFormula(buf, i)
	}
	switch {
	case has(buf, i, "<v>"):
		start := i + len("<v>")
		switch typ {
		case sharedCell:
			if index, end := digitsAt(buf, start); end > start && has(buf, end, valueEnd) {
				r.builder.Shared(r.row, r.column, index, flags)
				r.pos = end + len(valueEnd)
				return
			}
		case numberCell:
			if number, end := decimalAt(buf, start); end > 0 && has(buf, end, valueEnd) {
				r.storeNumber(style, number, flags)
				r.pos = end + len(valueEnd)
				return
			}
		}
		if end, class := textEnd(buf, start); class == 0 && has(buf, end, valueEnd) {
			r.store(typ, style, buf[start:end], flags)
			r.pos = end + len(valueEnd)
			return
		}
	case has(buf, i, "<is>"):
		if text, end := r.plainText(i + len("<is>")); end > 0 && has(buf, end, "</is></c>") {
			r.builder.TextBytes(r.row, r.column, text, flags)
			r.pos = end + len("</is></c>")
			return
		}
	}
	r.pos, r.depth = i, r.depth+1
	r.readContent(r.depth, typ, style, flags)
}

// readPlainFormula reads the <f> element at i, and returns its cell's flags
// and its end, or else no flags and i.
func (r *sheetReader) readPlainFormula(buf []byte, i int) (grid.Kind, int) {
	const follower = `<f t="shared" si="`
	if has(buf, i, "<f>") {
		if end, class := textEnd(buf, i+len("<f>")); class == 0 && has(buf, end, "</f>") {
			return r.flagsOf(buf[i+len("<f>"):end], -1), end + len("</f>")
		}
	} else if has(buf, i, follower) {
		if index, end := digitsAt(buf, i+len(follower)); end > i+len(follower) && has(buf, end, `"/>`) {
			return r.flagsOf(nil, index), end + len(`"/>`)
		}
	}
	return 0, i
}
