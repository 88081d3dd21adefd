package source

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/fetch/origin"
	"github.com/rowcall/rowcall/internal/fetch/stored"
	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/tabular"
)

// hash returns an opaque name for some texts.
func hash(texts ...string) string { return stored.Hash(texts...) }

func (o *Options) id(from *origin.Origin) string {
	switch {
	case o.Key != "" && !from.Remote: // the file may move or be replaced
		return hash("id", o.Key)
	case from.Address == "":
		return hash("name", from.Name)
	}
	return hash("id", o.Key, from.Address)
}

func (o *Options) storeName(from *origin.Origin) string {
	if o.Key == "" {
		return stored.NameOfAddress(from.Address)
	}
	return stored.NameOfKey(o.Key)
}

// identify gives a dataset its ID and its pinned tab. These come from the origin,
// and are the same in every version.
func (o *Options) identify(d *tabular.Dataset, from *origin.Origin, earlier *tabular.Dataset) *tabular.Dataset {
	info, tables := d.Info(), d.Tables()
	if earlier != nil {
		was := earlier.Info()
		info.ID, info.PinnedTab, info.PinnedTabID = was.ID, was.PinnedTab, was.PinnedTabID
		return tabular.NewDataset(info, tables...)
	}
	info.ID, info.PinnedTab, info.PinnedTabID = o.id(from), from.Tab, from.TabID
	hasTab := func(name string) bool {
		return slices.ContainsFunc(tables, func(t *tabular.Table) bool { return strings.EqualFold(opaque.Open(t).Tab, name) })
	}
	if spaced := strings.ReplaceAll(from.Tab, "+", " "); !hasTab(from.Tab) && hasTab(spaced) {
		info.PinnedTab = spaced
	}
	// A file in Drive has no gids, and with one table it needs none.
	if info.Format != "gsheets" && len(tables) == 1 {
		info.PinnedTabID = ""
	}
	return tabular.NewDataset(info, tables...)
}
