package xlsx

import (
	"bytes"
	"encoding/binary"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// lettersAt reads up to six column letters at i, and returns the column,
// counted from 1, and their end.
func lettersAt(buf []byte, i int) (column, end int) {
	for end = i; end < len(buf) && buf[end]&^0x20-'A' < 26 && end < i+6; end++ {
		column = column*26 + int(buf[end]&0x1f)
	}
	return column, end
}

// parseRef reads a reference such as B7 or $B$7. Its column counts from 0. A
// row that is left out is 0, and such a column -1.
func parseRef(text []byte) (row, column int, ok bool) {
	text = bytes.TrimPrefix(text, []byte("$"))
	column, end := lettersAt(text, 0)
	if xmlscan.Has(text, end, "$") {
		end++
	}
	row, end = xmlscan.DigitsAt(text, end)
	return row, column - 1, end == len(text)
}

// parseRange reads a reference such as A1:C4 or A1.
func parseRange(text []byte) (grid.Range, bool) {
	from, to, found := bytes.Cut(text, []byte(":"))
	if !found {
		to = from
	}
	top, left, fromOK := parseRef(from)
	bottom, right, toOK := parseRef(to)
	r := grid.Range{
		Rows:    grid.Span{First: min(top, bottom), Last: max(top, bottom)},
		Columns: grid.Span{First: min(left, right), Last: max(left, right)},
	}
	return r, fromOK && toOK && r.Rows.First > 0 && r.Columns.First >= 0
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

// flagOr returns a boolean attribute of the last tag, or fallback if it has none.
func flagOr(s *xmlscan.Scanner, name string, fallback bool) bool {
	if s.Raw(name) == nil {
		return fallback
	}
	return s.Flag(name)
}
