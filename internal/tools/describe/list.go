package describe

import "context"

type listJSON struct {
	Tables    []Entry  `json:"tables"`
	Total     int      `json:"total"`
	Truncated bool     `json:"truncated"`
	Notes     []string `json:"notes"`
}

// Entry is one table in a list of the tables of many sources.
type Entry struct {
	Source      string `json:"source"`
	Table       string `json:"table"`
	Description string `json:"description,omitempty"`
	RowCount    *int   `json:"row_count,omitzero"` // nil if it is not known
}

// List writes the entries from offset on, in at most maxBytes.
func List(ctx context.Context, entries []Entry, notes []string, offset, maxBytes int) ([]byte, error) {
	if err := checkOffset(offset, len(entries), "tables"); err != nil {
		return nil, err
	}
	d, out := describer{maxBytes: maxBytes}, listJSON{Total: len(entries), Notes: notes}
	out.Tables = fill(ctx, entries[offset:], maxBytes-size(out)-noteRoom, func(e Entry) Entry {
		e.Description = d.clip(e.Description)
		return e
	})
	if out.Tables == nil && len(entries) > 0 { // so that paging still moves on
		out.Tables = []Entry{{Source: d.clip(entries[offset].Source), Table: d.clip(entries[offset].Table), RowCount: entries[offset].RowCount}}
	}
	if shown := len(out.Tables); offset+shown < len(entries) {
		out.Truncated, out.Notes = true, append(out.Notes, pageNote("tables", offset, shown, len(entries)))
	}
	return finish(ctx, out, maxBytes)
}
