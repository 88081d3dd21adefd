package columnar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Typed records how a column's cells were typed, where their values do not say.
// A view needs this to tell the ID 1.10 from 1.1. The zero Typed, which most
// columns have, means that each cell was typed as its value is spelled.
type Typed struct {
	// Places is the least number of decimals that a number was typed with. With
	// 2, the value 1.1 was typed as 1.10.
	Places int
	// Others lists, in row order, the numbers that were typed in some other way,
	// such as +5, 1,000 or, where Places is 1, 1.10.
	Others []TypedCell
	// Lost is set where there were too many others to list, as in a column of
	// amounts with a currency sign.
	Lost bool
	// Missing holds each mark, such as NA, that was read as an empty cell.
	Missing []MissingMark
	// Rounded marks the numbers that a workbook holds with 16 digits or more. A
	// spreadsheet keeps 15, so nobody knows what was typed. It may be nil.
	Rounded Bitmap
}

// TypedCell is the text that was typed in a row.
type TypedCell struct {
	Row  int32
	Text string
}

// MissingMark is a text that stands for no value, and the rows that hold it.
type MissingMark struct {
	Text string
	Rows Bitmap
}

// AsTyped returns the text that was typed in a row, or "" if nothing was or it is
// not known. A date, a time or a boolean is spelled as in JSON.
func (c *Column) AsTyped(row int) string {
	cells := c.Cells()
	typed := &cells.Typed
	if cells.FilledDown.Marks(row) || typed.Rounded.Marks(row) {
		return ""
	}
	if at, found := slices.BinarySearchFunc(typed.Others, int32(row), func(o TypedCell, row int32) int { return cmp.Compare(o.Row, row) }); found {
		return typed.Others[at].Text
	}
	for _, mark := range typed.Missing {
		if mark.Rows.Has(row) {
			return mark.Text
		}
	}
	value := cells.Value(row)
	if value.Type() != scalar.Number {
		return value.String()
	}
	if typed.Lost {
		return ""
	}
	whole, fraction, _ := strings.Cut(value.String(), ".")
	switch fraction += strings.Repeat("0", max(0, typed.Places-len(fraction))); {
	case fraction == "":
		return whole
	case c.Convention.Mark == scalar.Comma:
		return whole + "," + fraction
	}
	return whole + "." + fraction
}
