// Package describe tells a model what a source holds, as JSON within a size.
// What does not fit is left to a later page, and a note says how to ask for it.
package describe

import (
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

type sourceJSON struct {
	Source      string      `json:"source"`
	Description string      `json:"description,omitempty"`
	Version     int         `json:"version,omitzero"`
	Tables      []tableJSON `json:"tables"`
	Warnings    []string    `json:"warnings,omitempty"`
	Truncated   bool        `json:"truncated"`
	Notes       []string    `json:"notes"`
}

type tableJSON struct {
	Name        string       `json:"name"`
	Title       string       `json:"title,omitempty"`
	ExcelName   string       `json:"excel_name,omitempty"`
	Description string       `json:"description,omitempty"`
	Aliases     []string     `json:"also_called,omitempty"`
	Details     []string     `json:"details,omitempty"`
	Scale       string       `json:"scale,omitempty"`
	Footnotes   []string     `json:"footnotes,omitempty"`
	RowCount    int          `json:"row_count"`
	TotalRows   string       `json:"total_rows,omitempty"`
	ColumnCount int          `json:"column_count"`
	Columns     []columnJSON `json:"columns,omitempty"`
	ColumnNames []string     `json:"column_names,omitempty"`
	Warnings    []string     `json:"warnings,omitempty"`
}

type columnJSON struct {
	Name          string        `json:"name"`
	Type          string        `json:"type"`
	Unit          string        `json:"unit,omitempty"`
	Description   string        `json:"description,omitempty"`
	Aliases       []string      `json:"also_called,omitempty"`
	CaseSensitive bool          `json:"case_sensitive,omitzero"`
	Min           tabular.Value `json:"min,omitzero"`
	Max           tabular.Value `json:"max,omitzero"`
	Values        []string      `json:"values,omitempty"` // all that the column holds
	Examples      []string      `json:"examples,omitempty"`
	EmptyCells    int           `json:"empty_cells,omitzero"`
}

// noteRoom is kept free for the note that says what was cut.
const noteRoom = 200

// Source describes a dataset's tables from offset on, in at most maxBytes. It
// describes them in full if they all fit. Otherwise it gives only the names of
// their columns, and if those do not fit either, only the tables' names.
func Source(ctx context.Context, dataset *tabular.Dataset, offset, maxBytes int) ([]byte, error) {
	d, tables := describer{dataset.Info(), maxBytes}, toolkit.Tables(dataset)
	if err := checkOffset(offset, len(tables), "tables"); err != nil {
		return nil, err
	}
	tables = tables[offset:]
	out := d.source()
	room := maxBytes - size(out) - noteRoom
	out.Tables = fill(ctx, tables, room, func(t *tabular.Table) tableJSON { return d.table(ctx, t, 0, room) })
	if len(out.Tables) == len(tables) && !slices.ContainsFunc(out.Tables, func(t tableJSON) bool { return len(t.Columns) < t.ColumnCount }) {
		return finish(ctx, out, maxBytes)
	}
	out.Truncated, out.Notes = true, append(out.Notes, "Name a table to get its columns in full.")
	out.Tables = fill(ctx, tables, room, func(t *tabular.Table) tableJSON {
		brief := d.brief(t)
		for _, c := range opaque.Open(t).Columns {
			brief.ColumnNames = append(brief.ColumnNames, d.clip(c.Name))
		}
		return brief
	})
	if len(out.Tables) < len(tables) {
		out.Tables = fill(ctx, tables, room, d.brief)
	}
	if len(out.Tables) < len(tables) {
		out.Notes = append(out.Notes, pageNote("tables", offset, len(out.Tables), offset+len(tables)))
	}
	return finish(ctx, out, maxBytes)
}

// Table describes one of a dataset's tables, with its columns from offset on,
// in at most maxBytes.
func Table(ctx context.Context, dataset *tabular.Dataset, table *tabular.Table, offset, maxBytes int) ([]byte, error) {
	d, t := describer{dataset.Info(), maxBytes}, opaque.Open(table)
	if err := checkOffset(offset, len(t.Columns), "columns"); err != nil {
		return nil, err
	}
	out := d.source()
	described := d.table(ctx, table, offset, maxBytes-size(out)-noteRoom)
	if described.Columns == nil && len(t.Columns) > 0 { // so that paging still moves on
		described.Columns = []columnJSON{{Name: d.clip(t.Columns[offset].Name), Type: t.Columns[offset].Type.String()}}
	}
	out.Tables = []tableJSON{described}
	if shown := len(described.Columns); offset+shown < len(t.Columns) {
		out.Truncated, out.Notes = true, append(out.Notes, pageNote("columns", offset, shown, len(t.Columns)))
	}
	return finish(ctx, out, maxBytes)
}

func checkOffset(offset, count int, of string) error {
	if offset < 0 || offset >= max(count, 1) {
		return &tool.Error{Code: tool.InvalidQuery, Path: "offset", Message: fmt.Sprintf(
			"There are %d %s, so the offset must be from 0 to %d.", count, of, max(count-1, 0))}
	}
	return nil
}

func pageNote(of string, offset, shown, count int) string {
	return fmt.Sprintf("Only %s %d to %d of %d are shown: offset %d gives the next.", of, offset+1, offset+shown, count, offset+shown)
}

// fill describes as many of items, from the first on, as fit in room bytes.
func fill[T, JSON any](ctx context.Context, items []T, room int, describe func(T) JSON) []JSON {
	var list []JSON
	for _, item := range items {
		described := describe(item)
		if room -= size(described) + 1; room < 0 || ctx.Err() != nil {
			break
		}
		list = append(list, described)
	}
	return list
}

func marshal[JSON any](v JSON) []byte {
	text, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true)) // nothing else in these types can fail
	return text
}

