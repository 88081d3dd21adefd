package scalar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// FirstNumber returns the first number in any text, and the trimmed text after it:
// 1200 and "(est.)" for "about 1,200 (est.)", and 0.15 and "off" for "15% off". The
// mark, which may be zero for a point, settles only numbers that read in two ways.
func FirstNumber(s string, mark Mark) (n Numeral, after string, ok bool) {
	marks := [...]Mark{Point, Comma}
	if mark == Comma {
		marks = [...]Mark{Comma, Point}
	}
	parse := func(s string) (Numeral, bool) {
		if n, ok := ParseNumber(s, marks[0]); ok {
			return n, true
		}
		return ParseNumber(s, marks[1])
	}
	if n, ok := parse(s); ok {
		return n, "", true
	}
	start := strings.IndexAny(s, "0123456789")
	if start < 0 {
		return Numeral{}, "", false
	}
	if before, ok := strings.CutSuffix(s[:start], "."); ok && endsBetweenWords(before) {
		start--
	}
	// Try the whole run of digits and separators, and then ever less of it.
	rest := s[start:min(len(s), start+maxNumberLen)]
	run := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789.,'’ \u00a0\u202f"))]
	for end := len(run); end > 0; end-- {
		if !isDigit(run[end-1]) || end < len(run) && isDigit(run[end]) {
			continue
		}
		if n, ok := parse(run[:end]); ok {
			after, percent := strings.CutPrefix(Trim(s[start+end:]), "%")
			if percent {
				n.Unit, n.Scale = "%", n.Scale+2
			}
			if endsWithMinus(s[:start]) {
				n.Coef = -n.Coef
			}
			return n, Trim(after), true
		}
	}
	return Numeral{}, "", false
}

// endsWithMinus reports whether the text before a number makes it negative, as
// "about -$" does. The hyphen of "A-" does not.
func endsWithMinus(before string) bool {
	before = strings.TrimRightFunc(before, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
	last, size := utf8.DecodeLastRuneInString(before)
	return (last == '-' || last == '−') && endsBetweenWords(before[:len(before)-size])
}

func endsBetweenWords(s string) bool { return !endsWithLetter(s) && !strings.HasSuffix(s, ".") }

func endsWithLetter(s string) bool {
	last, _ := utf8.DecodeLastRuneInString(s)
	return unicode.IsLetter(last)
}
