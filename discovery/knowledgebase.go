package discovery

import (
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
// that each source has at that moment, and indexes only those that have
// changed. It runs no goroutine between calls, needs no closing, and is safe
// for concurrent use.
type KnowledgeBase struct {
	embed   EmbedFunc
	handles handles

	mu         sync.RWMutex
	members    []*member // in the order added; elements are never overwritten
	byProvider map[tabular.Provider]*member
	index      rank.Index
}

// A member is one source of a knowledge base.
type member struct {
	provider tabular.Provider
	indexing chan struct{}           // held while a version is read, so that only one question reads it
	indexed  atomic.Pointer[version] // nil until first indexed; set under the knowledge base's lock
	removed  bool                    // guarded by that lock
	twins    [2]twin                 // by audience; guarded by the lock of the handles
}

// New returns an empty knowledge base.
func New(opts *Options) *KnowledgeBase {
	kb := &KnowledgeBase{}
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
		if p == nil || isComparable(p) && kb.byProvider[p] != nil {
			continue
		}
		m := &member{provider: p, indexing: make(chan struct{}, 1)}
		kb.members = append(kb.members, m)
		if isComparable(p) {
			if kb.byProvider == nil {
				kb.byProvider = map[tabular.Provider]*member{}
			}
			kb.byProvider[p] = m
		}
	}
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
	kb.unindex(m)
	m.removed = true
	return true
}

func isComparable(p tabular.Provider) bool { return p != nil && reflect.ValueOf(p).Comparable() }
