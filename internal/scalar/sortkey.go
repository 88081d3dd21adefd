package scalar

import (
	"cmp"
	"encoding/binary"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var unaccenting = newMapping(removeAccents)

// SortKey returns text whose bytes sort as folded text should: a Latin or Greek
// letter with an accent stands with its plain letter, not after z.
func SortKey(folded string) string {
	if !MayHaveAccents(folded) {
		return folded
	}
	var room [256]byte
	return string(append(append(AppendUnaccented(room[:0], folded), 0), folded...))
}

// CompareStart compares the [SortKey] of what s maps to with another key, by looking
// up the first characters of s. It returns 0 if those do not decide.
func (m *Mapping) CompareStart(s, key string) int {
	order := 0 // by the characters so far, unless the next one combines with the last
	for _, r := range s {
		mapped := m.entry(r)
		if mapped.len() == 0 {
			return 0
		} else if order != 0 {
			break
		}
		if first := byte(mapped); first >= utf8.RuneSelf && first < firstUnaccented {
			var room [8]byte
			binary.LittleEndian.PutUint64(room[:], uint64(mapped))
			letter, size := utf8.DecodeRune(room[:])
			plain := unaccenting.entry(letter)
			if size < mapped.len() || (plain != mapped && !startsAccented(first)) || plain.len() == 0 {
				return 0
			}
			mapped = plain
		} else if first < utf8.RuneSelf && mapped&packedText(TopBits) != 0 {
			return 0
		}
		for n := mapped.len(); n > 0 && order == 0; n, mapped = n-1, mapped>>8 {
			if key == "" {
				order = 1
			} else {
				order, key = cmp.Compare(byte(mapped), key[0]), key[1:]
			}
		}
	}
	return order
}

// firstUnaccented is a byte from which on no character starts that has a Latin or Greek accent.
const firstUnaccented = 0xe3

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
