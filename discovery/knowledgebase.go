package discovery

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/rowcall/rowcall/internal/search/rank"
	"github.com/rowcall/rowcall/tabular"
)

// Options configures a [KnowledgeBase]. Nil and the zero value are the defaults.
type Options struct {
	// Embed, if set, adds search by meaning to search by keywords.
	Embed EmbedFunc
}

// KnowledgeBase is a set of sources to search. Each question sees the version
// that each source has at that moment, and indexes only the sources that have
// changed. It runs no goroutine between calls, needs no closing, and is safe
// for concurrent use. Make one with [New].
type KnowledgeBase struct {
	*collection
	only []func(tabular.Provider) bool // a source must pass all of these
}

// A collection is the sources and the index that a knowledge base shares with
// those that [KnowledgeBase.Only] makes from it.
type collection struct {
	embed   EmbedFunc
	handles handles

	mu         sync.RWMutex
	members    []*member // in the order added; questions read it unlocked, so no element is overwritten
	byProvider map[tabular.Provider]*member
	index      rank.Index
	places     []place // by the index's IDs
}

// A member is one source of a knowledge base.
type member struct {
	provider tabular.Provider
	indexing chan struct{}           // held while a version is indexed, so that only one question does the work
	indexed  atomic.Pointer[version] // nil until first indexed; written under the collection's lock
	removed  bool                    // guarded by the collection's lock
	serials  [2]serial               // by audience; guarded by the lock of the handles
}

// New returns an empty knowledge base.
func New(opts *Options) *KnowledgeBase {
	kb := &KnowledgeBase{collection: &collection{byProvider: map[tabular.Provider]*member{}}}
	if opts != nil {
		kb.embed = opts.Embed
	}
	return kb
}

// Add adds sources. They need not be ready, and their names need not differ.
// A source that is already there, or nil, is ignored.
func (kb *KnowledgeBase) Add(sources ...tabular.Provider) {
	kb.mu.Lock()
	defer kb.mu.Unlock()
	for _, p := range sources {
		if p != nil {
			kb.memberFor(p)
		}
	}
}

// memberFor returns the member for a source, and adds it if it is new. The caller holds the lock.
func (c *collection) memberFor(p tabular.Provider) *member {
	if isComparable(p) && c.byProvider[p] != nil {
		return c.byProvider[p]
	}
	m := &member{provider: p, indexing: make(chan struct{}, 1)}
	c.members = append(c.members, m)
	if isComparable(p) {
		c.byProvider[p] = m
	}
	return m
}

// AdmitFunc says whether a source that was added with [KnowledgeBase.Put] is
// approved for outside users now. If it returns an error, the source is left
// out of the search, as when it is not ready or denies the caller.
//
// It is called for every question, with the caller's context, so it should be
// quick and must be safe for concurrent use.
type AdmitFunc func(ctx context.Context) (approved bool, err error)

// Put adds a source that is searched through its summary, or gives a source
// that is already there a new summary. Call it again for each new version.
//
// Searching and listing never call the source's Dataset method. Only a match, a
// description or a query does, and checks the approval of what it returns. The
// source must be comparable, as a pointer is. A nil admit means "not approved".
func (kb *KnowledgeBase) Put(source tabular.Provider, summary *Summary, admit AdmitFunc) error {
	if !isComparable(source) || summary == nil {
		return errors.New("discovery: Put needs a comparable source and a summary")
	}
	v, entries := kb.newVersion(&summary.content)
	if v.admit = admit; admit == nil {
		v.admit = func(context.Context) (bool, error) { return false, nil }
	}
	kb.mu.Lock()
	defer kb.mu.Unlock()
	kb.install(kb.memberFor(source), v, entries)
	return nil
}

// Remove takes out the source that equals this one under ==, and reports
// whether there was one. From then on no tool can find or query it. Remove
// does not close it.
func (kb *KnowledgeBase) Remove(source tabular.Provider) bool {
	kb.mu.Lock()
	defer kb.mu.Unlock()
	if !isComparable(source) || kb.byProvider[source] == nil {
		return false
	}
	m := kb.byProvider[source]
	delete(kb.byProvider, source)
	at := slices.Index(kb.members, m)
	kb.members = slices.Concat(kb.members[:at], kb.members[at+1:])
	if v := m.indexed.Load(); v != nil && v.admit != nil && v.id != "" {
		kb.handles.release(m)
	}
	kb.install(m, nil, nil)
	m.removed = true
	return true
}

// Only returns a knowledge base of those sources of kb for which keep returns
// true. The other sources have no effect on its answers. The two share their
// sources and their index, so it takes almost no memory, and adding or removing
// a source in either changes both.
//
// Keep is called for each source on every call. It must be safe for concurrent use.
func (kb *KnowledgeBase) Only(keep func(source tabular.Provider) bool) *KnowledgeBase {
	return &KnowledgeBase{kb.collection, append(slices.Clip(kb.only), keep)}
}

// includes reports whether a member passes every test that Only was given.
func (kb *KnowledgeBase) includes(m *member) bool {
	return !slices.ContainsFunc(kb.only, func(keep func(tabular.Provider) bool) bool { return !keep(m.provider) })
}

func isComparable(p tabular.Provider) bool { return p != nil && reflect.ValueOf(p).Comparable() }
