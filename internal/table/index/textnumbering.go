package index

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// textNumbering numbers a list of texts from 1, in order of appearance. Texts that
// fold alike share a number, and an empty text has 0.
type textNumbering struct {
	x     *Index
	texts *columnar.Strings
	len   int // the highest number
	// numbers holds each text's number. It is nil for a dictionary whose codes are the numbers.
	numbers *columnar.Codes
	// respelled marks the texts that are not spelled as the first with their number. It may be nil.
	respelled columnar.Bitmap

	// The hash table is in shards, so that several cores can build it. A slot holds
	// one more than the place of the first text with its number, in placeBits, and a tag.
	shards    [][]uint32
	placeBits uint32
	seed      maphash.Seed
}

// repeat is a text that folds as an earlier one does.
type repeat struct {
	place, earlier int32
	respelled      bool
}

func (x *Index) numberTexts(texts *columnar.Strings) *textNumbering {
	const textsPerShard = 16 * Block // the least that are worth another core
	n := texts.Len()
	m := &textNumbering{x: x, texts: texts, seed: maphash.MakeSeed(), placeBits: 1<<bits.Len(uint(n)) - 1}
	m.shards = make([][]uint32, parallel.Workers(min(8, n/textsPerShard)))
	hashes, repeats := x.hashFolded(m.seed, texts), make([][]repeat, len(m.shards))
	parallel.Each(len(m.shards), func(shard int) { repeats[shard] = m.fill(shard, hashes) })
	m.number(hashes, slices.Concat(repeats...))
	return m
}

// locate returns the shard that a hash belongs to, and what is left of it to choose a slot.
func (m *textNumbering) locate(hash uint32) (shard int, rest uint32) {
	return placeOf(hash, len(m.shards)), hash * uint32(len(m.shards))
}

// fill builds one shard from the hashes of all texts, and returns its repeats.
func (m *textNumbering) fill(shard int, hashes []uint32) (repeats []repeat) {
	isOwn := func(hash uint32) int {
		return scalar.OneIf(placeOf(hash, len(m.shards)) == shard) & scalar.OneIf(hash != 0)
	}
	count := 0
	for _, hash := range hashes {
		count += isOwn(hash)
	}
	slots := make([]uint32, count+count/2+1)
	m.shards[shard] = slots
	var own [Block]int32
	for from := 0; from < len(hashes); from += Block {
		n := 0
		for i, hash := range hashes[from:min(len(hashes), from+Block)] {
			own[n%Block] = int32(from + i)
			n += isOwn(hash)
		}
		// Most texts find their first slot free. Taking those first, with no branch,
		// lets the waits for memory overlap. Equal texts stay in order.
		left := 0
		for _, place := range own[:n] {
			_, rest := m.locate(hashes[place])
			slot := &slots[placeOf(rest, len(slots))]
			taken := scalar.OneIf(*slot != 0)
			*slot |= (tagOf(hashes[place], m.placeBits) | uint32(place+1)) & uint32(taken-1)
			own[left%Block] = place
			left += taken
		}
		for _, place := range own[:left] {
			respelled := false
			slot := m.slot(hashes[place], func(earlier string) bool {
				var room foldRoom
				text := m.texts.At(int(place))
				respelled = earlier != text
				return !respelled || m.x.foldsTo(earlier, room.fold(m.x, text))
			})
			if *slot == 0 {
				*slot = tagOf(hashes[place], m.placeBits) | uint32(place+1)
			} else {
				repeats = append(repeats, repeat{place, int32(*slot&m.placeBits) - 1, respelled})
			}
		}
	}
	return repeats
}

// slot returns the slot of the text that has a hash and passes a test, or else a free one.
func (m *textNumbering) slot(hash uint32, isSought func(text string) bool) *uint32 {
	shard, rest := m.locate(hash)
	slots, tag := m.shards[shard], tagOf(hash, m.placeBits)
	for at := placeOf(rest, len(slots)); ; at++ {
		if at == len(slots) {
			at = 0
		}
		if slot := &slots[at]; *slot == 0 || (*slot&^m.placeBits == tag && isSought(m.texts.At(int(*slot&m.placeBits)-1))) {
			return slot
		}
	}
}

// number gives each text its number, in the room of its hash.
func (m *textNumbering) number(hashes []uint32, repeats []repeat) {
	if m.x.Cells.IsDictionary() && len(repeats) == 0 && hashes[0] == 0 && !slices.Contains(hashes[1:], 0) {
		m.len = len(hashes) - 1 // the entries are their own numbers
		return
	}
	numbers, repeated := hashes, columnar.NewBitmap(len(hashes))
	for _, r := range repeats {
		numbers[r.place] = uint32(r.earlier)
		repeated.Set(int(r.place))
		if r.respelled {
			if m.respelled == nil {
				m.respelled = columnar.NewBitmap(len(hashes))
			}
			m.respelled.Set(int(r.place))
		}
	}
	last := uint32(0)
	for place, held := range numbers {
		if repeated.Has(place) {
			numbers[place] = numbers[held]
		} else if held != 0 {
			last++
			numbers[place] = last
		}
	}
	m.len, m.numbers = int(last), new(narrowest(numbers, int(last)+1))
}

// at returns the number of the text at a place in the list.
func (m *textNumbering) at(place int) int {
	if m.numbers == nil {
		return place
	}
	return m.numbers.At(place)
}

// find returns the number of a folded text, or 0 if it has none.
func (m *textNumbering) find(folded string) int {
	slot := *m.slot(hashOf(m.seed, folded), func(text string) bool { return m.x.foldsTo(text, folded) })
	if slot == 0 {
		return 0
	}
	return m.at(int(slot&m.placeBits) - 1)
}

func (m *textNumbering) size() int {
	n := bytesOf(m.respelled) + sizeOfCodes(m.numbers)
	for _, slots := range m.shards {
		n += bytesOf(slots)
	}
	return n
}
