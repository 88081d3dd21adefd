package index

import (
	"encoding/binary"
	"sync"
	"unsafe"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Fold returns text as the column compares it.
func (x *Index) Fold(text string) string {
	if x.caseSensitive {
		return scalar.Normalize(text)
	}
	return scalar.Fold(text)
}

func (x *Index) appendFolded(dst []byte, text string) []byte {
	if x.caseSensitive {
		return scalar.AppendNormalized(dst, text)
	}
	return scalar.AppendFolded(dst, text)
}

var foldRooms = sync.Pool{New: func() any { return new(columnar.Strings) }}

// WithFolded folds some of the Strings of a text column, and passes them to use,
// which must not keep them. Nothing is stored, so it suits a single scan.
func (x *Index) WithFolded(from, to int, use func(columnar.Strings)) {
	room := foldRooms.Get().(*columnar.Strings)
	defer foldRooms.Put(room)
	strings := &x.Cells.Strings
	offsets := strings.Offsets[from : to+1]
	room.Bytes, room.Offsets = room.Bytes[:0], append(room.Offsets[:0], offsets...)
	// Folding ASCII moves no byte, so a run of texts folds as one.
	if all := strings.Bytes[offsets[0]:offsets[to-from]]; isASCII(all) {
		if room.Bytes = x.appendFolded(room.Bytes, unsafe.String(unsafe.SliceData(all), len(all))); len(room.Bytes) == len(all) {
			for i := range room.Offsets {
				room.Offsets[i] -= offsets[0]
			}
			use(*room)
			return
		}
	}
	room.Bytes, room.Offsets[0] = room.Bytes[:0], 0
	for i := from; i < to; i++ {
		room.Bytes = x.appendFolded(room.Bytes, strings.At(i))
		room.Offsets[i-from+1] = int32(len(room.Bytes))
	}
	use(*room)
}

const topBits = 0x8080808080808080

func isASCII(bytes []byte) bool {
	var all uint64
	for ; len(bytes) >= 32; bytes = bytes[32:] {
		all |= binary.LittleEndian.Uint64(bytes) | binary.LittleEndian.Uint64(bytes[8:]) | binary.LittleEndian.Uint64(bytes[16:]) | binary.LittleEndian.Uint64(bytes[24:])
	}
	for _, b := range bytes {
		all |= uint64(b)
	}
	return all&topBits == 0
}

// SortKey returns the text whose bytes sort as a row of a text column does.
func (x *Index) SortKey(row int) string { return scalar.SortKey(x.Fold(x.Cells.Text(row))) }

// LeadingKey returns the first bytes of the sort key of a row in a column with no
// dictionary, as a number. It reports false unless they are ASCII, and so quick to get.
func (x *Index) LeadingKey(row int) (uint64, bool) {
	strings := &x.Cells.Strings
	start, end := int(strings.Offsets[row]), int(strings.Offsets[row+1])
	if start+8 > len(strings.Bytes) {
		return 0, false
	}
	word := binary.BigEndian.Uint64(strings.Bytes[start:]) &^ (^uint64(0) >> (8 * uint(end-start)))
	if word&topBits != 0 {
		return 0, false
	}
	if !x.caseSensitive {
		const each = 0x0101010101010101
		word |= (word + (0x80-'A')*each) &^ (word + (0x7f-'Z')*each) & topBits >> 2
	}
	return word >> 8, true // an accent may follow the eighth byte, and change it
}

// LeadingKeyOf is [Index.LeadingKey] for a sort key.
func LeadingKeyOf(sortKey string) uint64 {
	var first [8]byte
	copy(first[:], sortKey)
	return binary.BigEndian.Uint64(first[:]) >> 8
}
