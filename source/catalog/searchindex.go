package catalog

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/tabular"
)

// listPeriod is how often a tenant's records are listed although no change was
// announced, since a writer may have died before it could announce one.
const listPeriod = time.Minute

// searchIndex is a tenant's knowledge base, made of the summaries in its records.
type searchIndex struct {
	kb *discovery.KnowledgeBase
	// synced says what the store had when the index last matched it, or is nil.
	synced atomic.Pointer[syncPoint]
	// writes counts this replica's own changes, since announcing one may fail. written
	// maps each record that has changed since the last sync to the value of writes at that change.
	writes  atomic.Int64
	written sync.Map

	// turn is held while the index is brought up to date, and guards the rest.
	turn    chan struct{}
	members map[string]*member // by the name of their record
	size    int64
}

// A syncPoint is the state of a tenant's changes at one time.
type syncPoint struct {
	announcement string
	writes       int64
	time         time.Time
}

// A member is one record in a search index.
type member struct {
	entry   *Entry
	tag     string // of the record in the store's listing
	version string // of the tables and settings that are indexed
	size    int64
}

// knowledgeBase returns the tenant's knowledge base, with every change that was
// announced before the call. If the store is down, it returns the one in memory,
// without the sources that this replica has changed since.
func (t *Tenant) knowledgeBase(ctx context.Context) (*discovery.KnowledgeBase, error) {
	c := t.catalog
	if err := c.check(ctx); err != nil {
		return nil, err
	}
	x := c.memory.useIndex(t.prefix, func() *searchIndex {
		return &searchIndex{kb: discovery.New(c.opts.Discovery), turn: make(chan struct{}, 1), members: map[string]*member{}}
	})
	switch err := x.sync(ctx, t); {
	case err == nil:
		return x.kb, nil
	case x.synced.Load() == nil || ctx.Err() != nil:
		return nil, fmt.Errorf("catalog: reading the tenant's sources: %w", err)
	}
	return x.kb.Only(func(p tabular.Provider) bool {
		_, changed := x.written.Load(p.(*Entry).name)
		return !changed
	}), nil
}

// sync brings the index up to date, if anything may have changed.
func (x *searchIndex) sync(ctx context.Context, t *Tenant) (err error) {
	now, poll := &syncPoint{writes: x.writes.Load(), time: time.Now()}, ctx
	if x.synced.Load() != nil {
		var cancel context.CancelFunc
		poll, cancel = context.WithTimeout(ctx, storeTimeout)
		defer cancel()
	}
	if now.announcement, err = t.readAnnouncement(poll); err != nil || x.covers(now) {
		return err
	}
	select {
	case x.turn <- struct{}{}:
		defer func() { <-x.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if x.covers(now) {
		return nil
	}
	if err := x.update(ctx, t); err != nil {
		return err
	}
	x.synced.Store(now)
	for name, count := range x.written.Range {
		if count.(int64) <= now.writes {
			x.written.CompareAndDelete(name, count)
		}
	}
	return nil
}

// covers reports whether the index has all that the store had at a point.
func (x *searchIndex) covers(p *syncPoint) bool {
	last := x.synced.Load()
	return last != nil && (last.time.After(p.time) ||
		last.announcement == p.announcement && last.writes == p.writes && p.time.Sub(last.time) < listPeriod)
}

// update reads the records that have changed. What it has done before an error is kept.
func (x *searchIndex) update(ctx context.Context, t *Tenant) error {
	tags, err := t.records(ctx)
	if err != nil {
		return err
	}
	for name := range x.members {
		if _, listed := tags[name]; !listed {
			x.remove(name)
		}
	}
	var changed []string
	for name, tag := range tags {
		if m := x.members[name]; m == nil || m.tag != tag || tag == "" {
			changed = append(changed, name)
		}
	}
	// Sources are added in one order on every replica, so that they all rank ties alike.
	slices.Sort(changed)
	const emptySize, batchSize = 2 << 10, 256
	defer func() { t.catalog.memory.resizeIndex(t.prefix, x, emptySize+x.size) }()
	for batch := range slices.Chunk(changed, batchSize) {
		found := make([]indexItem, len(batch))
		err := inParallel(ctx, len(batch), func(ctx context.Context, i int) (err error) {
			found[i], err = t.readSummary(ctx, batch[i], x.members[batch[i]])
			return err
		})
		if err != nil {
			return err
		}
		for i, name := range batch {
			if err := x.put(name, tags[name], found[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

// put adds or updates the member for a record.
func (x *searchIndex) put(name, tag string, item indexItem) error {
	const memberSize = 512
	m := x.members[name]
	if m == nil || item.entry == nil || m.entry == nil {
		x.remove(name)
		m = &member{entry: item.entry, size: memberSize}
		x.members[name], x.size = m, x.size+m.size
	}
	if item.summary != nil {
		if err := x.kb.Put(m.entry, item.summary, item.admit); err != nil {
			return err
		}
		size := memberSize + int64(item.summary.Size())
		m.size, x.size = size, x.size+size-m.size
	}
	m.tag, m.version = tag, item.version
	return nil
}

func (x *searchIndex) remove(name string) {
	if m := x.members[name]; m != nil {
		x.kb.Remove(m.entry)
		x.size -= m.size
		delete(x.members, name)
	}
}
