package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/table/identity"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// This file writes and reads what a record holds for searches, so that they need not load its tables.

// describe stores in a state the contents and the search summary of a dataset, so
// that they can be read without loading it.
func (c *Catalog) describe(ctx context.Context, s *state, dataset *tabular.Dataset) error {
	s.Contents, s.Summary, s.ViewFailure = contentsOf(dataset), nil, nil
	view, err := c.view(dataset, &s.Settings)
	if err != nil {
		return err
	}
	summary, err := summarize(ctx, view)
	switch {
	case errors.Is(err, tabular.ErrDenied):
		s.ViewFailure = failureOf(err)
		return nil
	case err != nil:
		return err
	}
	s.Summary, err = summary.MarshalBinary()
	return err
}

// summarize returns the search index of what every caller may see of a source.
func summarize(ctx context.Context, view tabular.Provider) (*discovery.Summary, error) {
	preview, err := view.Dataset(tabular.WithPreview(ctx))
	if err != nil {
		return nil, err
	}
	return discovery.Summarize(ctx, preview)
}

// An indexItem is what one record adds to the index.
type indexItem struct {
	entry   *Entry
	version string
	summary *discovery.Summary // nil if there is nothing to search, or nothing new
	admit   discovery.AdmitFunc
}

// readSummary reads the summary in a record, unless known, which may be nil, has it.
func (t *Tenant) readSummary(ctx context.Context, name string, known *member) (indexItem, error) {
	s, err := (&Entry{tenant: t, name: name}).read(ctx, stored.Summary)
	if errors.Is(err, source.ErrSnapshot) { // One record of a later format must not hide the others.
		return indexItem{}, nil
	}
	if err != nil || !s.exists() || !s.hasTables() || s.ViewFailure != nil {
		return indexItem{}, err
	}
	item := indexItem{entry: t.Entry(s.Key), version: s.Revision + s.Update, admit: t.catalog.admission(&s.Settings)}
	if known != nil && known.version == item.version {
		return item, nil
	}
	if item.summary = new(discovery.Summary); item.summary.UnmarshalBinary(s.Summary) == nil {
		return item, nil
	}
	// The summary is damaged or of another format.
	item.summary, err = summarize(ctx, item.entry)
	if errors.Is(err, source.ErrSnapshot) || errors.Is(err, tabular.ErrDenied) || errors.Is(err, tabular.ErrNotReady) {
		return indexItem{}, nil
	}
	return item, err
}

// admission returns the function that lets a search check, without loading a source,
// whether the source is approved and whether its view would deny the caller.
func (c *Catalog) admission(s *Settings) discovery.AdmitFunc {
	approved := s.Options.Approved
	rules, bindErr := c.opts.Identities.Bind(s.View...)
	rules = slices.DeleteFunc(rules, func(r tabular.Rule) bool { return r.Identity == nil })
	return func(ctx context.Context) (bool, error) {
		if bindErr != nil || len(rules) == 0 || tabular.IsPreview(ctx) {
			return approved, bindErr
		}
		for _, rule := range rules {
			if _, err := identity.Ask(ctx, rule.Identity); err != nil {
				return approved, fmt.Errorf("%w: %w", tabular.ErrDenied, err)
			}
		}
		return approved, nil
	}
}
