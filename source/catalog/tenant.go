package catalog

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/source"
)

// Tenant is the sources of one customer. It holds no data, needs no closing,
// and is safe for concurrent use.
type Tenant struct {
	catalog *Catalog
	name    string
	prefix  string // of the names of its objects in the store
}

// Entry returns the tenant's entry for a key, which may be any text but the empty one.
func (t *Tenant) Entry(key string) *Entry {
	return &Entry{tenant: t, key: key, name: t.prefix + stored.NameOfKey(key)}
}

// List returns the detail of each of the tenant's sources, in the order of their
// keys. It loads no table and starts no refresh. A record that is too damaged to
// give its key is listed as a failed source with an empty key.
func (t *Tenant) List(ctx context.Context) ([]*Detail, error) {
	entries, err := t.entries(ctx)
	if err != nil {
		return nil, err
	}
	details := make([]*Detail, len(entries))
	err = inParallel(ctx, len(entries), func(ctx context.Context, i int) error {
		switch s, err := entries[i].read(ctx, stored.HeaderOnly); {
		case err != nil:
			return err
		case s.exists():
			details[i] = entries[i].detailOf(ctx, s)
		case s.Damage != nil:
			details[i] = &Detail{State: source.Failed, Error: failureOf(s.Damage)}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	details = slices.DeleteFunc(details, func(d *Detail) bool { return d == nil })
	slices.SortFunc(details, func(a, b *Detail) int { return cmp.Compare(a.Key, b.Key) })
	return details, nil
}

// Delete deletes every source that the tenant had when it was called. After an
// error, call it again.
func (t *Tenant) Delete(ctx context.Context) error {
	entries, err := t.entries(ctx)
	if err != nil {
		return err
	}
	return inParallel(ctx, len(entries), func(ctx context.Context, i int) error { return entries[i].Delete(ctx) })
}

// entries returns an entry for each of the tenant's records. They lack their
// keys, which only the records know.
func (t *Tenant) entries(ctx context.Context) ([]*Entry, error) {
	tags, err := t.records(ctx)
	var entries []*Entry
	for _, name := range slices.Sorted(maps.Keys(tags)) {
		entries = append(entries, &Entry{tenant: t, name: name})
	}
	return entries, err
}

// records returns the names of the tenant's records, with their tags.
func (t *Tenant) records(ctx context.Context) (map[string]string, error) {
	if err := t.catalog.check(ctx); err != nil {
		return nil, err
	}
	return listRecords(ctx, t.catalog.store, t.prefix)
}

func listRecords(ctx context.Context, store source.ListingStore, prefix string) (map[string]string, error) {
	all, err := stored.Call(ctx, func(ctx context.Context) (map[string]string, error) { return store.List(ctx, prefix) })
	tags := make(map[string]string, len(all))
	for name, tag := range all {
		if name, ok := strings.CutSuffix(name, stored.Suffix); ok && strings.HasPrefix(name, prefix) {
			tags[name] = tag
		}
	}
	return tags, err
}

// inParallel calls task for each i in [0, n). It runs enough of them at once to
// hide the latency of a store across a network.
func inParallel(ctx context.Context, n int, task func(ctx context.Context, i int) error) error {
	group, tasks := errgroup.WithContext(ctx)
	group.SetLimit(32)
	for i := 0; i < n && tasks.Err() == nil; i++ {
		group.Go(func() error { return parallel.Try(func() error { return task(tasks, i) }) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}
