package xlsx

import (
	"context"

	"github.com/rowcall/rowcall/internal/read/formula"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// excelColumns is how many columns a sheet has in Excel.
const excelColumns = 16_384

// sheetReader reads one worksheet.
type sheetReader struct {
	*xmlscan.Scanner
	book    *book
	sheet   *grid.Sheet
	builder *grid.Builder

	row, column int                 // of the last cell
	sums        map[int]formula.Sum // of shared formulas, by their index
	tables      formula.Tables
	filter      grid.Declared // the sheet's own autofilter, if it has one

	rowDigits repeatedDigits
}

func readSheet(ctx context.Context, a *archive, b *book, t tab) error {
	tables, err := readTables(ctx, a, t.part)
	if err != nil {
		return err
	}
	r := &sheetReader{
		book:    b,
		sheet:   t.sheet,
		builder: grid.NewBuilder(t.sheet, a.Meter),
		column:  -1,
		sums:    map[int]formula.Sum{},
		tables:  tables.column,
	}
	if err := a.Scan(ctx, t.part, r.read); err != nil {
		return err
	}
	for _, declared := range append(tables.declared, r.filter) {
		t.sheet.Declare(declared)
	}
	return nil
}

func (r *sheetReader) read(s *xmlscan.Scanner) error {
	switch r.Scanner = s; string(s.Name) {
	case "worksheet":
	case "chartsheet", "dialogsheet", "macrosheet": // linked as a worksheet by mistake, and holds no data
		return nil
	default:
		return s.Damaged("is not a worksheet")
	}
	for depth := s.Inside(); s.Within(depth); {
		if s.Is("sheetData") {
			r.readRows()
		} else {
			r.readLayout()
		}
	}
	return r.builder.Finish()
}

func (r *sheetReader) readRows() {
	for depth := r.Inside(); r.Depth >= depth; {
		r.readPlainRows(depth)
		if !r.Check(r.builder.Err()) || !r.Within(depth) {
			return
		}
		switch string(r.Name) {
		case "row":
			r.row, r.column = r.Integer("r", r.row+1), -1
			r.builder.Outline(grid.Span{First: r.row, Last: r.row}, r.Integer("outlineLevel", 0))
		case "c":
			r.readCell()
		default:
			r.Skip()
		}
	}
}
