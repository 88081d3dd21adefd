package scalar

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Normalize returns s as a case-sensitive column compares it: without regard
// to outer spaces, Unicode form or width.
func Normalize(s string) string {
	return norm.NFC.String(width.Fold.String(Trim(s)))
}

// Fold returns s as text compares by default: as [Normalize] does, and without
// regard to letter case. Accents matter.
func Fold(s string) string {
	return norm.NFC.String(cases.Fold().String(Normalize(s)))
}

// Trim removes outer white space, no-break and zero-width spaces included.
func Trim(s string) string {
	if s == "" || (IsGraphicASCII(s[0]) && IsGraphicASCII(s[len(s)-1])) {
		return s
	}
	return strings.TrimFunc(s, isSpace)
}

// IsGraphicASCII reports whether b is a visible ASCII character.
func IsGraphicASCII(b byte) bool { return b-'!' <= '~'-'!' }

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }
