package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/source"
)

// How long a source answers before it looks at its origin again. For a file
// that only backs up sync, which misses a save that keeps the size and time.
const (
	fileMaxAge = time.Second
	linkMaxAge = time.Minute
)

// library keeps a knowledge base in step with files, folders and links.
type library struct {
	*discovery.KnowledgeBase
	places   []string
	services services
	options  source.Options

	turn  chan struct{} // held by sync, and guards the rest
	books map[string]*book
	// faults holds the text of each that the last sync found.
	faults map[string]bool
}

// book is one spreadsheet of a library.
type book struct {
	*source.Source
	read fs.FileInfo // the file as it was when last read; nil for a link
}

func (a *app) newLibrary(places []string) *library {
	return &library{
		KnowledgeBase: discovery.New(nil), places: places, services: a.services, options: a.options,
		turn: make(chan struct{}, 1), books: map[string]*book{},
	}
}

// sync reads the spreadsheets that are new or were saved again, and drops those
// that are gone. It returns the faults that have arisen since the last sync,
// none of which stops it. progress is told the share that is done.
func (l *library) sync(ctx context.Context, progress func(done float64)) (faults []error, err error) {
	select {
	case l.turn <- struct{}{}:
		defer func() { <-l.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	entries, all := list(ctx, l.services, l.places)
	present := map[string]bool{}
	for i, e := range entries {
		progress(float64(i) / float64(len(entries)))
		present[e.key] = true
		if err := l.read(ctx, e); ctx.Err() != nil {
			break
		} else if err != nil {
			all = append(all, err)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	for key := range l.books {
		if !present[key] {
			l.drop(key)
		}
	}
	known := l.faults
	l.faults = map[string]bool{}
	for _, fault := range all {
		text := fault.Error()
		if !known[text] && !l.faults[text] {
			faults = append(faults, fault)
		}
		l.faults[text] = true
	}
	return faults, nil
}

// read brings one spreadsheet up to date, and returns what is wrong with it.
// One that turns bad goes on answering from its last good version, marked stale.
func (l *library) read(ctx context.Context, e entry) error {
	b := l.books[e.key]
	if b == nil {
		options := l.options
		options.Description, options.MaxAge = e.description, linkMaxAge
		if e.file != nil {
			options.MaxAge = fileMaxAge
		}
		s, err := source.Start(ctx, e.from, &options)
		if err != nil {
			return err
		}
		b = &book{s, e.file}
		l.books[e.key] = b
		l.Add(s)
	}
	_ = b.Wait(ctx) // the status has any error
	if e.file != nil && !sameSave(b.read, e.file) {
		if err := b.Refresh(ctx); ctx.Err() != nil {
			return err
		}
		b.read = e.file
	}
	err := b.Status().Err
	if errors.Is(err, source.ErrFormatChanged) {
		l.drop(e.key)
		return l.read(ctx, e)
	}
	return err
}

func sameSave(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

// isEmpty reports whether nothing could be read. No sync may be under way.
func (l *library) isEmpty() bool {
	for _, b := range l.books {
		if b.Status().Version > 0 {
			return false
		}
	}
	return true
}

func (l *library) drop(key string) {
	l.Remove(l.books[key].Source)
	_ = l.books[key].Close() // it never fails
	delete(l.books, key)
}

// close waits for any sync, whose context should have ended.
func (l *library) close() {
	l.turn <- struct{}{}
	for key := range l.books {
		l.drop(key)
	}
}
