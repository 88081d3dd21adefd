package source

import (
	"context"
	"time"
)

// refresh is one reading of the origin, which any number of callers share.
type refresh struct {
	ctx    context.Context
	cancel context.CancelCauseFunc
	// settled is closed once calls can see the outcome, and done once that has
	// been saved too. err is set by then.
	settled, done chan struct{}
	err           error
	saves         bool // whether it ends with a save

	// The source's lock guards the rest. The deadline is set before calls see it.
	deadline time.Time // after which calls no longer wait
	waiters  int       // the callers of Refresh that are waiting
	needed   bool      // whether tools are waiting, so that it goes on if those callers leave
	asked    bool      // whether the host called Refresh, which reads the origin whatever its stamp says
}

func (s *Source) newRefresh() *refresh {
	r := &refresh{settled: make(chan struct{}), done: make(chan struct{})}
	r.ctx, r.cancel = context.WithCancelCause(s.ctx)
	return r
}

// Refresh reads the origin again. Content that has not changed makes no new
// version. After a failure the last good version goes on answering, marked stale.
//
// Once Refresh returns nil, the source has every edit that its origin had before
// the call. The origin of a replica is the store: it then has every version that
// was saved before the call, but not an edit that its writer has yet to read.
//
// A call that finds a refresh under way does not join it, since it may have missed
// an edit. All such calls share the next refresh. That one stops when all of their
// contexts have ended, unless tools are waiting for it too.
func (s *Source) Refresh(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	r, err := s.enqueue()
	if err != nil {
		return err
	}
	select {
	case <-r.done:
		return r.err
	case <-ctx.Done():
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.waiters--; r.waiters == 0 && !r.needed {
		r.cancel(ctx.Err())
		if s.queued == r {
			s.queued = nil
		}
	}
	return ctx.Err()
}

func (s *Source) enqueue() (*refresh, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed() {
		return nil, s.closedErr()
	}
	if s.queued == nil {
		s.queued = s.newRefresh()
		s.queued.asked = true
	}
	r := s.queued
	r.waiters++
	if s.active == nil {
		s.launch(r)
	}
	return r, nil
}

// refreshIfDue returns the refresh that a call should wait for, if any.
func (s *Source) refreshIfDue() *refresh {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !isDue(s.due) && s.good != nil {
		return nil
	}
	if s.active == nil && isDue(s.due) && !s.closed() {
		s.launch(s.newRefresh())
	}
	if s.active != nil {
		s.active.needed = true
	}
	return s.active
}

// launch makes r the active refresh. The caller holds the lock.
func (s *Source) launch(r *refresh) {
	s.active, s.queued = r, nil
	if r.deadline.IsZero() {
		r.deadline = time.Now().Add(s.opts.MaxWait)
	}
	s.running.Go(func() {
		defer close(r.done)
		defer r.cancel(nil)
		r.err = s.update(r)
		// Unless the version waits for its save, a slow store holds up no later refresh.
		if s.savesFirst() {
			defer s.handOver(r)
		} else {
			s.handOver(r)
		}
		if r.saves {
			r.err = s.save(r.asked || r == s.first)
		}
	})
}

// handOver ends r's turn, and starts the next refresh if one is waiting or due.
func (s *Source) handOver(r *refresh) {
	s.mu.Lock()
	defer s.mu.Unlock()
	close(r.settled)
	s.active = nil
	switch {
	case s.queued != nil:
		s.launch(s.queued)
	// A restarted host answers at once, and catches up in the background. A catalog
	// reopens sources all the time, so its calls wait as they do for any refresh.
	case r == s.first && s.stale && s.err == nil && isDue(s.due) && !s.closed() && s.storage.Complete == nil:
		catchUp := s.newRefresh()
		catchUp.deadline = time.Now()
		s.launch(catchUp)
	}
}

// await waits briefly, and reports whether the refresh has settled.
func (r *refresh) await(ctx context.Context) bool {
	if left := time.Until(r.deadline); left > 0 {
		timer := time.NewTimer(left)
		defer timer.Stop()
		select {
		case <-r.settled:
		case <-timer.C:
		case <-ctx.Done():
		}
	}
	select {
	case <-r.settled:
		return true
	default:
		return false
	}
}
