package index

import (
	"sort"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// A search for near misses runs with every filter, so it reads only the start of
// a column: so many texts, and at most so many bytes.
const (
	sampledTexts = 20_000
	sampledBytes = 256 << 10
)

// sample holds the folded form of some of the first texts of a column.
type sample struct {
	folded columnar.Strings
	places []int32 // of each among the column's texts
}

// sampledLen returns how many texts a search for near misses reads.
func (x *Index) sampledLen() int {
	all := &x.Cells.Strings
	return sort.Search(min(all.Len(), sampledTexts), func(i int) bool { return all.Offsets[i] > sampledBytes })
}

// buildSample keeps what form appends for each of the first texts, unless that is nothing.
// It skips the work if mayKeepAny, which is given the bytes of all those texts, reports false.
func (x *Index) buildSample(mayKeepAny func(all []byte) bool, form func(dst []byte, text string) []byte) *sample {
	all, n := &x.Cells.Strings, x.sampledLen()
	if n == 0 || !mayKeepAny(bytesBetween(all, 0, n)) {
		return new(sample)
	}
	const textsPerTask = 256
	parts := make([]sample, (n+textsPerTask-1)/textsPerTask)
	parallel.Each(len(parts), func(task int) {
		from, to := task*textsPerTask, min(n, (task+1)*textsPerTask)
		bytes := make([]byte, 0, len(bytesBetween(all, from, to))+8)
		ends, places := make([]int32, 0, to-from), make([]int32, 0, to-from)
		for at := from; at < to; at++ {
			start := len(bytes)
			if bytes = form(bytes, all.At(at)); len(bytes) > start {
				ends, places = append(ends, int32(len(bytes))), append(places, int32(at))
			}
		}
		parts[task] = sample{columnar.Strings{Offsets: ends, Bytes: bytes}, places}
	})
	s := &sample{folded: columnar.Strings{Offsets: []int32{0}}}
	for _, part := range parts {
		for _, end := range part.folded.Offsets {
			s.folded.Offsets = append(s.folded.Offsets, int32(len(s.folded.Bytes))+end)
		}
		s.folded.Bytes, s.places = append(s.folded.Bytes, part.folded.Bytes...), append(s.places, part.places...)
	}
	return s
}

func (s *sample) size() int {
	if s == nil {
		return 0
	}
	return bytesOf(s.folded.Bytes) + bytesOf(s.folded.Offsets) + bytesOf(s.places)
}
