package xmlss

import (
	"bytes"
	"math"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// sheetReader reads one <Worksheet>.
type sheetReader struct {
	*xmlscan.Scanner
	book    *book
	sheet   *grid.Sheet
	builder *grid.Builder

	tableStyle style
	columns    xmlscan.Columns[style]
	row        int // the last one read
}

func (b *book) readSheet(s *xmlscan.Scanner) *grid.Sheet {
	sheet := &grid.Sheet{Name: s.Attribute("Name"), Epoch: b.epoch}
	r := &sheetReader{Scanner: s, book: b, sheet: sheet, builder: grid.NewBuilder(sheet, b.meter)}
	for depth := s.Inside(); s.Check(r.builder.Err()) && s.Within(depth); {
		switch string(s.Name) {
		case "Table":
			r.tableStyle = b.styleOf(s.Raw("StyleID"), b.styles[defaultStyle])
		case "Column":
			r.readColumn()
		case "Row":
			r.readRow()
		case "WorksheetOptions":
			r.readOptions()
		case "AutoFilter":
			if cells, ok := xmlscan.ParseRange([]byte(toA1(s.Attribute("Range"), 1, 0))); ok {
				sheet.Declare(grid.Declared{Kind: grid.AutoFilter, Range: cells, HeaderRows: 1})
			}
			s.Skip()
		default:
			s.Skip()
		}
	}
	s.Check(r.builder.Finish())
	if sheet.Hidden { // the file says so only after the cells
		return &grid.Sheet{Name: sheet.Name, Hidden: true}
	}
	return sheet
}

// position returns the place of a row, a column or a cell, counted from 1. With
// no Index attribute, it comes straight after the one before.
func position(index []byte, before int) int {
	return min(max(xmlscan.IndexOr(index, before+1), 1), grid.MaxIndex)
}

func (r *sheetReader) readColumn() {
	hidden := r.Flag("Hidden")
	span := r.columns.Add(r.Scanner, position(r.Raw("Index"), 0)-1, r.Integer("Span", 0)+1, r.book.styleOf(r.Raw("StyleID"), r.tableStyle))
	if hidden {
		r.sheet.HiddenColumns = append(r.sheet.HiddenColumns, span)
	}
}

func (r *sheetReader) readRow() {
	r.row = position(r.Raw("Index"), r.row)
	emptyAfter := r.Integer("Span", 0)
	rowStyle, rowStyled := r.book.styleOf(r.Raw("StyleID"), style{}), r.Raw("StyleID") != nil
	for depth, before := r.Inside(), 0; r.Within(depth); {
		if !r.Is("Cell") {
			r.Skip()
			continue
		}
		c := r.readCellTag(before)
		inherited := rowStyle
		if !rowStyled {
			inherited = r.columns.At(c.column, r.tableStyle)
		}
		before = min(c.column+c.width, grid.MaxIndex)
		if r.readCell(c.column, r.book.styleOf(c.styleID, inherited), c.flags) {
			r.sheet.Merge(r.row, c.column, c.height, c.width)
		}
	}
	r.row = min(r.row+emptyAfter, grid.MaxIndex)
}

// cellTag is what the attributes of a <Cell> say.
type cellTag struct {
	column, width, height int
	styleID               []byte // valid until the scanner moves
	flags                 grid.Kind
}

// readCellTag reads, in one pass, the attributes of the <Cell> that has just
// started. The cells before it take up so many columns.
func (r *sheetReader) readCellTag(before int) cellTag {
	var index, across, down, styleID, formula []byte
	for name, value := range xmlscan.Attributes(r.Attributes) {
		switch string(name) {
		case "Index":
			index = value
		case "MergeAcross":
			across = value
		case "MergeDown":
			down = value
		case "StyleID":
			styleID = value
		case "Formula":
			formula = value
		}
	}
	c := cellTag{column: position(index, before) - 1, width: xmlscan.IndexOr(across, 0) + 1, height: xmlscan.IndexOr(down, 0) + 1, styleID: styleID}
	if len(formula) > 0 {
		c.flags = formulaFlags(formula, r.row, c.column)
	}
	return c
}

// readCell reads the content of the <Cell> that has just started, and reports whether it has any text.
func (r *sheetReader) readCell(column int, st style, flags grid.Kind) (filled bool) {
	r.builder.SetStyle(st.gridStyle())
	saved := false
	for depth := r.Inside(); r.Within(depth); {
		if !r.Is("Data") { // such as a <Comment>, which has <Data> of its own
			r.Skip()
			continue
		}
		typ := string(r.Raw("Type"))
		text := r.Content()
		filled = len(bytes.TrimSpace(text)) > 0
		if saved = filled || typ == "String"; filled {
			r.store(column, typ, text, st.format, flags)
		}
	}
	if flags != 0 && !saved {
		r.builder.Unsaved(r.row, column, flags)
	}
	return filled
}

// store adds a cell. A value that does not fit its type is kept as text.
func (r *sheetReader) store(column int, typ string, text []byte, format int, flags grid.Kind) {
	switch value := bytes.TrimSpace(text); typ {
	case "Number":
		if number, ok := xmlscan.ParseNumber(value); ok {
			r.builder.Number(r.row, column, number, format, flags)
			return
		}
	case "DateTime":
		if serial, class, ok := r.parseMoment(value); ok {
			r.builder.Number(r.row, column, serial, r.book.formats.Temporal(format, class), flags)
			return
		}
	case "Boolean":
		r.builder.Boolean(r.row, column, xmlscan.IsTrue(value), flags)
		return
	case "Error":
		r.builder.Error(r.row, column, string(value), flags)
		return
	}
	r.builder.TextBytes(r.row, column, text, flags)
}

// parseMoment reads a DateTime. Excel writes serial number 0 as 1899-12-31, so
// that a time of day has that date, and a duration one soon after it.
func (r *sheetReader) parseMoment(value []byte) (serial float64, class grid.Class, ok bool) {
	if clock, found := bytes.CutPrefix(value, []byte("1899-12-31T")); found {
		value = clock
	}
	serial, class, ok = xmlscan.ParseMoment(string(value), r.sheet.Epoch)
	if class == grid.DateTime && serial == math.Floor(serial) {
		class = grid.Date
	}
	return serial, class, ok
}

func (r *sheetReader) readOptions() {
	var frozen bool
	var rows, columns int
	for depth := r.Inside(); r.Within(depth); {
		switch string(r.Name) {
		case "Visible":
			r.sheet.Hidden = bytes.Contains(r.Content(), []byte("Hidden")) // SheetHidden or SheetVeryHidden
		case "FreezePanes":
			frozen = true
		case "SplitHorizontal":
			rows, _ = xmlscan.ParseIndex(r.Content())
		case "SplitVertical":
			columns, _ = xmlscan.ParseIndex(r.Content())
		}
	}
	if frozen {
		r.sheet.FrozenRows, r.sheet.FrozenColumns = rows, columns
	}
}
