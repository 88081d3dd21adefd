package source

import (
	"bytes"
	"context"
	"io"

	"github.com/zeebo/xxh3"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// A recording is what a store needs of the bytes that a load reads.
type recording struct {
	digest *xxh3.Hasher // nil for a remote origin, and for rows
	upload []byte
	// always keeps the bytes even of a file that could be read again.
	always bool
}

// of returns an origin that gives the same content as from, and records it.
func (r *recording) of(from *origin.Origin) *origin.Origin {
	recorded := *from
	recorded.Fetch = func(ctx context.Context, meter *grid.Meter) (*origin.Content, error) {
		content, err := from.Fetch(ctx, meter)
		if err != nil || from.Remote || content.Body == nil {
			return content, err
		}
		r.digest = xxh3.New()
		body := io.TeeReader(content.Body, r.digest)
		if r.always || isUpload(from, content) {
			r.upload, err = origin.ReadAll(ctx, body, content.Size, meter.Limits)
			body = bytes.NewReader(r.upload)
		}
		if err != nil {
			_ = content.Body.Close()
			return nil, err
		}
		content.Body = readCloser{body, content.Body}
		return content, nil
	}
	return &recorded
}

type readCloser struct {
	io.Reader
	io.Closer
}
