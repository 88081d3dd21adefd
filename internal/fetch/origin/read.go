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
	data := bytes.NewBuffer(newBuffer(max(size, 0) + bytes.MinRead)[:0])
	if _, err := data.ReadFrom(&boundedReader{ctx: ctx, body: body, limits: limits}); err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}

// boundedReader checks the limit and the context after every read, even one
// that gave no bytes.
type boundedReader struct {
	ctx    context.Context
	body   io.Reader
	limits grid.Limits
	read   int64
}

func (r *boundedReader) Read(p []byte) (int, error) {
	const longestRead = 1 << 20
	n, err := r.body.Read(p[:min(len(p), longestRead)])
	r.read += int64(n)
	return n, cmp.Or(r.limits.CheckInput(r.read), r.ctx.Err(), err)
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
