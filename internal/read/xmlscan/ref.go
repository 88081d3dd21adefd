package xmlscan

import (
	"bytes"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// LettersAt reads up to six column letters at i, and returns the column,
// counted from 1, and their end.
func LettersAt(buf []byte, i int) (column, end int) {
	for end = i; end < len(buf) && buf[end]&^0x20-'A' < 26 && end < i+6; end++ {
		column = column*26 + int(buf[end]&0x1f)
	}
	return column, end
}

// ParseRef reads a reference such as B7 or $B$7. Its column counts from 0. A
// row that is left out is 0, and such a column -1.
func ParseRef(text []byte) (row, column int, ok bool) {
	text = bytes.TrimPrefix(text, []byte("$"))
	column, end := LettersAt(text, 0)
	if Has(text, end, "$") {
		end++
	}
	row, end = DigitsAt(text, end)
	return row, column - 1, end == len(text)
}

// ParseRange reads a reference such as A1:C4 or A1.
func ParseRange(text []byte) (grid.Range, bool) {
	from, to, found := bytes.Cut(text, []byte(":"))
	if !found {
		to = from
	}
	top, left, fromOK := ParseRef(from)
	bottom, right, toOK := ParseRef(to)
	r := grid.Range{
		Rows:    grid.Span{First: min(top, bottom), Last: max(top, bottom)},
		Columns: grid.Span{First: min(left, right), Last: max(left, right)},
	}
	return r, fromOK && toOK && r.Rows.First > 0 && r.Columns.First >= 0
}
