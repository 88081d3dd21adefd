package csv

import (
	"fmt"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// quotedCell reads the cell that a quote opens, and returns where it ends. It
// reports false if that quote has no partner, so that the cell is not quoted.
func (s *scanner) quotedCell(open, field int) (content string, end int, ok bool) {
	if open+1 == s.afterStray {
		s.repairs++
		return "", 0, false
	}
	d := s.dialect
	backslash := d.Escape == '\\'
	closing, escaped := s.closingQuote(open, backslash)
	end, ok = s.cellEnd(closing + 1)
	if !ok && !backslash && strings.Contains(s.text[open:min(closing+1, len(s.text))], d.escapedQuote) {
		other, _ := s.closingQuote(open, true)
		if end, ok = s.cellEnd(other + 1); ok {
			closing, escaped, backslash = other, true, true
			s.backslashed++
		}
	}
	if !ok {
		return s.repair(open, closing, field)
	}
	content = s.text[open+1 : closing]
	multiline := strings.IndexByte(content, d.newline) >= 0
	if multiline && !escaped && s.swallowsRows(open, end, field) {
		s.repairs, s.afterStray = s.repairs+1, closing+1
		return "", 0, false
	}
	s.quoted++
	if escaped {
		content = d.unescape(content, backslash)
	}
	if multiline && strings.IndexByte(content, '\r') >= 0 {
		content = strings.ReplaceAll(strings.ReplaceAll(content, "\r\n", "\n"), string(d.newline), "\n")
	}
	return content, end, true
}

// closingQuote returns the first quote after open that is not escaped, or the
// text's length, and whether the cell has any escape.
func (s *scanner) closingQuote(open int, backslash bool) (closing int, escaped bool) {
	text, quote := s.text, s.dialect.Quote
	for i := open + 1; ; escaped = true {
		next := strings.IndexByte(text[i:], quote)
		if next < 0 {
			return len(text), escaped
		}
		passed := text[i : i+next]
		i += next + 1
		switch {
		case backslash && (len(passed)-len(strings.TrimRight(passed, `\`)))%2 == 1:
		case i < len(text) && text[i] == quote:
			i++
		default:
			return i - 1, escaped || backslash && strings.Contains(passed, `\\`)
		}
	}
}

// cellEnd skips any spaces from i on, and reports whether the cell ends there.
func (s *scanner) cellEnd(i int) (int, bool) {
	for ; i < len(s.text) && !s.dialect.endsCell[s.text[i]]; i++ {
		if s.text[i] != ' ' && s.text[i] != '\t' {
			return i, false
		}
	}
	return i, i <= len(s.text)
}

func (d *Dialect) unescape(content string, backslash bool) string {
	var out strings.Builder
	out.Grow(len(content))
	for {
		i := strings.IndexByte(content, d.Quote)
		if backslash {
			i = strings.IndexAny(content, d.escapedQuote)
		}
		if i < 0 || i+1 == len(content) {
			out.WriteString(content)
			return out.String()
		}
		out.WriteString(content[:i])
		if next := content[i+1]; next == d.Quote || next == content[i] {
			i++
		}
		out.WriteByte(content[i])
		content = content[i+1:]
	}
}

// repair reads a cell whose quotes do not pair up, within its own line. Either
// the quotes inside it were not escaped, or the first one is a stray quote.
func (s *scanner) repair(open, closing, field int) (content string, end int, ok bool) {
	const weighedRepairs = 4 // weighing the two readings of a cell takes a pass over the rest of the line
	s.repairs++
	d := s.dialect
	for i := open + 1; i < len(s.text) && s.text[i] != '\n' && s.text[i] != '\r'; i++ {
		if s.text[i] != d.Quote {
			continue
		}
		if end, ok = s.cellEnd(i + 1); ok {
			if s.repairs <= weighedRepairs && !s.fits(field, end) && s.fits(field, open+1) {
				break
			}
			return s.text[open+1 : i], end, true
		}
		if d.endsCell[s.text[i-1]] || s.text[i-1] == ' ' && d.endsCell[s.text[i-2]] {
			break // it opens the next cell
		}
	}
	if closing == len(s.text) && lineEnd(s.text, open) == len(s.text) && field+d.countFields(s.text[open+1:]) < s.shape.width {
		s.err = fmt.Errorf("%w: it ends inside a quoted cell; export or download it again", grid.ErrDamaged)
	}
	return "", 0, false
}

// fits reports whether a record has the usual number of fields, supposing that
// the cell with the index field continues unquoted from i.
func (s *scanner) fits(field, i int) bool {
	return field+s.dialect.countFields(s.text[i:lineEnd(s.text, i)]) == s.shape.width
}

// countFields counts the fields of a line whose first field is not quoted.
func (d *Dialect) countFields(line string) int {
	fields, inQuotes := 1, false
	for i := range len(line) {
		switch {
		case line[i] == d.Quote && i > 0 && (inQuotes || line[i-1] == d.Separator || line[i-1] == d.Quote):
			inQuotes = !inQuotes
		case line[i] == d.Separator && !inQuotes:
			fields++
		}
	}
	if inQuotes {
		return unknownFields
	}
	return fields
}

// unknownFields is the count of a line that ends inside quotes.
const unknownFields = 1 << 30

// swallowsRows reports whether a quoted cell of several lines is really whole
// rows, caught between a stray quote and a later one such as an inch mark.
func (s *scanner) swallowsRows(open, end, field int) bool {
	width, separator := s.shape.width, string(s.dialect.Separator)
	if width < 2 {
		return false
	}
	breaks, numbers := 0, 0
	for start, column := open+1, field; start < end; breaks, column = breaks+1, 0 {
		stop := end
		if i := strings.IndexByte(s.text[start:end], s.dialect.newline); i >= 0 {
			stop = start + i
		}
		line := s.text[start:stop]
		switch {
		case stop == end:
			if !s.fits(strings.Count(line, separator), end) {
				return false
			}
		case breaks > 0 && strings.TrimSpace(line) == "":
		case column+strings.Count(line, separator)+1 != width:
			return false
		}
		for cell := range strings.SplitSeq(line, separator) {
			if column < len(s.shape.numeric) && s.shape.numeric[column] {
				if scalar.HasDigit(cell) {
					numbers++
				} else if strings.Trim(cell, " \r\"") != "" {
					return false
				}
			}
			if strings.HasPrefix(cell, " ") {
				return false // prose
			}
			column++
		}
		start = stop + 1
	}
	return numbers > 0 || !s.fits(field, end) || (breaks > 2 && width > 2)
}
