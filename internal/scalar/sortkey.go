package scalar

import (
	"encoding/binary"
	"math/bits"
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

// LeadingSortKey returns the first seven bytes of the [SortKey] of what s maps to,
// as a number. It reports false where that takes more than a look at each of the
// first characters.
func (m *Mapping) LeadingSortKey(s string) (key uint64, ok bool) {
	var size int // of the key so far
	accented := false
	for _, r := range s {
		mapped := m.entry(r)
		if size >= 7 || mapped.len() == 0 {
			return bits.ReverseBytes64(key) >> 8, mapped.len() > 0
		}
		if mapped&packedText(TopBits>>8) != 0 {
			var room [8]byte
			binary.LittleEndian.PutUint64(room[:], uint64(mapped))
			letter, n := utf8.DecodeRune(room[:])
			if plain := unaccenting.entry(letter); n < mapped.len() || (plain != mapped && !startsAccented(room[0])) {
				return 0, false
			} else if startsAccented(room[0]) {
				mapped, accented = plain, true
			}
		}
		key, size = key|uint64(mapped)<<8>>8<<(8*size), size+mapped.len()
	}
	return bits.ReverseBytes64(key) >> 8, size >= 7 || !accented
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
