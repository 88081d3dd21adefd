package source

import (
	"context"
	"errors"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/opaque"
)

// replacement is one call of Replace.
type replacement struct {
	number int
	with   *Origin
}

// Replace makes another file the source's origin, and returns once its tables
// answer. It must have the format of the file that it replaces. If it cannot be
// read, the source keeps its origin and version, and is [Failed].
//
// Of replacements that overlap, the last to start that succeeds stands.
func (s *Source) Replace(ctx context.Context, with *Origin) error {
	from := opaque.Open(with)
	if from == nil {
		return errNoOrigin
	}
	this, err := s.beginReplacement(with)
	if err != nil {
		return err
	}
	defer s.running.Done()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.ctx, func() { cancel(ErrClosed) })()

	select {
	case <-s.consulted: // so that version numbers go on from the store's
	case <-ctx.Done():
	}
	s.mu.Lock()
	last := s.good
	s.mu.Unlock()
	next, err := s.load(ctx, from, last)
	if err := s.endReplacement(this, last, next, err); err != nil {
		return err
	}
	if s.keeper == nil {
		return nil
	}
	// The version is in use, so a restart must find it even if the caller has gone.
	saved := make(chan error, 1)
	s.running.Go(func() { saved <- s.save(true) })
	select {
	case err := <-saved:
		return err
	case <-ctx.Done():
		return notSaved(context.Cause(ctx))
	}
}

func (s *Source) beginReplacement(with *Origin) (replacement, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch from := opaque.Open(with); {
	case s.closed():
		return replacement{}, ErrClosed
	case s.from.Remote || from.Remote || from.Stored:
		return replacement{}, errors.New("source: only a file can be replaced, and only by a file; refresh this source, or add a new source")
	}
	s.running.Add(1)
	s.replacing++
	s.replacements++
	return replacement{s.replacements, with}, nil
}

func (s *Source) endReplacement(this replacement, last *version, next *outcome, err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replacing--
	if err == nil {
		err = checkFormat(opaque.Open(this.with), s.good, next)
	}
	switch {
	case s.closed():
		return ErrClosed
	case this.number < s.adopted && err == nil:
		return ErrSuperseded
	case err != nil:
		if this.number > max(s.adopted, s.refused.number) {
			s.err, s.refused = err, this
		}
		return err
	}
	if s.good != last { // another update landed meanwhile
		next.keepIfEqual(s.good)
	}
	laterErr, later := s.err, s.refused
	s.from, s.adopted = opaque.Open(this.with), this.number
	s.publish(next)
	if later.number > this.number {
		s.err, s.refused = laterErr, later
	}
	return nil
}

// Retry repeats the update that failed: the replacement if it was one, and
// otherwise a refresh.
func (s *Source) Retry(ctx context.Context) error {
	s.mu.Lock()
	with := s.refused.with
	s.mu.Unlock()
	if with != nil {
		return s.Replace(ctx, with)
	}
	return s.Refresh(ctx)
}

func checkFormat(from *origin.Origin, last *version, next *outcome) error {
	if last == nil || from.Remote || from.Stored {
		return nil
	}
	was, is := last.Dataset.Info().Format, next.Dataset.Info().Format
	if was == is {
		return nil
	}
	return origin.Errorf(ErrFormatChanged, "source: %s is %s and cannot replace %s; add it as a new source", from.Place, is, was)
}
