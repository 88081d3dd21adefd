package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/snapshot"
	"github.com/rowcall/rowcall/tabular"
)

// The errors of a [Source], for use with [errors.Is].
var (
	// ErrFormatChanged refuses a file of another format than the one it would replace.
	ErrFormatChanged = errors.New("a file can be replaced only by one of its format")
	// ErrSuperseded means that a later replacement finished first, and stands.
	ErrSuperseded = errors.New("source: a later replacement has taken this one's place")
	// ErrNotSaved means that the new version is being served, but that the store does not have it.
	ErrNotSaved = errors.New("the version is in use but could not be saved")
	// ErrSnapshot means that what the store holds is damaged, of a later format,
	// or was made from another origin or with other read options.
	ErrSnapshot = snapshot.ErrUnreadable
	// ErrClosed refuses an update of a closed source.
	ErrClosed = errors.New("source: the source is closed")
)

const (
	defaultMaxAge  = time.Minute
	defaultMaxWait = 2 * time.Second
)

// Source is a spreadsheet that changes over time. It is a [tabular.Provider]:
// tools stay connected to it, and answer from its last good version during an
// update and after a failed one. It is safe for concurrent use.
//
// A source does nothing between calls. The first call after its maximum age
// starts a refresh.
type Source struct {
	opts Options
	// ctx ends with Close, and running counts the goroutines that it ends.
	ctx     context.Context
	cancel  context.CancelCauseFunc
	running sync.WaitGroup
	first   *refresh
	// consulted closes once the first refresh has looked in the store.
	consulted  chan struct{}
	keeper     *keeper // nil with no store
	unreadable unreadable
	serving    atomic.Pointer[serving]

	mu       sync.Mutex
	from     *origin.Origin
	good     *version         // nil before the first
	served   *tabular.Dataset // what the datasets being served were made from
	floor    int              // the highest version number that the store has had
	approved bool
	due      time.Time // zero for never
	stale    bool
	err      error // of the last update

	// One refresh runs at a time, and at most one waits for it.
	active, queued *refresh
	// Replacements are numbered as they start. adopted gave the origin.
	replacements, adopted, replacing int
	refused                          replacement // the last update, if that was a replacement and failed

	saveInLine           bool // a save is waiting for the store, and will take the latest version
	storeErr, restoreErr error
}

// version is the tables of one version, and how they came to be.
type version = snapshot.Snapshot

// serving is what calls read without a lock.
type serving struct {
	// now is for any call before due, and overdue for one that gave up waiting.
	// Both are nil before the first version.
	now, overdue *tabular.Dataset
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
	s := &Source{from: opaque.Open(from), consulted: make(chan struct{})}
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
		s.keeper = newKeeper(&s.opts, s.from)
	}
	s.approved, s.opts.MaxWait = s.opts.Approved, cmp.Or(s.opts.MaxWait, defaultMaxWait)
	if report := s.opts.Progress; report != nil {
		var turn sync.Mutex // updates may overlap, and its calls must not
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
	// An upload that was not saved would be lost with the process.
	if s.good == nil || errors.Is(s.first.err, ErrNotSaved) && s.from.Address == "" && s.storeErr != nil {
		return s.first.err
	}
	return nil
}

// Dataset returns the last good version. If that has passed its maximum age, a
// refresh starts, and the call waits for it until it has run for
// Options.MaxWait; the dataset is marked stale if that was not enough. Before
// the first good version the error is [tabular.ErrNotReady], and
// [Source.Status] says why.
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
	case v.now == nil:
		return nil, tabular.ErrNotReady
	case isDue(v.due) && (!settled || s.closed()):
		return v.overdue, nil
	default:
		return v.now, nil
	}
}

func (s *Source) closed() bool { return s.ctx.Err() != nil }

func isDue(due time.Time) bool { return !due.IsZero() && time.Until(due) <= 0 }

// serve hands the source's state to calls. The caller holds the lock.
func (s *Source) serve() {
	next := &serving{due: s.due}
	if s.good != nil {
		// Each dataset is made once, so that its pointer changes only when it does.
		before := s.serving.Load()
		marked := func(stale bool) *tabular.Dataset {
			info := s.good.Dataset.Info()
			info.Stale, info.Approved = stale, s.approved
			for _, d := range []*tabular.Dataset{before.now, before.overdue} {
				if d != nil && s.served == s.good.Dataset && d.Info().Stale == stale && d.Info().Approved == s.approved {
					return d
				}
			}
			return tabular.NewDataset(info, s.good.Dataset.Tables()...)
		}
		next.now, next.overdue = marked(s.stale), marked(true)
		s.served = s.good.Dataset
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

// Close ends any update and waits for that. The last good version
// goes on answering, but is never updated. The error is always nil.
func (s *Source) Close() error {
	s.mu.Lock()
	s.cancel(ErrClosed)
	s.mu.Unlock()
	s.running.Wait()
	return nil
}

// Delete closes the source and removes its version from the store.
func (s *Source) Delete(ctx context.Context) error {
	_ = s.Close()
	if s.keeper == nil {
		return nil
	}
	if err := s.keeper.delete(ctx); err != nil {
		return fmt.Errorf("source: deleting the stored version: %w", err)
	}
	return nil
}
