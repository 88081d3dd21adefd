package folder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

const (
	// fileMaxAge backs up Sync, which misses a save that keeps the size and time.
	fileMaxAge = time.Second
	// maxWait is how long a call waits for its own file to be saved and read.
	maxWait = 2 * time.Second
	// A file that was modified within recently, and whose reading has not begun
	// after startWait, is taken to be still in the hands of its writer.
	recently  = 10 * time.Second
	startWait = 500 * time.Millisecond
	// pollEvery is how often a file is checked for more writes while it is read.
	pollEvery = 25 * time.Millisecond
)

// book is one spreadsheet, as the provider that the collection holds.
type book struct {
	source atomic.Pointer[source.Source]    // nil until it is first read
	opened atomic.Pointer[tabular.Provider] // takes the place of source for a file that has an Opener
	latest atomic.Pointer[reading]          // under way or finished; nil before the first
}

// reading is one attempt, in the background, to bring a book up to date.
type reading struct {
	entry  entry
	cancel context.CancelFunc
	begun  atomic.Bool // the source has stopped waiting for the file to be saved
	done   chan struct{}
	err    error // set before done closes
}

// Dataset returns the spreadsheet's current version. If the file is being read
// again, the call waits briefly for that, and otherwise gets a stale version.
func (b *book) Dataset(ctx context.Context) (*tabular.Dataset, error) {
	if opened := b.opened.Load(); opened != nil {
		return (*opened).Dataset(ctx)
	}
	if tabular.IsPreview(ctx) || !b.isReading() {
		return b.source.Load().Dataset(ctx)
	}
	select {
	case <-b.latest.Load().done:
		return b.source.Load().Dataset(ctx)
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(maxWait):
	}
	dataset, err := b.source.Load().Dataset(tabular.WithPreview(ctx)) // it has waited enough
	if err != nil {
		return nil, err
	}
	info := dataset.Info()
	info.Stale = true
	return dataset.WithInfo(info), nil
}

func (b *book) isReading() bool {
	r := b.latest.Load()
	if r == nil {
		return false
	}
	select {
	case <-r.done:
		return false
	default:
		return true
	}
}

// status reports whether the book has a version, and why its last update failed.
// Its first reading must have been started.
func (b *book) status() (ready bool, err error) {
	if s := b.source.Load(); s != nil {
		status := s.Status()
		return status.Version > 0, status.Err
	}
	r := b.latest.Load()
	if b.opened.Load() != nil && b.isReading() {
		return true, nil
	}
	if b.isReading() {
		return false, fmt.Errorf("%s: %w, and will be read once it is saved", r.entry.key, source.ErrChanging)
	}
	return b.opened.Load() != nil, r.err
}

func (b *book) close() {
	if r := b.latest.Load(); r != nil {
		r.cancel()
		<-r.done
	}
	if s := b.source.Load(); s != nil {
		_ = s.Close() // it never fails
	}
	b.replaceOpened(nil)
}

// replaceOpened sets the provider that an Opener gave, and closes the one before.
func (b *book) replaceOpened(next *tabular.Provider) {
	if earlier := b.opened.Swap(next); earlier != nil {
		if closer, ok := (*earlier).(io.Closer); ok {
			_ = closer.Close() // nothing is lost if it fails
		}
	}
}

// forget removes a closed book's tables from the store, if there is one.
func (b *book) forget(ctx context.Context) error {
	if s := b.source.Load(); s != nil {
		return s.Delete(ctx)
	}
	return nil
}

// isBehind reports whether e has changed since the book's latest reading, and
// that has finished. A link is read once, and then refreshes itself.
func (b *book) isBehind(e entry) bool {
	r := b.latest.Load()
	return r == nil || e.file != nil && !b.isReading() && !sameSave(r.entry.file, e.file)
}

// startReading begins to bring the book up to date with e, until ctx ends.
func (b *book) startReading(ctx context.Context, e entry, opts source.Options) *reading {
	ctx, cancel := context.WithCancel(ctx)
	r := &reading{entry: e, cancel: cancel, done: make(chan struct{})}
	b.latest.Store(r)
	go func() {
		defer close(r.done)
		defer cancel()
		r.err = parallel.Try(func() error { return b.read(ctx, e, opts) })
	}()
	return r
}

// read refreshes the book's source. It starts a new one if there is none, or if
// the file was saved in another format.
func (b *book) read(ctx context.Context, e entry, given source.Options) error {
	if e.open != nil {
		b.latest.Load().begun.Store(true)
		opened, err := parallel.Call(ctx, func() (tabular.Provider, error) { return e.open(ctx, e.key) })
		if err == nil && opened != nil {
			b.replaceOpened(&opened)
		}
		return err
	}
	if earlier := b.source.Load(); earlier != nil {
		if err := earlier.Refresh(ctx); !errors.Is(err, source.ErrFormatChanged) {
			return err
		}
		if err := earlier.Delete(ctx); err != nil { // or the new source would start from its stored version
			return err
		}
	} else if settle := opaque.Open(e.from).Settle; settle != nil {
		// A new source reads at once, and would serve the rows written so far.
		if err := settle(ctx); err != nil {
			return fmt.Errorf("%s: %w", e.key, err)
		}
	}
	opts := given
	opts.Description = strings.TrimSpace(opts.Description + " " + e.description)
	opts.Progress = func(float64) { b.latest.Load().begun.Store(true) }
	if opts.Key != "" {
		opts.Key += " " + e.key
	}
	if e.file != nil {
		opts.MaxAge = cmp.Or(opts.MaxAge, fileMaxAge)
	}
	s, err := source.Start(ctx, e.from, &opts)
	if err != nil {
		return err
	}
	b.source.Store(s)
	if err := s.Wait(ctx); err != nil || !errors.Is(s.Status().Err, source.ErrFormatChanged) {
		return err
	}
	return b.read(ctx, e, given) // The store has it in its earlier format.
}

// awaitUnlessWritten waits for the reading to end, or until its file is seen to
// be still in the hands of a writer. It fails only if ctx ends.
func (r *reading) awaitUnlessWritten(ctx context.Context) error {
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	for start := time.Now(); ; {
		select {
		case <-r.done:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-poll.C:
		}
		file := r.entry.file
		if file == nil {
			continue
		}
		now, err := os.Stat(r.entry.key)
		heldUp := !r.begun.Load() && time.Since(start) > startWait && time.Since(file.ModTime()) < recently
		if err != nil || !sameSave(file, now) || heldUp {
			return nil
		}
	}
}
