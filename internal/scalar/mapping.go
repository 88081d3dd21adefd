package scalar

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// A Mapping is a function of text, such as [Fold], that is sped up by caching its
// result for each character. A word in which a character combines with the one
// before it goes to the function itself.
type Mapping struct {
	whole func(string) string
	ascii [utf8.RuneSelf]byte
	// lowers is all ones if ASCII letters lose their case, and otherwise 0.
	lowers uint64
	// pages covers Unicode's first two planes. Each is filled in on first use.
	pages   [0x200]atomic.Pointer[[256]packedText]
	sources func() map[rune][]rune
}

// packedText holds up to seven bytes, and their number in the eighth.
type packedText uint64

// passiveMark stands for a combining character that is never changed or composed,
// such as a Thai tone mark. Only its order beside another one may change.
const passiveMark packedText = 1

func (p packedText) len() int { return int(p >> 56) }

// These masks let a uint64 stand for eight bytes.
const (
	EachByte uint64 = 0x0101010101010101
	TopBits         = 0x80 * EachByte // are clear in ASCII
)

// Capitals returns the bit that tells a capital from a small letter, for each
// capital among eight ASCII bytes.
func Capitals(word uint64) uint64 {
	return (word + (0x80-'A')*EachByte) &^ (word + (0x7f-'Z')*EachByte) & TopBits >> 2
}

func newMapping(whole func(string) string) *Mapping {
	m := &Mapping{whole: whole}
	m.sources = sync.OnceValue(m.listSources)
	for b := range m.ascii {
		m.ascii[b] = whole(string(rune(b)))[0]
	}
	if m.ascii['A'] != 'A' {
		m.lowers = ^uint64(0)
	}
	return m
}

// Apply returns what s maps to once it is trimmed.
func (m *Mapping) Apply(s string) string {
	var buf [64]byte
	s = Trim(s)
	if mapped := m.Append(buf[:0], s); string(mapped) != s {
		return string(mapped)
	}
	return s
}

// Append appends what [Mapping.Apply] returns.
func (m *Mapping) Append(dst []byte, s string) []byte {
	s = Trim(s)
	for i := 0; i < len(s); {
		if b := s[i]; b < utf8.RuneSelf {
			if i+8 <= len(s) {
				if word := binary.LittleEndian.Uint64([]byte(s[i : i+8])); word&TopBits == 0 {
					dst = binary.LittleEndian.AppendUint64(dst, word|Capitals(word)&m.lowers)
					i += 8
					continue
				}
			}
			dst = append(dst, m.ascii[b])
			i++
			continue
		}
		// Calls to decode a character and look it up would take half of the time, so most go around them.
		r, size := rune(0), 0
		if b := s[i]; b-0xc2 <= 0xdf-0xc2 && i+1 < len(s) && !utf8.RuneStart(s[i+1]) {
			r, size = rune(b&0x1f)<<6|rune(s[i+1]&0x3f), 2
		} else if b-0xe1 <= 0xec-0xe1 && i+2 < len(s) && !utf8.RuneStart(s[i+1]) && !utf8.RuneStart(s[i+2]) {
			r, size = rune(b&0x0f)<<12|rune(s[i+1]&0x3f)<<6|rune(s[i+2]&0x3f), 3
		} else {
			r, size = utf8.DecodeRuneInString(s[i:])
		}
		mapped := m.cached(r)
		if mapped == 0 {
			mapped = m.entry(r)
		}
		if mapped.len() > 0 {
			dst = binary.LittleEndian.AppendUint64(dst, uint64(mapped))[:len(dst)+mapped.len()]
			i += size
			continue
		}
		// Map as one the character before, and all that may combine with it.
		before, beforeSize := utf8.DecodeLastRuneInString(s[:i])
		end := m.NextBoundary(s, i+size)
		if mapped == passiveMark && end == i+size && bytes.HasSuffix(dst, []byte(s[i-beforeSize:i])) && m.entry(before).len() == beforeSize {
			dst = append(dst, s[i:end]...)
		} else {
			dst = append(dst[:len(dst)-m.entry(before).len()], m.whole(s[i-beforeSize:end])...)
		}
		i = end
	}
	return dst
}

// StandsAlone reports whether r never combines with the characters before it.
func (m *Mapping) StandsAlone(r rune) bool { return m.entry(r).len() > 0 }

// NextBoundary returns the first boundary of s from place i on. A boundary is an
// end of s, or the start of a character that stands alone. The texts on either
// side of one can be mapped apart.
func (m *Mapping) NextBoundary(s string, i int) int {
	for i < len(s) && !m.isBoundary(s[i:]) {
		i++
	}
	return min(i, len(s))
}

