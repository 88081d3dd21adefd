package catalog

import (
	"cmp"
	"context"
	"errors"
	"io/fs"

	"golang.org/x/sync/singleflight"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// The errors of a catalog, for use with [errors.Is]. Those of package source
// come through too.
var (
	// ErrNotFound means that the tenant has no source with the key. It wraps [fs.ErrNotExist].
	ErrNotFound = origin.Errorf(fs.ErrNotExist, "catalog: the tenant has no source with this key")
	// ErrExists means that the tenant has a source with the key already. It wraps [fs.ErrExist].
	ErrExists = origin.Errorf(fs.ErrExist, "catalog: the tenant already has a source with this key")
	// ErrClosed means that the catalog is closed.
	ErrClosed = errors.New("catalog: the catalog is closed")
)

const defaultMemory = 256 << 20

// Options configures a [Catalog]. It holds the host's functions, which
// [Settings] cannot. Nil and the zero value are right for a catalog of uploads.
// The functions must be safe for concurrent use.
type Options struct {
	// Memory is the budget, in bytes, for the loaded tables, their indexes and the
	// search indexes. Zero means 256 MiB. These are kept within four fifths of it,
	// which leaves room for calls in progress. What was used longest ago is dropped
	// first. The source and the search index that were used last always stay.
	Memory int64
	// Connections returns the connections that may read a tenant's links.
	Connections func(ctx context.Context, tenant string) ([]source.Connection, error)
	// Identities holds the functions that the rules in [Settings.View] name.
	Identities tabular.Identities
	// Prepare may add to a source's options each time that it is opened, as by
	// setting Check, Password, Progress or Limits. It should change no other read option.
	Prepare func(tenant, key string, opts *source.Options)
	// Discovery configures each tenant's knowledge base.
	Discovery *discovery.Options
}

// Catalog is a host's sources in one store. It is safe for concurrent use, and
// any number of catalogs, in any number of processes, may share a store that
// allows several writers.
type Catalog struct {
	store source.ListingStore
	opts  Options
	// ctx ends with Close. Work that callers share runs under it.
	ctx     context.Context
	cancel  context.CancelFunc
	memory  *memory
	loading singleflight.Group
}

// Open returns the catalog in a store, such as a [source.Dir]. It reads nothing
// yet. opts may be nil. The caller closes the catalog.
//
// For several replicas to write, the store must be a [source.ListingStore], and
// a [source.ConditionalStore] or a [source.LockingStore]. With any other, only
// one catalog may write.
func Open(store source.Store, opts *Options) (*Catalog, error) {
	c := &Catalog{opts: *cmp.Or(opts, &Options{})}
	listing, lists := store.(source.ListingStore)
	switch {
	case store == nil:
		return nil, errors.New("catalog: the store is nil")
	case c.opts.Memory < 0:
		return nil, errors.New("catalog: Options.Memory is negative")
	case lists:
		c.store = listing
	case stored.IsShared(store):
		return nil, errors.New("catalog: a store for several writers must also be a source.ListingStore")
	default:
		c.store = &listedStore{store}
	}
	c.memory = newMemory(cmp.Or(c.opts.Memory, defaultMemory))
	c.ctx, c.cancel = context.WithCancel(context.Background())
	return c, nil
}

// Tenant returns the sources of the tenant with a name, which may be any text.
// A tenant need not be created, and shares nothing with another.
func (c *Catalog) Tenant(name string) *Tenant {
	return &Tenant{catalog: c, name: name, prefix: stored.Hash("tenant", name) + "."}
}

// Close ends the catalog's work and frees its memory. Later calls return
// [ErrClosed]. The error is always nil.
func (c *Catalog) Close() error {
	c.cancel()
	c.memory.close()
	return nil
}

// check returns why a call cannot start.
func (c *Catalog) check(ctx context.Context) error {
	if c.ctx.Err() != nil {
		return ErrClosed
	}
	return ctx.Err()
}
