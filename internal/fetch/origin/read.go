package origin

import (
	"bytes"
	"cmp"
	"context"
	"io"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// ReadAll reads a body of a given size, or -1, into memory. It stops at the
// input limit, and when ctx ends.
func ReadAll(ctx context.Context, body io.Reader, size int64, limits grid.Limits) ([]byte, error) {
	if err := limits.CheckInput(size); err != nil {
		return nil, err
	}
	const step = 1 << 20
	data := bytes.NewBuffer(make([]byte, 0, max(size, 0)+bytes.MinRead))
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
