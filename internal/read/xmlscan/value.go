package xmlscan

import (
	"bytes"
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// DigitsAt reads up to nine digits at i, and returns their value and their end.
func DigitsAt(buf []byte, i int) (n, end int) {
	for end = i; end < len(buf) && buf[end]-'0' <= 9 && end < i+9; end++ {
		n = n*10 + int(buf[end]-'0')
	}
	return n, end
}

// ParseIndex reads a whole number of up to nine digits that has no sign.
func ParseIndex(text []byte) (int, bool) {
	text = bytes.TrimSpace(text)
	n, end := DigitsAt(text, 0)
	return n, end > 0 && end == len(text)
}

// DecimalAt quickly reads a number such as -12.5 at i, exact to at least 15
// digits, and returns where it ends. The end is -1 if there is no number, or if
// it needs [strconv.ParseFloat].
func DecimalAt(buf []byte, i int) (float64, int) {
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

// ParseNumber reads an xsd:double, which may be infinite.
func ParseNumber(text []byte) (float64, bool) {
	if number, end := DecimalAt(text, 0); end == len(text) {
		return number, true
	}
	number, err := strconv.ParseFloat(string(text), 64)
	return number, err == nil || errors.Is(err, strconv.ErrRange)
}

// ParseMoment turns the ISO 8601 text of a date, time or duration into a serial
// number, and gives the class of format that the text suggests.
func ParseMoment(text string, epoch grid.Epoch) (serial float64, class grid.Class, ok bool) {
	const day = float64(scalar.Day)
	if strings.HasPrefix(text, "P") || strings.HasPrefix(text, "-P") {
		serial, ok = parseDuration(text)
		return serial, grid.Duration, ok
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
	return serial, class, ok && (serial >= 0 || epoch == grid.EpochSheets)
}

// parseDuration reads an xsd:duration of days, hours, minutes and seconds, such
// as PT37H30M00S or -P1DT2H, as a number of days.
func parseDuration(text string) (float64, bool) {
	unsigned, negative := strings.CutPrefix(text, "-")
	date, clock, _ := strings.Cut(unsigned[1:], "T")
	wholeDays, daysErr := strconv.ParseUint(cmp.Or(strings.TrimSuffix(strings.TrimPrefix(date, "0Y0M"), "D"), "0"), 10, 31)
	elapsed, clockErr := time.ParseDuration(strings.ToLower(cmp.Or(clock, "0s")))
	days := float64(wholeDays) + float64(elapsed.Microseconds())/float64(scalar.Day)
	if negative {
		days = -days
	}
	return days, daysErr == nil && clockErr == nil && date+clock != ""
}

// IsTrue reads an xsd:boolean.
func IsTrue(text []byte) bool {
	return string(text) == "1" || bytes.EqualFold(text, []byte("true"))
}
