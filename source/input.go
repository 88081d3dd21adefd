package source

import (
	"context"
	"fmt"
	"io"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// input is a file's bytes within the limit and the context. It keeps the first
// failure, so that none can pass for the end of the file.
type input struct {
	ctx    context.Context
	body   io.Reader
	size   int64 // -1 if unknown
	limits grid.Limits
	read   int64
	err    error
}

// longestRead is how much is read between looks at the context.
const longestRead = 1 << 20

// Read fills a large p in turns. Most of the time goes on the first touch of
// new memory, so one core touches the next part while another reads.
func (in *input) Read(p []byte) (n int, err error) {
	if len(p) <= longestRead || in.size < 0 {
		return in.readPart(p[:min(len(p), longestRead)])
	}
	const page = 4096
	turns := make([]chan error, len(p)/longestRead+1)
	for i := range turns {
		turns[i] = make(chan error, 1)
	}
	turns[0] <- nil
	err = parallel.Do(context.Background(), len(turns)-1, func(i int) error { // a task that was skipped would hold up the next
		part := p[i*longestRead:][:longestRead]
		for at := 0; at < len(part); at += page {
			part[at] = 0
		}
		err := <-turns[i]
		for got := 0; len(part) > 0 && err == nil; part, n = part[got:], n+got {
			got, err = in.readPart(part)
		}
		turns[i+1] <- err
		return err
	})
	return n, err
}

func (in *input) readPart(p []byte) (int, error) {
	if in.err == nil {
		in.err = in.ctx.Err()
	}
	if in.err != nil {
		return 0, in.err
	}
	n, err := in.body.Read(p)
	in.read += int64(n)
	// Only io.EOF itself is the end: one that is wrapped tells of a lost connection.
	if in.err = in.limits.CheckInput(in.read); in.err == nil && err != io.EOF {
		in.err = err
	}
	return n, err
}

// finish reports whether exactly the whole file was read.
func (in *input) finish() error {
	_, _ = in.Read(make([]byte, 1))
	if in.err == nil && in.read != in.size {
		return fmt.Errorf("%w: it did not have the %d bytes that it said; save or download it again", ErrDamaged, in.size)
	}
	return in.err
}
