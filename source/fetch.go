package source

import (
	"context"
	"fmt"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/tabular"
)

// fetch reads an origin's tables, and fills the recording. It also returns the
// content, which is closed, unless fetching that failed.
//
// The host's code runs all through a load, in its reader and its Progress. So a
// panic anywhere comes back as an error, and fetch returns as soon as ctx ends.
func fetch(ctx context.Context, from *origin.Origin, opts *Options, earlier *tabular.Dataset, recorded *recording) (*tabular.Dataset, *origin.Content, error) {
	type result struct {
		dataset *tabular.Dataset
		content *origin.Content
	}
	load, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	r, err := parallel.Call(load, func() (r result, err error) {
		parallel.GrowStack()
		meter := opts.meter(load, abort)
		if r.content, err = from.Fetch(load, meter); err != nil {
			return result{}, err
		}
		err = r.content.Close(parallel.Try(func() (err error) {
			if err = recorded.take(load, from, r.content, meter.Limits); err == nil {
				r.dataset, err = read(load, r.content, opts, meter, earlier)
			}
			return err
		}))
		if err == nil {
			r.dataset = opts.identify(r.dataset, from, earlier)
		}
		return r, err
	})
	if load.Err() != nil && ctx.Err() == nil {
		err = context.Cause(load)
	}
	if err != nil {
		return nil, r.content, withPlace(from, err)
	}
	return r.dataset, r.content, nil
}

// withPlace puts the origin's path or name before an error.
func withPlace(from *origin.Origin, err error) error { return fmt.Errorf("%s: %w", from.Place, err) }

// isUpload reports whether an origin can give its content only this once, or
// only for as long as the process lives.
func isUpload(from *origin.Origin, content *origin.Content) bool {
	return from.Fixed || !from.Remote && content.Size < 0
}
