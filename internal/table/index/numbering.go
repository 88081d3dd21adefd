package index

import (
	"hash/maphash"
	"math"
	"math/bits"
	"math/rand/v2"
)

// Numbering gives integers the numbers 1, 2, 3 and so on, in the order in
// which they are added.
type Numbering struct {
	keys  []int64  // by number
	slots []uint32 // numbers, and 0 where free
	// Keys in a narrow range have a slot each, counted from low. Others are
	// hashed, with a seed that no file can be built to defeat.
	low  int64
	seed uint64
}

// NewNumbering returns a numbering for up to n keys within a range.
func NewNumbering(within Range, n int) *Numbering {
	m := &Numbering{keys: make([]int64, 1, min(n, Block)+1), low: within.Low}
	if span := uint64(within.High - within.Low); span < 4*uint64(n) {
		m.slots = make([]uint32, span+1)
	} else {
		m.slots, m.seed = make([]uint32, 64), rand.Uint64()|1
	}
	return m
}

// Len returns how many keys have a number.
func (m *Numbering) Len() int { return len(m.keys) - 1 }

// Add returns the number of key, which is the next one if key is new.
func (m *Numbering) Add(key int64) uint32 {
	slot := m.slot(key)
	if *slot != 0 {
		return *slot
	}
	number := uint32(len(m.keys))
	*slot, m.keys = number, append(m.keys, key)
	if m.seed != 0 && 2*len(m.keys) > len(m.slots) {
		m.slots = make([]uint32, 4*len(m.slots))
		m.keys = append(make([]int64, 0, len(m.slots)/2+1), m.keys...)
		for i, known := range m.keys[1:] {
			*m.slot(known) = uint32(i + 1)
		}
	}
	return number
}

// Find returns the number of key, or 0 if it has none.
func (m *Numbering) Find(key int64) uint32 {
	if m.seed == 0 && uint64(key-m.low) >= uint64(len(m.slots)) {
		return 0
	}
	return *m.slot(key)
}

func (m *Numbering) slot(key int64) *uint32 {
	if m.seed == 0 {
		return &m.slots[key-m.low]
	}
	high, low := bits.Mul64(uint64(key)^m.seed, 0x9e3779b97f4a7c15)
	for at := (high ^ low) * 0xbf58476d1ce4e5b9 >> 32; ; at++ {
		if slot := &m.slots[at&uint64(len(m.slots)-1)]; *slot == 0 || m.keys[*slot] == key {
			return slot
		}
	}
}

// textNumbering is a [Numbering] of texts, in which those that fold alike share a
// number. It holds them by their place in a list. A slot keeps part of the hash
// in the bits that its number leaves free.
type textNumbering struct {
	x       *Index
	text    func(place int) string
	places  []int32 // by number
	slots   []uint32
	numbers uint32 // the bits of a slot that hold its number
	seed    maphash.Seed
}

// numberTexts numbers a list of n texts, and returns the number of each, which is 0 for an empty one.
func (x *Index) numberTexts(n int, text func(place int) string) (*textNumbering, []uint32) {
	m := &textNumbering{
		x: x, text: text, seed: maphash.MakeSeed(),
		places:  make([]int32, 1, n+1),
		slots:   make([]uint32, n+n/2+8),
		numbers: 1<<bits.Len(uint(n)) - 1,
	}
	hashes, numbers := x.hashFolded(m.seed, n, text), make([]uint32, n)
	for from := 0; from < n; from += Block {
		to := min(n, from+Block)
		// Reading a block's slots first lets the waits for memory overlap.
		for i := from; i < to; i++ {
			numbers[i] = m.slots[m.home(hashes[i])]
		}
		for i := from; i < to; i++ {
			numbers[i] = m.add(i, hashes[i])
		}
	}
	return m, numbers
}

func (m *textNumbering) add(place int, hash uint64) uint32 {
	if hash == 0 {
		return 0
	}
	slot := m.slot(hash, func(other string) bool { return other == m.text(place) || m.x.foldsTo(other, m.x.Fold(m.text(place))) })
	if *slot == 0 {
		*slot = uint32(hash>>32)&^m.numbers | uint32(len(m.places))
		m.places = append(m.places, int32(place))
	}
	return *slot & m.numbers
}

func (m *textNumbering) find(folded string) uint32 {
	return *m.slot(hashOf(m.seed, folded), func(text string) bool { return m.x.foldsTo(text, folded) }) & m.numbers
}

// home returns the first slot to try for a hash.
func (m *textNumbering) home(hash uint64) int {
	return int(hash & math.MaxUint32 * uint64(len(m.slots)) >> 32)
}

// slot returns the slot of the text that has a hash and passes a test, or else a free one.
func (m *textNumbering) slot(hash uint64, isSought func(text string) bool) *uint32 {
	for at := m.home(hash); ; at++ {
		if at == len(m.slots) {
			at = 0
		}
		slot := &m.slots[at]
		if *slot == 0 || ((*slot^uint32(hash>>32))&^m.numbers == 0 && isSought(m.text(int(m.places[*slot&m.numbers])))) {
			return slot
		}
	}
}
