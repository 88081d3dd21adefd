package source

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/snapshot"
	"github.com/rowcall/rowcall/tabular"
)

// version is the tables that an update found, and how it got them. It does
// not change once the source has accepted it.
type version struct {
	stored.Header
	// dataset is the previous version's own if the tables are the same. Otherwise
	// it has no version number at first.
	dataset *tabular.Dataset
	cause   cause

	// The rest matters only with a store.

	// base is the record that the version builds on, or that holds it. It is nil
	// if the store could not be read.
	base     *stored.Record
	upload   []byte           // an upload's bytes, until they are saved
	modified time.Time        // of a local file
	previous *tabular.Dataset // the version that it was checked against
	behind   bool             // whether a stored version's writer has stopped checking its origin
}

// cause says how a version came to be.
type cause int

const (
	readOrigin     cause = iota // the origin was read
	foundUnchanged              // the origin's stamp showed that it had not changed
	replaced                    // Replace read it
	readAgain                   // a stored upload was read again
	restored                    // the store has it, so there is nothing to save
)

// tables returns the version's dataset, or nil if there is no version.
func (v *version) tables() *tabular.Dataset {
	if v == nil {
		return nil
	}
	return v.dataset
}

func (v *version) number() int { return v.dataset.Info().Version }

// numbered returns a copy of the version that has a given number.
func (v *version) numbered(n int) *version {
	c, info := *v, v.dataset.Info()
	if info.Version != n {
		info.Version = n
		c.dataset = v.dataset.WithInfo(info)
	}
	return &c
}

// unchanged returns a copy of the version, for when the origin was just found not to have changed.
func (v *version) unchanged(checked time.Time) *version {
	c := *v
	c.Checked = checked
	if c.cause == restored {
		c.cause = foundUnchanged
	}
	return &c
}

// keepIfEqual takes over the dataset of last, which may be nil, if that has the
// same tables.
func (v *version) keepIfEqual(last *version) bool {
	if last == nil || !sameTables(last.dataset, v.dataset) {
		return false
	}
	v.dataset, v.Loaded = last.dataset, last.Loaded
	return true
}

func sameTables(a, b *tabular.Dataset) bool {
	return a == b || a != nil && b != nil && snapshot.Equal(a, b)
}

// load reads an origin's tables. The earlier dataset, which may be nil, says how
// to read ambiguous dates and numbers. After a failure, the version has at most a stamp.
func (s *Source) load(ctx context.Context, from *origin.Origin, earlier *tabular.Dataset, why cause) (*version, error) {
	recorded := &recording{wanted: s.storage != nil, always: why == replaced}
	started := time.Now()
	dataset, content, err := fetch(ctx, from, &s.opts, earlier, recorded)
	if content == nil {
		return nil, err
	}
	v := &version{dataset: dataset, cause: why, upload: recorded.upload, modified: content.Modified}
	v.Origin, v.Stamp, v.Checked, v.Loaded = hash(from.Address), content.Stamp, started, time.Now()
	v.Reader, v.Remote = release(), from.Remote
	if v.Uploaded = isUpload(from, content); v.Uploaded || why == replaced {
		v.UploadName = content.Name
	}
	if err == nil && s.storage != nil {
		v.Options, v.Digest = s.storage.options, recorded.digest
	}
	return v, err
}

// loadSuccessor loads a version to follow last, which may be nil, and checks it.
func (s *Source) loadSuccessor(ctx context.Context, from *origin.Origin, last *version, why cause) (*version, error) {
	next, err := s.load(ctx, from, last.tables(), why)
	if err != nil {
		return next, err
	}
	if next.previous = last.tables(); next.keepIfEqual(last) {
		return next, nil
	}
	if err := s.vet(ctx, next.previous, next); err != nil {
		return next, withPlace(from, err)
	}
	return next, nil
}

// vet returns an error if next must not take the place of last, which may be nil.
func (s *Source) vet(ctx context.Context, last *tabular.Dataset, next *version) error {
	if last != nil {
		if err := cmp.Or(checkFormat(last, next), checkNotBlank(last, next.dataset)); err != nil {
			return err
		}
	}
	return s.askHost(ctx, last, next)
}

// askHost runs Options.Check, if there is one.
func (s *Source) askHost(ctx context.Context, last *tabular.Dataset, next *version) error {
	if s.opts.Check == nil {
		return nil
	}
	return parallel.Run(ctx, func() error {
		if err := s.opts.Check(ctx, last, next.dataset); err != nil {
			return fmt.Errorf("%w: %w", ErrRejected, err)
		}
		return nil
	})
}

// checkFormat refuses a local file of another format than the last version's.
func checkFormat(last *tabular.Dataset, next *version) error {
	if was, is := last.Info().Format, next.dataset.Info().Format; was != is && !next.Remote {
		return origin.Errorf(ErrFormatChanged, "the file is %s and cannot replace %s; add it as a new source", is, was)
	}
	return nil
}

// checkNotBlank refuses an update that has none of the last version's columns, and
// no rows or only a few lines in one column. That is what an error message looks
// like when it is saved as a CSV.
func checkNotBlank(last, next *tabular.Dataset) error {
	const mostLines = 5
	old, lines := columnNames(last), 0
	if len(old) > 1 && len(columnNames(next)) == 1 {
		lines = mostLines
	}
	if slices.ContainsFunc(next.Tables(), func(t *tabular.Table) bool { return t.Len() > lines }) {
		return nil
	}
	if slices.ContainsFunc(columnNames(next), func(name string) bool { return suggest.Find(name, old) >= 0 }) {
		return nil
	}
	return origin.Errorf(ErrEmpty, "it has hardly any cells and none of the last version's columns, so it may be an error message and not the data; open it and see")
}

func columnNames(d *tabular.Dataset) (names []string) {
	for _, t := range d.Tables() {
		for _, c := range t.Columns() {
			names = append(names, c.Name())
		}
	}
	return names
}
