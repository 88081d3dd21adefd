package index

import (
	"cmp"
	"slices"
)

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

// ranks returns the rank of each class of texts, from 1, and the class that has each rank.
func (x *Index) ranks() (rankOf, sorted []int32) {
	classes := x.Classes()
	keys := make([]string, classes.Len())
	items := make([]Keyed, classes.Len())
	eachBlock(len(keys), func(from, to int) {
		for class := from; class < to; class++ {
			keys[class], items[class].Item = x.sortKeyOf(classes.spelling(class)), int32(class)
		}
	})
	sortTexts(items[1:], make([]Keyed, len(items)), keys, 0)
	rankOf, sorted = make([]int32, len(items)), make([]int32, len(items))
	for rank, item := range items {
		rankOf[item.Item], sorted[rank] = int32(rank), item.Item
	}
	return rankOf, sorted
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
