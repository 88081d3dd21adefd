package grid

import (
	"cmp"
	"fmt"
	"math"
	"slices"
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
	if b.style = 0; uint(index) < uint(len(list)) {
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
		if len(b.rows) >= batchRows || len(b.cells) >= batchCells || len(b.text) >= batchText || b.padded(1) {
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

// padded reports whether the batch has too many empty cells for its filled
// ones. The factor multiplies the allowance.
func (b *Builder) padded(factor int) bool {
	return len(b.rows)*b.columns > factor*(8*len(b.cells)+512)
}

// flush completes the batch that is being built.
func (b *Builder) flush() {
	if len(b.cells) == 0 {
		return
	}
	b.fail(b.meter.AddCells(len(b.cells)))
	text := string(b.text)
	if b.padded(2) { // a wide last row must not pad the rows before it
		last := len(b.rows) - 1
		b.recount(b.cells[:b.rowStart])
		b.emit(0, last, b.cells[:b.rowStart], text)
		b.recount(b.cells[b.rowStart:])
		b.emit(last, last+1, b.cells[b.rowStart:], text)
	} else {
		b.emit(0, len(b.rows), b.cells, text)
	}
	b.rows, b.cells, b.text, b.long = b.rows[:0], b.cells[:0], b.text[:0], nil
}

// recount makes the slots describe a part of the pending cells.
func (b *Builder) recount(cells []pending) {
	for _, c := range b.cells {
		b.slots[c.column] = slot{}
	}
	b.columns = 0
	for _, c := range cells {
		b.note(&b.slots[c.column], c.kind, c.style)
	}
}

// emit makes a batch of the pending rows from first up to end, and clears the slots.
func (b *Builder) emit(first, end int, cells []pending, text string) {
	columns := b.allocate(end-first, cells)
	for i := range cells {
		cell := &cells[i]
		column, row := &columns[b.slots[cell.column].index], int(cell.row)-first
		column.Refs[row] = cell.ref
		if column.Kinds != nil {
			column.Kinds[row] = cell.kind
		}
		if column.Numbers != nil {
			column.Numbers[row] = cell.number
		}
		if column.Styles != nil {
			column.Styles[row] = cell.style
		}
	}
	for _, column := range columns {
		b.slots[column.Index] = slot{}
	}
	b.columns = 0
	b.sheet.Batches = append(b.sheet.Batches, &Batch{Rows: slices.Clone(b.rows[first:end]), Columns: columns, Text: text, Long: b.long})
}

// allocate returns the empty columns that cells need, and points the slots at them.
func (b *Builder) allocate(rows int, cells []pending) []Column {
	const numeric = 1<<Number | 1<<Boolean
	columns := make([]Column, 0, b.columns)
	var withKinds, withNumbers int
	for i := 0; len(columns) < b.columns; i++ {
		if s := &b.slots[cells[i].column]; s.index == 0 {
			s.index = -1
			columns = append(columns, Column{Index: int(cells[i].column)})
			if s.kinds != 1<<Text {
				withKinds++
			}
			if s.kinds&numeric != 0 {
				withNumbers++
			}
		}
	}
	slices.SortFunc(columns, func(x, y Column) int { return x.Index - y.Index })
	refs, kinds, numbers := make([]Ref, rows*len(columns)), make([]Kind, rows*withKinds), make([]float64, rows*withNumbers)
	for i := range columns {
		column, s := &columns[i], &b.slots[columns[i].Index]
		s.index = int32(i)
		column.Refs, refs = refs[:rows:rows], refs[rows:]
		if s.kinds != 1<<Text {
			column.Kinds, kinds = kinds[:rows:rows], kinds[rows:]
		}
		if s.kinds&numeric != 0 {
			column.Numbers, numbers = numbers[:rows:rows], numbers[rows:]
		}
		if s.styles != 0 {
			column.Styles = make([]Style, rows)
		}
	}
	return columns
}

// sort builds the batches again, with each row once and in order.
func (b *Builder) sort() error {
	type place struct{ row, column, batch, at, i int32 }
	sheet, batches := b.sheet, b.sheet.Batches
	var places []place
	for n, batch := range batches {
		for at := range batch.Columns {
			column := &batch.Columns[at]
			for i, row := range batch.Rows {
				if sheet.Cell(batch, column, i).Kind != Empty {
					places = append(places, place{row, int32(column.Index), int32(n), int32(at), int32(i)})
				}
			}
		}
	}
	slices.SortFunc(places, func(x, y place) int { // among cells at one place, the last one added comes first
		return cmp.Or(int(x.row-y.row), int(x.column-y.column), int(y.batch-x.batch), int(y.i-x.i))
	})
	places = slices.CompactFunc(places, func(x, y place) bool { return x.row == y.row && x.column == y.column })

	sheet.Batches = nil
	sorted := NewBuilder(sheet, &Meter{Limits: b.meter.Limits}) // the cells are counted already
	for _, p := range places {
		batch := batches[p.batch]
		column := &batch.Columns[p.at]
		cell, ref := sheet.Cell(batch, column, int(p.i)), column.Refs[p.i]
		sorted.SetStyle(column.Style(int(p.i)))
		if cell.Text != "" && ref&(longRef|sharedRef) != sharedRef {
			sorted.addText(int(p.row), column.Index, cell.Kind, cell.Text)
		} else if sorted.enter(int(p.row), column.Index) {
			sorted.add(column.Index, cell.Kind, sorted.style, ref, cell.Number)
		}
	}
	return sorted.Finish()
}
