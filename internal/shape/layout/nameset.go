package layout

import (
	"strings"
	"unicode/utf8"
)

// nameSet is the cells of a header, for looking up. It rules out most texts by
// their length and their first byte.
type nameSet struct {
	names   map[content]bool
	lengths uint64 // a bit for each name's length, modulo 64
	starts  [utf8.RuneSelf + 1]bool
}

func newNameSet(header cells) *nameSet {
	s := &nameSet{names: make(map[content]bool, len(header))}
	for _, c := range header {
		if s.names[nameOf(c)] = true; c.Text != "" {
			s.lengths |= 1 << (len(c.Text) % 64)
			s.starts[startOf(c.Text)] = true
		}
	}
	return s
}

// startOf returns the first byte of a text in lower case. All that are not ASCII count as one.
func startOf(text string) byte { return min(text[0]|0x20, utf8.RuneSelf) }

func (s *nameSet) mayHave(text string) bool {
	return text != "" && s.lengths>>(len(text)%64)&1 != 0 && s.starts[startOf(text)]
}

func (s *nameSet) hasText(text string) bool {
	return s.names[content{text: strings.ToLower(clip(text))}]
}

func (s *nameSet) has(c cell) bool { return (c.Text == "" || s.mayHave(c.Text)) && s.names[nameOf(c)] }
