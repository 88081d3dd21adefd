package gsheets

import (
	"cmp"
	"iter"
	"regexp"

	"google.golang.org/api/sheets/v4"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
	"github.com/rowcall/rowcall/internal/read/formula"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

const cellFields = "sheets(properties.sheetId,data(startRow,startColumn,columnMetadata.hiddenByUser," +
	"rowData.values(effectiveValue,userEnteredValue,effectiveFormat(numberFormat,textFormat.bold))))"

var volatileCall = regexp.MustCompile(`(?i)\b(NOW|RAND|RANDBETWEEN|RANDARRAY|GOOGLEFINANCE)\s*\(`)

// filler turns replies into the cells of a workbook.
type filler struct {
	meter    *grid.Meter
	builders map[*grid.Sheet]*grid.Builder
	formats  *formats
	// volatile is set if some formula's value changes with no edit.
	volatile bool
}

func newFiller(meter *grid.Meter, locale string) *filler {
	return &filler{meter: meter, builders: map[*grid.Sheet]*grid.Builder{}, formats: newFormats(locale)}
}

// place is a cell's row, from 1, and column, from 0.
type place struct{ row, column int }

// cellsOf yields the cells of a range that have a value.
func cellsOf(data *sheets.GridData) iter.Seq2[place, *sheets.CellData] {
	return func(yield func(place, *sheets.CellData) bool) {
		for i, row := range data.RowData {
			if row == nil {
				continue
			}
			for j, cell := range row.Values {
				if cell == nil || cell.EffectiveValue == nil && cell.UserEnteredValue == nil {
					continue
				}
				if !yield(place{int(data.StartRow) + i + 1, int(data.StartColumn) + j}, cell) {
					return
				}
			}
		}
	}
}

// formulaOf returns a cell's formula, or "".
func formulaOf(cell *sheets.CellData) string {
	if cell.UserEnteredValue == nil || cell.UserEnteredValue.FormulaValue == nil {
		return ""
	}
	return *cell.UserEnteredValue.FormulaValue
}

// isVolatile reports whether a formula's value changes with no edit.
func isVolatile(formula string) bool { return formula != "" && volatileCall.MatchString(formula) }

// fill adds the next range of a tab's rows.
func (f *filler) fill(t *tab, data *sheets.GridData) error {
	sheet := t.sheet
	b := f.builders[sheet]
	if b == nil {
		b = grid.NewBuilder(sheet, f.meter)
		f.builders[sheet] = b
		for _, run := range t.groups {
			b.Outline(run.Rows, run.Level)
		}
		for i, column := range data.ColumnMetadata {
			if at := int(data.StartColumn) + i; column != nil && column.HiddenByUser {
				sheet.HiddenColumns = append(sheet.HiddenColumns, grid.Span{First: at, Last: at})
			}
		}
	}
	for at, cell := range cellsOf(data) {
		var flags grid.Kind
		entered := formulaOf(cell)
		if entered != "" {
			flags = formula.Flags(entered, at.row, at.column)
			f.volatile = f.volatile || isVolatile(entered)
		}
		b.SetStyle(styleOf(cell.EffectiveFormat))
		switch v := cell.EffectiveValue; {
		case v == nil:
		case isLoading(v, entered):
			return origin.Errorf(origin.ErrChanging, "cell %s of the tab %s is still loading; try again once it shows its value",
				scalar.CellRef(at.column, at.row), remote.Quote(sheet.Name))
		case v.NumberValue != nil:
			b.Number(at.row, at.column, *v.NumberValue, f.formats.indexOf(cell.EffectiveFormat), flags)
		case v.StringValue != nil:
			b.Text(at.row, at.column, *v.StringValue, flags)
		case v.BoolValue != nil:
			b.Boolean(at.row, at.column, *v.BoolValue, flags)
		case v.ErrorValue != nil:
			b.Error(at.row, at.column, errorText(v.ErrorValue.Type), flags)
		}
	}
	return b.Err()
}

func (f *filler) finish() error {
	var err error
	for sheet, b := range f.builders {
		sheet.Formats = f.formats.Formats()
		err = cmp.Or(err, b.Finish())
	}
	return err
}

// styleOf returns a cell's style. Google Sheets has no indent but leading spaces.
func styleOf(format *sheets.CellFormat) grid.Style {
	if format != nil && format.TextFormat != nil && format.TextFormat.Bold {
		return grid.Bold
	}
	return 0
}

func errorText(kind string) string {
	switch kind {
	case "NULL_VALUE":
		return "#NULL!"
	case "DIVIDE_BY_ZERO":
		return "#DIV/0!"
	case "VALUE", "REF", "NUM":
		return "#" + kind + "!"
	case "NAME":
		return "#NAME?"
	case "N_A":
		return "#N/A"
	}
	return "#ERROR!"
}
