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
		ascii := isASCII(strings.Bytes[strings.Offsets[from]:strings.Offsets[to]])
		for i := from; i < to; i++ {
			if ascii {
				i += tail.next(strings.Bytes, strings.Offsets[i+1:to+1])
			}
			if i == to {
				break
			}
			if x.foldsTo(strings.At(i), want) {
				found = append(found, int32(i))
			}
		}
		return found
	})
	if found == nil || !x.Cells.IsDictionary() {
		return found
	}
	return rowsWithCodes(&x.Cells.Codes, found)
}

// tail is the last eight bytes of an ASCII text, without their letter case.
// Comparing those rules most texts out in one step.
type tail struct{ word, mask uint64 }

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
func rowsWithCodes(codes *columnar.Codes, wanted []int32) []int32 {
	switch {
	case codes.U8 != nil:
		return scanCodes(codes.U8, wanted)
	case codes.U16 != nil:
		return scanCodes(codes.U16, wanted)
	}
	return scanCodes(codes.U32, wanted)
}

func scanCodes[T uint8 | uint16 | uint32](codes []T, wanted []int32) []int32 {
	return collectBlocks(len(codes), func(from, to int) (rows []int32) {
		var room [Block]int32
		for _, code := range wanted {
			rows = append(rows, room[:listEqual(&room, codes[from:to], T(code), int32(from))]...)
		}
		if len(wanted) > 1 {
			slices.Sort(rows)
		}
		return rows
	})
}

// listEqual writes to room the rows that have a code, and returns how many there
// are. Codes start at row first. It has no branch to mispredict.
func listEqual[T uint8 | uint16 | uint32](room *[Block]int32, codes []T, code T, first int32) (n uint) {
	for i, c := range codes {
		room[n%Block] = first + int32(i)
		n += uint(oneIf(c == code))
	}
	return n
}

// collectBlocks joins, in order, what search finds in each block of n rows.
func collectBlocks(n int, search func(from, to int) []int32) []int32 {
	found := make([][]int32, Blocks(n))
	eachBlock(n, func(from, to int) { found[from/Block] = search(from, to) })
	return slices.Concat(found...)
}

// keyTable finds rows by their text in a column with no dictionary. It holds no
// text, and takes five or six bytes a row where the classes take about twenty-five.
type keyTable struct {
	seed maphash.Seed
	// The rows whose hash leads to bucket b are rows[starts[b]:starts[b+1]].
	starts, rows []int32
}

func (x *Index) buildKeys() *keyTable {
	n := x.Cells.Len
	t := &keyTable{seed: maphash.MakeSeed(), starts: make([]int32, n/4+2)}
	hashes := x.hashFolded(t.seed, n, x.Cells.Strings.At)
	for _, hash := range hashes {
		t.starts[t.bucketOf(hash)] += int32(oneIf(hash != 0))
	}
	for b := 1; b < len(t.starts); b++ {
		t.starts[b] += t.starts[b-1]
	}
	t.rows = make([]int32, t.starts[len(t.starts)-1])
	for row := n - 1; row >= 0; row-- {
		if start := &t.starts[t.bucketOf(hashes[row])]; hashes[row] != 0 {
			*start--
			t.rows[*start] = int32(row)
		}
	}
	return t
}

func (t *keyTable) bucketOf(hash uint64) int32 {
	bucket, _ := bits.Mul64(hash, uint64(len(t.starts)-1))
	return int32(bucket)
}

// find returns the rows that fold to want, unless there may be too many.
func (t *keyTable) find(x *Index, want string) (rows []int32, ok bool) {
	bucket := t.bucketOf(hashOf(t.seed, want))
	candidates := t.rows[t.starts[bucket]:t.starts[bucket+1]]
	for i := 0; i < len(candidates) && len(candidates) <= maxFound; i++ {
		if x.foldsTo(x.Cells.Strings.At(int(candidates[i])), want) {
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
