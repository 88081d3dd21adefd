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
	salt  [2]uint64
	seed  maphash.Seed
}

type internSlot struct {
	head, tail   uint64 // the first and last bytes; head is a hash for a long text
	length, code uint32
}

const inlineBytes = 16

func newInternTable() *internTable {
	return &internTable{slots: make([]internSlot, 64), salt: [2]uint64{rand.Uint64(), rand.Uint64()}, seed: maphash.MakeSeed()}
}

// intern returns the code of a text that is not empty. If the code is new, the
// caller adds the text to known, which holds each text at its code.
func (t *internTable) intern(text string, known *Strings) (code uint32, added bool) {
	b, n := unsafe.Slice(unsafe.StringData(text), len(text)), len(text)
	var head, tail uint64
	switch {
	case n > inlineBytes:
		head = maphash.String(t.seed, text)
	case n >= 8:
		head, tail = binary.LittleEndian.Uint64(b), binary.LittleEndian.Uint64(b[n-8:])
	case n >= 4:
		head, tail = uint64(binary.LittleEndian.Uint32(b)), uint64(binary.LittleEndian.Uint32(b[n-4:]))
	default:
		head = uint64(b[0]) | uint64(b[n/2])<<8 | uint64(b[n-1])<<16
	}
	for i := t.hash(head, tail); ; i++ {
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
	const smallTable = 1 << 14
	if size := len(t.slots); int(t.count) <= size/8 || (size >= smallTable && int(t.count) <= size/2) {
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
