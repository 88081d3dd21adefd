package index

import (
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
	high, low := bits.Mul64(uint64(key)^m.seed, goldenRatio)
	for at := (high ^ low) * 0xbf58476d1ce4e5b9 >> 32; ; at++ {
		if slot := &m.slots[at&uint64(len(m.slots)-1)]; *slot == 0 || m.keys[*slot] == key {
			return slot
		}
	}
}
