package columnar

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/rowcall/rowcall/internal/scalar"
)

// ErrTooMuchText is returned for a column whose text outgrows Arrow's offsets.
var ErrTooMuchText = errors.New("a column holds more than 2 GiB of text")

// TextBuilder builds a text column: a dictionary and codes where texts repeat,
// and one string for each row where most are distinct.
type TextBuilder struct {
	cells    Cells
	table    *internTable // nil while the column is plain, with one string for each row
	filled   int
	overflow bool

	// shared holds the code of each long text by its place in memory, or 0 while
	// the column is plain. It is nil unless ExpectSharedTexts was called.
	shared   map[textAddress]uint32
	repeated int // the bytes of long texts that came again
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
func (b *TextBuilder) needsDictionary() bool { return b.repeated > LongText*b.cells.Len }

// NewTextBuilder returns a builder of n rows. It calls sample for the text of
// a few rows, to choose a layout and a size; that never changes the values.
func NewTextBuilder(n int, sample func(row int) string) *TextBuilder {
	b := &TextBuilder{cells: Cells{Type: scalar.Text, Len: n}}
	const worthwhileRepeats = 6
	distinct, size := survey(n, sample)
	if distinct*worthwhileRepeats > n {
		b.cells.Strings = Strings{make([]int32, 1, n+1), make([]byte, 0, size)}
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

// survey estimates, from 4√n random rows, how many of n texts are distinct and
// their size in bytes. Both are 0 where there are plainly few.
func survey(n int, sample func(row int) string) (distinct, size int) {
	const smallColumn, longestSurveyed = 256, 1024
	if n <= smallColumn {
		return 0, 0
	}
	picks := 4 * int(math.Sqrt(float64(n)))
	random := rand.New(rand.NewPCG(1, 1))
	seen := map[string]int{}
	var times [3]int // how many texts were met at least once, twice and three times
	for i := range picks {
		text := sample(i*n/picks + random.IntN(n/picks))
		length := len(text)
		if text = text[:min(length, longestSurveyed)]; seen[text] > 0 {
			length = len(text) // a long text that repeats may be stored only once
		}
		if size += length; seen[text] < len(times) {
			times[seen[text]]++
			seen[text]++
		}
		if i == smallColumn && len(seen) < i/4 {
			return 0, 0
		}
	}
	// Chao's estimator of the number of kinds, from those met once and twice.
	once, twice := times[0]-times[1], times[1]-times[2]
	return len(seen) + once*(once-1)/(2*(twice+1)), int(min(float64(size)/float64(picks)*float64(n)*1.03, math.MaxInt32))
}

// Set gives a row its text, which is trimmed and not empty. Rows must be
// set in order, and any that are skipped are empty. The text is copied.
func (b *TextBuilder) Set(row int, text string) {
	if b.filled++; b.shared != nil && len(text) > LongText {
		b.setShared(row, text)
	} else {
		b.set(row, text)
	}
}

// set returns the code that it gave the row, or 0 if the column is plain.
func (b *TextBuilder) set(row int, text string) uint32 {
	if b.table == nil {
		b.padTo(row)
		b.push(text)
		return 0
	}
	code, added := b.table.intern(text, &b.cells.Strings)
	if added {
		if int(code) > max(b.cells.Len/3, math.MaxUint8) && !b.needsDictionary() {
			b.dropDictionary(row)
			return b.set(row, text)
		}
		b.push(text)
		b.cells.Codes.widen(int(code))
	}
	b.cells.Codes.set(row, code)
	return code
}

func (b *TextBuilder) setShared(row int, text string) {
	address := textAddress{unsafe.StringData(text), len(text)}
	code, again := b.shared[address]
	if again {
		if b.repeated += len(text); b.table == nil && b.needsDictionary() {
			b.makeDictionary()
			code = 0
		}
	}
	if code != 0 && b.table != nil {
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
		if text := plain.At(row); text != "" {
			b.set(row, text)
		}
	}
}

func (b *TextBuilder) startDictionary(expected int) {
	b.table = newInternTable(expected, b.cells.Len)
	b.cells.Strings = Strings{Offsets: []int32{0, 0}}
	b.cells.Codes.U8 = make([]uint8, b.cells.Len)
}

// SetRun is Set for consecutive rows, of which those with no text are empty.
func (b *TextBuilder) SetRun(row int, texts []string) {
	for run := range slices.Chunk(texts, runLength) {
		if b.table != nil {
			b.setCoded(row, run)
		} else {
			b.setPlain(row, run)
		}
		row += len(run)
	}
}

const runLength = 128

// setCoded looks a whole run up at once, and then deals with the texts that it did not find.
func (b *TextBuilder) setCoded(row int, texts []string) {
	var buffer [runLength]uint32
	codes := buffer[:len(texts)]
	found := b.table.findKnown(texts, &b.cells.Strings, codes)
	b.cells.Codes.setRun(row, codes)
	if b.filled += found; found == len(texts) {
		return
	}
	for i, text := range texts {
		if codes[i] != 0 || text == "" {
			continue
		}
		if b.Set(row+i, text); b.table == nil { // the dictionary was dropped, and with it the codes of the later rows
			for _, code := range codes[i+1:] {
				b.filled -= int(min(code, 1))
			}
			b.setPlain(row+i+1, texts[i+1:])
			return
		}
	}
}

func (b *TextBuilder) setPlain(row int, texts []string) {
	size, longest, filled := 0, 0, 0
	for _, text := range texts {
		size, longest, filled = size+len(text), max(longest, len(text)), filled+min(len(text), 1)
	}
	s := &b.cells.Strings
	if b.shared != nil && longest > LongText || len(s.Bytes)+size > math.MaxInt32 {
		for i, text := range texts {
			if text != "" {
				b.Set(row+i, text)
			}
		}
		return
	}
	b.padTo(row)
	end := len(s.Bytes)
	s.Bytes, s.Offsets = slices.Grow(s.Bytes, size)[:end+size], s.Offsets[:row+1+len(texts)]
	bytes, offsets := s.Bytes, s.Offsets[row+1:]
	for i, text := range texts {
		end += copy(bytes[end:], text)
		offsets[i] = int32(end)
	}
	b.filled += filled
}

func (b *TextBuilder) push(text string) {
	s := &b.cells.Strings
	if len(s.Bytes)+len(text) > math.MaxInt32 {
		b.overflow, text = true, ""
	}
	s.Bytes = append(s.Bytes, text...)
	s.Offsets = append(s.Offsets, int32(len(s.Bytes)))
}

func (b *TextBuilder) padTo(row int) {
	for s := &b.cells.Strings; len(s.Offsets) <= row; {
		s.Offsets = append(s.Offsets, int32(len(s.Bytes)))
	}
}

// dropDictionary makes the column plain, and copies the text of each row before end.
func (b *TextBuilder) dropDictionary(end int) {
	coded := b.cells
	b.table, b.cells.Codes = nil, Codes{}
	b.cells.Strings = Strings{make([]int32, 1, coded.Len+1), make([]byte, 0, 2*len(coded.Strings.Bytes))}
	for row := range end {
		b.push(coded.Text(row))
	}
}

// Finish returns the cells.
func (b *TextBuilder) Finish() (*Cells, error) {
	if b.overflow {
		return nil, ErrTooMuchText
	}
	c := b.cells
	if b.table == nil {
		b.padTo(c.Len)
		c = b.cells
	}
	if bytes := c.Strings.Bytes; cap(bytes)-len(bytes) > len(bytes)/8 {
		c.Strings.Bytes = slices.Clone(bytes)
	}
	if b.filled < c.Len {
		c.Valid = NewBitmap(c.Len)
		markCoded(c.Valid, c.Codes.U8)
		markCoded(c.Valid, c.Codes.U16)
		markCoded(c.Valid, c.Codes.U32)
		for row := 0; b.table == nil && row < c.Len; row++ {
			c.Valid[row>>6] |= uint64(min(c.Strings.Offsets[row+1]-c.Strings.Offsets[row], 1)) << (row & 63)
		}
	}
	return &c, nil
}

// markCoded marks the rows whose code is not 0.
func markCoded[Code uint8 | uint16 | uint32](rows Bitmap, codes []Code) {
	for row, code := range codes {
		rows[row>>6] |= uint64(min(code, 1)) << (row & 63)
	}
}

func (c *Codes) setRun(row int, codes []uint32) {
	switch {
	case c.U8 != nil:
		narrowInto(c.U8[row:], codes)
	case c.U16 != nil:
		narrowInto(c.U16[row:], codes)
	default:
		copy(c.U32[row:], codes)
	}
}

func narrowInto[Code uint8 | uint16](narrow []Code, codes []uint32) {
	narrow = narrow[:len(codes)]
	for i, code := range codes {
		narrow[i] = Code(code)
	}
}

func (c *Codes) set(row int, code uint32) {
	switch {
	case c.U8 != nil:
		c.U8[row] = uint8(code)
	case c.U16 != nil:
		c.U16[row] = uint16(code)
	default:
		c.U32[row] = code
	}
}

// widen makes room for a code one above those so far.
func (c *Codes) widen(code int) {
	switch code {
	case math.MaxUint8 + 1:
		*c = Codes{U16: widened[uint16](c.U8)}
	case math.MaxUint16 + 1:
		*c = Codes{U32: widened[uint32](c.U16)}
	}
}

func widened[Wide uint16 | uint32, Narrow uint8 | uint16](codes []Narrow) []Wide {
	wide := make([]Wide, len(codes))
	for i, code := range codes {
		if code != 0 { // writing a zero would touch memory that is not needed yet
			wide[i] = Wide(code)
		}
	}
	return wide
}
