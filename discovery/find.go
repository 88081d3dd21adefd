package discovery

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/search/rank"
	"github.com/rowcall/rowcall/internal/tools/describe"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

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
	// More is set for [Choices]. It is how many further tables fit the question
	// about as well as the candidates do.
	More int `json:"more,omitempty"`
	// Problems holds the errors that did not stop the search: that of each source
	// that is not ready, fails, panics or denies the caller, and that of the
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
// one that takes more than two seconds to answer. Find returns an error only if
// ctx ends or the search itself panics.
func (kb *KnowledgeBase) Find(ctx context.Context, question string, opts *FindOptions) (_ *Result, err error) {
	defer parallel.Recover(&err)
	var audience tool.Audience
	if opts != nil {
		audience = opts.Audience
	}
	sources, failures, err := kb.survey(ctx, audience)
	if err != nil {
		return nil, err
	}
	if err := kb.follow(ctx, sources); err != nil {
		return nil, err
	}
	own, denials := readOwnRows(ctx, sources, audience)
	result := &Result{
		Outcome: None, Candidates: []Candidate{},
		Problems: append(failures, denials...), missing: countMissing(failures, audience) + len(denials),
	}
	var vector []float32
	if kb.embed != nil && len(sources) > 0 && question != "" {
		if vector, err = kb.embedQuestion(ctx, question, sources); err != nil {
			result.Problems = append(result.Problems, err)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}

	found, places := kb.search(question, vector, sources, own, audience)
	var options []describe.Option
	for i, hit := range found.Hits {
		p := places[i]
		s, table := sourceOf(p.member, sources), p.table(hit)
		result.Candidates = append(result.Candidates, Candidate{Source: kb.handles.of(s, sources, audience), Table: table.Name, Provider: s.provider})
		options = append(options, describe.Option{SourceDescription: p.version.description, Table: table})
	}
	switch {
	case found.Clear:
		result.Outcome = Match
	case len(found.Hits) > 0:
		result.Outcome, result.plausible, result.More = Choices, found.Close, max(0, found.Close-len(found.Hits))
		for i, text := range describe.Distinctions(options, found.Close) {
			result.Candidates[i].Distinction = text
		}
	}
	return result, nil
}

// sourceOf returns the one of the sources that is a given member.
func sourceOf(m *member, sources []available) available {
	return sources[slices.IndexFunc(sources, func(s available) bool { return s.member == m })]
}

// search ranks the tables that the caller may see, and returns the place of each hit.
func (c *collection) search(question string, vector []float32, sources []available, own map[*member]ownRows, audience tool.Audience) (rank.Result, []place) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	scope := c.scope(sources, own, audience)
	if vector != nil {
		scope.Closeness = c.closeness(vector, scope.Order)
	}
	found := c.index.Search(question, scope)
	places := make([]place, len(found.Hits))
	for i, hit := range found.Hits {
		places[i] = c.places[hit.ID]
	}
	return found, places
}

// countMissing returns how many failed sources a model is told of. An outside
// audience is told of none, because a source that fails may not be approved.
func countMissing(failures []error, audience tool.Audience) int {
	if audience != tool.Internal {
		return 0
	}
	return len(failures)
}
