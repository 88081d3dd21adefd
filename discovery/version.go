package discovery

import (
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
	name, description, id string
	tables                []describe.Outline
	entries               []indexedEntry
	scoped                bool // whether any table has a row scope

	// One of these is set: the dataset of a source that was added, or the
	// function that came with a source that was put.
	dataset *tabular.Dataset
	admit   AdmitFunc
}

type indexedEntry struct {
	tableRef
	id      rank.ID
	meaning *meaning // nil without an EmbedFunc
}

// newVersion returns the version for a summary, and what to index for each of its entries.
func (c *collection) newVersion(s *summaryJSON) (*version, []*rank.Table) {
	v := &version{name: s.Name, description: s.Description, id: s.ID, tables: s.Tables}
	v.scoped = slices.ContainsFunc(s.Tables, func(t describe.Outline) bool { return t.Scoped })
	source := rank.Source{Name: s.Name, Description: s.Description, Tables: len(s.Entries)}
	tables := make([]*rank.Table, len(s.Entries))
	v.entries = make([]indexedEntry, len(s.Entries))
	for i, e := range s.Entries {
		tables[i], v.entries[i].tableRef = rank.NewTable(source, e.Document), e.tableRef
		if c.embed != nil {
			v.entries[i].meaning = newMeaning(source, e.Document)
		}
	}
	return v, tables
}

// install replaces a member's version in the index with v, which may be nil. The caller holds the lock.
func (c *collection) install(m *member, v *version, tables []*rank.Table) {
	if earlier := m.indexed.Load(); earlier != nil {
		for _, e := range earlier.entries {
			c.index.Remove(e.id)
		}
		if v != nil && c.embed != nil {
			v.keepVectors(earlier)
		}
	}
	for i, t := range tables {
		v.entries[i].id = c.index.Add(t)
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
		same := *earlier
		same.dataset = s.dataset
		s.indexed.CompareAndSwap(earlier, &same)
		return nil
	}
	summary, err := summarize(ctx, s.dataset, rank.AllKeys)
	if err != nil {
		return err
	}
	v, tables := c.newVersion(summary)
	v.dataset = s.dataset

	c.mu.Lock()
	defer c.mu.Unlock()
	if !s.removed && s.indexed.Load() == earlier {
		c.install(s.member, v, tables)
	}
	return nil
}

// indexedAlike reports whether two datasets differ only in what is not indexed, such as their approval.
func indexedAlike(a, b *tabular.Dataset) bool {
	x, y := a.Info(), b.Info()
	return x.Name == y.Name && x.Description == y.Description && slices.Equal(tablesOf(a), tablesOf(b))
}
