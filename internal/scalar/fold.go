package scalar

import (
	"encoding/binary"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// Normalize returns s as a case-sensitive column compares it: without regard
// to outer spaces, Unicode form, width, or the style of a space or a quote.
func Normalize(s string) string { return normalizing.apply(s) }

// Fold returns s as text compares by default: as [Normalize] does, and without
// regard to letter case. Accents matter.
func Fold(s string) string { return folding.apply(s) }

// AppendNormalized appends what [Normalize] returns.
func AppendNormalized(dst []byte, s string) []byte { return normalizing.append(dst, s) }

// AppendFolded appends what [Fold] returns.
func AppendFolded(dst []byte, s string) []byte { return folding.append(dst, s) }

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

// mapping speeds up a function of text by caching its result for each character.
// A word in which a character combines with the one before goes to the function itself.
type mapping struct {
	whole func(string) string
	ascii [utf8.RuneSelf]byte
	// lowers is topBits if ASCII letters lose their case, and otherwise 0.
	lowers uint64
	pages  [256]struct {
		once  sync.Once
		runes *[256]string // "" for a character that may combine
	}
}

// These masks let a uint64 stand for eight bytes.
const eachByte, topBits = 0x0101010101010101, 0x8080808080808080

func newMapping(whole func(string) string) *mapping {
	m := &mapping{whole: whole}
	for b := range m.ascii {
		m.ascii[b] = whole(string(rune(b)))[0]
	}
	if m.ascii['A'] != 'A' {
		m.lowers = topBits
	}
	return m
}

func (m *mapping) apply(s string) string {
	var buf [64]byte
	s = Trim(s)
	if mapped := m.append(buf[:0], s); string(mapped) != s {
		return string(mapped)
	}
	return s
}

func (m *mapping) append(dst []byte, s string) []byte {
	s = Trim(s)
	for i := 0; i < len(s); {
		if i+8 <= len(s) {
			if word := binary.LittleEndian.Uint64([]byte(s[i : i+8])); word&topBits == 0 {
				capitals := (word + (0x80-'A')*eachByte) &^ (word + (0x7f-'Z')*eachByte) & m.lowers
				dst = binary.LittleEndian.AppendUint64(dst, word|capitals>>2)
				i += 8
				continue
			}
		}
		if b := s[i]; b < utf8.RuneSelf {
			dst = append(dst, m.ascii[b])
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		mapped := m.alone(r)
		if mapped == "" {
			// Map the rest of the word as one, from the character before.
			before, beforeSize := utf8.DecodeLastRuneInString(s[:i])
			rest, _, _ := strings.Cut(s[i:], " ")
			dst, mapped, size = dst[:len(dst)-len(m.alone(before))], m.whole(s[i-beforeSize:i+len(rest)]), len(rest)
		}
		dst = append(dst, mapped...)
		i += size
	}
	return dst
}

// alone returns what r maps to, or "" if that may depend on its neighbours.
func (m *mapping) alone(r rune) string {
	if r >= utf8.RuneError {
		return ""
	}
	page := &m.pages[r>>8]
	page.once.Do(func() {
		page.runes = new([256]string)
		for low := range page.runes {
			s := string(r&^0xff | rune(low))
			if mapped := m.whole(s); standsAlone(width.Fold.String(s)) && standsAlone(mapped) {
				page.runes[low] = mapped
			}
		}
	})
	return page.runes[r&0xff]
}

func standsAlone(s string) bool { return norm.NFC.PropertiesString(s).BoundaryBefore() }

// SortKey returns text whose bytes sort as folded text should: a Latin or Greek
// letter with an accent stands with its plain letter, not after z.
func SortKey(folded string) string {
	// The accented letters of those scripts start with these bytes.
	accented := false
	for i := 0; i < len(folded) && !accented; i++ {
		accented = folded[i]-0xc3 <= 0xcf-0xc3 || folded[i] == 0xe1
	}
	if !accented {
		return folded
	}
	key := make([]byte, 0, 2*len(folded)+1)
	base := ' '
	for _, r := range norm.NFD.String(folded) {
		if r < '\u0300' || r > '\u036f' {
			base = r
		} else if base < '\u0400' {
			continue
		}
		key = utf8.AppendRune(key, r)
	}
	return string(append(append(norm.NFC.Bytes(key), 0), folded...))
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
