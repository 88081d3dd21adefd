package catalog

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// storeTimeout is how long a call waits for the store if it can answer without it.
const storeTimeout = 2 * time.Second

// loaded is an entry's source while it is in memory.
type loaded struct {
	state  *state // from which it was opened, without the tables
	source *source.Source
	view   tabular.Provider
	tables []*tabular.Table // as they were opened
}

// holds reports whether the source has the tables and settings of a state.
func (l *loaded) holds(s *state) bool {
	return l.state.Revision == s.Revision && l.state.Update == s.Update
}

// size returns about how many bytes the source takes, with the indexes that
// queries have built so far.
func (l *loaded) size() int64 {
	const perSource, perColumn = 8 << 10, 1 << 10
	size := l.state.DatasetSize
	for _, t := range l.tables {
		for _, c := range opaque.Open(t).Columns {
			size += perColumn + int64(index.Size(c.Cells()))
		}
	}
	// A row scope and the table of all tabs each make a copy, which cannot be measured.
	copies := int64(1)
	if len(l.tables) > 1 {
		copies++
	}
	if len(l.state.Settings.View) > 0 {
		copies++
	}
	return perSource + 4*int64(len(l.state.Catalog)) + copies*size
}

// Dataset implements [tabular.Provider]. It returns what the caller may see of
// the version that the store has now, and loads that if it is not in memory. If
// the store is down, a source that is in memory answers as stale. If there is no
// such source or no good version, the error wraps [tabular.ErrNotReady].
func (e *Entry) Dataset(ctx context.Context) (*tabular.Dataset, error) {
	if e == nil {
		return nil, tabular.ErrNotReady
	}
	for {
		l, stale, err := e.open(ctx)
		switch {
		case isOvertaken(err):
			continue
		case err != nil:
			return nil, err
		}
		dataset, err := l.view.Dataset(ctx)
		if err != nil || !stale {
			return dataset, err
		}
		info := dataset.Info()
		info.Stale = true
		return dataset.WithInfo(info), nil
	}
}

// open returns the entry's source. It is stale if the store could not confirm it.
func (e *Entry) open(ctx context.Context) (l *loaded, stale bool, err error) {
	c := e.tenant.catalog
	if err := c.check(ctx); err != nil {
		return nil, false, err
	}
	l = c.memory.useSource(e.name)
	s, err := e.poll(ctx, l)
	switch {
	case err != nil && l != nil && ctx.Err() == nil && !errors.Is(err, source.ErrSnapshot):
		return l, true, nil
	case err != nil:
		return nil, false, err
	case l != nil && l.holds(s):
		return l, false, nil
	}
	if l != nil {
		c.memory.dropSource(e.name)
	}
	switch {
	case !s.exists():
		return nil, false, e.notReady(ctx, s, fmt.Errorf("%w: %w", tabular.ErrNotReady, s.whyMissing()))
	case !s.hasTables():
		return nil, false, e.notReady(ctx, s, tabular.ErrNotReady)
	}
	// Callers share a load only if they have seen the same record, so none gets an older one.
	select {
	case result := <-c.loading.DoChan(e.name+s.Revision+s.Update, func() (any, error) { return e.load(c.ctx, s) }):
		l, _ = result.Val.(*loaded)
		return l, false, result.Err
	case <-ctx.Done():
		return nil, false, ctx.Err()
	}
}

// notReady adds to the error of a preview whether the source is approved.
func (e *Entry) notReady(ctx context.Context, s *state, err error) error {
	if !tabular.IsPreview(ctx) {
		return err
	}
	return &tabular.NotReadyError{Name: e.key, Approved: s.Settings.Options.Approved, Err: err}
}

// poll returns the entry's state. If that is still the state of l, which may be nil,
// it takes only one small read.
func (e *Entry) poll(ctx context.Context, l *loaded) (*state, error) {
	if l == nil {
		return e.read(ctx, stored.HeaderOnly)
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	switch record, err := e.object().Read(ctx, stored.HeaderOnly, l.state.Record); {
	case err != nil:
		return nil, err
	case record == l.state.Record:
		return l.state, nil
	default:
		return stateOf(record)
	}
}

// load opens the entry's source with the settings of a state, and keeps it in memory.
func (e *Entry) load(ctx context.Context, s *state) (_ *loaded, err error) {
	defer parallel.Recover(&err)
	from := source.Stored()
	if s.Link != "" {
		if from, err = stored.Call(ctx, func(ctx context.Context) (*source.Origin, error) { return e.resolve(ctx, s.Link) }); err != nil {
			return nil, err
		}
	}
	l := &loaded{state: s}
	if l.source, err = (&update{Entry: e, next: s.metadata, revision: s.Revision}).start(ctx, from); err != nil {
		return nil, err
	}
	memory := e.tenant.catalog.memory
	defer memory.endLoad(l)
	memory.beginLoad(e.name, l)
	if err := e.await(ctx, l); err != nil {
		_ = l.source.Close()
		return nil, err
	}
	memory.keepSource(e.name, l)
	return l, nil
}

// await waits until a source that has just been started can answer.
func (e *Entry) await(ctx context.Context, l *loaded) error {
	openErr := l.source.Wait(ctx)
	// The source has read the record anew. Newer tables must not be shown under an older view.
	switch now, err := e.poll(ctx, l); {
	case err != nil:
		return err
	case now.Revision != l.state.Revision:
		return errChanged
	case openErr != nil:
		return openErr
	}
	dataset, err := l.source.Dataset(tabular.WithPreview(ctx))
	if err != nil {
		return err
	}
	l.tables = dataset.Tables()
	l.view, err = e.tenant.catalog.view(l.source, &l.state.Settings)
	return err
}
