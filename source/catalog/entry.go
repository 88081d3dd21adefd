package catalog

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Entry is the source of one tenant and key, whether or not there is one now. It
// holds no data, needs no closing, and is safe for concurrent use.
//
// A method that changes the source returns nil only once the store has the
// change. After an error that wraps [source.ErrNotSaved] or a context's error,
// the change was made whole or not at all; after any other, it was not made.
type Entry struct {
	tenant *Tenant
	key    string
	name   string // of its record in the store
}

// Key returns the entry's key.
func (e *Entry) Key() string { return e.key }

// Add adds an upload, such as [source.Bytes] or [source.Reader]. A [source.File]
// is copied. settings may be nil. If the key is in use, the error is [ErrExists].
//
// A file that cannot be read is added all the same, as a failed source with no
// version, and the error says why. [Entry.Replace] can then repair it, and so can
// [Entry.Retry] after [Entry.Configure].
func (e *Entry) Add(ctx context.Context, file *source.Origin, settings *Settings) error {
	u, err := e.newUpdate("", settings)
	if err != nil {
		return err
	}
	if u.upload, err = e.receive(ctx, file, &u.next); err != nil {
		return err
	}
	return e.add(ctx, u.run)
}

// AddLink adds what a person pasted, which the tenant's connections must know:
// see [Options.Connections]. It is refreshed as it ages. Otherwise it is like [Entry.Add].
func (e *Entry) AddLink(ctx context.Context, link string, settings *Settings) error {
	u, err := e.newUpdate(link, settings)
	if err != nil {
		return err
	}
	if _, err := e.resolve(ctx, link); err != nil {
		return err
	}
	return e.add(ctx, u.run)
}

// newUpdate returns the update that adds the entry.
func (e *Entry) newUpdate(link string, settings *Settings) (*update, error) {
	normal, err := e.tenant.catalog.normalize(settings)
	if e.key == "" {
		err = errors.New("catalog: the key is empty")
	}
	return &update{Entry: e, next: metadata{Key: e.key, Link: link, Revision: rand.Text(), Settings: normal}}, err
}

// add calls write with the state of an entry that does not exist.
func (e *Entry) add(ctx context.Context, write func(context.Context, *state) error) error {
	for {
		before, err := e.read(ctx, stored.HeaderOnly)
		switch {
		case err != nil:
			return err
		case before.exists():
			return ErrExists
		}
		if err := write(ctx, before); !isOvertaken(err) {
			return err
		}
	}
}

// change calls write with the state of an entry that exists, and again whenever
// another writer has changed its settings meanwhile.
func (e *Entry) change(ctx context.Context, parts stored.Parts, write func(*state) error) error {
	for {
		before, err := e.readExisting(ctx, parts)
		if err != nil {
			return err
		}
		err = write(before)
		// Drop the loaded source, so that it cannot answer with the old settings if the store then fails.
		e.tenant.catalog.memory.dropSource(e.name)
		if !isOvertaken(err) {
			return err
		}
	}
}

// isOvertaken reports whether another writer changed or deleted the entry first, so that the caller should start again.
func isOvertaken(err error) bool {
	return errors.Is(err, errChanged) || errors.Is(err, source.ErrDeleted)
}

// Replace makes another file the next version of an upload, by the rules of
// [source.Source.Replace]. If that fails, the last good version goes on
// answering, and the file is kept for [Entry.Retry].
func (e *Entry) Replace(ctx context.Context, file *source.Origin) error {
	var received *upload
	return e.change(ctx, stored.HeaderOnly, func(before *state) (err error) {
		if before.Link != "" {
			return errors.New("catalog: a link cannot be replaced; refresh it, or add a new source")
		}
		if received == nil {
			if received, err = e.receive(ctx, file, &before.metadata); err != nil {
				return err
			}
		}
		return (&update{Entry: e, next: before.metadata, upload: received}).run(ctx, before)
	})
}

// Refresh reads a link again, on whichever replica it is called. An upload has
// nothing to refresh.
func (e *Entry) Refresh(ctx context.Context) error {
	return e.change(ctx, stored.HeaderOnly, func(before *state) error { return e.refresh(ctx, before) })
}

func (e *Entry) refresh(ctx context.Context, before *state) error {
	if before.Link == "" {
		return nil
	}
	return (&update{Entry: e, next: before.metadata}).run(ctx, before)
}

// Retry repeats the update that failed, with the present settings: the upload if
// it was one, and otherwise a refresh.
func (e *Entry) Retry(ctx context.Context) error {
	return e.change(ctx, stored.Refused, func(before *state) error {
		switch {
		case before.RefusedName == nil:
			return e.refresh(ctx, before)
		case before.Damage != nil:
			return fmt.Errorf("catalog: %w", before.Damage)
		}
		return (&update{Entry: e, next: before.metadata, upload: &upload{*before.RefusedName, before.Refused}}).run(ctx, before)
	})
}

// Configure changes the source's settings. edit gets the present ones, and is
// called again if another writer changes them meanwhile, so no change is lost.
//
// New read options make a new version, from the upload's own bytes or from the
// link. If that fails, nothing changes. No other setting needs the link, so an
// approval can be withdrawn during an outage.
func (e *Entry) Configure(ctx context.Context, edit func(*Settings)) error {
	if edit == nil {
		return errors.New("catalog: Configure needs a function")
	}
	return e.change(ctx, stored.HeaderOnly, func(before *state) error {
		u := &update{Entry: e, next: before.metadata}
		err := parallel.Run(ctx, func() error { edit(&u.next.Settings); return nil })
		if err != nil {
			return err
		}
		if u.next.Settings, err = e.tenant.catalog.normalize(&u.next.Settings); err != nil {
			return err
		}
		u.next.Revision = rand.Text()
		return u.reconfigure(ctx, before)
	})
}

// Delete removes the source, its file and its settings from the store. Once it
// returns nil, no replica answers from them. A key with no source is no error.
func (e *Entry) Delete(ctx context.Context) error {
	if err := e.tenant.catalog.check(ctx); err != nil {
		return err
	}
	defer e.tenant.catalog.memory.dropSource(e.name)
	if err := e.object().Erase(ctx, (*stored.Record).Exists); err != nil {
		return fmt.Errorf("catalog: %w: %w", source.ErrNotSaved, err)
	}
	return nil
}

// Tools returns the tools that the source's settings define now. They follow its
// versions, its view and its approval.
func (e *Entry) Tools(ctx context.Context) (tool.Set, error) {
	s, err := e.readExisting(ctx, stored.HeaderOnly)
	if err != nil {
		return nil, err
	}
	return s.Settings.tools(ctx, e)
}
