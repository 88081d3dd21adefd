// Package packed works on many short texts at once. It reads each as a few
// machine words, so that its loops have no branch on a text's length or content.
// Such branches cannot be predicted, and would take most of a load's time.
//
// The words may reach past the end of a text. This package makes sure that the
// memory there can be read, and its callers need nothing unsafe.
package packed

import (
	"slices"
	"unsafe"
)

// MaxRun is the most texts in a run.
const MaxRun = 256

// Padding is how many bytes can be read from the start of each text in a run.
const Padding = 64

// Run is up to MaxRun texts, any of which may be empty.
type Run struct {
	text      string
	spans     []Span
	longest   int  // no text is longer
	allFilled bool // no text is empty
}

// NewRun returns the run of some spans of text. It reports false if they are too many, if
// one is not a valid [Span], or if one starts too near the end of text to have its [Padding].
func NewRun[S ~uint32](text string, spans []S) (Run, bool) {
	r := Run{text: text, spans: unsafe.Slice((*Span)(unsafe.Pointer(unsafe.SliceData(spans))), len(spans))}
	// The highest span is the one that starts last.
	last, longest, shortest := Span(0), Span(0), Span(1)
	for _, s := range r.spans {
		last, longest, shortest = max(last, s), max(longest, s&MaxSpanLength), min(shortest, s&MaxSpanLength)
	}
	r.longest, r.allFilled = int(longest), shortest > 0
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

// MayHaveEmpty reports false only if no text is empty.
func (r Run) MayHaveEmpty() bool { return !r.allFilled }

// Filled returns a bit for each of up to 64 texts, which is set unless the text is empty.
func (r Run) Filled() (bits uint64) {
	for _, s := range slices.Backward(r.spans) {
		bits = bits<<1 | uint64(s.filled())
	}
	return bits
}

// CountFilled counts the texts that are not empty.
func (r Run) CountFilled() (n int) {
	if r.allFilled {
		return len(r.spans)
	}
	for _, s := range r.spans {
		n += s.filled()
	}
	return n
}

// MayStartWith reports false only if no text starts with the byte b.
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
	b.text = append(b.text, make([]byte, MaxSpanLength)...) // as much padding as NewRun can ask for
	r, _ := NewRun(unsafe.String(unsafe.SliceData(b.text), len(b.text)), b.spans)
	b.text, b.spans = b.text[:0], b.spans[:0]
	return r
}
