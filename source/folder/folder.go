// Package folder keeps a knowledge base in step with the spreadsheets in some
// folders, as people add, save and delete them. Single files and links may
// stand beside the folders.
//
// Nothing is watched in the background. Call [Folder.Sync] before each tool
// call, or on a timer: when nothing has changed, it costs one stat for each file.
package folder

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// Collection is what a [Folder] puts its spreadsheets in, such as a
// discovery.KnowledgeBase.
type Collection interface {
	Add(sources ...tabular.Provider)
	Remove(source tabular.Provider) bool
}

// Options configures a [Folder]. Nil and the zero value are the defaults.
type Options struct {
	// Source is the options of every spreadsheet. The names of a file's
	// subfolders are added to its Description, and its path or link to a Key.
	// Its Progress is not called. A file that is gone is deleted from its Store.
	Source source.Options
	// Connections read the places that are links. With none, a link is an error.
	Connections []source.Connection
	// Openers adds other kinds of file, such as recipes, by how their names end
	// in lower case. The function is called when such a file is new or was saved
	// again. If its provider has a Close method, the Folder calls that when it is done.
	Openers map[string]Opener
	// Progress, if not nil, is told the share of the spreadsheets that a Sync has
	// dealt with. Calls never overlap.
	Progress func(done float64)
}

// Opener returns the provider for the file at an absolute path. ctx bounds only the call.
type Opener func(ctx context.Context, path string) (tabular.Provider, error)

// Folder follows the spreadsheets at some places. It is safe for concurrent use.
type Folder struct {
	into   Collection
	places []string
	opts   Options

	// ctx ends with Close, and stops the readings that are under way.
	ctx    context.Context
	cancel context.CancelFunc

	turn     chan struct{} // a lock that a caller can stop waiting for; it guards the fields below
	books    map[string]*book
	reported map[string]bool // the text of each problem that the last Sync found
}

// New returns a Folder that keeps into in step with places, each of which is a
// folder, a file or a link. It reads nothing until [Folder.Sync]. The caller
// closes it.
//
// A folder is read with its subfolders. Of its files, those are taken whose
// names end as a spreadsheet's do. Names that start with a dot, Excel's lock
// files, and symbolic links to other folders are skipped.
func New(into Collection, places []string, opts *Options) (*Folder, error) {
	if into == nil {
		return nil, errors.New("folder: the collection is nil")
	}
	f := &Folder{into: into, places: slices.Clone(places), opts: *cmp.Or(opts, &Options{}), turn: make(chan struct{}, 1), books: map[string]*book{}}
	if err := f.opts.Source.Validate(); err != nil {
		return nil, err
	}
	f.ctx, f.cancel = context.WithCancel(context.Background())
	return f, nil
}

// Report is what one [Folder.Sync] found.
type Report struct {
	// Ready counts the spreadsheets that have a version to answer from.
	Ready int
	// Problems says why places or spreadsheets could not be read. A problem that
	// lasts is reported once. A spreadsheet that turns bad goes on answering from
	// its last good version, marked stale.
	Problems []error
}

// Sync reads the spreadsheets that are new or were saved again, and removes
// those that are gone. It fails only if ctx ends or the Folder is closed.
//
// It does not wait for a file that a program is still writing. That file is
// read in the background once it is saved, and only calls on it wait meanwhile.
func (f *Folder) Sync(ctx context.Context) (Report, error) {
	if err := f.lock(ctx); err != nil {
		return Report{}, err
	}
	defer f.unlock()
	entries, problems := list(ctx, &f.opts, f.places)
	if err := ctx.Err(); err != nil {
		return Report{}, err // the list may be short, and nothing must be removed for that
	}
	books, gone := f.match(entries)
	for _, b := range gone {
		if err := b.forget(ctx); err != nil {
			problems = append(problems, err)
		}
	}
	advance := f.progress(ctx, len(books))
	err := parallel.Do(ctx, len(books), func(i int) error {
		if books[i].isBehind(entries[i]) {
			if err := books[i].startReading(f.ctx, entries[i], f.opts.Source).awaitUnlessWritten(ctx); err != nil {
				return err
			}
		}
		return advance()
	})
	if err != nil {
		return Report{}, err
	}
	return f.report(books, problems), nil
}

// match returns the book of each entry. It adds the new ones to the collection,
// and removes and returns those that have no entry.
func (f *Folder) match(entries []entry) (books []*book, gone map[string]*book) {
	gone = maps.Clone(f.books)
	books = make([]*book, len(entries))
	for i, e := range entries {
		if f.books[e.key] == nil {
			f.books[e.key] = &book{}
			f.into.Add(f.books[e.key])
		}
		books[i] = f.books[e.key]
		delete(gone, e.key)
	}
	for key := range gone {
		f.remove(key)
	}
	return books, gone
}

func (f *Folder) remove(key string) {
	f.into.Remove(f.books[key])
	f.books[key].close()
	delete(f.books, key)
}

// progress returns a function that reports one more of total spreadsheets as done.
func (f *Folder) progress(ctx context.Context, total int) func() error {
	if f.opts.Progress == nil {
		return func() error { return nil }
	}
	var mu sync.Mutex
	done := 0
	return func() error {
		return parallel.Notify(ctx, func() {
			mu.Lock()
			defer mu.Unlock()
			done++
			f.opts.Progress(float64(done) / float64(total))
		})
	}
}

func (f *Folder) report(books []*book, problems []error) (report Report) {
	for _, b := range books {
		ready, err := b.status()
		if ready {
			report.Ready++
		}
		if err != nil {
			problems = append(problems, err)
		}
	}
	before := f.reported
	f.reported = map[string]bool{}
	for _, problem := range problems {
		text := problem.Error()
		if !before[text] && !f.reported[text] {
			report.Problems = append(report.Problems, problem)
		}
		f.reported[text] = true
	}
	return report
}

// Close removes the spreadsheets from the collection, and stops reading them.
// It never fails.
func (f *Folder) Close() error {
	f.cancel()
	f.turn <- struct{}{}
	defer f.unlock()
	for key := range f.books {
		f.remove(key)
	}
	return nil
}

func (f *Folder) lock(ctx context.Context) error {
	select {
	case f.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	if f.ctx.Err() != nil {
		f.unlock()
		return source.ErrClosed
	}
	return nil
}

func (f *Folder) unlock() { <-f.turn }
