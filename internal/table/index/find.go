package index

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/rowcall/rowcall/internal/scalar"
)

const (
	// leastScanned is the fewest texts for which a scan is much quicker than
	// building an index.
	leastScanned = 2 * Block
	// maxScans is the most texts that are each worth a scan.
	maxScans = 3
)

// isLongText reports whether the column has so many different texts that its classes take a while to build.
func (x *Index) isLongText() bool {
	return x.Cells.Type == scalar.Text && x.Cells.Strings.Len() >= leastScanned
}

// Find returns the rows that equal each of texts, in order, without building
// the column's classes. It reports false where the classes are the better way.
func (x *Index) Find(texts []string) (rows [][]int32, ok bool) {
	if !x.isLongText() || x.classes.peek() != nil {
		return nil, false
	}
	scans := x.IsFirstLookup() && len(texts) <= maxScans
	if !scans && x.Cells.IsDictionary() {
		return nil, false
	}
	rows = make([][]int32, len(texts))
	for i, text := range texts {
		switch text = x.Fold(text); {
		case text == "":
		case scans:
			rows[i] = x.scanFor(text)
		default:
			t := x.keys.get(x.buildKeys)
			if rows[i], ok = t.find(hashOf(t.seed, text), func(row int) bool { return x.foldsTo(x.Cells.Strings.At(row), text) }); !ok {
				return nil, false
			}
		}
	}
	return rows, true
}

// IsFirstLookup reports whether the column is searched for a key for the first time.
// The caller should then scan the cells, and leave building an index to the next.
func (x *Index) IsFirstLookup() bool { return x.classes.peek() == nil && x.keys.isFirstUse() }

// FindKeys is [Index.Find] for the keys of a column that is not text. It suits one
// with so wide a range that its values may mostly differ, as IDs do.
func (x *Index) FindKeys(keys []int64) (rows [][]int32, ok bool) {
	if x.Cells.Type == scalar.Text || x.Cells.Len < leastScanned || x.classes.peek() != nil {
		return nil, false
	}
	order := x.Order()
	if r := order.Range(); r.Low > r.High || uint64(r.High-r.Low) < uint64(x.Cells.Len/4) {
		return nil, false
	}
	t, rows := x.keys.get(x.buildKeys), make([][]int32, len(keys))
	for i, key := range keys {
		if rows[i], ok = t.find(hashOfKey(t.seed, key), func(row int) bool { return order.Key(row) == key }); !ok {
			return nil, false
		}
	}
	return rows, true
}

// scanFor reads every text of the column, and returns the rows that fold to want.
func (x *Index) scanFor(want string) []int32 {
	texts, tail, needle := &x.Cells.Strings, newTail(want), x.newNeedle(want)
	found := collectBlocks(texts.Len(), func(from, to int) (found []int32) {
		for ; ; from += 64 {
			if from += tail.next(texts.Bytes, texts.Offsets[min(from, to)+1:to+1]); from >= to {
				return found
			}
			for w := needle.equal(textsFrom(texts, from), FirstBits(to-from)); w != 0; w &= w - 1 {
				found = append(found, int32(from+bits.TrailingZeros64(w)))
			}
		}
	})
	if found == nil || !x.Cells.IsDictionary() {
		return found
	}
	return codesOf(&x.Cells.Codes).rowsWith(found)
}

// tail is the last eight bytes of a folded text. A text that ends in ASCII ends
// in the same bytes when it is folded, apart from their case. So comparing
// those rules most texts out in one step.
type tail struct{ word, mask uint64 }

func newTail(text string) tail {
	var last [8]byte
	n := copy(last[max(0, 8-len(text)):], text[max(0, len(text)-8):])
	return tail{binary.LittleEndian.Uint64(last[:]), ^uint64(0) << (64 - 8*n) &^ caseBits}
}

// next returns how many of some texts, given by where they end in bytes, can be
// skipped because they do not have this tail.
func (t tail) next(bytes []byte, ends []int32) int {
	// This is the whole cost of a first lookup, so it has one check of bounds for each text.
	base, limit := unsafe.Pointer(unsafe.SliceData(bytes)), uint(max(0, len(bytes)-7))
	last := func(at uint) uint64 { return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(base, at))[:]) }
	word, mask, i := t.word, t.mask, 0
	for ; i+4 <= len(ends); i += 4 {
		e := (*[4]int32)(ends[i : i+4])
		p, q, r, s := uint(e[0])-8, uint(e[1])-8, uint(e[2])-8, uint(e[3])-8
		if p >= limit || q >= limit || r >= limit || s >= limit {
			break
		}
		a, b, c, d := last(p), last(q), last(r), last(s)
		if (a|b|c|d)&mask&scalar.TopBits != 0 || (a^word)&mask == 0 || (b^word)&mask == 0 || (c^word)&mask == 0 || (d^word)&mask == 0 {
			break
		}
	}
	return i
}
