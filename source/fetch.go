package source

import (
	"context"
	"errors"
	"fmt"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/tabular"
)

// fetch reads an origin's tables, and fills the recording. It also returns the
// content, which is closed, unless fetching that failed.
//
// The host's code runs all through a load, in its reader and its Progress. So a
// panic anywhere comes back as an error, and fetch returns as soon as ctx ends.
func fetch(ctx context.Context, from *origin.Origin, opts *Options, earlier *tabular.Dataset, recorded *recording) (*tabular.Dataset, *origin.Content, error) {
	load, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	a, err := parallel.Call(load, func() (attempt, error) {
		parallel.GrowStack()
		a, meter := attempt{from: from, opts: opts, earlier: earlier, recorded: recorded}, opts.meter(load, abort)
		err := a.run(load, meter)
		if errors.Is(err, origin.ErrChangedInUse) && from.Settle != nil {
			// A file that keeps growing may stay unchanged for as long as a copy takes, but not for a whole load.
			a.copyFirst = true
			if err = from.Settle(load); err == nil {
				err = a.run(load, &grid.Meter{Limits: meter.Limits, Progress: meter.Progress})
			}
		}
		return a, err
	})
	if load.Err() != nil && ctx.Err() == nil {
		err = context.Cause(load)
	}
	if err != nil {
		return nil, a.content, withPlace(from, err)
	}
	return a.dataset, a.content, nil
}

// attempt is one reading of an origin.
type attempt struct {
	from      *origin.Origin
	opts      *Options
	earlier   *tabular.Dataset
	recorded  *recording
	copyFirst bool // the file is to be copied into memory, and not mapped

	content *origin.Content
	dataset *tabular.Dataset
}

func (a *attempt) run(ctx context.Context, meter *grid.Meter) (err error) {
	if a.content, err = a.from.Fetch(ctx, meter); err != nil {
		a.content = nil
		return err
	}
	a.content.NoBorrowing = a.copyFirst
	err = a.content.Close(parallel.Try(func() (err error) {
		if err = a.recorded.take(ctx, a.from, a.content, meter.Limits); err == nil {
			a.dataset, err = read(ctx, a.content, a.opts, meter, a.earlier)
		}
		return err
	}))
	if err == nil {
		a.dataset = a.opts.identify(a.dataset, a.from, a.earlier)
	}
	return err
}

// withPlace puts the origin's path or name before an error.
func withPlace(from *origin.Origin, err error) error { return fmt.Errorf("%s: %w", from.Place, err) }

// isUpload reports whether an origin can give its content only this once, or
// only for as long as the process lives.
func isUpload(from *origin.Origin, content *origin.Content) bool {
	return from.Fixed || !from.Remote && content.Size < 0
}
