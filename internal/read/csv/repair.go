package csv

import (
	"fmt"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// This file deals with stray quotes: those that have no partner, or seem to have the wrong one.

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
				break // the record has its usual width only if the first quote is a stray one
			}
			return s.text[open+1 : i], end, true
		}
		if d.endsCell[s.text[i-1]] || s.text[i-1] == ' ' && d.endsCell[s.text[i-2]] {
			break // it opens the next cell
		}
	}
	neverClosed := closing == len(s.text) && lineEnd(s.text, open) == len(s.text) // and on the last line
	if neverClosed && field+d.countFields(s.text[open+1:]) < s.shape.width {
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
	// Each line must have the usual width, and digits in the columns that usually do.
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
