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

// RanksOf returns the keys of a text column that equal text. If there are none,
// Low is the first key above it and High the last key below.
func (x *Index) RanksOf(text string) Range {
	rank, found := slices.BinarySearchFunc(x.Order().sorted, x.sortKeyOf(text), func(class int32, key string) int {
		return cmp.Compare(x.sortKeyOf(x.Classes().spelling(int(class))), key)
	})
	if found {
		return Range{int64(rank), int64(rank)}
	}
	return Range{int64(rank), int64(rank) - 1}
}

// ranks returns the place of each row's text among the column's, from 1, and
// the class in each place.
func (x *Index) ranks() (ranks, sorted []int32) {
	classes := x.Classes()
	keys := make([]string, classes.Len())
	items := make([]Keyed, classes.Len())
	eachBlock(len(keys), func(from, to int) {
		for class := from; class < to; class++ {
			keys[class], items[class].Item = x.sortKeyOf(classes.spelling(class)), int32(class)
		}
	})
	sortTexts(items[1:], make([]Keyed, len(items)), keys, 0)
	rankOf, sorted := make([]int32, len(items)), make([]int32, len(items))
	for rank, item := range items {
		rankOf[item.Item], sorted[rank] = int32(rank), item.Item
	}
	ranks = make([]int32, x.Cells.Len)
	for row := range ranks {
		ranks[row] = rankOf[classes.Codes.At(row)]
	}
	return ranks, sorted
}

// sortTexts orders items whose texts agree up to depth, seven bytes at a time.
func sortTexts(items, spare []Keyed, texts []string, depth int) {
	const step = 7
	if len(items) < 16 {
		slices.SortFunc(items, func(a, b Keyed) int { return cmp.Compare(texts[a.Item][depth:], texts[b.Item][depth:]) })
		return
	}
	for i, item := range items {
		rest := texts[item.Item][depth:]
		length := min(len(rest), step)
		key := int64(length) // so that a text sorts before itself plus a zero byte
		for at := range length {
			key |= int64(rest[at]) << (8*(step-at) - 5)
		}
		items[i].Key = key
	}
	Sort(items, spare)
	EachTie(items, func(tie []Keyed) {
		if tie[0].Key&step == step {
			sortTexts(tie, spare, texts, depth+step)
		}
	})
}
