package catalog

import (
	"maps"
	"sync"
)

// memory keeps the loaded sources and the tenants' search indexes within a budget.
//
// It is a plain LRU, because a cache that admits by frequency may refuse what
// has just been loaded, and an agent's next call is nearly always on the same source.
type memory struct {
	budget int64

	mu      sync.Mutex
	sources lru[*loaded]
	indexes lru[*searchIndex]
	// recent is a ring of the names of the sources that were used last.
	recent  [64]string
	latest  int
	loading map[*loaded]string // the names of the sources that are being loaded
	evicted []*loaded          // to be closed once the lock is released
	closed  bool
}

// newMemory leaves a fifth of the budget for the calls that are in progress.
func newMemory(budget int64) *memory {
	return &memory{budget: budget - budget/5, loading: map[*loaded]string{}}
}

// unlock evicts what is over the budget, and releases the lock.
func (m *memory) unlock() {
	for m.sources.size+m.indexes.size > m.budget {
		if !m.evictOldest() {
			break
		}
	}
	evicted := m.evicted
	m.evicted = nil
	m.mu.Unlock()
	for _, l := range evicted {
		_ = l.source.Close() // Calls that have it already go on answering.
	}
}

// evictOldest drops one resident, and reports whether any could go. A search index
// takes far longer to load than a source, so sources go first while the indexes
// take less than half of the budget.
func (m *memory) evictOldest() bool {
	switch spareSource := m.sources.order.Len() > 1; {
	case m.indexes.order.Len() > 1 && (!spareSource || m.indexes.size > m.budget/2):
		m.indexes.remove(m.indexes.oldest())
	case spareSource:
		m.evict(m.sources.oldest())
	default:
		return false
	}
	return true
}

func (m *memory) evict(r *resident[*loaded]) {
	if r != nil {
		m.sources.remove(r)
		m.evicted = append(m.evicted, r.value)
	}
}

// noteUse records a use, and measures again the sources that may have grown. A
// query builds its indexes after it has got its source. So a source is measured
// now, at the next use of any source, and once more as it leaves the ring.
func (m *memory) noteUse(name string) {
	next := (m.latest + 1) % len(m.recent)
	for _, name := range []string{name, m.recent[m.latest], m.recent[next]} {
		if r := m.sources.find(name); r != nil {
			m.sources.resize(r, r.value.size())
		}
	}
	m.latest, m.recent[next] = next, name
}

// useSource returns a loaded source for a call, or nil.
func (m *memory) useSource(name string) *loaded {
	m.mu.Lock()
	defer m.unlock()
	r := m.sources.use(name)
	if r == nil {
		return nil
	}
	m.noteUse(name)
	return r.value
}

// peekSource returns a loaded source, or nil. That does not count as a use.
func (m *memory) peekSource(name string) *loaded {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.sources.find(name); r != nil {
		return r.value
	}
	return nil
}

// beginLoad notes a source that is being loaded, so that dropSource covers it too.
func (m *memory) beginLoad(name string, l *loaded) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.loading[l] = name
}

func (m *memory) endLoad(l *loaded) {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.loading, l)
}

// keepSource keeps a source, unless it was dropped while it was being loaded.
func (m *memory) keepSource(name string, l *loaded) {
	m.mu.Lock()
	defer m.unlock()
	if m.loading[l] != name {
		m.evicted = append(m.evicted, l)
		return
	}
	m.evict(m.sources.find(name))
	if r := m.sources.add(name, l); m.closed {
		m.evict(r)
	}
	m.noteUse(name)
}

func (m *memory) dropSource(name string) {
	m.mu.Lock()
	defer m.unlock()
	maps.DeleteFunc(m.loading, func(_ *loaded, loading string) bool { return loading == name })
	m.evict(m.sources.find(name))
}

// useIndex returns a tenant's search index, which create makes if there is none.
func (m *memory) useIndex(tenant string, create func() *searchIndex) *searchIndex {
	m.mu.Lock()
	defer m.unlock()
	r := m.indexes.use(tenant)
	if r == nil {
		r = m.indexes.add(tenant, create())
	}
	return r.value
}

// peekIndex returns a tenant's search index, or nil. That does not count as a use.
func (m *memory) peekIndex(tenant string) *searchIndex {
	m.mu.Lock()
	defer m.mu.Unlock()
	if r := m.indexes.find(tenant); r != nil {
		return r.value
	}
	return nil
}

func (m *memory) resizeIndex(tenant string, x *searchIndex, size int64) {
	m.mu.Lock()
	defer m.unlock()
	if r := m.indexes.find(tenant); r != nil && r.value == x {
		m.indexes.resize(r, size)
	}
}

func (m *memory) close() {
	m.mu.Lock()
	defer m.unlock()
	for m.sources.order.Len() > 0 {
		m.evict(m.sources.oldest())
	}
	m.indexes, m.closed = lru[*searchIndex]{}, true
}
