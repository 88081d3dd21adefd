package discovery

import (
	"cmp"
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/search/rank"
	"github.com/rowcall/rowcall/internal/tools/describe"
	"github.com/rowcall/rowcall/tabular"
)

// A version is one version of a source, as it stands in the index. It does not
// change once it is installed.
type version struct {
	// One of these is set: the dataset of a source from [KnowledgeBase.Add], or
	// the function that [KnowledgeBase.Put] was given.
	dataset *tabular.Dataset
	admit   AdmitFunc

	ids    []rank.ID
	scoped bool // whether any table has a row scope

	name, description, id string
	tables                []describe.Outline
}

// A place says what an ID of the index stands for.
type place struct {
	tableRef
	member    *member
	version   *version
	embedding *embedding // nil without an EmbedFunc
}

// table returns the table that a hit at this place means.
func (p *place) table(hit rank.Hit) *describe.Outline {
	if hit.Tab >= 0 {
		return &p.version.tables[p.Tabs[hit.Tab]]
	}
	return &p.version.tables[p.Table]
}

// A newEntry is an entry of a summary, made ready for the index without holding the lock.
type newEntry struct {
	tableRef
	table     *rank.Table
	embedding *embedding
}

func (c *collection) newVersion(s *summaryJSON) (*version, []newEntry) {
	v := &version{name: s.Name, description: s.Description, id: s.ID, tables: s.Tables, ids: make([]rank.ID, len(s.Entries))}
	v.scoped = slices.ContainsFunc(s.Tables, func(t describe.Outline) bool { return t.Scoped })
	source := rank.Source{Name: s.Name, Description: s.Description, Tables: len(s.Entries)}
	entries := make([]newEntry, len(s.Entries))
	for i, e := range s.Entries {
		if entries[i] = (newEntry{tableRef: e.tableRef, table: rank.NewTable(source, e.Document)}); c.embed != nil {
			entries[i].embedding = newEmbedding(source, e.Document)
		}
	}
	return v, entries
}

// install replaces a member's version in the index with v, which may be nil. A
// table whose embedded text has not changed keeps its vector. The caller holds the lock.
func (c *collection) install(m *member, v *version, entries []newEntry) {
	embedded := map[string]*embedding{}
	if earlier := m.indexed.Load(); earlier != nil {
		for _, id := range earlier.ids {
			if known := c.places[id].embedding; known != nil {
				embedded[known.text] = known
			}
			c.index.Remove(id)
			c.places[id] = place{}
		}
	}
	for i, e := range entries {
		if e.embedding != nil {
			e.embedding = cmp.Or(embedded[e.embedding.text], e.embedding)
		}
		if v.ids[i] = c.index.Add(e.table); int(v.ids[i]) == len(c.places) {
			c.places = append(c.places, place{})
		}
		c.places[v.ids[i]] = place{e.tableRef, m, v, e.embedding}
	}
	m.indexed.Store(v)
}

// follow indexes each source whose dataset is not the one in the index.
func (c *collection) follow(ctx context.Context, sources []available) error {
	var changed []available
	for _, s := range sources {
		if v := s.indexed.Load(); s.dataset != nil && (v == nil || v.dataset != s.dataset) {
			changed = append(changed, s)
		}
	}
	return parallel.Do(ctx, len(changed), func(i int) error { return c.update(ctx, changed[i]) })
}

func (c *collection) update(ctx context.Context, s available) error {
	select {
	case s.indexing <- struct{}{}:
		defer func() { <-s.indexing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	earlier := s.indexed.Load()
	if earlier != nil && earlier.admit != nil { // Put was called since the survey
		return nil
	}
	if earlier != nil && indexedAlike(earlier.dataset, s.dataset) {
		c.redirect(s.member, earlier, s.dataset)
		return nil
	}
	summary, err := summarize(ctx, s.dataset, rank.AllKeys)
	if err != nil {
		return err
	}
	v, entries := c.newVersion(summary)
	v.dataset = s.dataset

	c.mu.Lock()
	defer c.mu.Unlock()
	if !s.removed && s.indexed.Load() == earlier {
		c.install(s.member, v, entries)
	}
	return nil
}

// redirect makes an indexed version stand for another dataset, which has the same tables.
func (c *collection) redirect(m *member, earlier *version, dataset *tabular.Dataset) {
	c.mu.Lock()
	defer c.mu.Unlock()
	v := new(*earlier)
	if v.dataset = dataset; m.indexed.CompareAndSwap(earlier, v) {
		for _, id := range v.ids {
			c.places[id].version = v
		}
	}
}

// indexedAlike reports whether two datasets differ only in what is not indexed, such as their approval.
func indexedAlike(a, b *tabular.Dataset) bool {
	x, y := a.Info(), b.Info()
	return x.Name == y.Name && x.Description == y.Description && slices.Equal(tablesOf(a), tablesOf(b))
}
