package xlsx

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// digitsAt reads up to nine digits at i, and returns their value and their end.
func digitsAt(buf []byte, i int) (n, end int) {
	for end = i; end < len(buf) && buf[end]-'0' <= 9 && end < i+9; end++ {
		n = n*10 + int(buf[end]-'0')
	}
	return n, end
}

// lettersAt reads up to six column letters at i, and returns the column,
// counted from 1, and their end.
func lettersAt(buf []byte, i int) (column, end int) {
	for end = i; end < len(buf) && buf[end]&^0x20-'A' < 26 && end < i+6; end++ {
		column = column*26 + int(buf[end]&0x1f)
	}
	return column, end
}

func parseIndex(text []byte) (int, bool) {
	text = bytes.TrimSpace(text)
	n, end := digitsAt(text, 0)
	return n, end > 0 && end == len(text)
}

// parseRef reads a reference such as B7 or $B$7. Its column counts from 0. A
// row that is left out is 0, and such a column -1.
func parseRef(text []byte) (row, column int, ok bool) {
	text = bytes.TrimPrefix(text, []byte("$"))
	column, end := lettersAt(text, 0)
	if has(text, end, "$") {
		end++
	}
	row, end = digitsAt(text, end)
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

// decimalAt reads a number such as -12.5 at i, to 15 digits or more, and returns
// its end. The end is -1 where there is none, or one division would not give it.
func decimalAt(buf []byte, i int) (float64, int) {
	negative := i < len(buf) && buf[i] == '-'
	if negative {
		i++
	}
	start, point := i, -1
	var coef uint64
	for ; i < len(buf); i++ {
		if digit := buf[i] - '0'; digit <= 9 {
			coef = coef*10 + uint64(digit)
		} else if buf[i] == '.' && point < 0 && i > start {
			point = i
		} else {
			break
		}
	}
	scale := 0
	if point >= 0 {
		scale = i - point - 1
	}
	// Excel writes 17 digits and means 15. A half could round either way.
	if coef >= 1e16 && coef < 1e17 && scale >= 2 && coef%100 != 50 {
		coef, scale = (coef+50)/100, scale-2
	} else if coef >= 1e15 && coef < 1e16 && scale >= 1 && coef%10 != 5 {
		coef, scale = (coef+5)/10, scale-1
	}
	if i == start || i-start > 19 || coef > 1<<53 {
		return 0, -1
	}
	number := float64(int64(coef)) / float64(scalar.Pow10[scale])
	if negative {
		number = -number
	}
	return number, i
}

// parseNumber reads an xsd:double, which may be infinite.
func parseNumber(text []byte) (float64, bool) {
	number, err := strconv.ParseFloat(string(text), 64)
	return number, err == nil || errors.Is(err, strconv.ErrRange)
}

// parseMoment turns the ISO 8601 text of a cell of type "d" into a serial
// number, and gives the class of format that the text suggests.
func parseMoment(text string, epoch grid.Epoch) (serial float64, class grid.Class, ok bool) {
	const day = float64(scalar.Day)
	if span, found := strings.CutPrefix(text, "PT"); found {
		elapsed, err := time.ParseDuration(strings.ToLower(span))
		return float64(elapsed.Microseconds()) / day, grid.Duration, err == nil
	}
	moment, ok := scalar.ParseMoment(strings.TrimPrefix(strings.TrimSuffix(text, "Z"), "T"), scalar.MonthFirst)
	switch moment.Type {
	case scalar.Time:
		return float64(moment.Micros) / day, grid.Time, ok
	case scalar.Duration:
		return float64(moment.Micros) / day, grid.Duration, ok
	case scalar.Date:
		class = grid.Date
	default:
		class = grid.DateTime
	}
	const known = 100 // a serial number past Excel's 29 February 1900
	start, _ := epoch.DateTime(known)
	serial = known + float64(moment.Micros-start)/day
	if epoch == grid.Epoch1900 && 2 <= serial && serial < 61 {
		serial--
	}
	return serial, class, ok && serial >= 0
}

// repeatedDigits reads numbers that mostly repeat, as each cell of a row does its number.
type repeatedDigits struct {
	text, mask uint64 // the last one's digits and the byte after them
	n, length  int
}

// at is digitsAt.
func (r *repeatedDigits) at(buf []byte, i int) (n, end int) {
	if i+8 > len(buf) {
		return digitsAt(buf, i)
	}
	word := binary.LittleEndian.Uint64(buf[i:])
	if word&r.mask == r.text && r.mask != 0 {
		return r.n, i + r.length
	}
	if n, end = digitsAt(buf, i); end-i < 8 {
		mask := uint64(1)<<(8*(end-i+1)) - 1
		*r = repeatedDigits{word & mask, mask, n, end - i}
	}
	return n, end
}
