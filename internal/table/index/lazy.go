package index

import (
	"sync"
	"sync/atomic"
)

// lazy is a value that is built on first use. If building it panics, the next
// caller tries again.
type lazy[T any] struct {
	mu    sync.Mutex
	built atomic.Bool
	asked atomic.Bool // see isFirstUse
	value T
}

func (l *lazy[T]) get(build func() T) T {
	if l.built.Load() {
		return l.value
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.built.Load() {
		l.value = build()
		l.built.Store(true)
	}
	return l.value
}

// peek returns the value if it has been built, and otherwise the zero value.
func (l *lazy[T]) peek() (value T) {
	if l.built.Load() {
		return l.value
	}
	return value
}

// isFirstUse reports whether the value is wanted for the first time. Many tables
// are asked only once, so the caller should then scan the cells, and leave it to
// the next caller to build the value.
func (l *lazy[T]) isFirstUse() bool { return !l.built.Load() && !l.asked.Swap(true) }
