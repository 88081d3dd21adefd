package scalar

import (
	"cmp"
	"encoding/binary"
	"unicode/utf8"
)

// SortKey returns text whose bytes sort as folded text should: a Latin or Greek
// letter with an accent stands with its plain letter, not after z.
func SortKey(folded string) string {
	if !MayHaveAccents(folded) {
		return folded
	}
	var room [256]byte
	return string(append(append(unaccenting.Append(room[:0], folded), 0), folded...))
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
