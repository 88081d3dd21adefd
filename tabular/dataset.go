package tabular

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/rowcall/rowcall/internal/opaque"
)

// ErrNotReady is returned by a [Provider] that has no version to give yet.
var ErrNotReady = errors.New("the source is not ready")

// Provider hands out the current version of one source. Every tool takes one.
// A source.Source is a provider, and so are a [Dataset] and a view of either.
type Provider interface {
	// Dataset returns the version that one call should use throughout. If
	// [IsPreview] is true of ctx, the request is made for no caller. It is
	// safe for concurrent use.
	Dataset(ctx context.Context) (*Dataset, error)
}

// Dataset is the tables of one version of one source. It never changes, and is
// safe for concurrent use.
type Dataset struct {
	info   Info
	tables []*Table
	// combined finds the similar tabs on its first call. It is nil in a view, and where there is one table.
	combined func() []*Table
	// viewedVersion is the source's version, which a view leaves out of info.
	viewedVersion int
}

// Info is what a [Dataset] knows of its origin. Every field may be left zero.
type Info struct {
	// Name is the file's name or the spreadsheet's title. Models see it, so it
	// is never a path or a URL.
	Name string `json:"name"`
	// Description is what the host wrote about the source.
	Description string `json:"description,omitempty"`
	// ID is an opaque identity of the origin, the same in every version.
	ID string `json:"id,omitempty"`
	// Version counts up from 1 each time that the content changes.
	Version int `json:"version,omitempty"`
	// Generation is an opaque text that all versions of a source share until it is
	// deleted. A source that is added in its place has another. It is not stored.
	Generation string `json:"-"`
	// Stale is set where the source should have been read again by now, and
	// that has failed or not finished.
	Stale bool `json:"stale,omitempty"`
	// Approved is set where the host lets outside users see the source.
	Approved bool `json:"approved,omitempty"`
	// PinnedTab and PinnedTabID are the tab that the source's URL names, with
	// ?tab=Name and with gid.
	PinnedTab   string `json:"pinned_tab,omitempty"`
	PinnedTabID string `json:"pinned_tab_id,omitempty"`
	// Format is what the content turned out to be: "csv", "xlsx", "xls", "ods",
	// "html", "mhtml", "xmlss" (XML Spreadsheet 2003) or "gsheets". It is "rows"
	// for Go values or a database, and "recipe" for the table of a recipe.
	Format string `json:"format,omitempty"`
	// Encoding and Separator are those of a text file.
	Encoding  string `json:"encoding,omitempty"`
	Separator string `json:"separator,omitempty"`
	// Warnings says what a person should know about how the source was read.
	Warnings []Warning `json:"warnings,omitempty"`
}

// NewDataset returns a dataset of the given tables. A nil table is left out. A
// table that has the name of an earlier one is numbered, as "Orders (2)", so
// that each can be reached.
func NewDataset(info Info, tables ...*Table) *Dataset {
	info.Warnings = slices.Clone(info.Warnings)
	tables = slices.DeleteFunc(slices.Clone(tables), func(t *Table) bool { return opaque.Open(t) == nil })
	d := &Dataset{info: info, tables: tables}
	if len(tables) > 1 {
		numberRepeats(tables)
		d.combined = sync.OnceValue(func() []*Table { return stackSimilarTabs(tables) })
	}
	return d
}

// WithInfo returns a dataset that has d's tables, and other information about them.
func (d *Dataset) WithInfo(info Info) *Dataset {
	info.Warnings = slices.Clone(info.Warnings)
	other := *d
	other.info = info
	return &other
}

// numberRepeats replaces each table whose name is taken with a renamed copy.
func numberRepeats(tables []*Table) {
	taken, met := map[string]bool{}, map[string]int{}
	for _, t := range tables {
		taken[t.Name()] = true
	}
	for i, t := range tables {
		name := t.Name()
		if met[name]++; met[name] == 1 {
			continue
		}
		renamed := *opaque.Open(t)
		for n := met[name]; taken[renamed.Name]; n++ {
			renamed.Name, met[name] = fmt.Sprintf("%s (%d)", name, n), n
		}
		taken[renamed.Name], tables[i] = true, opaque.Seal[Table](&renamed)
	}
}

// Dataset returns d itself, which makes a fixed dataset a [Provider].
func (d *Dataset) Dataset(context.Context) (*Dataset, error) {
	if d == nil {
		return nil, ErrNotReady
	}
	return d, nil
}

// Info returns what the dataset knows of its origin. Its warnings are shared:
// do not change them.
func (d *Dataset) Info() Info { return d.info }

// SourceVersion returns the version of the source that d was made from. That is
// Info().Version, except that a [View] sets Info().Version to 0. Keep it from a
// view's callers, because it also counts changes to what the view hides.
func (d *Dataset) SourceVersion() int { return cmp.Or(d.info.Version, d.viewedVersion) }

// Tables returns the tables in the source's order.
func (d *Dataset) Tables() []*Table { return slices.Clone(d.tables) }

// Table returns the table with exactly this name, or nil. It also finds those of [Dataset.Combined].
func (d *Dataset) Table(name string) *Table {
	tables := d.tables
	named := func(t *Table) bool { return t.Name() == name }
	if strings.HasPrefix(name, AllTabs) && !slices.ContainsFunc(tables, named) {
		tables = d.Combined()
	}
	if at := slices.IndexFunc(tables, named); at >= 0 {
		return tables[at]
	}
	return nil
}
