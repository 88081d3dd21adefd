package scalar

import (
	"strings"
	"unicode"
	"unicode/utf8"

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
	unaccenting = newMapping(removeAccents)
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

// SortKey returns text whose bytes sort as folded text should: a Latin or Greek
// letter with an accent stands with its plain letter, not after z.
func SortKey(folded string) string {
	if !MayHaveAccents(folded) {
		return folded
	}
	var room [256]byte
	return string(append(append(AppendUnaccented(room[:0], folded), 0), folded...))
}

// MayHaveAccents reports whether text has a byte that starts an accent, or an
// accented Latin or Greek letter.
func MayHaveAccents(text string) bool {
	for i := range len(text) {
		if text[i]-0xc3 <= 0xcf-0xc3 || text[i] == 0xe1 {
			return true
		}
	}
	return false
}

// AppendUnaccented appends folded text without the accents of its Latin and Greek letters.
func AppendUnaccented(dst []byte, folded string) []byte { return unaccenting.Append(dst, folded) }

func removeAccents(s string) string {
	plain, base := make([]byte, 0, len(s)), ' '
	for _, r := range norm.NFD.String(s) {
		if r < '\u0300' || r > '\u036f' {
			base = r
		} else if base < '\u0400' {
			continue
		}
		plain = utf8.AppendRune(plain, r)
	}
	return string(norm.NFC.Bytes(plain))
}

// Trim removes outer white space, no-break and zero-width spaces and NULs included.
func Trim(s string) string {
	if s == "" || (IsGraphicASCII(s[0]) && IsGraphicASCII(s[len(s)-1])) {
		return s
	}
	return strings.TrimFunc(strings.Trim(s, " "), isSpace) // most padding is plain spaces, which need no decoding
}

// IsGraphicASCII reports whether b is a visible ASCII character.
func IsGraphicASCII(b byte) bool { return b-'!' <= '~'-'!' }

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' || r == 0 }
