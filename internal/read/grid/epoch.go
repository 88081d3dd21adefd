package grid

import (
	"math"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Epoch is the day that a workbook's serial numbers count from.
type Epoch uint8

// The date systems.
const (
	Epoch1900   Epoch = iota // Excel's, in which 1900 is a leap year
	Epoch1904                // early Excel for the Mac
	EpochSheets              // Google's: days since 1899-12-30
)

// maxSerial is the day after 9999-12-31.
const maxSerial = 2958466

// Elapsed converts a number of days to microseconds, rounded to the
// millisecond. It reports false for a number that no date or duration holds.
func Elapsed(days float64) (int64, bool) {
	return int64(math.Round(days*86_400_000)) * 1000, math.Abs(days) < maxSerial
}

// DateTime converts a serial number to microseconds since 1970-01-01. It
// reports false for a number that the workbook cannot show as a date.
func (e Epoch) DateTime(serial float64) (int64, bool) {
	micros, ok := Elapsed(serial)
	unixDay := int64(25569)
	switch {
	case e == Epoch1904:
		unixDay = 24107
	case e == Epoch1900 && serial < -366:
		// LibreOffice and Google Sheets write dates before 1900 as negative numbers.
		// A small one is more likely a blank cell minus some days, and is no date.
	case e == Epoch1900 && serial < 60:
		unixDay = 25568 // before the 29 February 1900 that Excel counts
		ok = ok && serial >= 0
	}
	return micros - unixDay*scalar.Day, ok && serial > -693593
}
