package grid

import (
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// A batch ends with the row that takes it to one of these sizes.
const (
	batchRows  = 1024
	batchCells = 1 << 16
	batchText  = packed.MaxSpanStart / 2
)

// Builder fills a sheet's batches from its cells. It is fastest when rows come
// in order. If two filled cells have the same place, the later one is kept.
//
// Each method takes a row counted from 1, a column counted from 0, and any of
// the flags of a [Kind]. The first failure ends the building, and
// [Builder.Err] and [Builder.Finish] return it.
type Builder struct {
	sheet    *Sheet
	meter    *Meter
	err      error
	row      int   // of the last cell
	style    Style // of the cells to come
	unsorted bool  // some row came after a later one, or lies in two batches

	// The batch that is being built.
	buffers
	rowStart int // where the last row starts in cells
	columns  int // how many entries of slots are in use
	slots    []slot
	long     []string
}

// buffers holds a batch until it is complete.
type buffers struct {
	rows  []int32
	cells []pending
	text  []byte
}

// spareBuffers passes buffers on from one sheet to the next. Growing them afresh
// would be half of all that a workbook of many sheets allocates.
var spareBuffers = sync.Pool{New: func() any { return &buffers{cells: make([]pending, 0, batchRows)} }}

// pending is a cell that waits for its batch.
type pending struct {
	number float64
	column int32
	ref    Ref
	row    uint16 // an index in Builder.rows
	kind   Kind
	style  Style
}

// slot describes one column of the batch that is being built.
type slot struct {
	kinds  uint16 // a bit for each base kind, and flagged
	styles Style  // not zero if any cell has a style
	index  int32  // its place in Batch.Columns, once that is known
}

// flagged is set in [slot.kinds] if any cell's kind has a flag.
const flagged = 1 << 15

// NewBuilder returns a builder that adds to sheet and counts on meter.
func NewBuilder(sheet *Sheet, meter *Meter) *Builder {
	return &Builder{sheet: sheet, meter: meter, buffers: *spareBuffers.Get().(*buffers)}
}

// SetStyle sets the style of the cells that are added from now on.
func (b *Builder) SetStyle(style Style) { b.style = style }

// SetListedStyle is [Builder.SetStyle] for an index in a workbook's list of
// styles. An index outside the list is the zero Style.
func (b *Builder) SetListedStyle(list []Style, index int) {
	b.style = 0
	if uint(index) < uint(len(list)) {
		b.style = list[index]
	}
}

// Text adds a copy of text, trimmed, unless it is blank. Its leading spaces
// add to the cell's indent.
func (b *Builder) Text(row, column int, text string, flags Kind) {
	b.addText(row, column, Text|flags, text)
}

// TextBytes is [Builder.Text] for UTF-8 in a buffer, which it does not keep.
func (b *Builder) TextBytes(row, column int, text []byte, flags Kind) {
	b.addText(row, column, Text|flags, borrow(text))
}

// Shared adds the entry of [Sheet.Shared] at index, unless it is blank.
func (b *Builder) Shared(row, column, index int, flags Kind) {
	if uint(index) >= uint(min(len(b.sheet.Shared), int(sharedRef))) {
		b.fail(fmt.Errorf("%w: cell %s refers to a text that is missing", ErrDamaged, scalar.CellRef(max(column, 0), row)))
		return
	}
	if (b.sheet.sharedFilled || b.sheet.Shared[index] != "") && b.enter(row, column) {
		style := b.style
		if index < len(b.sheet.sharedIndents) {
			style = style.Indented(b.sheet.sharedIndents[index].Indent())
		}
		b.add(column, Text|flags, style, sharedRef|Ref(index), 0)
	}
}

// LostFormat stands for the index of a number format that a damaged file no
// longer holds. A number in it cannot be read, as it might be a date.
const LostFormat = -1

// Number adds a number with the index of its format in [Sheet.Formats]. A
// number that is not finite becomes the error #NUM!.
func (b *Builder) Number(row, column int, number float64, format int, flags Kind) {
	switch {
	case !(math.Abs(number) <= math.MaxFloat64):
		b.Error(row, column, "#NUM!", flags)
	case format == LostFormat:
		b.fail(fmt.Errorf("%w: the number format of cell %s in the sheet %q is lost, so a date cannot be told from a number; download or save it again",
			ErrDamaged, scalar.CellRef(max(column, 0), row), b.sheet.Name))
	case b.enter(row, column):
		b.add(column, Number|flags, b.style, Ref(format), number)
	}
}

// Boolean adds TRUE or FALSE.
func (b *Builder) Boolean(row, column int, value bool, flags Kind) {
	number := 0.0
	if value {
		number = 1
	}
	if b.enter(row, column) {
		b.add(column, Boolean|flags, b.style, 0, number)
	}
}

// Error adds an error value such as #N/A.
func (b *Builder) Error(row, column int, text string, flags Kind) {
	b.addText(row, column, Error|flags, text)
}

// Unsaved adds a formula that has no saved value.
func (b *Builder) Unsaved(row, column int, flags Kind) {
	if b.enter(row, column) {
		b.add(column, Unsaved|flags, b.style, 0, 0)
	}
}

// Err returns the first failure so far.
func (b *Builder) Err() error { return b.err }

// Finish completes the sheet's batches. The builder must not be used afterwards.
func (b *Builder) Finish() error {
	b.flush()
	spareBuffers.Put(&buffers{b.rows[:0], b.cells[:0], b.text[:0]})
	b.buffers = buffers{}
	if b.err == nil && b.unsorted {
		return b.sort()
	}
	return b.err
}

func (b *Builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *Builder) addText(row, column int, kind Kind, text string) {
	if len(text) > b.meter.CellBytes {
		b.fail(b.meter.CheckCell(len(text)))
		return
	}
	style := b.style
	if trimmed := scalar.Trim(text); len(trimmed) < len(text) {
		style, text = style.Indented(LeadingSpaces(text)), trimmed
	}
	if text == "" || !b.enter(row, column) {
		return
	}
	if len(text) > packed.MaxSpanLength || len(b.text) > packed.MaxSpanStart {
		b.add(column, kind, style, LongRef(len(b.long)), 0)
		b.long = append(b.long, strings.Clone(text))
		return
	}
	b.add(column, kind, style, SpanRef(len(b.text), len(text)), 0)
	b.text = append(b.text, text...)
}

// enter makes room for a cell, and reports whether it may be added.
func (b *Builder) enter(row, column int) bool {
	return row == b.row && uint(column) < uint(len(b.slots)) && len(b.cells)-b.rowStart < len(b.slots) || b.move(row, column)
}

// move is [Builder.enter] for a cell that starts a row, or lies right of all cells so far.
func (b *Builder) move(row, column int) bool {
	if row < 1 || row > math.MaxInt32 || column < 0 || column >= math.MaxInt32 {
		b.fail(fmt.Errorf("%w: a cell lies outside its sheet", ErrDamaged))
	} else if column >= len(b.slots) {
		b.fail(b.meter.CheckColumns(column + 1))
	}
	if b.err != nil {
		return false
	}
	if column >= len(b.slots) {
		b.slots = append(b.slots, make([]slot, column+1-len(b.slots))...)
	}
	// A row with more cells than columns has repeated cells. It is continued as a
	// new row of the same number, and sort joins the two.
	if row != b.row || len(b.cells)-b.rowStart >= len(b.slots) {
		isFull := len(b.rows) >= batchRows || len(b.cells) >= batchCells || len(b.text) >= batchText
		if isFull || b.isSparse(1) {
			b.flush()
		}
		b.unsorted = b.unsorted || row <= b.row
		b.row, b.rowStart = row, len(b.cells)
		b.rows = append(b.rows, int32(row))
	}
	return true
}

func (b *Builder) add(column int, kind Kind, style Style, ref Ref, number float64) {
	b.cells = append(b.cells, pending{})
	cell := &b.cells[len(b.cells)-1] // filled in place: copying it from the stack stalls the processor
	cell.number, cell.column, cell.ref, cell.row, cell.kind = number, int32(column), ref, uint16(len(b.rows)-1), kind
	cell.style = style
	b.note(&b.slots[column], kind, style)
}

// note counts a cell in the slot of its column.
func (b *Builder) note(s *slot, kind Kind, style Style) {
	if s.kinds == 0 {
		b.columns++
	}
	s.kinds |= 1 << kind.Base()
	s.styles |= style
	if kind >= Formula {
		s.kinds |= flagged
	}
}
