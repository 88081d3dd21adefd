package rank

// A hash is FNV-1a over words with nothing between them, so that ACC-1042,
// "acc 1042" and ACC1042 agree. It takes no seed, because keys are stored.
type hash uint64

const emptyHash hash = 14695981039346656037

// extend returns the hash of the words so far and one more.
func extend[T string | []byte](h hash, word T) hash {
	for i := range len(word) {
		h = (h ^ hash(word[i])) * 1099511628211
	}
	return h
}

// A key is a mixed hash whose lowest bit tells a whole cell from a part of one. It is never 0.
type key uint64

const wholeCell key = 1

// key mixes a hash, so that any of its bits can pick a bucket. It sets the second bit, so that no key is 0.
func (h hash) key() key {
	h = (h ^ h>>32) * 0x9E3779B97F4A7C15
	return key(h^h>>29)&^wholeCell | 2
}

// A keySet is a hash set with open addressing.
type keySet struct {
	slots   []key // the length is a power of two, and 0 marks a free slot
	len     int
	pending []key // inserted in batches, so that their cache misses overlap
}

// slot returns the slot that holds k, or else the free slot where it belongs.
func (s *keySet) slot(k key) *key {
	mask := len(s.slots) - 1
	for i := int(k>>2) & mask; ; i = (i + 1) & mask {
		if s.slots[i] == k || s.slots[i] == 0 {
			return &s.slots[i]
		}
	}
}

func (s *keySet) has(k key) bool { return *s.slot(k) != 0 }

func (s *keySet) add(k key) {
	if s.pending = append(s.pending, k); len(s.pending) == 256 {
		s.flush()
	}
}

func (s *keySet) flush() {
	for _, k := range s.pending {
		s.insert(k)
	}
	s.pending = s.pending[:0]
}

func (s *keySet) insert(k key) {
	slot := s.slot(k)
	if *slot != 0 {
		return
	}
	*slot = k
	if s.len++; s.len*4 > len(s.slots)*3 {
		old := s.slots
		s.slots = make([]key, 2*len(old))
		for _, k := range old {
			if k != 0 {
				*s.slot(k) = k
			}
		}
	}
}
