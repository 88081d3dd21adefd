// Package gridtest spells out and checks the grids that readers make, for their tests.
package gridtest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// Meter returns a meter with the default limits.
func Meter() *grid.Meter { return &grid.Meter{Limits: grid.DefaultLimits()} }

// Spell lists a sheet's filled cells in row order, as in
//
//	A1="Total" B1=sum:12.5 C1=46023@date D1=formula:TRUE E1=#N/A F1=formula:?
//
// It fails the test if the sheet breaks a promise of package grid.
func Spell(t testing.TB, sheet *grid.Sheet) string {
	t.Helper()
	var cells []string
	last := int32(0)
	for _, batch := range sheet.Batches {
		if !slices.IsSortedFunc(batch.Columns, func(x, y grid.Column) int { return x.Index - y.Index }) {
			t.Fatalf("the columns after row %d are out of order", last)
		}
		for i, row := range batch.Rows {
			before := len(cells)
			for at, column := range batch.Columns {
				if cell := sheet.Cell(batch, &batch.Columns[at], i); cell.Kind != grid.Empty {
					cells = append(cells, scalar.CellRef(column.Index, int(row))+"="+spellCell(t, sheet, cell))
				}
			}
			if row <= last || len(cells) == before {
				t.Fatalf("row %d follows row %d and has %d cells", row, last, len(cells)-before)
			}
			last = row
		}
	}
	return strings.Join(cells, " ")
}

func spellCell(t testing.TB, sheet *grid.Sheet, cell grid.Cell) string {
	t.Helper()
	if cell.Text != scalar.Trim(cell.Text) || !utf8.ValidString(cell.Text) {
		t.Fatalf("the text %q is not trimmed UTF-8", cell.Text)
	}
	flag := ""
	if cell.Kind&grid.Sum != 0 {
		flag = "sum:"
	} else if cell.Kind&grid.Formula != 0 {
		flag = "formula:"
	}
	switch cell.Kind.Base() {
	case grid.Text:
		return flag + strconv.Quote(cell.Text)
	case grid.Error:
		return flag + cell.Text
	case grid.Boolean:
		return flag + strings.ToUpper(strconv.FormatBool(cell.Number != 0))
	case grid.Unsaved:
		return flag + "?"
	}
	format := sheet.Format(cell)
	shown := []string{"", "date", "datetime", "time", "duration", ""}[format.Class] + format.Unit + format.Pattern
	return strings.TrimSuffix(fmt.Sprintf("%s%.15g@%s", flag, cell.Number, shown), "@")
}

// Outcome checks what a reader made of arbitrary bytes, which must be a sound
// workbook or one of grid's errors. It returns every sheet spelled out, or "error".
func Outcome(t testing.TB, workbook *grid.Workbook, err error) string {
	t.Helper()
	if err != nil {
		causes := []error{grid.ErrEmpty, grid.ErrDamaged, grid.ErrPassword, grid.ErrUnsupported, grid.ErrLimit}
		if !slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) }) {
			t.Fatalf("the error %q has no cause", err)
		}
		return "error"
	}
	var sheets []string
	for _, sheet := range workbook.Sheets {
		name := sheet.Name
		if sheet.Hidden {
			name += " (hidden)"
		}
		sheets = append(sheets, strings.TrimSpace(name+": "+Spell(t, sheet)))
	}
	return strings.Join(sheets, "\n")
}
