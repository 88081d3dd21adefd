package columnar

import (
	"errors"
	"math"
	"slices"
	"unsafe"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// ErrTooMuchText is returned for a column whose text outgrows Arrow's offsets.
var ErrTooMuchText = errors.New("a column holds more than 2 GiB of text")

// TextBuilder builds a text column: a dictionary and codes where texts repeat,
// and one string for each row where most are distinct.
type TextBuilder struct {
	cells    Cells
	known    *packed.Dictionary // nil while the column is plain, with one string for each row
	filled   int                // the rows that have a text
	overflow bool

	// shared holds the code of each long text by its place in memory, or 0 while
	// the column is plain. It is nil unless ExpectSharedTexts was called.
	shared   map[textAddress]uint32
	repeated int64 // the bytes of long texts that came again
}

// LongText is the length in bytes above which a text that many cells share is
// not copied for each.
const LongText = 128

type textAddress struct {
	data   *byte
	length int
}

// ExpectSharedTexts says that many rows may be given the very same string, as a
// workbook's shared strings are, and that no string changes before Finish. Time and
// memory then follow the number of rows, and not that times the string's length.
func (b *TextBuilder) ExpectSharedTexts() { b.shared = map[textAddress]uint32{} }

// needsDictionary reports whether one string for each row would repeat too much text.
func (b *TextBuilder) needsDictionary() bool { return b.repeated > LongText*int64(b.cells.Len) }

// NewTextBuilder returns a builder of n rows. It calls sample for the text of
// a few rows, to choose a layout and a size; that never changes the values.
func NewTextBuilder(n int, sample func(row int) string) *TextBuilder {
	b := &TextBuilder{cells: Cells{Type: scalar.Text, Len: n}}
	const worthwhileRepeats = 6
	distinct, size := survey(n, sample)
	if distinct > n/worthwhileRepeats {
		b.cells.Strings = Strings{make([]int32, 1, n+1), make([]byte, 0, size+packed.Padding)}
		return b
	}
	b.startDictionary(distinct)
	return b
}

// BuildText returns the text column of n rows whose cells text gives.
func BuildText(n int, text func(row int) string) (*Cells, error) {
	b := NewTextBuilder(n, text)
	for row := range n {
		if s := text(row); s != "" {
			b.Set(row, s)
		}
	}
	return b.Finish()
}

// Set gives a row its text, which is trimmed and not empty. Rows must be
// set in order, and any that are skipped are empty. The text is copied.
func (b *TextBuilder) Set(row int, text string) {
	b.filled++
	if b.shared != nil && len(text) > LongText {
		b.setShared(row, text)
	} else {
		b.set(row, text)
	}
	b.checkDictionary(row + 1)
}

// set returns the code that it gave the row, or 0 if the column is plain.
func (b *TextBuilder) set(row int, text string) uint32 {
	if b.known == nil {
		b.padTo(row)
		b.push(text)
		return 0
	}
	code := b.known.Code(text)
	b.cells.Codes.widen(b.known.Len(), row)
	b.cells.Codes.set(row, code)
	return code
}

// setShared is set for a long text, which it reads only the first time that it comes.
func (b *TextBuilder) setShared(row int, text string) {
	address := textAddress{unsafe.StringData(text), len(text)}
	code, again := b.shared[address]
	if again {
		b.repeated += int64(len(text))
		if b.known == nil && b.needsDictionary() {
			b.makeDictionary()
			code = 0
		}
	}
	if code != 0 && b.known != nil {
		b.cells.Codes.set(row, code)
	} else {
		b.shared[address] = b.set(row, text)
	}
}

// makeDictionary gives codes to the rows so far.
func (b *TextBuilder) makeDictionary() {
	plain := b.cells.Strings
	b.startDictionary(plain.Len())
	clear(b.shared)
	for row := range plain.Len() {
		b.set(row, plain.At(row))
	}
}

func (b *TextBuilder) startDictionary(expected int) {
	b.known = packed.NewDictionary(expected, b.cells.Len)
	b.cells.Strings, b.cells.Codes = Strings{}, Codes{U8: make([]uint8, b.cells.Len)}
}

// SetRun is Set for consecutive rows, of which those with no text are empty.
// None of the texts may be both long and shared.
func (b *TextBuilder) SetRun(row int, run packed.Run) {
	switch s := &b.cells.Strings; {
	case b.known != nil:
		var codes [packed.MaxRun]uint32
		b.known.Encode(run, codes[:])
		b.cells.Codes.widen(b.known.Len(), row)
		b.cells.Codes.setRun(row, codes[:run.Len()])
		b.checkDictionary(row + run.Len())
	case len(s.Bytes)+run.MaxSize() > math.MaxInt32: // some text may overflow
		for i := range run.Len() {
			b.set(row+i, run.At(i))
		}
	default:
		b.padTo(row)
		s.Offsets = s.Offsets[:row+1+run.Len()]
		s.Bytes = run.AppendTo(s.Bytes, s.Offsets[row+1:])
	}
	b.filled += run.CountFilled()
}

// push appends the next row of a plain column.
func (b *TextBuilder) push(text string) {
	s := &b.cells.Strings
	if len(s.Bytes)+len(text) > math.MaxInt32 {
		b.overflow, text = true, ""
	}
	s.Bytes = append(s.Bytes, text...)
	s.Offsets = append(s.Offsets, int32(len(s.Bytes)))
}

// padTo makes the rows of a plain column that were skipped before row empty.
func (b *TextBuilder) padTo(row int) {
	for s := &b.cells.Strings; len(s.Offsets) <= row; {
		s.Offsets = append(s.Offsets, int32(len(s.Bytes)))
	}
}

// checkDictionary makes the column plain if too many of its texts have turned out
// to be distinct. The rows up to end have been set.
func (b *TextBuilder) checkDictionary(end int) {
	known, codes := b.known, &b.cells.Codes
	if known == nil {
		return
	}
	hasFewTexts := known.Len()-1 <= max(b.cells.Len/3, math.MaxUint8)
	if hasFewTexts || b.needsDictionary() || known.Overflowed {
		return
	}
	b.cells.Strings = Strings{make([]int32, 1, b.cells.Len+1), make([]byte, 0, 2*len(known.Bytes))}
	for row := range end {
		b.push(known.At(uint32(codes.At(row))))
	}
	b.known, *codes = nil, Codes{}
}

// Finish returns the cells.
func (b *TextBuilder) Finish() (*Cells, error) {
	if b.known == nil {
		b.padTo(b.cells.Len)
	} else {
		b.cells.Strings, b.overflow = Strings{b.known.Offsets, b.known.Bytes}, b.overflow || b.known.Overflowed
	}
	if b.overflow {
		return nil, ErrTooMuchText
	}
	c := b.cells
	c.Strings = Strings{fitted(c.Strings.Offsets), fitted(c.Strings.Bytes)}
	if b.filled < c.Len {
		c.Valid = NewBitmap(c.Len)
		markCoded(c.Valid, c.Codes.U8)
		markCoded(c.Valid, c.Codes.U16)
		markCoded(c.Valid, c.Codes.U32)
		for row := 0; b.known == nil && row < c.Len; row++ {
			c.Valid[row>>6] |= uint64(min(c.Strings.Offsets[row+1]-c.Strings.Offsets[row], 1)) << (row & 63)
		}
	}
	return &c, nil
}

// fitted returns s, or a copy if s has much capacity to spare.
func fitted[T any](s []T) []T {
	if cap(s)-len(s) > len(s)/8 {
		return slices.Clone(s)
	}
	return s
}

// markCoded marks the rows whose code is not 0.
func markCoded[Code uint8 | uint16 | uint32](rows Bitmap, codes []Code) {
	for row, code := range codes {
		rows[row>>6] |= uint64(min(code, 1)) << (row & 63)
	}
}