// PreviousBoundary returns the last boundary of s up to place i.
func (m *Mapping) PreviousBoundary(s string, i int) int {
	for i > 0 && i < len(s) && !m.isBoundary(s[i:]) {
		i--
	}
	return max(i, 0)
}

func (m *Mapping) isBoundary(rest string) bool {
	return rest[0] < utf8.RuneSelf || utf8.RuneStart(rest[0]) && m.startsAlone(rest)
}

func (m *Mapping) startsAlone(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return m.StandsAlone(r)
}

// entry returns what r maps to. That has no length if it may depend on r's neighbours.
func (m *Mapping) entry(r rune) packedText {
	if int(r>>8) < len(m.pages) && m.pages[r>>8].Load() == nil {
		m.fillPage(r &^ 0xff)
	}
	return m.cached(r)
}

// cached is like entry, but is 0 if r's page has not been filled in. It is short enough to be inlined.
func (m *Mapping) cached(r rune) packedText {
	if uint(r>>8) < uint(len(m.pages)) {
		if page := m.pages[r>>8].Load(); page != nil {
			return page[r&0xff]
		}
	}
	return 0
}

// fillPage maps the 256 characters from first on.
func (m *Mapping) fillPage(first rune) {
	const joiner = '\u034f' // normalizing inserts it into a very long run of accents
	page := new([256]packedText)
	m.eachCharacter(first, first+256, func(r rune, mapped string, combines bool) {
		var packed [8]byte
		switch n := copy(packed[:7], mapped); {
		case n < len(mapped) || r == utf8.RuneError || r == joiner:
		case !combines:
			packed[7] = byte(n)
			page[r&0xff] = packedText(binary.LittleEndian.Uint64(packed[:]))
		case mapped == string(r) && norm.NFC.QuickSpanString(mapped) == n:
			page[r&0xff] = passiveMark
		}
	})
	m.pages[first>>8].Store(page)
}

// eachCharacter maps each character in a range, whose ends are multiples of 32. It
// also tells visit whether the character may combine with the one before it.
func (m *Mapping) eachCharacter(from, to rune, visit func(r rune, mapped string, combines bool)) {
	const batch = 32 // one call of whole for many characters is several times quicker
	combines := func(s string) bool { return s == "" || !norm.NFC.PropertiesString(s).BoundaryBefore() }
	var lines []byte
	for ; from < to; from += batch {
		lines = lines[:0]
		for r := from; r < from+batch; r++ {
			lines = append(utf8.AppendRune(lines, max(r, 1)), 0) // NUL parts them, and combines with nothing
		}
		rest := m.whole(string(lines))
		for r := from; r < from+batch; r++ {
			var mapped string
			mapped, rest, _ = strings.Cut(rest, "\x00")
			if r == 0 {
				mapped = "\x00"
			}
			visit(r, mapped, combines(mapped) || (mapped != string(r) && combines(string(cmp.Or(width.LookupRune(r).Folded(), r)))))
		}
	}
}

// Sources returns the other characters that can put r into a mapped text: those
// whose mapping has it, and those that can combine with another to make it. R
// must stand alone.
func (m *Mapping) Sources(r rune) []rune {
	all := m.sources()
	sources := all[r]
	if r >= utf8.RuneSelf {
		for _, mark := range []rune(norm.NFD.String(string(r)))[1:] {
			sources = slices.Concat(sources, all[mark])
		}
	}
	return sources
}

// changeable lists the ranges that hold every character which a mapping changes
// or combines. They leave out the ideographs, Hangul syllables and private use.
var changeable = [...][2]rune{{0, 0x3100}, {0xa640, 0xac00}, {0xf900, 0x12000}, {0x16000, 0x17000}, {0x1bc80, 0x1bca0}, {0x1d100, 0x1d260}, {0x1e000, 0x1ea00}, {0x2f800, 0x2fa20}}

// listSources lists each character that changes or combines under those that it maps to.
// That takes milliseconds, for which a process's first search waits, so it uses every core.
func (m *Mapping) listSources() map[rune][]rune {
	type change struct {
		source rune
		mapped string
	}
	var changes [len(changeable)][]change
	var wg sync.WaitGroup
	for i, span := range changeable {
		wg.Go(func() {
			m.eachCharacter(span[0], span[1], func(r rune, mapped string, combines bool) {
				if combines {
					changes[i] = append(changes[i], change{r, norm.NFD.String(mapped)})
				} else if mapped != string(r) {
					changes[i] = append(changes[i], change{r, mapped})
				}
			})
		})
	}
	wg.Wait()
	sources := make(map[rune][]rune, 4096)
	for _, c := range slices.Concat(changes[:]...) {
		for _, result := range c.mapped {
			sources[result] = append(sources[result], c.source)
		}
	}
	return sources
}
