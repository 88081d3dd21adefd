package source

import (
	"context"
	"errors"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
)

// replacement is one call of Replace.
type replacement struct {
	number int
	with   *Origin
}

var errNotAFile = errors.New("source: only a file can be replaced, and only by a file; refresh this source, or add a new source")

// Replace makes another file the source's origin, and returns once its tables
// answer and the store, if there is one, has them. The file must have the format
// of the one that it replaces. If it cannot be read, the source keeps its origin
// and version, and is [Failed].
//
// If replacements overlap on one source, the one that started last and succeeded
// wins. Across replicas, the one that was saved last wins.
func (s *Source) Replace(ctx context.Context, with *Origin) error {
	from := opaque.Open(with)
	if from == nil {
		return errNoOrigin
	}
	this, err := s.beginReplacement(with)
	if err != nil {
		return err
	}
	defer s.endReplacement()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.ctx, func() { cancel(ErrClosed) })()

	var next *version
	err = parallel.Try(func() (err error) {
		next, err = s.loadReplacement(ctx, from)
		return err
	})
	if err := s.adopt(this, next, err); err != nil || s.storage == nil {
		return err
	}
	// The version is accepted, so a restart must find it even if the caller has gone.
	saved := make(chan error, 1)
	s.running.Go(func() { saved <- s.save(true) })
	select {
	case err := <-saved:
		return err
	case <-ctx.Done():
		if s.closed() { // The save is about to end, and may have been what closed the source.
			return <-saved
		}
		return notSaved(context.Cause(ctx))
	}
}

func (s *Source) beginReplacement(with *Origin) (replacement, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch from := opaque.Open(with); {
	case s.closed():
		return replacement{}, s.closedErr()
	case s.from.Remote || from.Remote || from.Stored:
		return replacement{}, errNotAFile
	}
	s.running.Add(1)
	s.replacing++
	s.replacements++
	return replacement{s.replacements, with}, nil
}

func (s *Source) endReplacement() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replacing--
	s.running.Done()
}

// loadReplacement reads a file as the successor of the newest version, which a
// replica may have saved since this source last looked.
func (s *Source) loadReplacement(ctx context.Context, from *origin.Origin) (*version, error) {
	select {
	case <-s.consulted:
	case <-ctx.Done():
	}
	s.mu.Lock()
	last, base, follows, unsaved := s.latest(), s.seen, s.from.Stored, s.saving.unsaved != nil
	s.mu.Unlock()
	own := last

	// If the store cannot be read now, the save will say so.
	if current := s.peek(ctx, base); current != nil {
		switch {
		case base != nil && current.Generation > base.Generation && (current.IsDeleted() || !follows):
			return nil, ErrDeleted
		case current.Remote && follows:
			return nil, errNotAFile
		case current.Dataset != nil && !unsaved && (follows || last != nil):
			last = versionIn(current)
		}
		base = current
	}
	next, err := s.loadSuccessor(ctx, from, last, replaced)
	if err != nil {
		return nil, err
	}
	next.base = base
	if own != nil && !own.Uploaded && !own.Replacement {
		next.ReplacedDigest = own.Digest
	}
	return next, nil
}

// peek returns the source's record, or nil if there is no store or it fails.
func (s *Source) peek(ctx context.Context, known *stored.Record) *stored.Record {
	if s.storage == nil {
		return nil
	}
	record, _ := s.storage.read(ctx, known)
	return record
}

// adopt accepts what a replacement has read, unless a later one has been accepted
// already. If the replacement failed, adopt records its error.
func (s *Source) adopt(this replacement, next *version, err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	// Another update may have landed meanwhile.
	if latest := s.latest(); err == nil && latest != nil && latest.dataset != next.previous && !s.from.Stored {
		if !next.keepIfEqual(latest) {
			err = checkFormat(latest.dataset, next)
		}
	}
	switch {
	case s.closed():
		return s.closedErr()
	case errors.Is(err, ErrDeleted):
		s.markDeleted()
		return err
	case err == nil && this.number < s.adopted:
		return ErrSuperseded
	case err != nil:
		if this.number > max(s.adopted, s.refused.number) {
			s.err, s.refused = err, this
		}
		return err
	}
	if s.refused.number < this.number {
		s.err, s.refused = nil, replacement{}
	}
	s.from, s.adopted = opaque.Open(this.with), this.number
	s.accept(next)
	return nil
}

// Retry repeats the update that failed: the replacement if it was one, and
// otherwise a refresh, which also repeats a save that failed.
func (s *Source) Retry(ctx context.Context) error {
	s.mu.Lock()
	with := s.refused.with
	s.mu.Unlock()
	if with != nil {
		return s.Replace(ctx, with)
	}
	return s.Refresh(ctx)
}
