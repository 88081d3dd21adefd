package origin

import (
	"bytes"
	"cmp"
	"context"
	"io"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// ReadAll reads a body of a given size, or -1, into memory. It stops at the
// input limit, and when ctx ends.
func ReadAll(ctx context.Context, body io.Reader, size int64, limits grid.Limits) ([]byte, error) {
	if err := limits.CheckInput(size); err != nil {
		return nil, err
	}
	const step = 1 << 20
	data := bytes.NewBuffer(newBuffer(max(size, 0) + bytes.MinRead)[:0])
	for n := int64(step); n == step; {
		var err error
		if n, err = data.ReadFrom(io.LimitReader(body, step)); err != nil {
			return nil, err
		}
		if err := cmp.Or(limits.CheckInput(int64(data.Len())), ctx.Err()); err != nil {
			return nil, err
		}
	}
	return data.Bytes(), nil
}

// newBuffer allocates a buffer, and has every core touch a share of its pages.
// Reading a cached file otherwise spends most of its time in page faults.
func newBuffer(size int64) []byte {
	const page, share = 4 << 10, 4 << 20
	data := make([]byte, size)
	parallel.Each(len(data)/share, func(i int) {
		for at := i * share; at < (i+1)*share; at += page {
			data[at] = 0
		}
	})
	return data
}
