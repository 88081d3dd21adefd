package source

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/read/grid"
)

// unreadable remembers content that made no version, so that it is not read
// again until it changes. Only the active refresh uses it.
type unreadable struct {
	from  *origin.Origin
	stamp string
	err   error
}

// update does the work of a refresh, up to the save.
func (s *Source) update(r *refresh) error {
	s.mu.Lock()
	from, adopted, last, unsaved := s.from, s.adopted, s.latest(), s.saving.unsaved != nil
	if from.Stored && unsaved { // The store is behind this source, and not the other way round.
		defer s.mu.Unlock()
		s.schedule(time.Now(), s.maxAge())
		r.saves = true
		return nil
	}
	s.mu.Unlock()

	var next *version
	started := time.Now()
	err := parallel.Try(func() (err error) {
		switch {
		case r == s.first:
			next, last, err = s.start(r, from)
		case from.Stored:
			next, err = s.follow(r.ctx, last)
		default:
			next, err = s.check(r, from, last)
		}
		return err
	})
	if errors.Is(err, ErrWithdrawn) { // If this fails, the next refresh tries again.
		err = errors.Join(err, s.withdraw(from, started))
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	// An automatic refresh must not clear a failed replacement, which Retry needs.
	keepsRefusal := s.refused.with != nil && !r.asked
	switch {
	case s.closed():
		return s.closedErr()
	case adopted != s.adopted: // A replacement has made this refresh obsolete.
		return nil
	case err == nil && next == nil: // start has published the stored version.
		return nil
	case err == nil:
		if !keepsRefusal || next.dataset != last.tables() {
			s.err, s.refused = nil, replacement{}
		}
		s.accept(next)
		r.saves = next.cause != restored
		return nil
	case errors.Is(err, ErrDeleted):
		s.markDeleted()
		return err
	case r == s.first && from.Address != "" && !from.Remote:
		s.good = last // The file's last good version comes from the store.
	case errors.Is(err, ErrDenied) && from.Remote && s.storage != nil && !s.storage.proven.Load():
		s.good, s.served = nil, nil // The stored version was read with someone else's credentials.
	}
	if s.stale = true; !keepsRefusal {
		s.err, s.refused = err, replacement{}
	}
	s.schedule(time.Now(), min(s.maxAge(), defaultMaxAge))
	return err
}

// check reads the origin, unless its stamp shows that it has not changed.
func (s *Source) check(r *refresh, from *origin.Origin, last *version) (*version, error) {
	started := time.Now()
	if from.Fetch == nil {
		return last.unchanged(started), nil
	}
	if from.Stamp != nil && !r.asked && (last != nil || s.unreadable.from == from) {
		stamp, err := parallel.Call(r.ctx, func() (string, error) { return from.Stamp(r.ctx) })
		switch bad := s.unreadable; {
		case err != nil:
			return nil, withPlace(from, err)
		case bad.from == from && bad.stamp == stamp:
			return nil, bad.err
		case last != nil && stamp != "" && stamp == last.Stamp:
			return last.unchanged(started), nil
		}
	}
	if from.Settle != nil && r != s.first {
		if err := parallel.Run(r.ctx, func() error { return from.Settle(r.ctx) }); err != nil {
			return nil, withPlace(from, err)
		}
	}
	next, err := s.loadSuccessor(r.ctx, unlessUnchanged(from, last), last, readOrigin)
	s.unreadable = unreadable{}
	switch {
	case errors.Is(err, ErrUnchanged) && last != nil:
		return last.unchanged(started), nil
	case err != nil && next != nil && next.Stamp != "" && !from.Remote && isContentError(err):
		s.unreadable = unreadable{from, next.Stamp, err}
	}
	return next, err
}

// unlessUnchanged returns an origin that may answer [ErrUnchanged] if it still
// holds the last version.
func unlessUnchanged(from *origin.Origin, last *version) *origin.Origin {
	if from.FetchIfChanged == nil || last == nil {
		return from
	}
	conditional := *from
	conditional.Fetch = func(ctx context.Context, _ *grid.Meter) (*origin.Content, error) {
		return from.FetchIfChanged(ctx, last.Stamp)
	}
	return &conditional
}

// isContentError reports whether the same bytes would fail again.
func isContentError(err error) bool {
	kinds := []error{ErrEmpty, ErrDamaged, ErrPassword, ErrUnsupported, ErrLimit, ErrFormatChanged}
	return slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) })
}

// latest returns the newest version that the source has accepted, or nil. The
// caller holds the lock.
func (s *Source) latest() *version { return cmp.Or(s.saving.unsaved, s.good) }

// accept makes the result of an update the source's next version. It answers
// at once, unless it has to be saved first. The caller holds the lock.
func (s *Source) accept(next *version) {
	if next.Uploaded && !s.from.Stored {
		// The source lets go of an upload's origin. From now on it follows the
		// store, where a replica may replace or delete the upload.
		s.from = &origin.Origin{Place: s.from.Place, Fixed: true}
		if s.storage != nil {
			s.from = opaque.Open(Stored())
		}
	}
	if next.cause == restored {
		s.publish(next)
		return
	}
	if s.storage != nil && next.cause != replaced && next.cause != readAgain {
		next.base = s.seen
		s.storage.proven.Store(true)
	}
	if !s.savesFirst() {
		next = next.numbered(s.numberFor(next))
		s.publish(next)
	}
	if s.storage != nil {
		s.saving.unsaved, s.saving.attempted = next, false
	}
}

// numberFor returns the number of a version, as far as this process can tell.
// The caller holds the lock.
func (s *Source) numberFor(next *version) int {
	highest := s.dropped
	if s.good != nil {
		highest = s.good.number()
	}
	if base := next.base; base != nil && base.Version >= highest {
		if highest = base.Version; sameTables(base.Dataset, next.dataset) {
			return highest
		}
	}
	// An older number means that content has come back while another update landed.
	if next.number() < max(highest, 1) {
		return highest + 1
	}
	return next.number()
}

// publish makes a version the one that answers. The caller holds the lock.
func (s *Source) publish(v *version) {
	if v.cause == restored {
		s.seen = v.base
	}
	s.good, s.stale, s.deleted = v, v.behind, false
	s.schedule(time.Now(), s.maxAge())
}

// schedule sets when the next refresh is due, which is never if after is 0.
// The caller holds the lock.
func (s *Source) schedule(from time.Time, after time.Duration) {
	s.due = time.Time{}
	if after > 0 {
		s.due = from.Add(after)
	}
	s.serve()
}

// maxAge returns 0 for a source that never refreshes by itself. The caller holds the lock.
func (s *Source) maxAge() time.Duration {
	switch {
	case s.opts.MaxAge < 0 || s.from.Fixed:
		return 0
	case s.opts.MaxAge == 0 && (s.from.Remote || s.from.Stored):
		return defaultMaxAge
	}
	return s.opts.MaxAge
}
