package source

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/tabular"
)

const (
	defaultMaxAge  = time.Minute
	defaultMaxWait = 2 * time.Second
)

// Source is a spreadsheet that changes over time. It is a [tabular.Provider]:
// tools stay connected to it, and answer from its last good version during an
// update and after a failed one. It is safe for concurrent use.
//
// The first call after its maximum age starts a refresh. Between calls a source
// does nothing, except to retry a save that has failed.
type Source struct {
	opts Options
	// ctx ends with Close, and running counts the goroutines that it ends.
	ctx     context.Context
	cancel  context.CancelCauseFunc
	running sync.WaitGroup
	first   *refresh
	// consulted is closed once the first refresh has looked in the store.
	consulted  chan struct{}
	storage    *storage // nil with no store
	unreadable unreadable
	serving    atomic.Pointer[serving]

	mu        sync.Mutex
	from      *origin.Origin
	good      *version         // the version that answers, or nil
	served    *tabular.Dataset // the dataset from which the ones in serving were made
	dropped   int              // the number of the last version that was withdrawn
	instance  string           // a random name for this Source
	approved  bool
	due       time.Time // of the next refresh, or zero for never
	stale     bool
	deleted   bool
	deletions int   // how often the source has found itself deleted
	err       error // of the last update

	// One refresh runs at a time, and at most one waits for it.
	active, queued *refresh
	// Replacements are numbered in the order in which they start.
	replacements int         // the last number given out
	adopted      int         // the number of the replacement that set from
	replacing    int         // how many are running
	refused      replacement // the last update, if that was a replacement and failed

	seen       *stored.Record // the last record that the source read or wrote, or nil
	restoreErr error
	saving     saving
}

// serving is what calls read without a lock.
type serving struct {
	// now answers any call before due, and overdue a call that stopped waiting for a refresh.
	// Both are nil while there is no version, and notReady is then the error.
	now, overdue *tabular.Dataset
	notReady     *tabular.NotReadyError
	due          time.Time
}

// Open returns a source once it has a version: from Options.Store if that has
// one of this origin, and otherwise by reading the origin. opts may be nil.
// ctx bounds only this call. The caller closes the source.
func Open(ctx context.Context, from *Origin, opts *Options) (*Source, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s, err := Start(ctx, from, opts)
	if err != nil {
		return nil, err
	}
	if err := s.Wait(ctx); err != nil {
		_ = s.Close()
		return nil, err
	}
	return s, nil
}

// Start is [Open] without the waiting: the source is [Processing] at first,
// and stays usable if that fails. The error is only for bad arguments.
func Start(ctx context.Context, from *Origin, opts *Options) (*Source, error) {
	s := &Source{from: opaque.Open(from), consulted: make(chan struct{}), instance: rand.Text()}
	if err := s.configure(opts); err != nil {
		return nil, err
	}
	s.ctx, s.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.serve()
	s.first = s.newRefresh()
	s.launch(s.first)
	return s, nil
}

func (s *Source) configure(opts *Options) error {
	s.opts = *cmp.Or(opts, &Options{})
	if err := s.opts.check(s.from); err != nil {
		return err
	}
	switch {
	case s.from.Stored && s.opts.Store == nil:
		return errors.New("source: the origin Stored needs Options.Store")
	case s.opts.Store != nil && s.opts.Key == "" && s.from.Address == "":
		return fmt.Errorf("source: set Options.Key, since nothing else tells %s from other sources in the store", s.from.Place)
	case s.opts.Store != nil:
		s.storage = newStorage(&s.opts, s.from)
	}
	s.approved, s.opts.MaxWait = s.opts.Approved, cmp.Or(s.opts.MaxWait, defaultMaxWait)
	if report := s.opts.Progress; report != nil {
		var turn sync.Mutex // updates may overlap, but calls of Progress must not
		s.opts.Progress = func(done float64) {
			turn.Lock()
			defer turn.Unlock()
			report(done)
		}
	}
	return nil
}

// Wait waits for the end of the read that [Start] began, and returns its error
// if the source has no version.
func (s *Source) Wait(ctx context.Context) error {
	select {
	case <-s.first.done:
	case <-ctx.Done():
		return ctx.Err()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.good == nil {
		return cmp.Or(s.err, s.first.err)
	}
	// An upload that was not saved would be lost with the process.
	if unsaved := s.saving.unsaved; unsaved != nil && unsaved.Uploaded && unsaved.cause == readOrigin {
		return s.saving.err
	}
	return nil
}

// Dataset returns the last good version. If that has passed its maximum age, a
// refresh starts, and the call waits for it until it has run for
// Options.MaxWait; the dataset is marked stale if that was not enough. Before
// the first good version, and once the source is deleted, the error is
// [tabular.ErrNotReady], and [Source.Status] says why.
func (s *Source) Dataset(ctx context.Context) (*tabular.Dataset, error) {
	if s == nil {
		return nil, tabular.ErrNotReady
	}
	if v := s.serving.Load(); v.now != nil && !isDue(v.due) {
		return v.now, nil
	}
	r := s.refreshIfDue()
	settled := r == nil || tabular.IsPreview(ctx) || r.await(ctx)
	if err := ctx.Err(); err != nil && !settled {
		return nil, err
	}
	switch v := s.serving.Load(); {
	case v.now == nil && tabular.IsPreview(ctx):
		return nil, v.notReady
	case v.now == nil:
		return nil, v.notReady.Err
	case isDue(v.due) && (!settled || s.closed()):
		return v.overdue, nil
	default:
		return v.now, nil
	}
}

func (s *Source) closed() bool { return s.ctx.Err() != nil }

// closedErr is the error for an update of a closed source. The caller holds the lock.
func (s *Source) closedErr() error {
	if s.deleted {
		return origin.Errorf(ErrClosed, "%w", ErrDeleted)
	}
	return ErrClosed
}

func isDue(due time.Time) bool { return !due.IsZero() && time.Until(due) <= 0 }

// serve publishes the source's state, for calls to read without the lock. The caller holds the lock.
func (s *Source) serve() {
	next := &serving{due: s.due, notReady: &tabular.NotReadyError{Name: s.from.Name, Approved: s.approved, Err: tabular.ErrNotReady}}
	if s.deleted {
		next.notReady.Err = fmt.Errorf("%w: %w", tabular.ErrNotReady, ErrDeleted)
	}
	if s.good != nil {
		// Each dataset is made once, so that its pointer changes only when it does.
		before, generation := s.serving.Load(), s.generation()
		marked := func(stale bool) *tabular.Dataset {
			info := s.good.dataset.Info()
			info.Stale, info.Approved, info.Generation = stale, s.approved, generation
			for _, d := range []*tabular.Dataset{before.now, before.overdue} {
				if d != nil && s.served == s.good.dataset && d.Info().Stale == stale && d.Info().Approved == s.approved && d.Info().Generation == generation {
					return d
				}
			}
			return s.good.dataset.WithInfo(info)
		}
		next.now, next.overdue = marked(s.stale), marked(true)
		s.served = s.good.dataset
	}
	s.serving.Store(next)
}

// SetApproved grants or withdraws the approval for outside users. It holds
// from the next call, and for later versions. It is never stored.
func (s *Source) SetApproved(approved bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.approved = approved
	s.serve()
}

// Close ends any update or save. The last good version goes on answering, but
// is never updated. The error is always nil.
func (s *Source) Close() error {
	s.mu.Lock()
	s.cancel(ErrClosed)
	s.mu.Unlock()
	s.running.Wait()
	return nil
}
