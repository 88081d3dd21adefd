package packed

import (
	"hash/maphash"
	"math"
	"math/bits"
	"math/rand/v2"
	"unsafe"
)

// Dictionary gives each distinct text a code. The empty text has the code 0,
// and the others count from 1 in the order in which they first came.
type Dictionary struct {
	// Text number c is Bytes[Offsets[c]:Offsets[c+1]].
	Offsets []int32
	Bytes   []byte // with Padding to spare in its capacity
	// Overflowed is set when a text did not fit into the 2 GiB that offsets can reach.
	Overflowed bool

	slots  []uint32 // a hash table of codes, with linear probing
	heads  []head   // by code
	hashes []uint32 // by code
	sparse int      // the number of slots up to which the table is kept nearly empty
	salt   [2]uint64
	seed   maphash.Seed
}

// NewDictionary returns a dictionary for about so many distinct texts, in a column of so many rows.
func NewDictionary(expected, rows int) *Dictionary {
	room := expected + expected/4 + 16
	d := &Dictionary{
		Offsets: make([]int32, 2, room), Bytes: make([]byte, 0, 4*Padding),
		heads: make([]head, 1, room), hashes: make([]uint32, 1, room),
		sparse: min(rows/8, 1<<16), salt: [2]uint64{rand.Uint64(), rand.Uint64()}, seed: maphash.MakeSeed(),
	}
	d.resize(1 << bits.Len(uint(3*expected+63)))
	return d
}

// Len returns the number of codes, which is one more than the highest.
func (d *Dictionary) Len() int { return len(d.hashes) }

// At returns the text that has a code.
func (d *Dictionary) At(code uint32) string {
	b := d.Bytes[d.Offsets[code]:d.Offsets[code+1]]
	return unsafe.String(unsafe.SliceData(b), len(b))
}

// head is a text's first bytes, and its length. For most texts, it is the whole.
type head [2]uint64

const (
	headBytes = 15
	// wordsBytes is the length of the longest text that is hashed and compared as words.
	wordsBytes = headBytes + (Padding-headBytes)/8*8
)

// Code returns the code of a text, and adds a copy of the text if it is new.
func (d *Dictionary) Code(text string) uint32 {
	var padded [Padding]byte
	var key [1]head
	var hash [1]uint32
	n := copy(padded[:wordsBytes+1], text) // a longer text has the head of one that is just too long
	d.hash(Run{text: unsafe.String(&padded[0], len(padded)), spans: []Span{NewSpan(0, n)}, longest: n}, key[:], hash[:])
	if len(text) > wordsBytes {
		hash[0] = uint32(maphash.String(d.seed, text))
	}
	return d.findOrAdd(text, key[0], hash[0])
}

// Encode sets codes[i] to the [Dictionary.Code] of text i. Each of its loops is short,
// and all but the last have no branch on what they find, so that the waits for memory overlap.
func (d *Dictionary) Encode(r Run, codes []uint32) {
	var headBuffer [MaxRun]head
	var hashBuffer [MaxRun]uint32
	heads, hashes, codes := headBuffer[:r.Len()], hashBuffer[:r.Len()], codes[:r.Len()]
	d.hash(r, heads, hashes)
	d.guess(hashes, codes)
	d.compareHeads(heads, codes)
	if r.longest > headBytes {
		d.compareTails(r, codes)
	}
	for i, code := range codes {
		if code != notFound {
			continue
		}
		if text := r.At(i); len(text) > wordsBytes {
			codes[i] = d.Code(text)
		} else {
			codes[i] = d.findOrAdd(text, heads[i], hashes[i])
		}
	}
}

// notFound stands for a text that is new, or is not in the first slot that was tried.
const notFound = math.MaxUint32

// hash sets the head and the hash of each text. Those longer than wordsBytes get useless ones.
func (d *Dictionary) hash(r Run, heads []head, hashes []uint32) {
	const odd = 0x9e3779b97f4a7c15
	mix := func(a, b uint64) uint64 {
		hi, lo := bits.Mul64(a, b)
		return hi ^ lo
	}
	base, salt0, salt1 := r.base(), d.salt[0], d.salt[1]
	heads, hashes = heads[:len(r.spans)], hashes[:len(r.spans)]
	for i, s := range r.spans {
		first, second := s.word(base, 0), s.word(base, 8)<<8|uint64(uint8(s))
		heads[i], hashes[i] = head{first, second}, uint32(mix(first^salt0, second^salt1)*odd>>32)
	}
	// A word past a text's end adds zero, so the other texts of the run make no difference.
	for at := headBytes; at < min(r.longest, wordsBytes); at += 8 {
		salt := (salt0 + uint64(at)) * odd
		for i, s := range r.spans {
			hashes[i] += uint32(mix(s.word(base, at), salt) * odd >> 32)
		}
	}
}

