package csv

import (
	"slices"
	"unsafe"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/scalar/packed"
)

// scanner splits text into records. It only reads the text, so any number of
// scanners can work on parts of one file.
type scanner struct {
	text    string
	pos     int
	dialect *Dialect
	shape   shape
	limits  grid.Limits
	arena   *arena
	ahead   stops // those that have been found past pos

	// The cells read since the last reset, row after row. Spans count from base.
	base    int
	refs    []grid.Ref
	long    []string
	indents []indent

	recordStart int // in refs
	repairs     int // stray quotes in the last record
	afterStray  int // the position after a quote ahead that is known to have no partner
	quoted      int // cells in quotes, so far
	backslashed int // of those, the ones that only a backslash escape explains
	err         error
}

// indent is the leading spaces of the cell at an index of scanner.refs.
type indent struct {
	at    int32
	style grid.Style
}

// reset starts a new run of cells at the present position.
func (s *scanner) reset() {
	s.base, s.refs, s.long, s.indents, s.ahead = s.pos, s.refs[:0], nil, s.indents[:0], stops{}
}

// record appends the next record's cells to refs, and moves past its line end.
func (s *scanner) record() {
	s.recordStart, s.repairs = len(s.refs), 0
	for {
		end, ended := s.plainCells()
		if !ended {
			var ref grid.Ref
			ref, end = s.cell(end, len(s.refs)-s.recordStart)
			s.refs = append(s.refs, ref)
		}
		if end >= len(s.text) || s.text[end] != s.dialect.Separator || len(s.refs)-s.recordStart > s.limits.Columns {
			s.pos = afterLineEnd(s.text, end)
			return
		}
		s.pos = end + 1
	}
}

// plainCells reads the cells that are short, unquoted and need no trimming. It
// returns where the last one ends or, if it reports false, where another kind
// of cell starts.
func (s *scanner) plainCells() (int, bool) {
	const mostCells = 256
	d, pos := s.dialect, s.pos
	if pos >= len(s.text) || s.text[pos] == d.Quote {
		return pos, false
	}
	data := unsafe.Slice(unsafe.StringData(s.text), min(len(s.text), s.base+packed.MaxSpanStart))
	maxLength := uint(min(packed.MaxSpanLength, s.limits.CellBytes))
	s.refs = slices.Grow(s.refs, mostCells)
	refs := (*[mostCells]grid.Ref)(s.refs[len(s.refs):][:mostCells])
	ahead, n, ended := s.ahead.from(pos), 0, false
cells:
	for n < mostCells {
		for ahead.mask == 0 {
			if ahead.end+stopBlock > len(data) || ahead.end-pos > int(maxLength) {
				break cells
			}
			ahead = stops{ahead.end + stopBlock, stopsIn((*[stopBlock]byte)(data[ahead.end:]), d.separators)}
		}
		end := ahead.first()
		var ref grid.Ref
		if end > pos {
			if uint(end-pos) > maxLength || !d.hasPlainEnds(data[pos], data[end-1]) && !d.isPlain(s.text[pos:end]) {
				break
			}
			ref = grid.SpanRef(pos-s.base, end-pos)
		}
		ahead.mask &= ahead.mask - 1
		if data[end] != d.Separator { // a line end, or another control character, which is left to [scanner.cell]
			if ended = d.endsCell[data[end]]; ended {
				refs[n], n, pos = ref, n+1, end
			}
			break
		}
		refs[n], n, pos = ref, n+1, end+1
	}
	s.refs, s.ahead = s.refs[:len(s.refs)+n], ahead
	return pos, ended
}

// cell reads a cell of any kind, and returns where it ends. Field is its index in the record.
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
		tooLong := min(s.limits.CellBytes, len(s.text)) + 1 // there is no need to look further
		rest, endsCell := s.text[:pos+min(len(s.text)-pos, tooLong)], &s.dialect.endsCell
		for end = pos; end < len(rest) && !endsCell[rest[end]]; {
			end++
		}
		content = s.text[pos:end]
	}
	if len(content) > s.limits.CellBytes {
		s.err = s.limits.CheckCell(len(content))
		return 0, len(s.text)
	}
	ref = s.refTo(scalar.UnwrapText(scalar.Trim(content)))
	if spaces := grid.LeadingSpaces(content); spaces > 0 && ref != 0 {
		s.indents = append(s.indents, indent{int32(len(s.refs)), grid.Style(0).Indented(spaces)})
	}
	return ref, end
}

// refTo returns a span if content lies in the text, and otherwise adds it to s.long.
func (s *scanner) refTo(content string) grid.Ref {
	if content == "" {
		return 0
	}
	// For a copy, such as an unescaped cell, the difference of the addresses is out of range.
	start := uintptr(unsafe.Pointer(unsafe.StringData(content))) - uintptr(unsafe.Pointer(unsafe.StringData(s.text))) - uintptr(s.base)
	if start <= packed.MaxSpanStart && start < uintptr(len(s.text)-s.base) && len(content) <= packed.MaxSpanLength {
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
