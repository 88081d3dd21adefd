package gsheets

import (
	"fmt"

	"golang.org/x/text/currency"
	"golang.org/x/text/language"
	"google.golang.org/api/sheets/v4"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
)

// formats collects the number formats of one spreadsheet.
type formats struct {
	*numfmt.Table
	currency string            // that of the spreadsheet's locale
	known    map[[2]string]int // a format's index, by its type and pattern
}

func newFormats(locale string) *formats {
	return &formats{Table: numfmt.NewTable(), currency: currencyOf(locale), known: map[[2]string]int{}}
}

// currencyOf returns the currency symbol of a locale such as "de_DE", or "".
func currencyOf(locale string) string {
	tag, err := language.Parse(locale)
	unit, confidence := currency.FromTag(tag)
	if err != nil || confidence == language.No {
		return ""
	}
	if code := unit.String(); code == "HRK" || code == "BGN" { // replaced since the library's data was made
		unit = currency.EUR
	}
	return fmt.Sprint(currency.NarrowSymbol(unit))
}

// indexOf returns the index of a cell's number format, which it adds if it is new.
func (f *formats) indexOf(cell *sheets.CellFormat) int {
	if cell == nil || cell.NumberFormat == nil {
		return int(grid.Plain)
	}
	key := [2]string{cell.NumberFormat.Type, cell.NumberFormat.Pattern}
	index, ok := f.known[key]
	if !ok {
		index = f.Add(f.classify(key[0], key[1]))
		f.known[key] = index
	}
	return index
}

// classify reads a number format. Its type says whether the number is a date or
// a time, and its pattern says the rest. With no pattern, Google uses the
// default of the spreadsheet's locale.
func (f *formats) classify(kind, pattern string) grid.Format {
	format := numfmt.Parse(pattern)
	class, isMoment := map[string]grid.Class{"DATE": grid.Date, "TIME": grid.Time, "DATE_TIME": grid.DateTime}[kind]
	switch {
	case isMoment != format.Class.IsTemporal() && format.Class != grid.Duration:
		return grid.Format{Class: class}
	case kind == "PERCENT" && pattern == "":
		return grid.Format{Unit: "%"}
	case kind == "CURRENCY" && pattern == "":
		return grid.Format{Unit: f.currency}
	}
	return format
}
