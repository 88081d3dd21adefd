package scalar

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var unaccenting = newMapping(removeAccents)

// plainNormalizing and plainFolding also remove accents, and the strokes that Unicode does not count as such.
var (
	plainNormalizing = newMapping(func(s string) string { return strokes.Replace(removeAccents(normalizing.whole(s))) })
	plainFolding     = newMapping(func(s string) string { return strokes.Replace(removeAccents(folding.whole(s))) })

	strokes = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i")
)

// PlainFolding is like [Folding], but its mapping also removes the accents of Latin and Greek letters.
func PlainFolding(caseSensitive bool) *Mapping {
	if caseSensitive {
		return plainNormalizing
	}
	return plainFolding
}

// MayHaveAccents reports whether text has a byte that starts an accent, or an
// accented Latin or Greek letter.
func MayHaveAccents(text string) bool {
	for i := range len(text) {
		if startsAccented(text[i]) {
			return true
		}
	}
	return false
}

func startsAccented(b byte) bool { return b-0xc3 <= 0xcf-0xc3 || b == 0xe1 }

// removeAccents removes the accents of Latin and Greek letters.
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
