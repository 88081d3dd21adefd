package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/table/snapshot"
	"github.com/rowcall/rowcall/tabular"
)

// outcome is what an update found. Its dataset is the last version's own if
// nothing changed, and otherwise has no version number yet.
type outcome struct {
	version
	// once is set if the origin will never give anything else.
	once bool
	// behind is set if a stored version's writer has stopped checking its origin.
	behind bool
}

// unreadable remembers content that made no tables, so that it is not read
// again until it changes. Only the active refresh uses it.
type unreadable struct {
	from  *origin.Origin
	stamp string
	err   error
}

// update does the work of a refresh.
func (s *Source) update(r *refresh) error {
	s.mu.Lock()
	from, adopted, last := s.from, s.adopted, s.good
	s.mu.Unlock()
	var (
		next *outcome
		err  error
	)
	switch {
	case from.Stored:
		next, err = s.keeper.follow(r.ctx, from, last)
	case r == s.first:
		if last = s.restore(r.ctx, from); last != nil && from.Remote {
			return nil
		}
		fallthrough
	default:
		next, err = s.check(r, from, last)
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if from.Stored && next != nil {
		s.floor = max(s.floor, next.Dataset.Info().Version)
	}
	if r == s.first && from.Stored {
		close(s.consulted)
	}
	if err == nil {
		err = checkFormat(from, s.good, next)
	}
	switch {
	case s.closed():
		return ErrClosed
	case adopted != s.adopted: // a replacement has made this refresh moot
		return nil
	case err == nil:
		s.publish(next)
		return nil
	}
	if r == s.first && from.Address != "" {
		s.good = last // the file's last good version, from the store
	}
	s.err, s.refused, s.stale = err, replacement{}, true
	s.schedule(time.Now(), min(s.maxAge(), defaultMaxAge))
	return err
}

// restore returns the stored version if it is of this origin, read this way. A
// remote origin's answers at once; a file's only once the file is seen to be
// unchanged, or unreadable.
func (s *Source) restore(ctx context.Context, from *origin.Origin) *version {
	defer close(s.consulted)
	if s.keeper == nil {
		return nil
	}
	stored, err := s.keeper.restore(ctx)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		s.floor = stored.Dataset.Info().Version
		err = s.keeper.checkKin(stored, from)
	}
	if err != nil {
		s.restoreErr = fmt.Errorf("the stored version: %w", err)
		return nil
	}
	if from.Address == "" {
		stored.Stamp = "" // it may be another file's
	}
	if from.Remote {
		// A clock that was set back must not make the version fresh for longer.
		checked := time.Now().Add(-max(time.Since(stored.Checked), 0))
		s.good, s.stale = stored, s.maxAge() > 0 && time.Since(checked) >= s.maxAge()
		s.schedule(checked, s.maxAge())
	}
	return stored
}

// check reads the origin, unless that is known to be of no use.
func (s *Source) check(r *refresh, from *origin.Origin, last *version) (*outcome, error) {
	unchanged := from.Fetch == nil
	if from.Stamp != nil && !unchanged && !r.asked && (last != nil || s.unreadable.from == from) {
		stamp, err := from.Stamp(r.ctx)
		if err != nil {
			return nil, describe(from, err)
		}
		if bad := s.unreadable; bad.from == from && bad.stamp == stamp {
			return nil, bad.err
		}
		unchanged = last != nil && stamp != "" && stamp == last.Stamp
	}
	if unchanged {
		same := &outcome{version: *last}
		same.Checked = time.Now()
		return same, nil
	}
	if from.Settle != nil && r != s.first {
		if err := from.Settle(r.ctx); err != nil {
			return nil, describe(from, err)
		}
	}
	next, err := s.load(r.ctx, from, last)
	s.unreadable = unreadable{}
	if err != nil && next != nil && next.Stamp != "" && !from.Remote && isContentFault(err) {
		s.unreadable = unreadable{from, next.Stamp, err}
	}
	return next, err
}

// load reads the origin's tables. After a failure, the outcome has at most a stamp.
func (s *Source) load(ctx context.Context, from *origin.Origin, last *version) (*outcome, error) {
	var earlier *tabular.Dataset
	if last != nil {
		earlier = last.Dataset
	}
	started := time.Now()
	dataset, content, err := fetch(ctx, from, &s.opts, earlier)
	if content == nil {
		return nil, err
	}
	next := &outcome{once: from.Fixed || !from.Remote && content.Size < 0}
	next.Origin, next.Stamp, next.Checked = hash(from.Address), content.Stamp, started
	if err != nil {
		return next, err
	}
	next.Dataset, next.Loaded = dataset, time.Now()
	next.keepIfEqual(last)
	return next, nil
}

func (o *outcome) keepIfEqual(last *version) {
	if last != nil && snapshot.Equal(last.Dataset, o.Dataset) {
		o.Dataset, o.Loaded = last.Dataset, last.Loaded
	}
}

// isContentFault reports whether the same bytes would fail again.
func isContentFault(err error) bool {
	return slices.ContainsFunc([]error{ErrEmpty, ErrDamaged, ErrPassword, ErrUnsupported, ErrLimit}, func(fault error) bool { return errors.Is(err, fault) })
}

// publish makes an outcome the source's version. The caller holds the lock.
func (s *Source) publish(next *outcome) {
	info, latest := next.Dataset.Info(), s.floor
	if s.good != nil {
		latest = max(latest, s.good.Dataset.Info().Version)
	}
	// Content with an older number has come back while another update landed.
	if info.Version == 0 || info.Version < latest && !s.from.Stored {
		info.Version = latest + 1
		next.Dataset = tabular.NewDataset(info, next.Dataset.Tables()...)
	}
	if next.once { // let go of the upload's bytes
		s.from = &origin.Origin{Place: s.from.Place, Fixed: true}
	}
	s.good, s.err, s.refused, s.stale = &next.version, nil, replacement{}, next.behind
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
