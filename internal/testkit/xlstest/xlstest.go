// Package xlstest writes small or large Excel 97 workbooks (BIFF8) for tests
// and benchmarks.
package xlstest

import (
	"encoding/binary"
	"math"
	"slices"
	"time"
	"unicode/utf16"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// Sheet is a worksheet of up to 65,536 rows and 256 columns.
type Sheet struct {
	Name          string
	Hidden        bool
	Rows          [][]Cell
	Merges        []grid.Range // rows count from 1 and columns from 0
	HiddenColumns []int
	// Records are added as they are, after the cells.
	Records []byte
}

// Cell is one cell. The zero Cell is empty.
type Cell struct {
	kind   grid.Kind
	text   string
	number float64
	format string
}

// Text returns a text cell.
func Text(text string) Cell { return Cell{kind: grid.Text, text: text} }

// Number returns a number in the General format.
func Number(number float64) Cell { return Formatted(number, "") }

// Formatted returns a number with a format code such as "0.0%".
func Formatted(number float64, code string) Cell {
	return Cell{kind: grid.Number, number: number, format: code}
}

// Bool returns TRUE or FALSE.
func Bool(value bool) Cell {
	if value {
		return Cell{kind: grid.Boolean, number: 1}
	}
	return Cell{kind: grid.Boolean}
}

// Date returns t's date, which is after February 1900.
func Date(t time.Time) Cell { return Formatted(math.Floor(serial(t)), "yyyy-mm-dd") }

// DateTime returns t's date and time on its wall clock.
func DateTime(t time.Time) Cell { return Formatted(serial(t), "yyyy-mm-dd hh:mm:ss") }

func serial(t time.Time) float64 {
	_, offset := t.Zone()
	return 25569 + float64(t.UnixMilli()+1000*int64(offset))/86_400_000
}

// Write returns an XLS file of the sheets. It panics if one is too large.
func Write(sheets ...Sheet) []byte { return Container("Workbook", Stream(sheets...)) }

// Record returns a BIFF record whose body is 16-bit fields and then tail.
func Record(id int, tail []byte, fields ...int) []byte { return appendRecord(nil, id, tail, fields...) }

func appendRecord(dst []byte, id int, tail []byte, fields ...int) []byte {
	return append(appendFields(appendFields(dst, id, 2*len(fields)+len(tail)), fields...), tail...)
}

func appendFields(dst []byte, fields ...int) []byte {
	for _, field := range fields {
		dst = binary.LittleEndian.AppendUint16(dst, uint16(field))
	}
	return dst
}

const (
	maxBody     = 8224
	plainStyle  = 15 // the first that is a cell's
	firstFormat = 164
)

// writer gathers what the sheets share.
type writer struct {
	texts   []string
	indexes map[string]int
	uses    int
	formats []string
}

// Stream returns the records of a workbook, without their container.
func Stream(sheets ...Sheet) []byte {
	w := &writer{indexes: map[string]int{}}
	bodies := make([][]byte, len(sheets))
	for i, sheet := range sheets {
		bodies[i] = w.sheet(sheet)
	}

	out := Record(0x0809, nil, 0x0600, 0x05, 0, 1997, 0, 0, 6, 0) // BOF
	out = appendRecord(out, 0x0042, nil, 1200)                    // CodePage
	for range 4 {
		out = appendRecord(out, 0x0031, []byte("\x05\x00Arial"), 200, 0, 0x7FFF, 400, 0, 0, 0) // Font
	}
	for i, code := range w.formats {
		length, text := encode(code)
		out = appendRecord(out, 0x041E, text, firstFormat+i, length) // Format
	}
	for i := range plainStyle + 1 + len(w.formats) {
		id, parent := 0, 0x0001
		if i < plainStyle {
			parent = 0xFFF5
		} else if i > plainStyle {
			id = firstFormat + i - plainStyle - 1
		}
		out = appendRecord(out, 0x00E0, make([]byte, 14), 0, id, parent) // XF
	}
	offsets := make([]int, len(sheets))
	for i, sheet := range sheets {
		state := 0
		if sheet.Hidden {
			state = 1
		}
		length, name := encode(sheet.Name)
		offsets[i] = len(out) + 4
		out = appendRecord(out, 0x0085, append([]byte{byte(length)}, name...), 0, 0, state) // BoundSheet8
	}
	out = appendRecord(w.appendShared(out), 0x000A, nil) // EOF
	for i, body := range bodies {
		binary.LittleEndian.PutUint32(out[offsets[i]:], uint32(len(out)))
		out = append(out, body...)
	}
	return out
}

func (w *writer) sheet(sheet Sheet) []byte {
	width := 0
	for _, row := range sheet.Rows {
		width = max(width, len(row))
	}
	if len(sheet.Rows) > 1<<16 || width > 256 {
		panic("xlstest: the sheet " + sheet.Name + " is too large for XLS")
	}
	out := Record(0x0809, nil, 0x0600, 0x10, 0, 1997, 0, 0, 6, 0) // BOF
	for _, column := range sheet.HiddenColumns {
		out = appendRecord(out, 0x007D, nil, column, column, 2048, plainStyle, 1, 0) // ColInfo
	}
	out = appendRecord(out, 0x0200, nil, 0, 0, len(sheet.Rows), len(sheet.Rows)>>16, 0, width, 0) // Dimensions
	for row, cells := range sheet.Rows {
		for column, cell := range cells {
			out = w.appendCell(out, row, column, cell)
		}
	}
	for _, m := range sheet.Merges {
		out = appendRecord(out, 0x00E5, nil, 1, m.Rows.First-1, m.Rows.Last-1, m.Columns.First, m.Columns.Last) // MergeCells
	}
	return appendRecord(append(out, sheet.Records...), 0x000A, nil) // EOF
}

func (w *writer) appendCell(out []byte, row, column int, cell Cell) []byte {
	style := plainStyle
	if cell.format != "" {
		if !slices.Contains(w.formats, cell.format) {
			w.formats = append(w.formats, cell.format)
		}
		style += 1 + slices.Index(w.formats, cell.format)
	}
	switch whole := int(cell.number); {
	case cell.kind == grid.Empty:
		return out
	case cell.kind == grid.Text:
		index, ok := w.indexes[cell.text]
		if !ok {
			index = len(w.texts)
			w.texts, w.indexes[cell.text] = append(w.texts, cell.text), index
		}
		w.uses++
		return appendRecord(out, 0x00FD, nil, row, column, style, index, index>>16) // LabelSst
	case cell.kind == grid.Boolean:
		return appendRecord(out, 0x0205, nil, row, column, style, whole) // BoolErr
	case float64(whole) == cell.number && math.Abs(cell.number) < 1<<29:
		return appendRecord(out, 0x027E, nil, row, column, style, whole<<2|2, whole>>14) // RK
	}
	return appendRecord(out, 0x0203, binary.LittleEndian.AppendUint64(nil, math.Float64bits(cell.number)), row, column, style) // Number
}

// appendShared appends the SST record and its Continue records.
func (w *writer) appendShared(out []byte) []byte {
	id, body := 0x00FC, appendFields(nil, w.uses, w.uses>>16, len(w.texts), len(w.texts)>>16)
	flush := func() { out, id, body = appendRecord(out, id, body), 0x003C, body[:0] }
	for _, text := range w.texts {
		length, encoded := encode(text)
		if len(body)+5 > maxBody { // a string's head and first character stay together
			flush()
		}
		body = appendFields(body, length)
		for wide, rest := encoded[0], encoded[1:]; ; flush() {
			size := min(len(rest), (maxBody-len(body)-1)&^int(wide))
			body, rest = append(append(body, wide), rest[:size]...), rest[size:]
			if len(rest) == 0 {
				break
			}
		}
	}
	flush()
	return out
}

// encode returns a string's length, and its flags and characters.
func encode(text string) (int, []byte) {
	units := utf16.Encode([]rune(text))
	wide := slices.ContainsFunc(units, func(unit uint16) bool { return unit > 0xFF })
	out := []byte{0}
	for _, unit := range units {
		if out = append(out, byte(unit)); wide {
			out = append(out, byte(unit>>8))
			out[0] = 1
		}
	}
	return len(units), out
}
