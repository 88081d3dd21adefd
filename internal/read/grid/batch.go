package grid

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// Kind says what a cell holds. Its low bits are one of the kinds below, and its
// high bits are flags.
type Kind uint8

// The kinds of cell.
const (
	Empty   Kind = iota
	Text         // trimmed, and never ""
	Number       // with a format
	Boolean      // its number is 0 or 1
	Error        // its text is like #N/A
	Unsaved      // a formula with no saved value
)

// The flags of a Kind.
const (
	// Formula marks the saved value of any formula.
	Formula Kind = 1 << (4 + iota)
	// Sum marks a SUM or SUBTOTAL formula that reads only rows above it, and
	// that includes its own column.
	Sum
	// Plus marks a formula such as =C2+C3, which adds two or more cells above
	// it in its own column, and nothing else.
	Plus
	// SumBelow marks a formula that adds two or more cells of its own column
	// and nothing else, where some of them are below it.
	SumBelow
)

// Base returns k without its flags.
func (k Kind) Base() Kind { return k & 0x0f }

// Ref locates a cell's text, or holds a number's index in [Sheet.Formats].
// The zero Ref is no text.
type Ref uint32

// A Ref holds either a [packed.Span] of Batch.Text, or one of these flags and an index.
const (
	longRef   Ref = 1 << 31 // in Batch.Long
	sharedRef Ref = 1 << 30 // in Sheet.Shared
)

// SpanRef refers to a part of [Batch.Text], which must not be empty.
func SpanRef(start, length int) Ref { return Ref(packed.NewSpan(start, length)) }

// LongRef refers to an entry of [Batch.Long].
func LongRef(index int) Ref { return longRef | Ref(index) }

// Batch is a run of up to about a thousand rows, stored by column.
type Batch struct {
	Rows    []int32  // the number of each row
	Columns []Column // in order; a column with no filled cell may be missing
	Text    string
	Long    []string // texts that a SpanRef cannot refer to
}

// Column is one column of a batch. Its slices have an entry for each row.
type Column struct {
	Index   int
	Refs    []Ref
	Kinds   []Kind    // nil where every cell is Text or Empty, with no flags
	Numbers []float64 // nil where no cell is a Number or Boolean
	Styles  []Style   // nil where no cell is bold or indented

	borrowed bool // another batch has the same slices, so [Batch.Set] must copy them first
}

// Column returns the batch's part of a sheet's column, or nil if it has none.
func (b *Batch) Column(index int) *Column {
	if index < len(b.Columns) && b.Columns[index].Index == index {
		return &b.Columns[index]
	}
	at, found := b.search(index)
	if !found {
		return nil
	}
	return &b.Columns[at]
}

func (b *Batch) search(index int) (int, bool) {
	return slices.BinarySearchFunc(b.Columns, index, func(c Column, index int) int { return cmp.Compare(c.Index, index) })
}

// TextOf returns the text that ref locates in a batch of the sheet.
func (s *Sheet) TextOf(b *Batch, ref Ref) string {
	if ref < sharedRef {
		return packed.Span(ref).In(b.Text)
	}
	if ref < longRef {
		return s.Shared[ref&^sharedRef]
	}
	return b.Long[ref&^longRef]
}

// Cell is one cell, unpacked.
type Cell struct {
	Kind   Kind
	Text   string
	Number float64
	Format int // the index of a Number's format in Sheet.Formats
}

// Cell unpacks the cell in row i of a batch's column, which may be nil.
func (s *Sheet) Cell(b *Batch, c *Column, i int) Cell {
	if c == nil {
		return Cell{}
	}
	kind := Text
	if c.Kinds != nil {
		kind = c.Kinds[i]
	}
	switch kind.Base() {
	case Number, Boolean:
		return c.Number(i)
	case Text, Error:
		text := s.TextOf(b, c.Refs[i])
		if text == "" && kind.Base() == Text {
			return Cell{}
		}
		return Cell{Kind: kind, Text: text}
	}
	return Cell{Kind: kind}
}

// Number unpacks a cell that is a Number or a Boolean.
func (c *Column) Number(i int) Cell {
	return Cell{Kind: c.Kinds[i], Number: c.Numbers[i], Format: int(c.Refs[i])}
}

// Format returns the format of a Number.
func (s *Sheet) Format(c Cell) *Format {
	if c.Format < len(s.Formats) {
		return &s.Formats[c.Format]
	}
	return &general
}

var general Format

// Prefetch brings the batch's text into the processor's cache. Reading it from start
// to end is several times as fast as the jumps from one row's cell to the next.
func (b *Batch) Prefetch() {
	const cacheLine = 64
	var sum byte
	for i := 0; i < len(b.Text); i += cacheLine {
		sum += b.Text[i]
	}
	runtime.KeepAlive(sum)
}
