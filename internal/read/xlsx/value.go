package xlsx

import (
	"encoding/binary"

	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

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
