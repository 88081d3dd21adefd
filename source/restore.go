package source

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/tabular"
)

// start is the first update of a source. It returns as last the stored version of
// its origin, if there is one. For a remote origin, that version is published at
// once, and next is nil. For a file, it answers only once the file is seen to be
// unchanged or unreadable.
func (s *Source) start(r *refresh, from *origin.Origin) (next, last *version, err error) {
	record, err := s.consult(r.ctx)
	switch {
	case from.Stored && err != nil:
		return nil, nil, withPlace(from, err)
	case from.Stored:
		next, err = s.takeStored(r.ctx, record, nil)
		return next, nil, err
	case record != nil:
		last, err = s.storage.versionOf(from, record)
	}
	if last != nil {
		last.Checked = s.storage.LastChecked(r.ctx, record)
	}

	s.mu.Lock()
	if err != nil {
		s.restoreErr = fmt.Errorf("the stored version: %w", err)
	}
	if last != nil && from.Remote && !s.storage.needsProof {
		defer s.mu.Unlock()
		// A clock that was set back must not make the version fresh for longer.
		checked := time.Now().Add(-max(time.Since(last.Checked), 0))
		s.good, s.stale = last, s.maxAge() > 0 && time.Since(checked) >= s.maxAge()
		s.schedule(checked, s.maxAge())
		return nil, last, nil
	}
	s.mu.Unlock()

	next, err = s.check(r, from, last)
	if record != nil && isReplacedIn(record, from) && outlives(record, next) {
		s.mu.Lock()
		if s.from == from {
			s.from = opaque.Open(Stored())
		}
		s.mu.Unlock()
		next, err = s.takeStored(r.ctx, record, nil)
	}
	return next, last, err
}

// consult reads the source's record for the first time. It returns nil with no store.
func (s *Source) consult(ctx context.Context) (*stored.Record, error) {
	defer close(s.consulted)
	if s.storage == nil {
		return nil, nil
	}
	record, err := s.storage.read(ctx, nil)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen = record
	return record, err
}

// versionOf returns a record's version if it is of this origin, read this way.
func (k *storage) versionOf(from *origin.Origin, record *stored.Record) (*version, error) {
	switch {
	case record.Dataset == nil:
		return nil, record.Damage
	case isReplacedIn(record, from):
		return nil, nil
	case record.Options != k.options:
		return nil, errOtherOptions
	case record.Origin != hash(from.Address) || from.Remote && record.Uploaded:
		return nil, fmt.Errorf("%w: it was made from another origin", ErrSnapshot)
	}
	v := versionIn(record)
	if from.Address == "" || k.needsProof {
		v.Stamp = "" // It may be another file's, or come from another connection.
	}
	return v, nil
}

var errOtherOptions = fmt.Errorf("%w: it was made with other read options", ErrSnapshot)

// isReplacedIn reports whether a record holds a replacement of a file.
func isReplacedIn(record *stored.Record, file *origin.Origin) bool {
	return record.Replacement && !file.Remote && !file.Fixed && (record.Uploaded || record.Origin != hash(file.Address))
}

// outlives reports whether a stored replacement is served in place of the file that
// a source is opened with. It is, unless the file can be read and has been edited since.
func outlives(replacement *stored.Record, file *version) bool {
	return file.tables() == nil || !file.Uploaded &&
		(file.Digest == replacement.ReplacedDigest || !file.modified.IsZero() && !file.modified.After(replacement.Checked))
}

// follow is a refresh of the origin [Stored].
func (s *Source) follow(ctx context.Context, last *version) (*version, error) {
	s.mu.Lock()
	seen := s.seen
	s.mu.Unlock()
	record, err := s.storage.read(ctx, seen)
	switch {
	case err != nil:
		return nil, withStoredPlace(err)
	case !record.Exists() && last != nil: // The first release left no mark of a deletion.
		return nil, ErrDeleted
	}
	return s.takeStored(ctx, record, last)
}

func withStoredPlace(err error) error { return withPlace(opaque.Open(Stored()), err) }

// takeStored returns a record's version as this source would serve it after
// last, which may be nil.
func (s *Source) takeStored(ctx context.Context, record *stored.Record, last *version) (*version, error) {
	otherOptions := record.Options != s.storage.options
	if record.HasUpload() && (record.Dataset == nil || otherOptions || isOutdated(record)) {
		if last != nil && last.base != nil && last.base.Update == record.Update && last.cause == restored {
			return last, nil
		}
		// If this fails and only the release is new, fall back on the stored tables.
		if v, err := s.readAgain(ctx, record, last); err == nil || record.Dataset == nil || otherOptions {
			return v, err
		}
	}
	switch {
	case record.IsDeleted():
		return nil, ErrDeleted
	case record.Withdrawn:
		return nil, withStoredPlace(ErrWithdrawn)
	case record.Dataset == nil:
		return nil, withStoredPlace(cmp.Or(record.Damage, fs.ErrNotExist))
	case otherOptions && !record.Uploaded:
		return nil, withStoredPlace(errOtherOptions)
	}
	v := versionIn(record)
	if last != nil && last.number() == v.number() && v.keepIfEqual(last) {
		v.base = record.Without(stored.Dataset)
		v.base.Dataset = v.dataset
	}
	v.Checked = s.storage.LastChecked(ctx, record)
	v.behind = v.MaxAge > 0 && time.Since(v.Checked)/2 > heartbeatPeriod(v.MaxAge)
	return v, nil
}

// readAgain reads a stored upload's own bytes with this source's options.
func (s *Source) readAgain(ctx context.Context, record *stored.Record, last *version) (*version, error) {
	file, err := s.storage.Read(ctx, stored.Upload, nil)
	switch {
	case err != nil:
		return nil, withStoredPlace(err)
	case file.Update != record.Update: // It was replaced or deleted just now.
		return s.follow(ctx, last)
	case file.Damage != nil:
		return nil, withStoredPlace(file.Damage)
	}
	earlier, otherOptions := record.Dataset, record.Options != s.storage.options
	if earlier != nil && otherOptions { // Conventions that came from the old options must not carry over.
		earlier = tabular.NewDataset(earlier.Info())
	}
	v, err := s.load(ctx, opaque.Open(Bytes(record.UploadName, file.Upload)), earlier, readAgain)
	if err != nil {
		return nil, err
	}
	v.base, v.Origin, v.Uploaded, v.MaxAge = record, record.Origin, record.Uploaded, record.MaxAge
	v.Checked, v.Replacement, v.ReplacedDigest = record.Checked, record.Replacement, record.ReplacedDigest
	if !v.keepIfEqual(versionIn(record)) && !v.keepIfEqual(last) {
		if err := s.askHost(ctx, record.Dataset, v); err != nil {
			return nil, withStoredPlace(err)
		}
	}
	// Only a source that is starting saves its own reading. Otherwise two replicas
	// with different options would take turns at rewriting the record.
	if otherOptions && last != nil {
		v.cause, v.upload = restored, nil
	}
	return v, nil
}
