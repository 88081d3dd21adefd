package source

import (
	"context"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// A recording is what a store needs of the bytes that a load reads.
type recording struct {
	digest string // empty for a remote origin, and for rows
	upload []byte
	// wanted is false where there is no store, so that nothing need be recorded.
	wanted bool
	// always keeps the bytes even of a file that could be read again.
	always bool
}

// take records an origin's content.
func (r *recording) take(ctx context.Context, from *origin.Origin, content *origin.Content, limits grid.Limits) (err error) {
	if !r.wanted || from.Remote || content.Body == nil {
		return nil
	}
	if r.always || isUpload(from, content) {
		if r.upload, err = content.ReadAll(ctx, limits); err != nil {
			return err
		}
	}
	data, err := content.Borrow(ctx, limits)
	if err != nil {
		return err
	}
	r.digest = fmt.Sprintf("%x", xxh3.Hash128(data).Bytes())
	return nil
}
