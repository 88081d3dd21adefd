package source

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/zeebo/xxh3"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/tabular"
)

// fetch reads an origin's tables. It also returns the content, now used up, if
// it got that far.
//
// The host's code runs all through a load, in its reader and its Progress. So a
// panic anywhere comes back as an error, and fetch returns as soon as ctx ends.
func fetch(ctx context.Context, from *origin.Origin, opts *Options, earlier *tabular.Dataset) (*tabular.Dataset, *origin.Content, error) {
	type result struct {
		dataset *tabular.Dataset
		content *origin.Content
	}
	load, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	r, err := parallel.Call(load, func() (r result, err error) {
		meter := opts.meter(load, abort)
		if r.content, err = from.Fetch(load, meter); err != nil {
			return result{}, err
		}
		if r.dataset, err = read(load, r.content, opts, meter, earlier); err == nil {
			r.dataset = opts.identify(r.dataset, from, earlier)
		}
		return r, err
	})
	if load.Err() != nil && ctx.Err() == nil {
		err = context.Cause(load)
	}
	if err != nil {
		return nil, r.content, describe(from, err)
	}
	return r.dataset, r.content, nil
}

// describe adds the origin to an error.
func describe(from *origin.Origin, err error) error { return fmt.Errorf("%s: %w", from.Place, err) }

// isUpload reports whether an origin can give its content only this once, or
// only for as long as the process lives.
func isUpload(from *origin.Origin, content *origin.Content) bool {
	return from.Fixed || !from.Remote && content.Size < 0
}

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
