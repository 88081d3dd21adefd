package csv

import "strings"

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
	// Some files escape quotes with a backslash in only a few cells.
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
		case backslash && endsInEscape(passed):
		case i < len(text) && text[i] == quote: // a doubled quote
			i++
		default:
			return i - 1, escaped || backslash && strings.Contains(passed, `\\`)
		}
	}
}

// endsInEscape reports whether text ends in a backslash that is not itself escaped.
func endsInEscape(text string) bool { return (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 }

// cellEnd skips any spaces from i on, and reports whether the cell ends there.
func (s *scanner) cellEnd(i int) (int, bool) {
	for ; i < len(s.text) && !s.dialect.endsCell[s.text[i]]; i++ {
		if s.text[i] != ' ' && s.text[i] != '\t' {
			return i, false
		}
	}
	return i, i <= len(s.text)
}

// unescape turns each doubled quote into one. If backslash is set, it also drops
// the backslash before a quote or another backslash.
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
