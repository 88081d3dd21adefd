// Package lookup gives an agent the Spreadsheet Lookup tool, which finds rows in
// one tab: a price list, a routing table, a list of approved vendors.
//
// A lookup does less than a query, on purpose. It filters only by the columns
// that the host switched on, and returns only the columns that were there when
// the host read them. People can go on editing the sheet: new rows and values
// are found, a new column stays unseen, and a change that would make the answer
// wrong is an error.
//
// [New] is all that a host with a fixed [Config] needs. One that lets a person
// set a lookup up calls [ReadColumns], has them choose among the columns, tries
// a call with [Lookup.Try], and stores [Lookup.Config] as JSON.
package lookup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/internal/tools/toolspec"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Lookup is a Spreadsheet Lookup. It follows its source's rows, while its
// configuration never changes. It is safe for concurrent use.
type Lookup struct {
	// Tool is what an agent is given.
	*tool.Tool

	from     tabular.Provider
	config   Config
	caps     tool.Caps
	recorded []string // the names of the recorded columns
}

// New returns the lookup that config defines on a source.
//
// It reads the columns if config has none recorded, and the source must then be
// ready. Otherwise it need not be, and whatever has changed in the sheet shows
// in each call. Columns that were recorded for another URL or Tab are an error
// that wraps [tool.ColumnsChanged]: only [ReadColumns] lets new ones be seen.
//
// For an outside audience, calls answer [tool.NotReady] while the source is
// not approved. Columns cannot be read then either, so with none recorded the
// error wraps [tool.ErrNotApproved].
func New(ctx context.Context, from tabular.Provider, config Config) (*Lookup, error) {
	l := &Lookup{from: from, config: config.clone()}
	if err := l.setUp(ctx); err != nil {
		return nil, fmt.Errorf("lookup: %w", err)
	}
	l.Tool = opaque.Seal[tool.Tool](&toolspec.Spec{
		Kind: toolspec.Lookup, Name: config.Name, WhenToUse: config.Description, Outside: config.Audience != tool.Internal,
		Args: arguments(), Describe: l.description, Reach: l.reach, Call: l.call,
	})
	return l, nil
}

func (l *Lookup) setUp(ctx context.Context) (err error) {
	c := &l.config
	l.caps, err = toolkit.CheckCaps(c.Caps)
	if err := cmp.Or(
		toolkit.CheckName(c.Name, toolkit.MaxName),
		toolkit.CheckPurpose("Description", c.Description),
		toolkit.CheckSource(l.from),
		err,
	); err != nil {
		return err
	}
	if c.Recorded == nil {
		if err := c.readColumns(ctx, l.from); err != nil {
			return fmt.Errorf("reading the columns: %w", err)
		}
	} else if dataset, err := toolkit.Dataset(tabular.WithPreview(ctx), l.from, c.Audience); err == nil && !c.recordedFor(dataset.Info()) {
		return fmt.Errorf("%w: %s", tool.ColumnsChanged, otherOrigin)
	}
	l.recorded = c.Recorded.names()
	if len(c.Filterable) == 0 {
		return errors.New("no column is filterable: name at least one of " + suggest.List(l.recorded))
	}
	var filterable []string
	for _, name := range c.Filterable {
		at := suggest.Find(name, l.recorded)
		if at < 0 {
			return fmt.Errorf("no column %q to filter by. %s", name, suggest.Hint(name, l.recorded))
		}
		if !slices.Contains(filterable, l.recorded[at]) {
			filterable = append(filterable, l.recorded[at])
		}
	}
	c.Filterable = filterable
	return nil
}

// Config returns the lookup's configuration, with its recorded columns. Store
// that, so that a column which is added later stays unseen after a restart too.
func (l *Lookup) Config() Config { return l.config.clone() }

func (l *Lookup) reach(ctx context.Context) ([]*tabular.Dataset, error) {
	s, err := l.sheet(ctx)
	if err != nil {
		return toolkit.Reach(nil, err)
	}
	return toolkit.Reach(s.dataset(s.table), nil)
}

// description names only columns that are there now, since one that is gone may
// have been hidden.
func (l *Lookup) description(ctx context.Context) string {
	const does = "Looks up rows in a sheet."
	s, err := l.sheet(ctx)
	if err != nil {
		return toolkit.Description(l.config.Description, does)
	}
	typed := func(name string) string { return toolkit.Typed(s.column(name)) }
	hinted := func(name string) string {
		if values := l.config.Recorded.column(name).Values; values != nil && !s.table.Scoped {
			return typed(name) + " (such as " + suggest.List(values) + ")"
		}
		return typed(name)
	}
	filterBy := func(word func(string) string) string {
		return does + "\nFilter by: " + toolkit.Join(l.config.Filterable, ", ", word)
	}
	returns := "\nReturns: " + toolkit.Join(s.table.Columns, ", ", func(c *columnar.Column) string { return suggest.Quote(c.Name) })
	return toolkit.Description(l.config.Description,
		filterBy(hinted)+returns, filterBy(typed)+returns, filterBy(typed), filterBy(suggest.Quote), does)
}
