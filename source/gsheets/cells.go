package gsheets

import (
	"cmp"
	"encoding/binary"
	"iter"
	"math"
	"regexp"
	"strings"

	"github.com/zeebo/xxh3"
	"google.golang.org/api/sheets/v4"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/remote"
	"github.com/rowcall/rowcall/internal/read/formula"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
	"github.com/rowcall/rowcall/internal/scalar"
)

var (
	volatileCall = regexp.MustCompile(`(?i)\b(NOW|RAND|RANDBETWEEN|RANDARRAY|GOOGLEFINANCE)\s*\(`)
	externalCall = regexp.MustCompile(`(?i)\b(IMPORT[A-Z]+|GOOGLE[A-Z]+)\s*\(`)
)

// filler turns replies into the cells of a workbook.
type filler struct {
	meter    *grid.Meter
	builders map[*grid.Sheet]*grid.Builder
	formats  *numfmt.Table
	known    map[[2]string]int // a format's index, by its type and pattern
	// volatile is set if some formula's value changes with no edit.
	volatile bool
}

func newFiller(meter *grid.Meter) *filler {
	return &filler{meter: meter, builders: map[*grid.Sheet]*grid.Builder{}, formats: numfmt.NewTable(), known: map[[2]string]int{}}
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

// fill adds a range of rows, which follows those that the sheet has.
func (f *filler) fill(sheet *grid.Sheet, data *sheets.GridData) error {
	b := f.builders[sheet]
	if b == nil {
		b = grid.NewBuilder(sheet, f.meter)
		f.builders[sheet] = b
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
		switch v := cell.EffectiveValue; {
		case v == nil:
		case isLoading(v, entered):
			return origin.Errorf(origin.ErrChanging, "cell %s of the tab %s is still loading; try again once it shows its value",
				scalar.CellRef(at.column, at.row), remote.Quote(sheet.Name))
		case v.NumberValue != nil:
			b.Number(at.row, at.column, *v.NumberValue, f.format(cell.EffectiveFormat), flags)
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

// isLoading reports whether a cell waits for outside data, in any of the ways
// that Google shows that. The same word typed by a person is text.
func isLoading(v *sheets.ExtendedValue, formula string) bool {
	if v.ErrorValue != nil {
		return v.ErrorValue.Type == "LOADING" || strings.HasPrefix(v.ErrorValue.Message, "Loading")
	}
	return v.StringValue != nil && strings.TrimRight(*v.StringValue, ".…") == "Loading" && externalCall.MatchString(formula)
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

func (f *filler) format(cell *sheets.CellFormat) int {
	if cell == nil || cell.NumberFormat == nil {
		return int(grid.Plain)
	}
	key := [2]string{cell.NumberFormat.Type, cell.NumberFormat.Pattern}
	index, ok := f.known[key]
	if !ok {
		index = f.formats.Add(classify(key[0], key[1]))
		f.known[key] = index
	}
	return index
}

// classify lets the type say whether a number is a moment, and the pattern,
// which may be missing, say the rest.
func classify(kind, pattern string) grid.Format {
	format := numfmt.Parse(pattern)
	temporal := format.Class != grid.Plain && format.Class != grid.Code
	class, isMoment := map[string]grid.Class{"DATE": grid.Date, "TIME": grid.Time, "DATE_TIME": grid.DateTime}[kind]
	switch {
	case isMoment != temporal && format.Class != grid.Duration:
		return grid.Format{Class: class}
	case kind == "PERCENT" && pattern == "":
		return grid.Format{Unit: "%"}
	}
	return format
}

// digest sums up a page: what people entered in it, and what it shows in the
// cells that call no volatile function.
type digest struct{ entered, shown uint64 }

func digestOf(page []*sheets.GridData) digest {
	var (
		entered, shown = xxh3.New(), xxh3.New()
		buf            []byte
	)
	for i, data := range page {
		for at, cell := range cellsOf(data) {
			buf = buf[:0]
			for _, n := range [...]int{i, at.row, at.column} {
				buf = binary.AppendUvarint(buf, uint64(n))
			}
			if format := cell.EffectiveFormat; format != nil && format.NumberFormat != nil {
				buf = appendText(appendText(buf, 't', format.NumberFormat.Type), 'p', format.NumberFormat.Pattern)
			}
			if cell.UserEnteredValue != nil {
				_, _ = entered.Write(appendValue(buf, cell.UserEnteredValue))
			}
			if cell.EffectiveValue != nil && !isVolatile(formulaOf(cell)) {
				buf = appendValue(buf, cell.EffectiveValue)
				_, _ = shown.Write(buf)
			}
		}
	}
	return digest{entered.Sum64(), shown.Sum64()}
}

func appendValue(buf []byte, v *sheets.ExtendedValue) []byte {
	switch {
	case v.NumberValue != nil:
		return binary.LittleEndian.AppendUint64(append(buf, 'n'), math.Float64bits(*v.NumberValue))
	case v.StringValue != nil:
		return appendText(buf, 's', *v.StringValue)
	case v.FormulaValue != nil:
		return appendText(buf, 'f', *v.FormulaValue)
	case v.ErrorValue != nil:
		return appendText(buf, 'e', v.ErrorValue.Type)
	case v.BoolValue != nil && *v.BoolValue:
		return append(buf, '1')
	}
	return append(buf, '0')
}

func appendText(buf []byte, tag byte, text string) []byte {
	return append(binary.AppendUvarint(append(buf, tag), uint64(len(text))), text...)
}
