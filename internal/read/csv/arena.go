package csv

import (
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// arena hands out the memory for a large file's cells from one allocation. With
// one for each batch, the collector would run every time that the heap doubled.
type arena struct {
	cells []grid.Ref
	used  atomic.Int64
}

// newArena returns an arena for about as many cells as the start of a scanner's text suggests.
func newArena(s scanner) *arena {
	const sampled = 32 << 10
	if len(s.text) < 4*chunkBytes {
		return &arena{}
	}
	for s.pos < sampled && s.err == nil {
		s.record()
	}
	expected := float64(len(s.refs)) / float64(s.pos) * float64(len(s.text))
	return &arena{cells: make([]grid.Ref, min(int64(expected), s.limits.Cells))}
}

// take returns n empty cells. Once the arena is used up, it allocates them.
func (a *arena) take(n int) []grid.Ref {
	if end := a.used.Add(int64(n)); end <= int64(len(a.cells)) {
		return a.cells[end-int64(n) : end : end]
	}
	return make([]grid.Ref, n)
}
