package numfmt

import "github.com/rowcall/rowcall/internal/read/grid"

// Table holds a workbook's distinct formats, and finds the format of a cell's
// style. Once filled, it is safe for concurrent use.
type Table struct {
	formats    []grid.Format
	indexes    map[grid.Format]int32
	codes      map[int]string
	parsed     map[string]int32
	styles     []style
	incomplete bool
}

// style holds a cell style's format for numbers from 1 up, and for those below.
type style struct{ whole, fraction int32 }

// NewTable returns a table in which the plain format of each class up to
// [grid.Duration] has that class as its index.
func NewTable() *Table {
	t := &Table{indexes: map[grid.Format]int32{}, codes: map[int]string{}, parsed: map[string]int32{}}
	for class := range grid.Duration + 1 {
		t.Add(grid.Format{Class: class})
	}
	return t
}

// Formats returns the formats, for [grid.Sheet.Formats].
func (t *Table) Formats() []grid.Format { return t.formats }

// Add returns the index of format, which it adds if it is new.
func (t *Table) Add(format grid.Format) int {
	index, ok := t.indexes[format]
	if !ok {
		index = int32(len(t.formats))
		t.formats, t.indexes[format] = append(t.formats, format), index
	}
	return int(index)
}

// AddCode is [Table.Add] for a format code, which it parses only once.
func (t *Table) AddCode(code string) int {
	index, ok := t.parsed[code]
	if !ok {
		index = int32(t.Add(Parse(code)))
		t.parsed[code] = index
	}
	return int(index)
}

// Define gives a format id its code, in place of any built-in meaning.
func (t *Table) Define(id int, code string) { t.codes[id] = code }

// MarkIncomplete says that damage to the file may have cost it some format
// codes or cell styles. Those that are missing are then [grid.LostFormat],
// where they would otherwise be plain. Call it before [Table.SetStyles].
func (t *Table) MarkIncomplete() { t.incomplete = true }

// lastBuiltIn is the highest format id that has a meaning without a code.
const lastBuiltIn = 81

// SetStyles takes the format id of each cell style, once all ids are defined.
func (t *Table) SetStyles(ids []int) {
	t.styles = make([]style, len(ids))
	for i, id := range ids {
		t.styles[i] = t.styleOf(id)
	}
}

func (t *Table) styleOf(id int) style {
	var index int
	switch code, defined := t.codes[id]; {
	case code != "":
		index = t.AddCode(code)
	case t.incomplete && !defined && id > lastBuiltIn:
		index = grid.LostFormat
	case dateOrTime(id):
		return style{int32(grid.Date), int32(grid.Time)}
	default:
		index = t.Add(builtIn(id))
	}
	return style{int32(index), int32(index)}
}

// Index returns the index of the format in which a cell style shows number. A
// style that does not exist is plain, unless the table is incomplete.
func (t *Table) Index(style int, number float64) int {
	if uint(style) >= uint(len(t.styles)) {
		if t.incomplete && style != 0 { // style 0 is that of a cell that was never formatted
			return grid.LostFormat
		}
		return 0
	}
	if number < 1 {
		return int(t.styles[style].fraction)
	}
	return int(t.styles[style].whole)
}

// Temporal returns the format for a cell that its file marks as a date or a time.
// That is index, unless that format is lost or is for other numbers. It is then
// the plain format of class.
func (t *Table) Temporal(index int, class grid.Class) int {
	if index != grid.LostFormat && t.formats[index].Class.IsTemporal() {
		return index
	}
	return int(class)
}

// dateOrTime reports whether a built-in id is a date in some East Asian
// locales and a time in others. The file does not say which; the number does.
func dateOrTime(id int) bool {
	return id == 34 || id == 35 || id == 52 || id == 53 || id == 55 || id == 56
}

// builtIn returns the format of an id that needs no code in the file
// (ECMA-376 part 1, 18.8.30). The ids for money name no currency, because Excel
// shows that of the computer which opens the file.
func builtIn(id int) grid.Format {
	switch id {
	case 9, 10, 67, 68:
		return grid.Format{Unit: "%"}
	case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58, 71, 72, 73, 74, 81:
		return grid.Format{Class: grid.Date}
	case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80:
		return grid.Format{Class: grid.Time}
	case 22, 77:
		return grid.Format{Class: grid.DateTime}
	case 46, 79:
		return grid.Format{Class: grid.Duration}
	}
	return grid.Format{}
}
