package discovery

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/search/rank"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// patience is how long a question waits for sources that do not answer at once.
const patience = 2 * time.Second

// A version is a dataset as it stands in the index. It never changes.
type version struct {
	dataset  *tabular.Dataset
	tables   []*tabular.Table
	ids      []rank.ID
	approved bool
	scoped   bool       // whether any table is
	meanings []*meaning // nil without an EmbedFunc
}

// A sighting is what one source has now.
type sighting struct {
	*member
	dataset *tabular.Dataset
	name    string
}

// look asks every source what it has now. It returns those that the audience
// may see, and the errors of those that had nothing to give, whose approval
// is therefore unknown.
func (kb *KnowledgeBase) look(ctx context.Context, audience tool.Audience) (seen []sighting, failures []error, err error) {
	kb.mu.RLock()
	members := kb.members
	kb.mu.RUnlock()

	seen = make([]sighting, len(members))
	errs := make([]error, len(members))
	askAll(tabular.WithPreview(ctx), len(members), func(ctx context.Context, i int) {
		dataset, err := toolkit.Dataset(ctx, members[i].provider, audience)
		if errs[i] = err; err == nil {
			seen[i] = sighting{members[i], dataset, cmp.Or(dataset.Info().Name, "untitled")}
		}
	})
	seen = slices.DeleteFunc(seen, func(s sighting) bool { return s.dataset == nil })
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil || errors.Is(err, toolkit.ErrWithheld) })
	return seen, errs, ctx.Err()
}

// askAll calls ask for each i in [0, n). Most sources answer in nanoseconds,
// so it starts with one goroutine, and doubles them for as long as the calls
// take time. No source then waits on another.
func askAll(ctx context.Context, n int, ask func(ctx context.Context, i int)) {
	if n == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var (
		next atomic.Int64
		wg   sync.WaitGroup
		done = make(chan struct{})
	)
	work := func() {
		for i := int(next.Add(1) - 1); i < n; i = int(next.Add(1) - 1) {
			ask(ctx, i)
		}
	}
	wg.Go(func() {
		tick := time.NewTicker(time.Millisecond)
		defer tick.Stop()
		for more := 1; int(next.Load()) < n; more *= 2 {
			select {
			case <-done:
				return
			case <-tick.C:
			}
			for range min(more, n-int(next.Load())) {
				wg.Go(work)
			}
		}
	})
	work()
	close(done)
	wg.Wait()
}

// follow brings the index up to what was seen.
func (kb *KnowledgeBase) follow(ctx context.Context, seen []sighting) error {
	var changed []sighting
	for _, s := range seen {
		if v := s.indexed.Load(); v == nil || v.dataset != s.dataset {
			changed = append(changed, s)
		}
	}
	return parallel.Do(ctx, len(changed), func(i int) error { return kb.update(ctx, changed[i]) })
}

func (kb *KnowledgeBase) update(ctx context.Context, s sighting) error {
	select {
	case s.indexing <- struct{}{}:
		defer func() { <-s.indexing }()
	case <-ctx.Done():
		return ctx.Err()
	}
	info, earlier := s.dataset.Info(), s.indexed.Load()
	v := &version{dataset: s.dataset, tables: s.dataset.Tables(), approved: info.Approved}
	v.scoped = slices.ContainsFunc(v.tables, isScoped)
	if kb.embed != nil {
		v.meanings = v.findMeanings(earlier)
	}

	same := earlier != nil && earlier.readsAs(v)
	var read []*rank.Table
	if same {
		v.ids = earlier.ids
	} else {
		source := rank.Source{Name: info.Name, Description: info.Description, Tables: len(v.tables)}
		for _, t := range v.tables {
			values, err := rank.ReadValues(ctx, opaque.Open(t))
			if err != nil {
				return err
			}
			read = append(read, rank.NewTable(source, opaque.Open(t), values))
		}
	}

	kb.mu.Lock()
	defer kb.mu.Unlock()
	if s.removed {
		return nil
	}
	if !same {
		kb.unindex(s.member)
	}
	for _, t := range read {
		v.ids = append(v.ids, kb.index.Add(t))
	}
	s.indexed.Store(v)
	return nil
}

// readsAs reports whether two versions differ only in what is not indexed, such as their approval.
func (v *version) readsAs(other *version) bool {
	a, b := v.dataset.Info(), other.dataset.Info()
	return a.Name == b.Name && a.Description == b.Description &&
		slices.EqualFunc(v.tables, other.tables, func(a, b *tabular.Table) bool { return opaque.Open(a) == opaque.Open(b) })
}

// unindex needs the lock.
func (kb *KnowledgeBase) unindex(m *member) {
	if v := m.indexed.Swap(nil); v != nil {
		for _, id := range v.ids {
			kb.index.Remove(id)
		}
	}
}

func isScoped(t *tabular.Table) bool { return opaque.Open(t).Scoped }
