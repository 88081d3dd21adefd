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

// SmallMeter returns a meter with limits so low that no fuzzed input takes long.
func SmallMeter() *grid.Meter {
	meter := Meter()
	meter.InflatedBytes, meter.Cells, meter.CellBytes = 1<<22, 1<<14, 1<<12
	return meter
}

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
	switch {
	case cell.Kind&grid.Sum != 0:
		flag = "sum:"
	case cell.Kind&grid.Plus != 0:
		flag = "plus:"
	case cell.Kind&grid.SumBelow != 0:
		flag = "below:"
	case cell.Kind&grid.Formula != 0:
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

// Evidence lists what a sheet says of its tables besides its values: styled
// cells in row order, declared ranges, frozen panes and outline levels, as in
//
//	A1=bold A2=indent3 table:Orders=A1:B5/1/1 frozen=1,0 rows2-4=level1 summary-above
//
// The numbers after a range count its header rows and its total rows.
func Evidence(sheet *grid.Sheet) string {
	var facts []string
	for _, batch := range sheet.Batches {
		for i, row := range batch.Rows {
			for _, column := range batch.Columns {
				ref, style := scalar.CellRef(column.Index, int(row)), column.Style(i)
				if style.IsBold() {
					facts = append(facts, ref+"=bold")
				}
				if style.Indent() > 0 {
					facts = append(facts, fmt.Sprintf("%s=indent%d", ref, style.Indent()))
				}
			}
		}
	}
	for _, d := range sheet.Declared {
		facts = append(facts, fmt.Sprintf("%s:%s=%s:%s/%d/%d", []string{"table", "filter", "pivot"}[d.Kind], d.Name,
			scalar.CellRef(d.Columns.First, d.Rows.First), scalar.CellRef(d.Columns.Last, d.Rows.Last), d.HeaderRows, d.TotalRows))
	}
	if sheet.FrozenRows+sheet.FrozenColumns > 0 {
		facts = append(facts, fmt.Sprintf("frozen=%d,%d", sheet.FrozenRows, sheet.FrozenColumns))
	}
	for _, run := range sheet.Outline {
		facts = append(facts, fmt.Sprintf("rows%d-%d=level%d", run.Rows.First, run.Rows.Last, sheet.OutlineLevel(run.Rows.Last)))
	}
	if sheet.SummaryAbove {
		facts = append(facts, "summary-above")
	}
	return strings.Join(facts, " ")
}

// Layout is [Evidence], followed by any merged ranges and hidden columns.
func Layout(sheet *grid.Sheet) string {
	facts := Evidence(sheet)
	if len(sheet.Merges) > 0 {
		facts += fmt.Sprint(" merges", sheet.Merges)
	}
	if len(sheet.HiddenColumns) > 0 {
		facts += fmt.Sprint(" hidden", sheet.HiddenColumns)
	}
	return strings.TrimSpace(facts)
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
