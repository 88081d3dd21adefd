package grid

import (
	"strings"
	"unsafe"

	"github.com/rowcall/rowcall/internal/scalar"
)

// SharedTexts collects the texts of [Sheet.Shared], many to an allocation.
type SharedTexts struct {
	limits  Limits
	texts   []string
	indents []Style
	blank   bool // some text is empty
	block   strings.Builder
}

// NewSharedTexts returns an empty collection that expects about n texts.
func NewSharedTexts(n int, limits Limits) *SharedTexts {
	return &SharedTexts{limits: limits, texts: make([]string, 0, n)}
}

// Add appends a trimmed copy of text, which is UTF-8.
func (s *SharedTexts) Add(text []byte) error {
	if len(text) > s.limits.CellBytes {
		return s.limits.CheckCell(len(text))
	}
	if int64(len(s.texts)) >= s.limits.Cells {
		return s.limits.CheckCells(int64(len(s.texts)) + 1)
	}
	trimmed := scalar.Trim(borrow(text))
	if len(trimmed) < len(text) && trimmed != "" {
		if spaces := LeadingSpaces(borrow(text)); spaces > 0 {
			s.indents = append(s.indents, make([]Style, len(s.texts)-len(s.indents))...)
			s.indents = append(s.indents, Style(0).Indented(spaces))
		}
	}
	if len(trimmed) > s.block.Cap()-s.block.Len() {
		size := max(len(trimmed), min(2*s.block.Cap()+1<<10, 1<<18))
		s.block.Reset()
		s.block.Grow(size)
	}
	s.blank = s.blank || trimmed == ""
	start := s.block.Len()
	s.block.WriteString(trimmed)
	s.texts = append(s.texts, s.block.String()[start:])
	return nil
}

// AttachTo lets a sheet's cells refer to the texts, in the order in which they
// were added. A nil collection has none.
func (s *SharedTexts) AttachTo(sheet *Sheet) {
	if s != nil {
		sheet.Shared, sheet.sharedIndents, sheet.sharedFilled = s.texts, s.indents, !s.blank
	}
}

// SharedIndex returns the index in [Sheet.Shared] that r refers to, and reports
// whether it refers to one.
func (r Ref) SharedIndex() (int, bool) {
	return int(r &^ sharedRef), r&(longRef|sharedRef) == sharedRef
}

// borrow views a buffer as a string, which must not outlive the buffer's next change.
func borrow(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
