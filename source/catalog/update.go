package catalog

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// An update is one change to an entry. It opens a source of its own, which does
// the reading, checking and saving, so calls never see a version that the store lacks.
type update struct {
	*Entry
	next   metadata // the entry's key, link and settings after the update
	upload *upload  // nil for a link, and for a change of settings

	// revision is the one that the store must have for the update to apply.
	revision string
	// clearsFailure is set if the source's next save should clear an earlier failure.
	clearsFailure atomic.Bool
	// saved is set once the source has written a record.
	saved atomic.Bool
}

// complete adds the catalog's part to a record that the update's source is about to save.
func (u *update) complete(ctx context.Context, current, record *stored.Record) error {
	before, err := stateOf(current)
	switch {
	case err != nil:
		return err
	case before.Revision != u.revision && before.Revision != u.next.Revision:
		return errChanged
	}
	next := &state{record, u.next}
	next.clearFailure()
	if !u.clearsFailure.Load() && before.RefusedName != nil {
		// If the record changes again, the write fails and this is repeated.
		refused, err := u.read(ctx, stored.Refused)
		if err != nil {
			return err
		}
		next.Failure, next.RefusedName, next.Refused = refused.Failure, refused.RefusedName, refused.Refused
	}
	if err := u.tenant.catalog.describe(ctx, next, record.Dataset); err != nil {
		return err
	}
	return next.encodeMetadata()
}

// start starts a source on the entry's record, with the update's settings.
func (u *update) start(ctx context.Context, from *source.Origin) (*source.Source, error) {
	opts, err := u.sourceOptions(ctx, &u.next)
	if err != nil {
		return nil, err
	}
	object := u.object()
	object.Complete = u.complete
	object.Written = func(ctx context.Context) {
		u.saved.Store(true)
		u.announceChange(ctx)
	}
	opts.Store = object
	if u.next.Link == "" {
		opts.MaxAge = -1 // The catalog watches the record itself.
	}
	return source.Start(ctx, from, opts)
}

// run reads the upload or the link, and saves the outcome: a version or a failure.
func (u *update) run(ctx context.Context, before *state) error {
	u.revision = before.Revision
	err := u.readOrigin(ctx, before)
	switch {
	case err == nil:
		return u.confirm(ctx)
	case isOvertaken(err), errors.Is(err, source.ErrNotSaved), ctx.Err() != nil:
		return err
	}
	noteErr := u.amend(ctx, u.revision, func(s *state) error {
		if !s.exists() {
			s.metadata = u.next
		}
		s.Failure = failureOf(err)
		if u.upload != nil {
			s.RefusedName, s.Refused = &u.upload.name, u.upload.data
		}
		return nil
	})
	if isOvertaken(noteErr) {
		return noteErr
	}
	return errors.Join(err, noteErr)
}

// readOrigin has a source read the upload or the link, and save it as the next version.
func (u *update) readOrigin(ctx context.Context, before *state) (err error) {
	from := source.Stored()
	switch {
	case u.upload == nil:
		if from, err = u.resolve(ctx, u.next.Link); err != nil {
			return err
		}
	case !before.exists():
		from = u.upload.origin()
	}
	s, err := u.start(ctx, from)
	if err != nil {
		return err
	}
	defer func() { _ = s.Close() }()
	err = s.Wait(ctx)
	switch {
	case u.upload != nil && before.exists(): // err is ignored, since the upload may repair a version that cannot be opened.
		u.clearsFailure.Store(true)
		u.saved.Store(false)
		return s.Replace(ctx, u.upload.origin())
	case err != nil:
		return err
	case u.upload == nil && before.hasTables(): // The source has only opened the stored version so far.
		return s.Refresh(ctx)
	}
	return cmp.Or(s.Status().Err, s.Status().SaveErr)
}

// confirm ends an update that has succeeded. If the tables were the same as
// before, its source had nothing to save, and an earlier failure must be cleared here.
func (u *update) confirm(ctx context.Context) error {
	if u.saved.Load() {
		return nil
	}
	after, err := u.read(ctx, stored.HeaderOnly)
	switch {
	case err != nil:
		return err
	case after.Revision != u.next.Revision:
		return errChanged
	case after.Failure == nil:
		return nil
	}
	return u.amend(ctx, after.Revision, func(s *state) error {
		s.clearFailure()
		return nil
	})
}

// reconfigure saves the update's settings, along with the tables as they then are.
func (u *update) reconfigure(ctx context.Context, before *state) error {
	u.revision = before.Revision
	var dataset *tabular.Dataset
	if before.hasTables() {
		var err error
		if dataset, err = u.reopen(ctx); err != nil || u.saved.Load() {
			return err
		}
	}
	return u.amend(ctx, u.revision, func(s *state) error {
		if s.Update != before.Update {
			return errChanged
		}
		s.Revision, s.Settings = u.next.Revision, u.next.Settings
		if dataset == nil {
			return nil
		}
		return u.tenant.catalog.describe(ctx, s, dataset)
	})
}

// reopen returns the entry's tables under the update's settings. If the settings
// change how the tables are read, it also saves the new version.
func (u *update) reopen(ctx context.Context) (*tabular.Dataset, error) {
	dataset, err := u.readOnce(ctx, source.Stored())
	if u.next.Link == "" || !errors.Is(err, source.ErrSnapshot) {
		return dataset, err
	}
	link, err := u.resolve(ctx, u.next.Link)
	if err != nil {
		return nil, err
	}
	return u.readOnce(ctx, link)
}

func (u *update) readOnce(ctx context.Context, from *source.Origin) (*tabular.Dataset, error) {
	s, err := u.start(ctx, from)
	if err != nil {
		return nil, err
	}
	defer func() { _ = s.Close() }()
	if err := cmp.Or(s.Wait(ctx), s.Status().SaveErr); err != nil {
		return nil, err
	}
	return s.Dataset(tabular.WithPreview(ctx))
}
