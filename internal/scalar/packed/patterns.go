package packed

import (
	"math/rand/v2"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Patterns sorts short texts into forms, and reads the digits of each as one integer.
// It knows nothing of numbers: its caller parses one text of each form, and so learns
// what the digits of all the others mean.
//
// Texts have one pattern if they differ only in their digits, as $1,250.00 and $9,871.35 do.
// They also have one form if they agree in whether their first digit is zero, whether
// their last digit is, and whether all are.
type Patterns struct {
	patterns [maxPatterns]pattern // the first stands for any text that has no pattern yet
	count    int
	// A perfect hash finds a pattern by its key.
	salt  uint64
	slots [1 << slotBits]uint8
}

const (
	maxPatterns, slotBits = 64, 12
	formsPerPattern       = 8
	maxBytes              = 16
	maxDigits             = 15 // as many as a float keeps
)

// Forms returns the number of forms so far, which is one more than the highest.
func (p *Patterns) Forms() int { return p.count * formsPerPattern }

// EmptyForm is the form of the empty text.
const EmptyForm = 2*formsPerPattern - 1

// HasPattern reports false for the form of a text whose pattern has not been added.
func HasPattern(form uint32) bool { return form >= formsPerPattern }

type pattern struct {
	key    [2]uint64 // the text, with a zero for each digit
	length int
	digits [2]digitGroups // of each word
	// shift is the power of ten that makes room for the digits of the second word.
	shift int64
	// least is the lowest value of the digits if the first is not zero.
	least int64
	last  [2]uint64 // selects the last digit
}

// digitGroups says where the digits of a word are, as up to three groups of adjacent bytes.
// Multiplying each group by its power of two moves them all together at the high end.
type digitGroups [3]struct{ mask, move uint64 }

// value returns the digits of a word as an integer. Its argument is the word less its key.
func (g *digitGroups) value(digits uint64) int64 {
	digits = digits&g[0].mask*g[0].move | digits&g[1].mask*g[1].move | digits&g[2].mask*g[2].move
	// Each step joins neighbours: into numbers of two digits, of four, and of eight.
	digits = (digits * (10<<8 + 1) >> 8) & 0x00ff00ff00ff00ff
	digits = (digits * (100<<16 + 1) >> 16) & 0x0000ffff0000ffff
	return int64(digits * (10000<<32 + 1) >> 32)
}

// digitValues returns the value of each byte that is a digit, and zero for the others.
func digitValues(word uint64) uint64 {
	values := word ^ '0'*scalar.EachByte
	aboveNine := (values&^scalar.TopBits + (0x7f-9)*scalar.EachByte) | values // in each top bit
	isDigit := scalar.TopBits &^ aboveNine
	return values & (isDigit - isDigit>>7)
}

// NewPatterns returns a set that has only the pattern of the empty text.
func NewPatterns() *Patterns {
	p := &Patterns{count: 1, salt: rand.Uint64() | 1}
	p.patterns[0].length = -1
	p.Add("")
	return p
}

func (p *Patterns) slot(first, second uint64) uint64 {
	return (first + second*0x9e3779b97f4a7c15) * p.salt >> (64 - slotBits)
}

// Add adds the pattern of a text, unless that is known, too long or one too many.
func (p *Patterns) Add(text string) {
	if len(text) > maxBytes || p.count == maxPatterns {
		return
	}
	added, ok := patternOf(text)
	if !ok || p.has(added.key) {
		return
	}
	p.patterns[p.count] = added
	p.count++
	// If no salt parts the patterns, texts are still read correctly: some just have no form.
	const mostTries = 16
	for tries := 0; !p.place() && tries < mostTries; tries++ {
		p.salt = rand.Uint64() | 1
		clear(p.slots[:])
	}
}

func (p *Patterns) has(key [2]uint64) bool {
	for i := 1; i < p.count; i++ {
		if p.patterns[i].key == key {
			return true
		}
	}
	return false
}

// place gives each pattern its slot, and reports whether no two have the same one.
func (p *Patterns) place() bool {
	for i := 1; i < p.count; i++ {
		slot := &p.slots[p.slot(p.patterns[i].key[0], p.patterns[i].key[1])]
		if *slot != 0 && int(*slot) != i {
			return false
		}
		*slot = uint8(i)
	}
	return true
}

// patternOf returns a text's pattern. It reports false if the text has too many digits, or
// too many groups of them.
func patternOf(text string) (p pattern, ok bool) {
	p = pattern{length: len(text), shift: 1, least: 1}
	var groups, digits [2]int // of each word, so far
	for i := len(text) - 1; i >= 0; i-- {
		half, bit, b := i/8, i%8*8, text[i]
		if b-'0' > 9 {
			p.key[half] |= uint64(b) << bit
			continue
		}
		p.key[half] |= '0' << bit
		if digits == [2]int{} {
			p.last[half] = 0xff << bit
		} else {
			p.least *= 10
		}
		move := uint64(1) << (56 - 8*digits[half] - bit)
		if g := &p.digits[half]; groups[half] == 0 || g[groups[half]-1].move != move {
			if groups[half]++; groups[half] > len(g) {
				return p, false
			}
		}
		group := &p.digits[half][groups[half]-1]
		group.mask, group.move = group.mask|0xff<<bit, move
		digits[half]++
		if half == 1 {
			p.shift *= 10
		}
	}
	return p, digits[0]+digits[1] <= maxDigits
}

// Match sets the form of each text and, where that has a pattern, the value of its digits.
// Its work is divided among short loops, of which a processor can overlap more turns.
func (p *Patterns) Match(r Run, forms *[MaxRun]uint32, values *[MaxRun]int64) {
	var words [2][MaxRun]splitWord
	n := r.Len()
	splitWords(r, 0, &words[0])
	if r.longest > 8 {
		splitWords(r, 8, &words[1])
	}
	p.find(r, &words, forms)
	for i, index := range forms[:n] {
		values[i] = p.patterns[index%maxPatterns].digits[0].value(words[0][i].digits)
	}
	if r.longest > 8 {
		for i, index := range forms[:n] {
			known := &p.patterns[index%maxPatterns]
			values[i] = values[i]*known.shift + known.digits[1].value(words[1][i].digits)
		}
	}
	for i, index := range forms[:n] {
		known, value := &p.patterns[index%maxPatterns], values[i]
		last := int64(words[0][i].digits&known.last[0] | words[1][i].digits&known.last[1])
		// Shifting a difference by 63 gives all ones if it is negative, with no branch.
		firstIsZero, lastIsZero, allAreZero := (value-known.least)>>63, (last-1)>>63, (value-1)>>63
		forms[i] = index*formsPerPattern + uint32(firstIsZero&1|lastIsZero&2|allAreZero&4)
	}
}

// splitWord is eight bytes of a text, as the values of its digits and what is left without those.
type splitWord struct{ digits, key uint64 }

func splitWords(r Run, at int, words *[MaxRun]splitWord) {
	base, out := r.base(), words[:len(r.spans)]
	for i, s := range r.spans {
		word := s.word(base, at)
		digits := digitValues(word)
		out[i] = splitWord{digits, word - digits}
	}
}

// find sets the index of each text's pattern, or 0.
func (p *Patterns) find(r Run, words *[2][MaxRun]splitWord, indexes *[MaxRun]uint32) {
	out := indexes[:len(r.spans)]
	for i, s := range r.spans {
		first, second := words[0][i].key, words[1][i].key
		index := uint32(p.slots[p.slot(first, second)])
		known := &p.patterns[index%maxPatterns] // the remainder spares a bounds check
		if difference := (known.key[0] ^ first) | (known.key[1] ^ second) | uint64(known.length^s.Len()); difference != 0 {
			index = 0
		}
		out[i] = index
	}
}
