package discovery

import (
	"context"
	"errors"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/search/rank"
	"github.com/rowcall/rowcall/internal/tools/describe"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// mostOwnCells bounds the cells of a caller's own rows, in one table, that are
// read for each question. A larger share is found by its names alone.
const mostOwnCells = 100_000

// Outcome says how sure a search is.
type Outcome string

// The outcomes.
const (
	Match   Outcome = "match"   // the first candidate is the table
	Choices Outcome = "choices" // the user should say which candidate they mean
	None    Outcome = "none"    // no table has to do with the question
)

// Result is the answer to a search.
type Result struct {
	Outcome Outcome `json:"outcome"`
	// Candidates holds the best five tables at most, best first, also for a
	// [Match]. It is empty for [None].
	Candidates []Candidate `json:"candidates"`
	// Problems holds what the search went on without: the error of each source
	// that is not ready, fails or denies the caller, and that of the
	// [EmbedFunc]. They are for the host, and may hold paths and URLs.
	Problems []error `json:"-"`

	plausible int // how many tables are worth offering, which may be more than five
	missing   int // how many sources that the audience may know of were not searched
}

// Candidate is a table that may answer a question.
type Candidate struct {
	// Source is the source's name. Where the audience can see another of the
	// same name, a tag follows, as in "sales.xlsx #3fa2c1".
	Source string `json:"source"`
	Table  string `json:"table"`
	// Distinction is set for [Choices]. It says what tells the table from the
	// other candidates: its description, size, dates and columns.
	Distinction string `json:"distinction,omitempty"`
	// Provider is the source, as it was added. Query the table through it.
	Provider tabular.Provider `json:"-"`
}

// FindOptions configures one search. Nil and the zero value are the defaults.
type FindOptions struct {
	// Audience, if it is [tool.Outside], keeps the search to approved sources.
	// The others then have no effect on the outcome or the candidates.
	Audience tool.Audience
}

// Find returns the tables that may answer a question. Row scopes take the
// caller's identity from ctx.
//
// A source that is not ready, fails or denies the caller is left out, and so is
// one that takes more than two seconds to say what it has. The only error is
// that of ctx.
func (kb *KnowledgeBase) Find(ctx context.Context, question string, opts *FindOptions) (*Result, error) {
	var audience tool.Audience
	if opts != nil {
		audience = opts.Audience
	}
	seen, failures, err := kb.look(ctx, audience)
	if err != nil {
		return nil, err
	}
	if err := kb.follow(ctx, seen); err != nil {
		return nil, err
	}
	result := &Result{Outcome: None, Candidates: []Candidate{}, Problems: failures}
	if audience == tool.Internal {
		result.missing = len(failures)
	}

	shares := readShares(ctx, seen, audience)
	for i := range seen {
		if share := shares[seen[i].member]; share != nil && share.denial != nil {
			result.Problems = append(result.Problems, share.denial)
			result.missing++
		}
	}
	var vector []float32
	if kb.embed != nil && len(seen) > 0 && question != "" {
		if vector, err = kb.embedQuestion(ctx, question, seen); err != nil {
			result.Problems = append(result.Problems, err)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	kb.mu.RLock()
	scope, places := kb.scope(seen, shares, audience)
	if vector != nil {
		scope.Closeness = closeness(vector, places)
	}
	found := kb.index.Search(question, scope)
	kb.mu.RUnlock()

	var options []describe.Option
	for _, hit := range found.Hits {
		p := places[hit.ID]
		s, table := seen[p.source], p.version.tables[p.table]
		result.Candidates = append(result.Candidates, Candidate{Source: kb.handles.of(s, seen, audience), Table: table.Name(), Provider: s.provider})
		options = append(options, describe.Option{Source: p.version.dataset, Table: opaque.Open(table)})
	}
	switch {
	case found.Clear:
		result.Outcome = Match
	case len(found.Hits) > 0:
		result.Outcome, result.plausible = Choices, found.Close
		for i, text := range describe.Distinctions(options, found.Close) {
			result.Candidates[i].Distinction = text
		}
	}
	return result, nil
}

// A place says which table an ID stands for. Its version is nil for a table out of scope.
type place struct {
	version       *version
	source, table int32
}

// scope returns what a search may see, and the place of each ID. It needs the lock.
func (kb *KnowledgeBase) scope(seen []sighting, shares map[*member]*share, audience tool.Audience) (rank.Scope, []place) {
	scope := rank.Scope{Order: make([]int32, kb.index.Len())}
	places := make([]place, kb.index.Len())
	var order int32
	for i, s := range seen {
		// Another question may have indexed another version since this one looked.
		v := s.indexed.Load()
		if v == nil || audience != tool.Internal && !v.approved {
			continue
		}
		share := shares[s.member]
		if v.scoped && (share == nil || share.denial != nil) {
			continue
		}
		for t, id := range v.ids {
			order++
			scope.Order[id], places[id] = order, place{v, int32(i), int32(t)}
			if v.scoped && share.values[v.tables[t].Name()] != nil {
				scope.Own = append(scope.Own, rank.Own{ID: id, Values: share.values[v.tables[t].Name()]})
			}
		}
	}
	return scope, places
}

// A share is what a view with row scopes gives this caller.
type share struct {
	denial error
	values map[string]*rank.Values // by table
}

// readShares asks each view for the caller's rows, since the index holds none
// of a scoped table's. A view that is only slow is still found by its names.
func readShares(ctx context.Context, seen []sighting, audience tool.Audience) map[*member]*share {
	var views []*member
	shares := map[*member]*share{}
	for _, s := range seen {
		if v := s.indexed.Load(); v != nil && v.scoped {
			views = append(views, s.member)
			shares[s.member] = &share{values: map[string]*rank.Values{}}
		}
	}
	askAll(ctx, len(views), func(asking context.Context, i int) {
		share := shares[views[i]]
		d, err := toolkit.Dataset(asking, views[i].provider, audience)
		if err != nil {
			if !errors.Is(err, context.DeadlineExceeded) {
				share.denial = err
			}
			return
		}
		for _, t := range slices.DeleteFunc(d.Tables(), func(t *tabular.Table) bool { return !isScoped(t) }) {
			if t := opaque.Open(t); t.Len*len(t.Columns) <= mostOwnCells {
				share.values[t.Name], _ = rank.ReadValues(ctx, t) // fails only with ctx, which Find checks
			}
		}
	})
	return shares
}
