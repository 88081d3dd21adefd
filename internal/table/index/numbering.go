package index

import (
	"hash/maphash"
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

// textNumbering is a [Numbering] of texts, which it holds by their place in a
// list. A slot keeps part of the hash in the bits that its number leaves free.
type textNumbering struct {
	text    func(place int) string
	places  []int32 // by number
	slots   []uint32
	numbers uint32 // the bits of a slot that hold its number
	seed    maphash.Seed
}

func newTextNumbering(text func(place int) string, n int) *textNumbering {
	return &textNumbering{
		text:    text,
		places:  make([]int32, 1, n+1),
		slots:   make([]uint32, 1<<bits.Len(uint(n+n/2))),
		numbers: 1<<bits.Len(uint(n)) - 1,
		seed:    maphash.MakeSeed(),
	}
}

// addAll sets numbers[place] for every place, to 0 where the text is empty.
func (m *textNumbering) addAll(numbers []uint32) {
	// Hashing a block first lets the waits for its slots overlap.
	var hashes [Block]uint64
	for from := 0; from < len(numbers); from += Block {
		block := numbers[from:min(len(numbers), from+Block)]
		for i := range block {
			hashes[i] = maphash.String(m.seed, m.text(from+i))
		}
		for i := range block {
			block[i] = m.slots[hashes[i]&uint64(len(m.slots)-1)]
		}
		for i := range block {
			block[i] = m.add(from+i, hashes[i])
		}
	}
}

func (m *textNumbering) add(place int, hash uint64) uint32 {
	text := m.text(place)
	if text == "" {
		return 0
	}
	slot := m.slot(text, hash)
	if *slot == 0 {
		*slot = uint32(hash>>32)&^m.numbers | uint32(len(m.places))
		m.places = append(m.places, int32(place))
	}
	return *slot & m.numbers
}

func (m *textNumbering) find(text string) uint32 {
	return *m.slot(text, maphash.String(m.seed, text)) & m.numbers
}

func (m *textNumbering) slot(text string, hash uint64) *uint32 {
	for at := hash; ; at++ {
		slot := &m.slots[at&uint64(len(m.slots)-1)]
		if *slot == 0 || ((*slot^uint32(hash>>32))&^m.numbers == 0 && m.text(int(m.places[*slot&m.numbers])) == text) {
			return slot
		}
	}
}
