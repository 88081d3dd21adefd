package index

import (
	"bytes"
	"math"
	"slices"
	"unsafe"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// codeList holds the loops over a code for each row, whatever their width.
type codeList interface {
	// count returns how many rows have each code below n.
	count(n int) []int32
	// firstRows returns the first row, or -1, of each code from 1 up to n. It leaves -1 for code 0.
	firstRows(n int) []int32
	// rowsWith returns the rows whose code is one of wanted.
	rowsWith(wanted []int32) []int32
	// appendRows appends the rows in a range that have a code. It suits a code that few have.
	appendRows(rows []int32, code, from, to int) []int32
}

type codeSlice[T uint8 | uint16 | uint32] []T

func codesOf(codes *columnar.Codes) codeList {
	switch {
	case codes.U8 != nil:
		return (*codeSlice[uint8])(&codes.U8)
	case codes.U16 != nil:
		return (*codeSlice[uint16])(&codes.U16)
	}
	return (*codeSlice[uint32])(&codes.U32)
}

func (codes codeSlice[T]) count(n int) []int32 {
	parts := parallel.Workers(len(codes) / max(64*Block, 4*n))
	gap := 32 * min(parts-1, 1) // keeps the parts off each other's cache lines
	countsBy := make([][]int32, parts)
	parallel.Each(parts, func(part int) {
		counts := make([]int32, n, n+gap)
		for _, code := range codes[len(codes)*part/parts : len(codes)*(part+1)/parts] {
			counts[code]++
		}
		countsBy[part] = counts
	})
	for _, counts := range countsBy[1:] {
		for code, count := range counts {
			countsBy[0][code] += count
		}
	}
	return countsBy[0]
}

func (codes codeSlice[T]) firstRows(n int) []int32 {
	first := slices.Repeat([]int32{-1}, n)
	// Codes are usually given in order of appearance. A row is then the first of its
	// code if that is the highest so far, which takes no table to tell.
	highest, row := T(0), 0
	for ; row < len(codes) && int(highest) < n-1; row++ {
		if code := codes[row]; code > highest {
			if code > highest+1 {
				break
			}
			first[code], highest = int32(row), code
		}
	}
	for ; row < len(codes) && int(highest) < n-1; row++ {
		if code := codes[row]; first[code] < 0 && code != 0 {
			first[code] = int32(row)
		}
	}
	return first
}

func (codes codeSlice[T]) rowsWith(wanted []int32) []int32 {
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
		n += uint(scalar.OneIf(c == code))
	}
	return n
}

func (codes codeSlice[T]) appendRows(rows []int32, code, from, to int) []int32 {
	// The search is for the code's lowest byte, which bytes.IndexByte finds quickest.
	width := int(unsafe.Sizeof(T(0)))
	all := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(codes))), to*width)
	for from < to {
		skipped := bytes.IndexByte(all[from*width:], byte(code))
		if skipped < 0 {
			break
		}
		if from += skipped / width; codes[from] == T(code) {
			rows = append(rows, int32(from))
		}
		from++
	}
	return rows
}

// narrowest returns codes below n in as few bytes as hold them.
func narrowest(codes []uint32, n int) columnar.Codes {
	switch {
	case n <= math.MaxUint8+1:
		return columnar.Codes{U8: narrowed[uint8](codes)}
	case n <= math.MaxUint16+1:
		return columnar.Codes{U16: narrowed[uint16](codes)}
	}
	return columnar.Codes{U32: codes}
}

func narrowed[T uint8 | uint16](codes []uint32) []T {
	narrow := make([]T, len(codes))
	for i, code := range codes {
		narrow[i] = T(code)
	}
	return narrow
}

func sizeOfCodes(codes *columnar.Codes) int {
	if codes == nil {
		return 0
	}
	return len(codes.U8) + 2*len(codes.U16) + 4*len(codes.U32)
}

// lookUp sets each of values to the entry of a table that the code in its place names.
func lookUp[V int32 | int64, T uint8 | uint16 | uint32](values []V, codes []T, table []int32) {
	i := 0
	for codes = codes[:len(values)]; i+4 <= len(codes); i += 4 {
		c, v := (*[4]T)(codes[i:i+4]), (*[4]V)(values[i:i+4])
		v[0], v[1], v[2], v[3] = V(table[c[0]]), V(table[c[1]]), V(table[c[2]]), V(table[c[3]])
	}
	for ; i < len(codes); i++ {
		values[i] = V(table[codes[i]])
	}
}
