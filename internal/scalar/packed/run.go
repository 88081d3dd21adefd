// Package packed works on many short texts at once. It reads each as a few
// machine words, so that its loops have no branch on a text's length or content.
// Such branches cannot be predicted, and would take most of a load's time.
//
// The words may reach past the end of a text. This package makes sure that the
// memory there can be read, and its callers need nothing unsafe.
package packed

import (
	"encoding/binary"
	"slices"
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

// MaxRun is the most texts in a run.
const MaxRun = 256

// Padding is how many bytes can be read from the start of each text in a run.
const Padding = 64

// Run is up to MaxRun texts, any of which may be empty.
type Run struct {
	text     string
	spans    []Span
	longest  int // no text is longer
	allTexts bool
}

// NewRun returns the run of some spans of text. It reports false if one of them
// is no span of text, or starts too near its end.
func NewRun[S ~uint32](text string, spans []S) (Run, bool) {
	r := Run{text: text, spans: unsafe.Slice((*Span)(unsafe.Pointer(unsafe.SliceData(spans))), len(spans))}
	last, longest, shortest := Span(0), Span(0), Span(1)
	for _, s := range r.spans {
		last, longest, shortest = max(last, s), max(longest, s&MaxSpanLength), min(shortest, s&MaxSpanLength)
	}
	r.longest, r.allTexts = int(longest), shortest > 0
	return r, len(spans) <= MaxRun && last.start() <= MaxSpanStart && last.start()+max(r.longest, Padding) <= len(text)
}

// Len returns the number of texts.
func (r Run) Len() int { return len(r.spans) }

// At returns text i.
func (r Run) At(i int) string { return r.spans[i].In(r.text) }

// Slice returns the texts from first up to end.
func (r Run) Slice(first, end int) Run {
	r.spans = r.spans[first:end]
	return r
}

// MayHaveEmpty reports false if no text is empty.
func (r Run) MayHaveEmpty() bool { return !r.allTexts }

// Filled returns a bit for each of up to 64 texts, which is set unless the text is empty.
func (r Run) Filled() (bits uint64) {
	for _, s := range slices.Backward(r.spans) {
		bits = bits<<1 | uint64(s.filled())
	}
	return bits
}

// CountFilled counts the texts that are not empty.
func (r Run) CountFilled() (n int) {
	if r.allTexts {
		return len(r.spans)
	}
	for _, s := range r.spans {
		n += s.filled()
	}
	return n
}

// MayStartWith reports false if no text starts with the byte b.
func (r Run) MayStartWith(b byte) bool {
	base := r.base()
	for _, s := range r.spans {
		if *(*byte)(unsafe.Add(base, s.start())) == b {
			return true
		}
	}
	return false
}

// AppendTo appends the texts to data, and sets ends[i] to where text i ends there.
// It may write to the capacity of data.
func (r Run) AppendTo(data []byte, ends []int32) []byte {
	end, size := len(data), 0
	ends = ends[:len(r.spans)]
	for i, s := range r.spans {
		size += s.Len()
		ends[i] = int32(end + size)
	}
	data = withRoom(data, size+Padding)
	from, to := r.base(), unsafe.Pointer(unsafe.SliceData(data))
	for _, s := range r.spans {
		// Each copy takes too much, which the next one overwrites.
		switch source, target := unsafe.Add(from, s.start()), unsafe.Add(to, end); {
		case r.longest <= Padding/4:
			*(*[Padding / 4]byte)(target) = *(*[Padding / 4]byte)(source)
		case s.Len() <= Padding:
			for at := 0; at < min(r.longest, Padding); at += Padding / 4 {
				*(*[Padding / 4]byte)(unsafe.Add(target, at)) = *(*[Padding / 4]byte)(unsafe.Add(source, at))
			}
		default:
			copy(data[end:cap(data)], s.In(r.text))
		}
		end += s.Len()
	}
	return data[:end]
}

// MaxSize returns a bound on the bytes of all the texts.
func (r Run) MaxSize() int { return len(r.spans) * r.longest }

func (r Run) base() unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(r.text)) }

// Buffer makes a run out of copies of texts.
type Buffer struct {
	text  []byte
	spans []Span
}

// Add appends a text of up to MaxSpanLength bytes to the next run.
func (b *Buffer) Add(text string) {
	b.spans, b.text = append(b.spans, NewSpan(len(b.text), len(text))), append(b.text, text...)
}

// Run returns the texts that were added since the last call. They last until the next Add.
func (b *Buffer) Run() Run {
	b.text = append(b.text, make([]byte, MaxSpanLength)...)
	r, _ := NewRun(unsafe.String(unsafe.SliceData(b.text), len(b.text)), b.spans)
	b.text, b.spans = b.text[:0], b.spans[:0]
	return r
}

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
