package discovery

import (
	"context"
	"errors"

	"github.com/rowcall/rowcall/internal/search/rank"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular/tool"
)

// mostOwnCells bounds how many cells of a caller's own rows, in one table, are
// read for each question. If they have more, the table is found by its names alone.
const mostOwnCells = 100_000

// scope returns what a search may see. The caller holds the lock.
func (c *collection) scope(sources []available, own map[*member]ownRows, audience tool.Audience) rank.Scope {
	scope := rank.Scope{Order: make([]int32, c.index.Len())}
	var order int32
	for _, s := range sources {
		v := s.indexed.Load()
		if v == nil || audience != tool.Internal && !s.isApproved(v) {
			continue
		}
		var rows ownRows
		if v.scoped && v.dataset != nil {
			var asked bool
			if rows, asked = own[s.member]; !asked || rows.denial != nil {
				continue
			}
		}
		for _, id := range v.ids {
			order++
			scope.Order[id] = order
			if rows.values == nil {
				continue
			}
			if values := rows.values[v.tables[c.places[id].Table].Name]; values != nil {
				scope.Own = append(scope.Own, rank.Own{ID: id, Values: values})
			}
		}
	}
	return scope
}

// isApproved reports whether an indexed version is approved. It may be another
// than the survey found, because a source can change at any time.
func (s available) isApproved(v *version) bool {
	if v.dataset != nil {
		return v.dataset.Info().Approved
	}
	return v == s.stored && s.approved
}

// ownRows is what a view with row scopes gives one caller.
type ownRows struct {
	denial error
	values map[string]*rank.Values // by table
}

// readOwnRows asks each view for the caller's rows, since the index holds no
// cell of a scoped table. A view that is only slow is still found by its names.
func readOwnRows(ctx context.Context, sources []available, audience tool.Audience) (own map[*member]ownRows, denials []error) {
	var views []*member
	for _, s := range sources {
		if v := s.indexed.Load(); v != nil && v.scoped && v.dataset != nil {
			views = append(views, s.member)
		}
	}
	values, errs := askAll(ctx, len(views), func(ctx context.Context, i int, byTable *map[string]*rank.Values) error {
		dataset, err := toolkit.Dataset(ctx, views[i].provider, audience)
		if err != nil {
			return err
		}
		*byTable = map[string]*rank.Values{}
		for _, t := range tablesOf(dataset) {
			if t.Scoped && t.Len*len(t.Columns) <= mostOwnCells {
				if (*byTable)[t.Name], err = rank.ReadValues(ctx, rank.AllKeys, t); err != nil {
					return err
				}
			}
		}
		return nil
	})
	own = make(map[*member]ownRows, len(views))
	for i, view := range views {
		own[view] = ownRows{values: values[i]}
		if err := errs[i]; err != nil && !errors.Is(err, context.DeadlineExceeded) {
			own[view], denials = ownRows{denial: err}, append(denials, err)
		}
	}
	return own, denials
}
