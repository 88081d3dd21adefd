package columnar

import "sync/atomic"

// memo is a list of values that were computed from one Cells, one of each type.
type memo struct {
	owner *Cells // a copy of a Cells has its original's list, which it must not use
	value any
	next  *memo
}

// memos holds the head of the list. Unlike an atomic.Pointer, it may be copied
// before its first use, which a builder does.
type memos = atomic.Value

// Memo returns the value of type T that is kept with c, and calls build to make
// it the first time. It lets another package keep what it computes from cells,
// such as an index, for as long as they live. Callers that arrive together may
// each call build, but all get the same value.
func Memo[T any](c *Cells, build func(*Cells) *T) *T {
	for {
		head := c.memos.Load()
		rest, _ := head.(*memo)
		if rest != nil && rest.owner != c {
			rest = nil
		}
		for m := rest; m != nil; m = m.next {
			if value, ok := m.value.(*T); ok {
				return value
			}
		}
		if value := build(c); c.memos.CompareAndSwap(head, &memo{c, value, rest}) {
			return value
		}
	}
}
