package csv

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unsafe"

	"github.com/rowcall/rowcall/internal/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// scanner splits text into records. It only reads the text, so any number of
// scanners can work on parts of one file.
type scanner struct {
	text    string
	pos     int
	dialect *Dialect
	shape   shape
	limits  grid.Limits

	// The cells read since the last reset, row after row. Spans count from base.
	base int
	refs []grid.Ref
	long []string

	recordStart int // in refs
	repairs     int // stray quotes in the last record
	afterStray  int // the position after a quote ahead that is known to be a stray
	quoted      int // cells in quotes, so far
	backslashed int // of those, the ones that only a backslash escape explains
	err         error
}

// reset starts a new run of cells at the present position.
func (s *scanner) reset() { s.base, s.refs, s.long = s.pos, s.refs[:0], nil }

const (
	eachByte = 0x0101010101010101
	highBits = 0x8080808080808080
)

// record appends the next record's cells to refs, and moves past its line end.
func (s *scanner) record() {
	text, pos, refs := s.text, s.pos, s.refs
	data := unsafe.Slice(unsafe.StringData(text), len(text))
	separator := s.dialect.Separator
	separators := uint64(separator) * eachByte
	plain := &s.dialect.plain
	s.recordStart, s.repairs = len(refs), 0
	// The fast path takes a cell that is short, bare and needs no trimming.
	fastEnd := min(len(data)-8, s.base+grid.MaxSpanStart)
	maxLength := min(grid.MaxSpanLength, s.limits.CellBytes)
	for {
		end := pos
		if pos < fastEnd && plain[data[pos]] {
			for end < fastEnd {
				word := binary.LittleEndian.Uint64(data[end:])
				other := word ^ separators
				// The lowest bit set marks the first separator or control character.
				if found := ((other-eachByte)&^other | (word-('\r'+1)*eachByte)&^word) & highBits; found != 0 {
					end += bits.TrailingZeros64(found) / 8
					break
				}
				end += 8
			}
		}
		switch {
		case end > pos && end < fastEnd && end-pos <= maxLength && plain[data[end-1]] && s.dialect.endsCell[data[end]]:
			refs = append(refs, grid.SpanRef(pos-s.base, end-pos))
		case pos < len(data) && s.dialect.endsCell[data[pos]]:
			refs = append(refs, 0)
		default:
			var ref grid.Ref
			ref, end = s.cell(pos, len(refs)-s.recordStart)
			refs = append(refs, ref)
		}
		if end >= len(data) || data[end] != separator || len(refs)-s.recordStart > s.limits.Columns {
			s.pos, s.refs = afterLineEnd(text, end), refs
			return
		}
		pos = end + 1
	}
}

// cell reads any cell, the field-th of its record, and returns where it ends.
func (s *scanner) cell(pos, field int) (ref grid.Ref, end int) {
	var content string
	open := pos
	for open < len(s.text) && s.text[open] == ' ' && s.dialect.Separator != ' ' {
		open++
	}
	isQuoted := open < len(s.text) && s.text[open] == s.dialect.Quote
	if isQuoted {
		content, end, isQuoted = s.quotedCell(open, field)
	}
	if !isQuoted {
		for end = pos; end < len(s.text) && !s.dialect.endsCell[s.text[end]] && end-pos <= s.limits.CellBytes; {
			end++
		}
		content = s.text[pos:end]
	}
	if len(content) > s.limits.CellBytes {
		s.err = s.limits.CheckCell(len(content))
		return 0, len(s.text)
	}
	return s.refTo(unwrapText(scalar.Trim(content))), end
}

// unwrapText reads ="00123", which is how exports keep Excel from taking a
// code for a number.
func unwrapText(s string) string {
	if len(s) > len(`=""`) && s[0] == '=' && s[1] == '"' && strings.IndexByte(s[2:], '"') == len(s)-3 {
		return scalar.Trim(s[2 : len(s)-1])
	}
	return s
}

// refTo returns a span if content lies in the text, and otherwise keeps it aside.
func (s *scanner) refTo(content string) grid.Ref {
	if content == "" {
		return 0
	}
	start := uintptr(unsafe.Pointer(unsafe.StringData(content))) - uintptr(unsafe.Pointer(unsafe.StringData(s.text))) - uintptr(s.base)
	if start <= grid.MaxSpanStart && start < uintptr(len(s.text)-s.base) && len(content) <= grid.MaxSpanLength {
		return grid.SpanRef(int(start), len(content))
	}
	s.long = append(s.long, content)
	return grid.LongRef(len(s.long) - 1)
}

// afterLineEnd returns the position after the CR, LF or CRLF at i.
func afterLineEnd(text string, i int) int {
	if i+1 < len(text) && text[i] == '\r' && text[i+1] == '\n' {
		return i + 2
	}
	return min(i+1, len(text))
}

// lineEnd returns the position of the first CR or LF from i on, or the text's length.
func lineEnd(text string, i int) int {
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	return i
}