func size[JSON any](v JSON) int { return len(marshal(v)) }

type describer struct {
	info     tabular.Info
	maxBytes int
}

func finish[JSON any](ctx context.Context, out JSON, maxBytes int) ([]byte, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if text := marshal(out); len(text) <= maxBytes {
		return text, nil
	}
	return nil, &tool.Error{Code: tool.LimitExceeded, Message: fmt.Sprintf(
		"The description does not fit in %d bytes. A query with a limit of 1 shows the columns.", maxBytes)}
}

// clip bounds a text, so that no one text can crowd out the rest.
func (d describer) clip(text string) string { return toolkit.Clip(text, min(600, d.maxBytes/16)) }

// list keeps as many of texts as fit in an eighth of the result, and counts the rest.
func (d describer) list(texts []string) []string {
	kept := fill(context.Background(), texts, d.maxBytes/8, d.clip)
	if len(kept) < len(texts) {
		kept = append(kept, fmt.Sprintf("(%d more)", len(texts)-len(kept)))
	}
	return kept
}

// warnings returns the messages about one table, or about the source if the table has no name.
func (d describer) warnings(t *columnar.Table) []string {
	var messages []string
	for _, w := range toolkit.Warnings(&d.info, t) {
		if !w.HostOnly() {
			messages = append(messages, w.Message)
		}
	}
	return messages
}

func (d describer) source() sourceJSON {
	out := sourceJSON{Source: d.clip(d.info.Name), Description: d.clip(d.info.Description), Version: d.info.Version, Warnings: d.list(d.warnings(&columnar.Table{}))}
	if d.info.Stale {
		out.Notes = []string{"This version may be out of date: the source could not be read again in time."}
	}
	return out
}

func (d describer) brief(t *tabular.Table) tableJSON {
	return tableJSON{Name: d.clip(t.Name()), Title: toolkit.Clip(d.clip(t.Title()), maxValueSize), RowCount: t.Len(), ColumnCount: len(opaque.Open(t).Columns)}
}

// table describes a table with the columns from offset on that fit in room.
func (d describer) table(ctx context.Context, table *tabular.Table, offset, room int) tableJSON {
	out, t := d.brief(table), opaque.Open(table)
	out.Description, out.Aliases, out.Warnings = d.clip(t.Description), d.list(t.Aliases), d.list(append(d.warnings(t), t.Caveats...))
	out.Title, out.ExcelName, out.Scale = d.clip(t.Title), d.clip(t.ExcelName), d.clip(t.ScaleNote)
	out.Details, out.Footnotes = d.list(t.Details), d.list(t.Notes)
	if t.Totals != nil {
		out.TotalRows = fmt.Sprintf("%d more, kept apart and never counted. Filter for rows by their label to get them.", t.Totals.Len)
	}
	out.Columns = fill(ctx, t.Columns[offset:], room-size(out)-len(`,"columns":[]`)-1, d.column)
	return out
}

func (d describer) column(c *columnar.Column) columnJSON {
	cells := c.Cells()
	out := columnJSON{
		Name: d.clip(c.Name), Type: c.Type.String(), Unit: d.clip(c.Unit), Description: d.clip(c.Description),
		Aliases: d.list(c.Aliases), CaseSensitive: c.CaseSensitive, Values: Recurring(c), EmptyCells: cells.Len - cells.Filled(),
	}
	out.Min, out.Max = bounds(cells)
	if c.Type == scalar.Text && out.Values == nil {
		out.Examples = examples(cells)
		for i, text := range out.Examples {
			out.Examples[i] = toolkit.Clip(text, maxValueSize/2)
		}
	}
	return out
}