// guess sets each code to the one in the first slot for its hash.
func (d *Dictionary) guess(hashes, codes []uint32) {
	slots, mask := d.slots, uint32(len(d.slots)-1)
	codes = codes[:len(hashes)]
	for i, hash := range hashes {
		codes[i] = slots[hash&mask]
	}
}

// compareHeads changes to notFound each code whose text has another head. An empty text gets 0.
func (d *Dictionary) compareHeads(heads []head, codes []uint32) {
	known := d.heads
	heads = heads[:len(codes)]
	for i, code := range codes {
		own, other := &heads[i], &known[code]
		if own[0]^other[0]|(own[1]^other[1]) != 0 {
			code = notFound
		}
		if own[1] == 0 { // its lowest byte is the length
			code = 0
		}
		codes[i] = code
	}
}

// compareTails changes to notFound each code whose text differs after its head.
func (d *Dictionary) compareTails(r Run, codes []uint32) {
	var startBuffer [MaxRun]int32
	var differenceBuffer [MaxRun]uint64
	starts, differences, codes := startBuffer[:r.Len()], differenceBuffer[:r.Len()], codes[:r.Len()]
	for i, code := range codes {
		starts[i] = d.Offsets[code&^uint32(int32(code)>>31)] // any text will do for notFound
	}
	base, known := r.base(), unsafe.Pointer(unsafe.SliceData(d.Bytes))
	for at := headBytes; at < min(r.longest, wordsBytes); at += 8 {
		for i, s := range r.spans {
			differences[i] |= (load(base, s.start()+at) ^ load(known, int(starts[i])+at)) & s.mask(at)
		}
	}
	for i, s := range r.spans {
		if differences[i] != 0 || s.Len() > wordsBytes {
			codes[i] = notFound
		}
	}
}

// findOrAdd is [Dictionary.Code] for a text whose head and hash are known.
func (d *Dictionary) findOrAdd(text string, key head, hash uint32) uint32 {
	if text == "" {
		return 0
	}
	mask := uint32(len(d.slots) - 1)
	slot := hash & mask
	for ; d.slots[slot] != 0; slot = (slot + 1) & mask {
		if code := d.slots[slot]; d.heads[code] == key && (len(text) <= headBytes || d.hashes[code] == hash && d.At(code) == text) {
			return code
		}
	}
	if len(d.Bytes)+len(text) > math.MaxInt32 {
		d.Overflowed = true
		return 0
	}
	code := uint32(d.Len())
	d.Bytes = append(withRoom(d.Bytes, len(text)+Padding), text...)
	d.slots[slot], d.Offsets = code, append(withRoom(d.Offsets, 1), int32(len(d.Bytes)))
	d.heads, d.hashes = append(withRoom(d.heads, 1), key), append(withRoom(d.hashes, 1), hash)
	if d.isCrowded() {
		d.resize(4 * len(d.slots))
	}
	return code
}

// isCrowded reports whether the hash table should grow. A small one is kept nearly
// empty, since a text that is not in its first slot costs ten times as much to find.
func (d *Dictionary) isCrowded() bool {
	if len(d.slots) < d.sparse {
		return d.Len() > len(d.slots)/64
	}
	return d.Len() > len(d.slots)/3
}

// withRoom is [slices.Grow], but it doubles even a long slice, and leaves the new memory untouched.
func withRoom[T any](s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return append(make([]T, 0, 2*len(s)+n), s...)
}

func (d *Dictionary) resize(size int) {
	d.slots = make([]uint32, size)
	clear(d.slots) // a fresh page that is read before it is written costs two faults
	mask := uint32(size - 1)
	for code := 1; code < d.Len(); code++ {
		slot := d.hashes[code] & mask
		for d.slots[slot] != 0 {
			slot = (slot + 1) & mask
		}
		d.slots[slot] = uint32(code)
	}
}
