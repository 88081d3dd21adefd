package index

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

const (
	// leastScanned is the fewest texts for which a scan is much quicker than
	// building an index.
	leastScanned = 2 * Block
	// maxScans is the most texts that are each worth a scan.
	maxScans = 3
	// maxFound is the most rows of one text that a [keyTable] lists. Classes test
	// more than that quicker.
	maxFound = 4 * Block
)

// IsFirstUse reports whether a long text column is being searched or sorted for
// the first time. Many tables are asked only once, so the caller should then scan
// the cells, and leave building an index to the next.
func (x *Index) IsFirstUse() bool {
	return x.Cells.Type == scalar.Text && x.Cells.Strings.Len() >= leastScanned && x.classes.peek() == nil && !x.used.Swap(true)
}

// Find returns the rows that equal each of texts, in order, without building
// the column's classes. It reports false where the classes are the better way.
func (x *Index) Find(texts []string) (rows [][]int32, ok bool) {
	if x.Cells.Type != scalar.Text || x.Cells.Strings.Len() < leastScanned || x.classes.peek() != nil {
		return nil, false
	}
	scans := x.IsFirstUse() && len(texts) <= maxScans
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
			if rows[i], ok = x.keys.get(x.buildKeys).find(x, text); !ok {
				return nil, false
			}
		}
	}
	return rows, true
}

// scanFor reads every text of the column, and returns the rows that fold to want.
func (x *Index) scanFor(want string) []int32 {
	strings, tail := &x.Cells.Strings, newTail(want)
	found := collectBlocks(strings.Len(), func(from, to int) (found []int32) {
		ascii, folded := isASCII(strings.Bytes[strings.Offsets[from]:strings.Offsets[to]]), []byte(nil)
		for i := from; i < to; i++ {
			if ascii {
				i += tail.next(strings.Bytes, strings.Offsets[i+1:to+1])
			}
			if i == to {
				break
			}
			if folded = x.appendFolded(folded[:0], strings.At(i)); string(folded) == want {
				found = append(found, int32(i))
			}
		}
		return found
	})
	codes := &x.Cells.Codes
	switch {
	case found == nil || !x.Cells.IsDictionary():
		return found
	case codes.U16 != nil:
		return rowsWithCodes(codes.U16, found)
	}
	return rowsWithCodes(codes.U32, found) // a dictionary this long has no codes of one byte
}

// tail is the last eight bytes of an ASCII text, without their letter case.
// Comparing those rules most texts out in one step.
type tail struct{ word, mask uint64 }

const caseBits = 0x2020202020202020

func newTail(text string) tail {
	var last [8]byte
	n := copy(last[max(0, 8-len(text)):], text[max(0, len(text)-8):])
	mask := ^uint64(0) << (64 - 8*n)
	return tail{(binary.LittleEndian.Uint64(last[:]) | caseBits) & mask, mask}
}

// next returns the first of the texts, given by where they end in bytes, that may
// have this tail, or else their number.
func (t tail) next(bytes []byte, ends []int32) int {
	for i, end := range ends {
		if end < 8 || (binary.LittleEndian.Uint64(bytes[end-8:end])|caseBits)&t.mask == t.word {
			return i
		}
	}
	return len(ends)
}

// rowsWithCodes returns the rows whose code is one of wanted, which are in order.
func rowsWithCodes[T uint16 | uint32](codes []T, wanted []int32) []int32 {
	low, span := T(wanted[0]), T(wanted[len(wanted)-1]-wanted[0])
	return collectBlocks(len(codes), func(from, to int) (rows []int32) {
		for i, code := range codes[from:to] {
			if code-low <= span && slices.Contains(wanted, int32(code)) {
				rows = append(rows, int32(from+i))
			}
		}
		return rows
	})
}

// collectBlocks joins, in order, what search finds in each block of n rows.
func collectBlocks(n int, search func(from, to int) []int32) []int32 {
	found := make([][]int32, Blocks(n))
	eachBlock(n, func(from, to int) { found[from/Block] = search(from, to) })
	return slices.Concat(found...)
}

// keyTable finds rows by their text in a column with no dictionary. It holds no
// text, and takes five or six bytes a row where the classes take forty.
type keyTable struct {
	seed maphash.Seed
	// The rows whose hash leads to bucket b are rows[starts[b]:starts[b+1]].
	starts, rows []int32
}

func (x *Index) buildKeys() *keyTable {
	n := x.Cells.Len
	t := &keyTable{seed: maphash.MakeSeed(), starts: make([]int32, n/4+2)}
	buckets := make([]int32, n)
	eachBlock(n, func(from, to int) {
		x.WithFolded(from, to, func(texts columnar.Strings) {
			for i := range to - from {
				buckets[from+i] = t.bucketOf(texts.At(i))
			}
		})
	})
	for row, bucket := range buckets {
		t.starts[bucket] += int32(oneIf(x.Cells.IsValid(row)))
	}
	for b := 1; b < len(t.starts); b++ {
		t.starts[b] += t.starts[b-1]
	}
	t.rows = make([]int32, t.starts[len(t.starts)-1])
	for row := n - 1; row >= 0; row-- {
		if start := &t.starts[buckets[row]]; x.Cells.IsValid(row) {
			*start--
			t.rows[*start] = int32(row)
		}
	}
	return t
}

func (t *keyTable) bucketOf(folded string) int32 {
	bucket, _ := bits.Mul64(maphash.String(t.seed, folded), uint64(len(t.starts)-1))
	return int32(bucket)
}

// find returns the rows that fold to want, unless there may be too many.
func (t *keyTable) find(x *Index, want string) (rows []int32, ok bool) {
	bucket := t.bucketOf(want)
	candidates := t.rows[t.starts[bucket]:t.starts[bucket+1]]
	var room [64]byte
	for i := 0; i < len(candidates) && len(candidates) <= maxFound; i++ {
		if string(x.appendFolded(room[:0], x.Cells.Strings.At(int(candidates[i])))) == want {
			rows = append(rows, candidates[i])
		}
	}
	return rows, len(candidates) <= maxFound
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
