package origin

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// ReadAll returns the file's bytes, which the caller may keep, and closes the file.
// A second call returns the same bytes.
func (c *Content) ReadAll(ctx context.Context, limits grid.Limits) (_ []byte, err error) {
	if c.copied == nil {
		defer c.closeBody()
		c.copied, err = ReadAll(ctx, c.Body, c.Size, limits)
	}
	return c.copied, err
}

// ReadAll reads a body of a given size, or -1, into memory. It stops at the
// input limit, and when ctx ends.
func ReadAll(ctx context.Context, body io.Reader, size int64, limits grid.Limits) ([]byte, error) {
	if err := limits.CheckInput(size); err != nil {
		return nil, err
	}
	buffer, read := make([]byte, max(size, 0)+bytes.MinRead), 0
	if file, ok := body.(*steadyFile); ok {
		read = file.readShares(ctx, buffer)
	}
	touchPages(buffer[read:])
	data := bytes.NewBuffer(buffer[:read])
	if _, err := data.ReadFrom(&boundedReader{ctx: ctx, body: body, limits: limits, read: int64(read)}); err != nil {
		return nil, err
	}
	if size >= 0 && int64(data.Len()) != size {
		return nil, fmt.Errorf("%w: it did not have the %d bytes that it said; save or download it again", grid.ErrDamaged, size)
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

// shareBytes is how much of a buffer one core fills or touches at a time.
const shareBytes = 1 << 20

// touchPages has every core touch a share of a new buffer's pages. One reader
// would otherwise spend most of its time in page faults.
func touchPages(buffer []byte) {
	const page = 4 << 10
	parallel.Each(len(buffer)/shareBytes, func(i int) {
		for at := i * shareBytes; at < (i+1)*shareBytes; at += page {
			buffer[at] = 0
		}
	})
}
