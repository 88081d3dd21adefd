package eval

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"

	"github.com/rowcall/rowcall/internal/table/index"
)

// fewRows is the most live rows of a word that are quicker tested one by one.
const fewRows = 8

// Within passes the values whose key is in r.
func (c *Column) Within(r index.Range) Filter { return c.through(within(c.keys().Order(), r)) }

// OneOf passes the values whose key is in any of ranges, and the texts or invalid
// cells that equal any of texts.
func (c *Column) OneOf(ranges []index.Range, texts []string) Filter {
	x := c.Index()
	// An index takes a while to build, and pays off for a long list, or a large table that is asked again.
	indexed := c.places == nil && len(ranges) > 0 && (len(ranges) > 4 || (c.Lasting && c.len >= rowsPerPart && !x.IsFirstLookup()))
	var keys []int64
	var spans []index.Range
	for _, r := range ranges {
		if r.Low == r.High && indexed {
			keys = append(keys, r.Low)
		} else if r.Low <= r.High {
			spans = append(spans, r)
		}
	}
	var filters []Filter
	if keys != nil && texts == nil {
		if rows, ok := x.FindKeys(keys); ok {
			filters, keys = append(filters, Listed(rows)), nil
		}
	}
	var classes []int
	for _, key := range keys {
		classes = append(classes, x.Classes().OfKey(key))
	}
	for _, text := range texts {
		classes = append(classes, x.Classes().OfText(x.Fold(text)))
	}
	if classes = slices.DeleteFunc(classes, func(class int) bool { return class == 0 }); len(classes) > 0 {
		filters = append(filters, inClasses(x.Classes(), classes))
	}
	if len(spans) > 0 {
		filters = append(filters, withinAny(c.keys().Order(), spans))
	}
	return c.through(Or(filters...))
}

func within(o *index.Order, r index.Range) Filter {
	if r.Low > r.High {
		return none()
	}
	ranges := o.Ranges()
	byKey := func(word int, live uint64) uint64 { return keysWithin(o, ranges, r, word, live) }
	codes := o.FewClasses()
	if codes == nil {
		return Filter{test: byKey}
	}
	// Looking a row's class up in a table takes one step, where working out its rank and testing that take two.
	table := sync.OnceValue(func() []uint8 { return o.ClassesWithin(r) })
	return Filter{test: func(word int, live uint64) uint64 {
		switch block := ranges[word/index.WordsPerBlock]; {
		case !block.Overlaps(r) || r.Holds(block) || bits.OnesCount64(live) == 1:
			return byKey(word, live)
		case codes.U8 != nil:
			return inTable(codes.U8[word*64:], table(), live)
		}
		return inTable(codes.U16[word*64:], table(), live)
	}}
}

// keysWithin returns the live rows of a word whose key is in r, which is not empty.
// Ranges are those of o's blocks.
func keysWithin(o *index.Order, ranges []index.Range, r index.Range, word int, live uint64) uint64 {
	live &= wordOf(o.Valid, word)
	switch block := ranges[word/index.WordsPerBlock]; {
	case !block.Overlaps(r):
		return 0
	case r.Holds(block):
		return live
	case o.IsText():
		var room [64]int32
		return inRange(index.Ranks(o, room[:], word*64), r, live)
	case o.Wide != nil:
		return inRange(o.Wide[word*64:], r, live)
	}
	return inRange(o.Narrow[word*64:], r, live)
}

// inRange returns those of the first 64 keys that are live and in r.
func inRange[T integer](keys []T, r index.Range, live uint64) uint64 {
	low, span := r.Low, uint64(r.High-r.Low)
	var outside uint64
	if len(keys) < 64 || bits.OnesCount64(live) <= fewRows {
		for w := live; w != 0; w &= w - 1 {
			bit := bits.TrailingZeros64(w)
			_, borrow := bits.Sub64(span, uint64(int64(keys[bit])-low), 0)
			outside |= borrow << bit
		}
		return live &^ outside
	}
	// Each key takes a subtraction and two additions, with no branch.
	push := func(word uint64, key T) uint64 {
		_, carry := bits.Add64(uint64(int64(key)-low), ^span, 0)
		word, _ = bits.Add64(word, word, carry)
		return word
	}
	all := (*[64]T)(keys)
	for i := 0; i <= 56; i += 8 { // forwards, so that memory is fetched ahead
		k := (*[8]T)(all[i : i+8])
		outside = push(push(push(push(outside, k[0]), k[1]), k[2]), k[3])
		outside = push(push(push(push(outside, k[4]), k[5]), k[6]), k[7])
	}
	return live &^ bits.Reverse64(outside)
}

func withinAny(o *index.Order, ranges []index.Range) Filter {
	slices.SortFunc(ranges, func(a, b index.Range) int { return cmp.Compare(a.Low, b.Low) })
	apart := ranges[:1]
	for _, r := range ranges[1:] {
		if last := &apart[len(apart)-1]; r.Low <= last.High+1 {
			last.High = max(last.High, r.High)
		} else {
			apart = append(apart, r)
		}
	}
	if len(apart) <= 16 {
		filters := make([]Filter, len(apart))
		for i, r := range apart {
			filters[i] = within(o, r)
		}
		return Or(filters...)
	}
	return And(marked(o.Valid), rowByRow(func(row int) bool {
		key := o.Key(row)
		at, _ := slices.BinarySearchFunc(apart, key, func(r index.Range, key int64) int { return cmp.Compare(r.High, key) })
		return at < len(apart) && apart[at].Low <= key
	}))
}
