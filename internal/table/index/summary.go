package index

import (
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Range is the keys from Low to High. It is empty if Low is above High.
type Range struct{ Low, High int64 }

// Overlaps reports whether two ranges share a key.
func (r Range) Overlaps(other Range) bool { return r.Low <= other.High && other.Low <= r.High }

// Holds reports whether r has every key of another range.
func (r Range) Holds(other Range) bool { return r.Low <= other.Low && other.High <= r.High }

// Size returns the greatest distance of a key in r from zero.
func (r Range) Size() float64 {
	if r.Low > r.High {
		return 0
	}
	return max(-float64(r.Low), float64(r.High))
}

// keyRanges holds the range of an order's keys, and that of each block's.
type keyRanges struct {
	all     Range
	byBlock []Range
}

// Range returns the range of all the keys.
func (o *Order) Range() Range { return o.ranges.get(o.findRanges).all }

// Ranges returns the range of each block's keys.
func (o *Order) Ranges() []Range { return o.ranges.get(o.findRanges).byBlock }

func (o *Order) len() int {
	if o.IsText() {
		return o.classes.x.Cells.Len
	}
	return len(o.Wide) + len(o.Narrow)
}

func (o *Order) findRanges() *keyRanges {
	r := &keyRanges{Range{math.MaxInt64, math.MinInt64}, make([]Range, Blocks(o.len()))}
	eachBlock(o.len(), func(from, to int) {
		switch {
		case o.IsText():
			var room [Block]int32
			r.byBlock[from/Block] = rangeOf(Ranks(o, room[:], from), o.Valid, from)
		case o.Wide != nil:
			r.byBlock[from/Block] = rangeOf(o.Wide[from:to], o.Valid, from)
		default:
			r.byBlock[from/Block] = rangeOf(o.Narrow[from:to], o.Valid, from)
		}
	})
	for _, block := range r.byBlock {
		r.all = Range{min(r.all.Low, block.Low), max(r.all.High, block.High)}
	}
	return r
}

// rangeOf returns the range of the valid keys of a block, which starts at row from.
func rangeOf[T int32 | int64](keys []T, valid columnar.Bitmap, from int) Range {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	if valid != nil && !slices.ContainsFunc(valid[from/64:(from+len(keys)+63)/64], func(word uint64) bool { return word != 0 }) {
		return Range{low, high}
	}
	rest := keys
	for ; len(rest) >= 4; rest = rest[4:] { // four at a time, so that the comparisons overlap
		a, b, c, d := int64(rest[0]), int64(rest[1]), int64(rest[2]), int64(rest[3])
		low, high = min(low, min(min(a, b), min(c, d))), max(high, max(max(a, b), max(c, d)))
	}
	for _, key := range rest {
		low, high = min(low, int64(key)), max(high, int64(key))
	}
	if valid == nil || (low != 0 && high != 0) {
		return Range{low, high}
	}
	// That 0 may be the key of a row with no value.
	low, high = math.MaxInt64, math.MinInt64
	for i, key := range keys {
		if key != 0 || valid.Has(from+i) {
			low, high = min(low, int64(key)), max(high, int64(key))
		}
	}
	return Range{low, high}
}

// keySums holds what it takes to add up keys that are not ranks. It is about three times as
// quick to work out as their ranges.
type keySums struct {
	byBlock    []int64
	size, mass float64
}

// Sums returns the sum of each block's keys. It may have overflowed, unless [Order.Mass] is small.
func (o *Order) Sums() []int64 { return o.sums.get(o.addUp).byBlock }

// RoughSize returns a bound on the keys' distance from zero, which is at most twice the greatest.
func (o *Order) RoughSize() float64 { return o.sums.get(o.addUp).size }

// Mass returns a bound on the sum of the keys' absolute values, and so on any sum of them.
func (o *Order) Mass() float64 { return o.sums.get(o.addUp).mass }

func (o *Order) addUp() *keySums {
	n := o.len()
	s, sizes := &keySums{byBlock: make([]int64, Blocks(n))}, make([]uint64, Blocks(n))
	eachBlock(n, func(from, to int) {
		if o.Wide != nil {
			s.byBlock[from/Block], sizes[from/Block] = sumOf(o.Wide[from:to])
		} else {
			s.byBlock[from/Block], sizes[from/Block] = sumOfNarrow(o.Narrow[from:to])
		}
	})
	for block, size := range sizes {
		s.size, s.mass = max(s.size, float64(size)), s.mass+float64(size)*float64(min(Block, n-block*Block))
	}
	return s
}

// sumOf returns the sum of keys, and the union of the bits of their absolute values.
func sumOf[T int32 | int64](keys []T) (sum int64, size uint64) {
	for _, key := range keys {
		sum, size = sum+int64(key), size|uint64(max(int64(key), -int64(key)))
	}
	return sum, size
}

// sumOfNarrow is sumOf, but takes two keys at a time unless one is negative.
func sumOfNarrow(keys []int32) (sum int64, size uint64) {
	var pairs, seconds, union uint64
	whole := len(keys) &^ 7
	for i := 0; i < whole; i += 8 {
		k := (*[8]int32)(keys[i : i+8])
		pair := func(at int) uint64 { return uint64(uint32(k[at])) | uint64(uint32(k[at+1]))<<32 }
		a, b, c, d := pair(0), pair(2), pair(4), pair(6)
		// Two keys that are not negative add up within their half of a word.
		pairs, seconds, union = pairs+(a+b)+(c+d), seconds+(a+b)>>32+(c+d)>>32, union|a|b|c|d
	}
	if union = uint64(uint32(union | union>>32)); union > math.MaxInt32 {
		return sumOf(keys)
	}
	sum, size = sumOf(keys[whole:])
	return sum + int64(pairs-seconds<<32+seconds), size | union
}

func (o *Order) summariesSize() (n int) {
	if r := o.ranges.peek(); r != nil {
		n += bytesOf(r.byBlock)
	}
	if s := o.sums.peek(); s != nil {
		n += bytesOf(s.byBlock)
	}
	return n
}
