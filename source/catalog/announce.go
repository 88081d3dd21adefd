package catalog

import (
	"context"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"

	"github.com/rowcall/rowcall/internal/fetch/stored"
)

// This file lets a replica learn of another's changes with one small read.

func (t *Tenant) announcementName() string { return t.prefix + "changed" }

// announceChange tells every replica that the entry's record has
// changed, by writing a new random text to an object that they all read.
func (e *Entry) announceChange(ctx context.Context) {
	t := e.tenant
	if x := t.catalog.memory.peekIndex(t.prefix); x != nil {
		x.written.Store(e.name, x.writes.Add(1))
	}
	// If this fails, the others see the change within listPeriod.
	_ = stored.Do(ctx, func(ctx context.Context) error {
		return t.catalog.store.Put(ctx, t.announcementName(), []byte(rand.Text()))
	})
}

func (t *Tenant) readAnnouncement(ctx context.Context) (string, error) {
	text, err := stored.Get(ctx, t.catalog.store, t.announcementName(), func(_ context.Context, body io.Reader) ([]byte, error) {
		return io.ReadAll(io.LimitReader(body, 64))
	})
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(text), err
}
