package describe

import (
	"cmp"
	"context"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/tabular"
)

type catalogJSON struct {
	Tables    []entryJSON `json:"tables"`
	Total     int         `json:"total"`
	Truncated bool        `json:"truncated"`
	Notes     []string    `json:"notes"`
}

type entryJSON struct {
	Source      string `json:"source"`
	Table       string `json:"table"`
	Description string `json:"description,omitempty"`
	RowCount    int    `json:"row_count"`
}

// Catalog lists the tables of many datasets from offset on, in at most maxBytes.
func Catalog(ctx context.Context, datasets []*tabular.Dataset, notes []string, offset, maxBytes int) ([]byte, error) {
	var entries []entryJSON
	d := describer{maxBytes: maxBytes}
	for _, dataset := range datasets {
		info := dataset.Info()
		for _, t := range dataset.Tables() {
			entries = append(entries, entryJSON{info.Name, t.Name(), d.clip(cmp.Or(opaque.Open(t).Description, info.Description)), t.Len()})
		}
	}
	if err := checkOffset(offset, len(entries), "tables"); err != nil {
		return nil, err
	}
	out := catalogJSON{Total: len(entries), Notes: notes}
	out.Tables = fill(ctx, entries[offset:], maxBytes-size(out)-noteRoom, func(e entryJSON) entryJSON { return e })
	if out.Tables == nil && len(entries) > 0 { // so that paging still moves on
		out.Tables = []entryJSON{{Source: d.clip(entries[offset].Source), Table: d.clip(entries[offset].Table), RowCount: entries[offset].RowCount}}
	}
	if shown := len(out.Tables); offset+shown < len(entries) {
		out.Truncated, out.Notes = true, append(out.Notes, pageNote("tables", offset, shown, len(entries)))
	}
	return finish(ctx, out, maxBytes)
}
