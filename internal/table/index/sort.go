package index

import (
	"cmp"
	"math/bits"
	"slices"
)

// Keyed is an item with the key that it is sorted by.
type Keyed struct {
	Key  int64
	Item int32
}

// Sort orders items by key, and keeps the order of ties. It needs spare room
// for as many items.
func Sort(items, spare []Keyed) {
	if len(items) < 64 {
		slices.SortStableFunc(items, func(a, b Keyed) int { return cmp.Compare(a.Key, b.Key) })
		return
	}
	var differing uint64
	for _, item := range items {
		differing |= uint64(item.Key ^ items[0].Key)
	}
	from, to := items, spare[:len(items)]
	for differing != 0 {
		shift := bits.TrailingZeros64(differing)
		differing &^= 0xff << shift
		digit := func(item Keyed) uint8 { return uint8((uint64(item.Key) ^ 1<<63) >> (shift & 63)) }
		var starts [256]int
		for _, item := range from {
			starts[digit(item)]++
		}
		at := 0
		for d, count := range starts {
			starts[d], at = at, at+count
		}
		for _, item := range from {
			to[starts[digit(item)]] = item
			starts[digit(item)]++
		}
		from, to = to, from
	}
	copy(items, from)
}

// EachTie calls visit with each run of two or more sorted items that share a key.
func EachTie(items []Keyed, visit func(tie []Keyed)) {
	for len(items) > 0 {
		n := 1
		for n < len(items) && items[n].Key == items[0].Key {
			n++
		}
		if n > 1 {
			visit(items[:n])
		}
		items = items[n:]
	}
}
