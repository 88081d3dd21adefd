package source

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
)

// A failed save is retried after a wait that doubles from the first to the longest.
const firstRetry, longestRetry = time.Second, time.Minute

// saving is the state of a source's saves. The source's lock guards it.
type saving struct {
	unsaved   *version // the newest accepted version, while the store lacks it
	attempted bool     // whether a save of that version has failed
	inLine    bool     // whether a save is waiting for its turn
	retrying  bool     // whether a goroutine is repeating a failed save

	err     error // why the last save failed, if it can be retried
	refusal error // why the last save was refused for good
}

// savesFirst reports whether a version has to be saved before it answers. With
// other writers, only the store can say what its number is.
func (s *Source) savesFirst() bool { return s.storage != nil && stored.IsShared(s.storage.Store) }

// save waits for its turn and then writes the newest version, so that an older one
// is never written last. Only Close interrupts it. If no caller awaits the outcome
// and another save is already waiting, it leaves the work to that one.
func (s *Source) save(awaited bool) error {
	if s.storage == nil {
		return nil
	}
	s.mu.Lock()
	inLine := s.saving.inLine
	s.saving.inLine = true
	s.mu.Unlock()
	if inLine && !awaited {
		return nil
	}
	s.storage.turn <- struct{}{} // Its holder returns as soon as the source is closed.
	defer func() { <-s.storage.turn }()

	s.mu.Lock()
	c := commit{Source: s, next: s.saving.unsaved, retry: s.saving.attempted, maxAge: s.maxAge(), known: s.seen}
	refusal := s.saving.refusal
	s.saving.inLine = false
	s.mu.Unlock()
	if c.next == nil {
		return refusal // An earlier save has dealt with the caller's version.
	}
	var saved *version
	err := parallel.Try(func() (err error) {
		saved, err = c.run(s.ctx)
		return err
	})

	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil && saved == nil && !errors.Is(err, ErrDeleted) {
		return s.saveFailed(c.next, err)
	}
	s.saveEnded(c.next, saved, err)
	return err
}

// saveEnded publishes the version that the store holds after a save of next. If err
// is set, that is another writer's, or nil after a deletion. The caller holds the lock.
func (s *Source) saveEnded(next, saved *version, err error) {
	s.saving.err, s.saving.refusal = nil, err
	if saved == nil {
		s.markDeleted()
		return
	}
	if s.saving.unsaved != next { // A newer version is waiting, or the tables were dropped.
		if s.savesFirst() && saved.cause == restored && s.saving.unsaved != nil {
			s.publish(saved)
		}
		return
	}
	s.saving.unsaved, s.err = nil, cmp.Or(err, s.err)
	if isReplacementOf(&saved.Header, next) {
		s.from = opaque.Open(Stored())
	}
	if saved.cause != restored { // The other writer's upload had to be read again.
		s.saving.unsaved = saved
		s.retryLater()
	}
	if s.good == next && saved.dataset == next.dataset { // It has been answering already.
		s.good, s.seen = saved, saved.base
		return
	}
	s.publish(saved)
}

// saveFailed lets a version answer although the store lacks it, and sees to it
// that the save is retried. The caller holds the lock.
func (s *Source) saveFailed(next *version, cause error) error {
	s.saving.err, s.saving.refusal = notSaved(cause), nil
	if s.saving.unsaved == next && !s.saving.attempted {
		s.saving.attempted = true
		if s.savesFirst() && !s.closed() {
			s.publish(next)
		}
	}
	s.retryLater()
	return s.saving.err
}

func notSaved(cause error) error { return fmt.Errorf("source: %w: %w", ErrNotSaved, cause) }

// retryLater repeats the save until the store has the newest version or the
// source is closed. The caller holds the lock.
func (s *Source) retryLater() {
	if s.saving.retrying || s.closed() {
		return
	}
	s.saving.retrying = true
	s.running.Go(func() {
		for wait, again := firstRetry, true; again; wait = min(2*wait, longestRetry) {
			select {
			case <-time.After(wait):
			case <-s.ctx.Done():
				return
			}
			_ = s.save(false) // Status reports the outcome.
			s.mu.Lock()
			again = s.saving.unsaved != nil
			s.saving.retrying = again
			s.mu.Unlock()
		}
	})
}
