package eval

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/table/index"
)

// contenders returns, in the order of the rows, a few that include the first n.
// It visits the most promising blocks first, and stops at one that cannot win.
func (r *Rows) contenders(ctx context.Context, n int, keys []sortKey) []index.Keyed {
	lead := keys[0]
	blocks := make([]index.Keyed, len(lead.Ranges()))
	for block, keys := range lead.Ranges() {
		blocks[block] = index.Keyed{Key: invalidPlace, Item: int32(block)}
		if keys.Low <= keys.High {
			blocks[block].Key = min(keys.Low^lead.flip, keys.High^lead.flip)
		}
	}
	index.Sort(blocks, make([]index.Keyed, len(blocks)))

	leaders := make([]leaderboard, parallel.Workers(r.table/(4*rowsPerPart)))
	eachPart(ctx, len(leaders), len(leaders), func(part int, _ iter.Seq[int]) {
		board := leaderboard{keys: keys, heap: make([]index.Keyed, 0, n)}
		for i := part; i < len(blocks) && board.admits(blocks[i]) && ctx.Err() == nil; i += len(leaders) {
			first := int(blocks[i].Item) * index.WordsPerBlock
			for word := first; word < first+index.WordsPerBlock && word*64 < r.table; word++ {
				board.offerWord(word, r.word(word))
			}
		}
		leaders[part] = board
	})
	var items []index.Keyed
	for _, board := range leaders {
		items = append(items, board.heap...)
	}
	slices.SortFunc(items, func(a, b index.Keyed) int { return cmp.Compare(a.Item, b.Item) })
	return items
}

// leaderboard keeps the best rows that it is offered, as many as its heap has
// room for. Once full, that has the worst of them on top.
type leaderboard struct {
	keys []sortKey
	heap []index.Keyed // with their places by the first key
}

func (l *leaderboard) full() bool { return len(l.heap) == cap(l.heap) }

// admits reports whether a block, with its best place, may hold a better row.
func (l *leaderboard) admits(block index.Keyed) bool {
	if !l.full() {
		return true
	}
	worst := l.heap[0]
	return block.Key < worst.Key || (block.Key == worst.Key && (len(l.keys) > 1 || block.Item*index.Block < worst.Item))
}

func (l *leaderboard) offerWord(word int, live uint64) {
	lead := l.keys[0]
	if l.full() && l.heap[0].Key < invalidPlace && live != 0 {
		best, worst := math.MinInt64^lead.flip, l.heap[0].Key^lead.flip
		live = keysWithin(lead.Order, lead.Ranges(), index.Range{Low: min(best, worst), High: max(best, worst)}, word, live)
	}
	for ; live != 0; live &= live - 1 {
		row := int32(word*64 + bits.TrailingZeros64(live))
		switch item := (index.Keyed{Key: lead.place(row), Item: row}); {
		case !l.full():
			l.heap = append(l.heap, item)
			for at := len(l.heap) / 2; l.full() && at >= 0; at-- {
				l.sink(at)
			}
		case l.before(item, l.heap[0]):
			l.heap[0] = item
			l.sink(0)
		}
	}
}

func (l *leaderboard) before(a, b index.Keyed) bool {
	if a.Key != b.Key {
		return a.Key < b.Key
	}
	return l.winsTie(a.Item, b.Item)
}

func (l *leaderboard) winsTie(a, b int32) bool {
	for _, key := range l.keys[1:] {
		if x, y := key.place(a), key.place(b); x != y {
			return x < y
		}
	}
	return a < b
}

func (l *leaderboard) sink(at int) {
	for heap := l.heap; ; {
		child := 2*at + 1
		if child+1 < len(heap) && l.before(heap[child], heap[child+1]) {
			child++
		}
		if child >= len(heap) || !l.before(heap[at], heap[child]) {
			return
		}
		heap[at], heap[child], at = heap[child], heap[at], child
	}
}
