package scalar

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Normalize returns s as a case-sensitive column compares it: without regard
// to outer spaces, Unicode form, width, or the style of a space or a quote.
func Normalize(s string) string { return normalizing.Apply(s) }

// Fold returns s as text compares by default: as [Normalize] does, and without
// regard to letter case. Accents matter.
func Fold(s string) string { return folding.Apply(s) }

// Folding returns the mapping behind [Normalize] if letter case matters, and
// otherwise the one behind [Fold].
func Folding(caseSensitive bool) *Mapping {
	if caseSensitive {
		return normalizing
	}
	return folding
}

var (
	normalizing = newMapping(normalize)
	folding     = newMapping(func(s string) string { return norm.NFC.String(cases.Fold().String(normalize(s))) })
)

func normalize(s string) string { return norm.NFC.String(keyboardForms.Replace(width.Fold.String(s))) }

// keyboardForms replaces typographic quotes and spaces with those on a keyboard.
var keyboardForms = func() *strings.Replacer {
	pairs := []string{"‘", "'", "’", "'", "“", `"`, "”", `"`}
	for _, space := range "\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f" {
		pairs = append(pairs, string(space), " ")
	}
	return strings.NewReplacer(pairs...)
}()

// Trim removes outer white space, no-break and zero-width spaces and NULs included.
func Trim(s string) string {
	if s == "" || (IsGraphicASCII(s[0]) && IsGraphicASCII(s[len(s)-1])) {
		return s
	}
	s = strings.Trim(s, " ") // most padding is plain spaces, which need no decoding
	if n := len(s); n > 1 && isVisible(s[0], s[1]) && isVisible(s[n-1], s[n-2]) {
		return s
	}
	return strings.TrimFunc(s, isSpace)
}

// isVisible reports true only if the character at one end of a text is no white space. It is
// given the two bytes there. White space outside ASCII has one of five bytes next to its last.
func isVisible(outer, inner byte) bool {
	return IsGraphicASCII(outer) || outer > unicode.MaxASCII && outer != 0xc2 && !inSpace[inner]
}

var inSpace = [256]bool{0x80: true, 0x81: true, 0x9a: true, 0xbb: true, 0xc2: true}

// IsGraphicASCII reports whether b is a visible ASCII character.
func IsGraphicASCII(b byte) bool { return b-'!' <= '~'-'!' }

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' || r == 0 }
