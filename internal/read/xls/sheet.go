package xls

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"

	"github.com/rowcall/rowcall/internal/read/formula"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// checkEvery is how many records or strings are read between checks of the context.
const checkEvery = 1 << 13

// sheetReader reads one worksheet.
type sheetReader struct {
	records
	book     *book
	sheet    *grid.Sheet
	builder  *grid.Builder
	text     textReader
	sums     map[uint32]formula.Sum // of shared formulas, by their first cell
	areas    []formula.Area         // a buffer
	window   []byte                 // the body of the last Window2 record
	filtered bool                   // the sheet has an autofilter
}

func readSheet(ctx context.Context, b *book, t *tab) error {
	b.shared.AttachTo(t.sheet)
	t.sheet.Formats, t.sheet.Epoch = b.formats.Formats(), b.epoch
	r := &sheetReader{
		records: records{rest: t.records},
		book:    b,
		sheet:   t.sheet,
		builder: grid.NewBuilder(t.sheet, b.meter),
		text:    textReader{biff8: b.text.biff8, codePage: b.text.codePage},
		sums:    map[uint32]formula.Sum{},
	}
	if !isBIFF(t.records) || !r.next() {
		return grid.Damaged("the sheet %q is missing", t.sheet.Name)
	}
	unread := len(t.records)
	report := func(left int) {
		b.meter.Report(b.done.Add(int64(unread-left)), b.total)
		unread = left
	}
	// An embedded chart has a BOF and an EOF of its own, and copies of cells between them.
	for n, depth := 1, 1; r.next(); n++ {
		switch {
		case r.id == recBOF:
			depth++
		case r.id == recEOF:
			if depth--; depth == 0 {
				report(0)
				if r.filtered {
					t.sheet.Declare(grid.Declared{Kind: grid.AutoFilter, Range: b.filters[t.index], HeaderRows: 1})
				}
				return r.builder.Finish()
			}
		case depth == 1:
			if err := r.readRecord(); err != nil {
				return err
			}
		}
		if n%checkEvery == 0 {
			if err := cmp.Or(ctx.Err(), r.builder.Err()); err != nil {
				return err
			}
			report(len(r.rest))
		}
	}
	return grid.Damaged("the sheet %q ends early", t.sheet.Name)
}

// cellSize returns the minimum size of a record that holds cells, or 0 for any other.
func cellSize(id int) int {
	switch id {
	case recLabel, recRString, recBoolErr:
		return 8
	case recLabelSST, recRK, recMulRK:
		return 10
	case recNumber:
		return 14
	case recFormula, recFormula3, recFormula4:
		return 20
	}
	return 0
}

func (r *sheetReader) readRecord() error {
	body, size := r.body, cellSize(r.id)
	if size == 0 {
		r.readLayout()
		return nil
	}
	if len(body) < size {
		return grid.Damaged("a cell of the sheet %q is incomplete", r.sheet.Name)
	}
	row, column, style := u16(body, 0)+1, u16(body, 2), u16(body, 4)
	r.builder.SetListedStyle(r.book.styles, style)
	switch r.id {
	case recLabelSST:
		r.builder.Shared(row, column, int(u32(body, 6)), 0)
	case recNumber:
		r.addNumber(row, column, style, float(body[6:]), 0)
	case recRK, recMulRK:
		for cells := body[4:]; len(cells) >= 6; cells, column = cells[6:], column+1 {
			r.builder.SetListedStyle(r.book.styles, u16(cells, 0))
			r.addNumber(row, column, u16(cells, 0), rkNumber(u32(cells, 2)), 0)
		}
	case recLabel, recRString:
		r.body = body[6:]
		return r.addText(row, column, 0)
	case recBoolErr:
		if body[7] == 0 {
			r.builder.Boolean(row, column, body[6] != 0, 0)
		} else {
			r.builder.Error(row, column, errorText(body[6]), 0)
		}
	default:
		return r.readFormula(row, column, style)
	}
	return nil
}

// readFormula adds the saved value of a Formula record.
func (r *sheetReader) readFormula(row, column, style int) error {
	value, tokens := r.body[6:14], tokensAt(r.body, 20)
	flags := r.sumOf(tokens, row, column).Flags(row, column)
	if u16(value, 6) != 0xFFFF {
		r.addNumber(row, column, style, float(value), flags)
		return nil
	}
	switch value[0] {
	case 0: // text, in a record that follows
		_ = r.take(recShrFmla) || r.take(recArray) || r.take(recTable)
		for r.take(recContinue) { // the rest of a long formula
		}
		if r.take(recString) {
			return r.addText(row, column, flags)
		}
		r.builder.Unsaved(row, column, flags)
	case 1:
		r.builder.Boolean(row, column, value[2] != 0, flags)
	case 2:
		r.builder.Error(row, column, errorText(value[2]), flags)
	default: // empty text, which libraries that cannot calculate save even for arithmetic
		if flags&grid.Sum != 0 || endsInArithmetic(tokens) {
			r.builder.Unsaved(row, column, flags)
		}
	}
	return nil
}

func (r *sheetReader) addNumber(row, column, style int, number float64, flags grid.Kind) {
	r.builder.Number(row, column, number, r.book.formats.Index(style, number), flags)
}

func (r *sheetReader) addText(row, column int, flags grid.Kind) error {
	text, err := r.text.read(&r.records, 2)
	r.builder.TextBytes(row, column, text, flags)
	return err
}

func float(b []byte) float64 { return math.Float64frombits(binary.LittleEndian.Uint64(b)) }

// rkNumber unpacks an integer or the top of a double, perhaps in hundredths.
func rkNumber(rk uint32) float64 {
	number := float64(int32(rk) >> 2)
	if rk&2 == 0 {
		number = math.Float64frombits(uint64(rk&^3) << 32)
	}
	if rk&1 != 0 {
		number /= 100
	}
	return number
}

func errorText(code byte) string {
	switch code {
	case 0x00:
		return "#NULL!"
	case 0x07:
		return "#DIV/0!"
	case 0x0F:
		return "#VALUE!"
	case 0x17:
		return "#REF!"
	case 0x1D:
		return "#NAME?"
	case 0x24:
		return "#NUM!"
	case 0x2B:
		return "#GETTING_DATA"
	}
	return "#N/A"
}
