package lookup

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/tools/describe"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
)

// ReadColumns returns config with the tab's present columns recorded. Use it to
// offer a person the columns to choose from, and again after they have changed.
// Only config.Tab is used to choose the tab, and it may be empty.
//
// If config already has columns recorded, ReadColumns stays on the recorded tab,
// and a column that is gone drops out of Filterable. If that tab is gone, it takes
// another only where Tab or the source's URL names one. With a new URL or Tab, it
// starts afresh.
func ReadColumns(ctx context.Context, from tabular.Provider, config Config) (Config, error) {
	config = config.clone()
	if err := config.readColumns(ctx, from); err != nil {
		return Config{}, fmt.Errorf("lookup: reading the columns: %w", err)
	}
	return config, nil
}

func (c *Config) readColumns(ctx context.Context, from tabular.Provider) error {
	if err := toolkit.CheckSource(from); err != nil {
		return err
	}
	dataset, err := toolkit.Dataset(ctx, from, c.Audience)
	if errors.Is(err, tabular.ErrDenied) { // a host that sets a lookup up has no caller's identity
		dataset, err = toolkit.Dataset(tabular.WithPreview(ctx), from, c.Audience)
	}
	if err != nil {
		return err
	}
	earlier, info := c.Recorded, dataset.Info()
	if !c.recordedFor(info) {
		earlier = nil
	}
	var table *columnar.Table
	if earlier != nil {
		table = earlier.find(dataset)
		if table == nil && cmp.Or(c.Tab, info.PinnedTab, info.PinnedTabID) == "" {
			return fmt.Errorf("the recorded tab %q is gone or hidden; set Tab to choose another", earlier.Tab)
		}
	}
	if table == nil {
		if table, err = chooseTable(dataset, c.Tab); err != nil {
			return err
		}
	}
	c.Recorded = newRecord(info, c.Tab, table)
	if earlier != nil {
		before, now := earlier.names(), c.Recorded.names()
		c.Filterable = slices.DeleteFunc(c.Filterable, func(name string) bool {
			return suggest.Find(name, before) >= 0 && suggest.Find(name, now) < 0
		})
	}
	return nil
}

func (c *Config) recordedFor(info tabular.Info) bool {
	return c.Recorded != nil && c.Recorded.Origin == originOf(info, c.Tab)
}

func newRecord(info tabular.Info, configuredTab string, table *columnar.Table) *Record {
	r := &Record{Origin: originOf(info, configuredTab)}
	r.Tab, r.TabID, r.Block = placeOf(info, table)
	for _, c := range table.Columns {
		recorded := Column{Name: c.Name, Type: tabular.Type(c.Type)}
		if !table.Scoped {
			for _, v := range describe.Recurring(c) {
				recorded.Values = append(recorded.Values, strings.Clone(v)) // a substring would keep the whole version in memory
			}
		}
		r.Columns = append(r.Columns, recorded)
	}
	return r
}

// originOf hashes everything that decides which tab a lookup reads. It is stored, so
// it must never change.
func originOf(info tabular.Info, configuredTab string) string {
	sum := sha256.Sum256([]byte(info.ID + "\x00" + info.PinnedTab + "\x00" + info.PinnedTabID + "\x00" + configuredTab))
	return hex.EncodeToString(sum[:12])
}

// placeOf returns where a table stands, as a [Record] holds it.
func placeOf(info tabular.Info, t *columnar.Table) (tab, tabID, block string) {
	tab = cmp.Or(t.Tab, t.Name)
	block = strings.TrimPrefix(t.Name, tab)
	if info.Format == "csv" {
		tab = "" // it is named after the file, and a file of another name may replace it
	}
	return tab, t.TabID, block
}

// find returns the recorded table, or nil. A tab with an ID is known by that
// alone, since another may have taken its name.
func (r *Record) find(dataset *tabular.Dataset) *columnar.Table {
	info := dataset.Info()
	for _, table := range toolkit.Tables(dataset) {
		t := opaque.Open(table)
		if tab, tabID, block := placeOf(info, t); block == r.Block && tabID == r.TabID && (tabID != "" || tab == r.Tab) {
			return t
		}
	}
	return nil
}

// chooseTable returns the table that is configured, or else pinned by the
// source's URL, or else the first.
func chooseTable(dataset *tabular.Dataset, configured string) (*columnar.Table, error) {
	tables, info := toolkit.Tables(dataset), dataset.Info()
	if len(tables) == 0 {
		return nil, errors.New("the source has no visible tab that holds data")
	}
	names := toolkit.Names(tables)
	at := 0
	if name := cmp.Or(configured, info.PinnedTab); name != "" {
		if at = suggest.Find(name, names); at < 0 {
			return nil, fmt.Errorf("no visible tab %q holds data. %s", name, suggest.Hint(name, names))
		}
	} else if info.PinnedTabID != "" {
		if at = slices.IndexFunc(tables, func(t *tabular.Table) bool { return opaque.Open(t).TabID == info.PinnedTabID }); at < 0 {
			return nil, fmt.Errorf("the tab that the URL names with gid=%s is gone, hidden or empty", info.PinnedTabID)
		}
	}
	return opaque.Open(tables[at]), nil
}
