package packed

import (
	"encoding/binary"
	"unsafe"
)

// Span is the start and the length of a text inside a longer one. The zero Span is no text.
type Span uint32

const lengthBits = 10

// MaxSpanLength and MaxSpanStart bound the arguments of [NewSpan].
// They leave the two highest bits of a Span clear.
const (
	MaxSpanLength = 1<<lengthBits - 1
	MaxSpanStart  = 1<<(30-lengthBits) - 1
)

// NewSpan returns the span of length bytes from start on.
func NewSpan(start, length int) Span { return Span(start<<lengthBits | length) }

func (s Span) start() int { return int(s >> lengthBits) }

// Len returns the length of the text.
func (s Span) Len() int { return int(s & MaxSpanLength) }

// filled is 1, or 0 for an empty span.
func (s Span) filled() int { return (s.Len() + MaxSpanLength) >> lengthBits }

// In returns the part of text that the span locates.
func (s Span) In(text string) string { return text[s.start():][:s.Len()] }

// ramp has a byte of ones for each byte of the longest span, and then zeros.
var ramp = func() (ramp [MaxSpanLength + Padding]byte) {
	for i := range MaxSpanLength {
		ramp[i] = 0xff
	}
	return ramp
}()

// word returns eight bytes of a text, which start at most Padding-8 bytes into it.
// The first byte is the lowest, and those past the text's end are zero.
func (s Span) word(base unsafe.Pointer, at int) uint64 {
	return load(base, s.start()+at) & s.mask(at)
}

// mask selects the bytes of such a word that are the text's.
func (s Span) mask(at int) uint64 { return load(unsafe.Pointer(&ramp), int(^s&MaxSpanLength)+at) }

func load(p unsafe.Pointer, at int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(p, at))[:])
}
