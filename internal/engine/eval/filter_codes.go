package eval

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// inClasses passes the rows of some classes.
func inClasses(all *index.Classes, classes []int) Filter {
	slices.Sort(classes)
	classes = slices.Compact(classes)
	f := inCodes(&all.Codes, all.Len(), classes)
	f.seek = func(limit int) ([]int32, bool) { return all.RowsOf(classes, limit) }
	return f
}

// inCodes passes the rows whose code is one of wanted, which are in order and below n.
func inCodes(codes *columnar.Codes, n int, wanted []int) Filter {
	switch {
	case len(wanted) == 0:
		return none()
	case codes.U8 != nil && len(wanted) == 1:
		return Filter{test: func(word int, live uint64) uint64 { return isByte(codes.U8[word*64:], uint8(wanted[0]), live) }}
	case codes.U8 != nil:
		return inCodesOf(codes.U8, n, wanted)
	case codes.U16 != nil:
		return inCodesOf(codes.U16, n, wanted)
	}
	return inCodesOf(codes.U32, n, wanted)
}

func inCodesOf[T integer](codes []T, n int, wanted []int) Filter {
	if r := (index.Range{Low: int64(wanted[0]), High: int64(wanted[len(wanted)-1])}); int(r.High-r.Low) < len(wanted) {
		return Filter{test: func(word int, live uint64) uint64 { return inRange(codes[word*64:], r, live) }}
	}
	if n > 1<<16 {
		set := columnar.NewBitmap(n)
		for _, code := range wanted {
			set.Set(code)
		}
		return Filter{test: func(word int, live uint64) uint64 {
			var in uint64
			for w := live; w != 0; w &= w - 1 {
				bit := bits.TrailingZeros64(w)
				code := uint32(codes[word*64+bit])
				in |= set[code>>6] >> (code & 63) & 1 << bit
			}
			return in
		}}
	}
	table := make([]uint8, n)
	for _, code := range wanted {
		table[code] = 1
	}
	return Filter{test: func(word int, live uint64) uint64 { return inTable(codes[word*64:], table, live) }}
}

// inTable returns those of the first 64 codes that are live and have a 1 in table.
func inTable[T integer](codes []T, table []uint8, live uint64) uint64 {
	var in uint64
	if len(codes) < 64 || bits.OnesCount64(live) <= fewRows {
		for w := live; w != 0; w &= w - 1 {
			bit := bits.TrailingZeros64(w)
			in |= uint64(table[codes[bit]]) << bit
		}
		return in
	}
	all := (*[64]T)(codes)
	for i := 0; i <= 56; i += 8 {
		c := (*[8]T)(all[i : i+8])
		low := table[c[0]] + 2*table[c[1]] + 4*(table[c[2]]+2*table[c[3]])
		high := table[c[4]] + 2*table[c[5]] + 4*(table[c[6]]+2*table[c[7]])
		in = in>>8 | uint64(low|high<<4)<<56
	}
	return in & live
}

// isByte returns those of the first 64 codes that are live and equal to code,
// comparing eight at a time.
func isByte(codes []uint8, code uint8, live uint64) uint64 {
	if len(codes) < 64 {
		return inRange(codes, index.Range{Low: int64(code), High: int64(code)}, live)
	}
	all, each := (*[64]uint8)(codes), scalar.EachByte*uint64(code)
	eight := func(at int) uint64 {
		const lows = 0x7f * scalar.EachByte
		differing := binary.LittleEndian.Uint64(all[at:]) ^ each
		return index.TopBitsOf(^(differing&lows + lows | differing)) << at // a top bit stays clear only in a byte that is zero
	}
	return live & (eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56))
}
