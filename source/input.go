package source

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// readBody returns all the bytes of a file, and closes it. It returns as soon
// as ctx ends, even if the host's reader is blocked.
func readBody(ctx context.Context, content *origin.Content, limits grid.Limits) ([]byte, error) {
	defer func() { _ = content.Body.Close() }()
	if err := limits.CheckInput(content.Size); err != nil {
		return nil, err
	}
	in, size := &input{ctx: ctx, body: content.Body, limits: limits}, content.Size
	return parallel.Call(ctx, func() ([]byte, error) {
		if size < 0 {
			return io.ReadAll(in)
		}
		data := newBuffer(size + 1) // one byte more, to meet the end of the file
		n, _ := io.ReadFull(in, data)
		if in.err == nil && int64(n) != size {
			return nil, fmt.Errorf("%w: it did not have the %d bytes that it said; save or download it again", ErrDamaged, size)
		}
		return data[:n], in.err
	})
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

// input reads a file within the limit and the context. It keeps the first
// error, which [io.ReadFull] may drop or confuse with the end of the file.
type input struct {
	ctx    context.Context
	body   io.Reader
	limits grid.Limits
	read   int64
	err    error
}

func (in *input) Read(p []byte) (int, error) {
	const longestRead = 1 << 20 // between two looks at the context
	if in.err = in.ctx.Err(); in.err != nil {
		return 0, in.err
	}
	n, err := in.body.Read(p[:min(len(p), longestRead)])
	in.read += int64(n)
	// Only io.EOF itself is the end: one that is wrapped tells of a lost connection.
	if in.err = in.limits.CheckInput(in.read); in.err == nil && err != io.EOF {
		in.err = err
	}
	return n, cmp.Or(in.err, err)
}
