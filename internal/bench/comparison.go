package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// comparison is the times of one case, of which the first is ours.
type comparison struct {
	name    string
	rows    int
	timings []timing
	target  target
}

type timing struct {
	library library
	time    time.Duration
}

// target says how many times as fast as a peer rowcall means to be.
type target struct {
	times float64
	peer  library
}

// fasterPeer, in a target, is the faster of DuckDB and Polars.
const fasterPeer library = "the faster peer"

func (t target) String() string { return fmt.Sprintf("%gx %s", t.times, t.peer) }

func (c comparison) ours() time.Duration { return c.timings[0].time }

// speedup returns a peer's time and how many times ours it is, if the peer ran.
func (c comparison) speedup(peer library) (theirs time.Duration, ratio float64, ran bool) {
	peers := slices.DeleteFunc(slices.Clone(c.timings[1:]), func(t timing) bool { return t.library != peer && peer != fasterPeer })
	if len(peers) == 0 {
		return 0, 0, false
	}
	theirs = slices.MinFunc(peers, func(a, b timing) int { return cmp.Compare(a.time, b.time) }).time
	return theirs, float64(theirs) / float64(c.ours()), true
}

func medianOf[T any, N ~int64](items []T, of func(T) N) N {
	values := make([]N, len(items))
	for i, item := range items {
		values[i] = of(item)
	}
	return median(values)
}

func median[N ~int64](values []N) N { return slices.Sorted(slices.Values(values))[len(values)/2] }
