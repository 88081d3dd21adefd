package columnar

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"unsafe"
)

// internTable gives each distinct text a code, counting from 1. A text of up
// to 16 bytes lies whole in its slot, so finding it touches nothing else.
type internTable struct {
	slots []internSlot
	count uint32
	large int // the number of slots from which the table may be half full
	salt  [2]uint64
	seed  maphash.Seed
}

type internSlot struct {
	head, tail   uint64 // the first and last bytes; head is a hash for a long text
	length, code uint32
}

const inlineBytes = 16

// newInternTable returns a table for about so many distinct texts, in a column of so many rows.
func newInternTable(expected, rows int) *internTable {
	return &internTable{
		slots: make([]internSlot, 1<<bits.Len(uint(2*expected+63))), large: min(rows, 1<<14),
		salt: [2]uint64{rand.Uint64(), rand.Uint64()}, seed: maphash.MakeSeed(),
	}
}

// keyOf returns the head and tail of a text that is not empty.
func (t *internTable) keyOf(text string) (head, tail uint64) {
	b, n := unsafe.Slice(unsafe.StringData(text), len(text)), len(text)
	switch {
	case n > inlineBytes:
		return maphash.String(t.seed, text), 0
	case n < 4:
		return uint64(b[0]) | uint64(b[n/2])<<8 | uint64(b[n-1])<<16, 0
	}
	// Four loads that may overlap cover any length from 4 to 16, with no branch on it.
	at := func(i int) uint64 { return uint64(binary.LittleEndian.Uint32(b[i:])) }
	inner := n >> 3 << 2
	return at(0)<<32 | at(inner), at(n-4)<<32 | at(n-4-inner)
}

// findKnown sets the code of each text that is in the first slot it tries, which
// most are, and 0 for the rest. It returns how many it found. It works in steps
// with no branch on what a slot holds, so that the waits for many slots overlap.
func (t *internTable) findKnown(texts []string, known *Strings, codes []uint32) (found int) {
	var keys [runLength]struct{ head, tail, slot uint64 }
	slots, codes, longest := t.slots, codes[:len(texts)], 0
	for i, text := range texts {
		if key := &keys[i%runLength]; uint(len(text)-1) < LongText {
			key.head, key.tail = t.keyOf(text)
			key.slot, longest = t.hash(key.head, key.tail)&uint64(len(slots)-1), max(longest, len(text))
		}
	}
	for i, text := range texts {
		key := &keys[i%runLength]
		slot, code := &slots[key.slot], uint32(0)
		if own := slot.code; slot.head^key.head|(slot.tail^key.tail)|uint64(slot.length^uint32(len(text))) == 0 {
			code = own
		}
		codes[i], found = code, found+int(min(code, 1))
	}
	for i := 0; longest > inlineBytes && i < len(texts); i++ {
		if len(texts[i]) > inlineBytes && codes[i] != 0 && known.At(int(codes[i])) != texts[i] {
			codes[i], found = 0, found-1
		}
	}
	return found
}

// intern returns the code of a text that is not empty. If the code is new, the
// caller adds the text to known, which holds each text at its code.
func (t *internTable) intern(text string, known *Strings) (code uint32, added bool) {
	head, tail := t.keyOf(text)
	for i, n := t.hash(head, tail), len(text); ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		if slot.head == head && slot.tail == tail && slot.length == uint32(n) && (n <= inlineBytes || known.At(int(slot.code)) == text) {
			return slot.code, false
		}
		if slot.code == 0 {
			t.count++
			*slot = internSlot{head, tail, uint32(n), t.count}
			t.makeRoom()
			return t.count, true
		}
	}
}

func (t *internTable) hash(head, tail uint64) uint64 {
	hi, lo := bits.Mul64(head^t.salt[0], tail^t.salt[1])
	return ((hi ^ lo) * 0x9e3779b97f4a7c15) >> 32
}

// makeRoom keeps a small table nearly empty, since a second probe is a
// mispredicted branch, and a large one at most half full.
func (t *internTable) makeRoom() {
	if size := len(t.slots); int(t.count) <= size/8 || (size >= t.large && int(t.count) <= size/2) {
		return
	}
	old := t.slots
	t.slots = make([]internSlot, 2*len(old))
	mask := uint64(len(t.slots) - 1)
	for _, slot := range old {
		if slot.code != 0 {
			i := t.hash(slot.head, slot.tail)
			for t.slots[i&mask].code != 0 {
				i++
			}
			t.slots[i&mask] = slot
		}
	}
}
