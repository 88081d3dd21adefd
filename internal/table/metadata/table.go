// Package metadata holds, in a form that can be stored, all that a table knows
// apart from the values in its Arrow arrays. Snapshots and exported Arrow records
// both carry it.
//
// The JSON names and the kinds of [Mark] are part of the snapshot format: add to
// them, but never change one.
package metadata

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Table is a table without its values and marks.
type Table struct {
	Name        string   `json:"name"`
	Tab         string   `json:"tab,omitempty"`
	TabID       string   `json:"tab_id,omitempty"`
	Description string   `json:"description,omitempty"`
	Aliases     []string `json:"aliases,omitempty"`
	HeaderRow   int      `json:"header_row,omitempty"`
	Rows        int      `json:"rows"`
	Columns     []Column `json:"columns"`

	caption
	Totals         *Table   `json:"totals,omitempty"`
	PossibleTotals rowSet   `json:"possible_totals,omitempty"`
	Ragged         rowSet   `json:"ragged,omitempty"`
	Roles          []role   `json:"roles,omitempty"`
	RowTabs        []tabRun `json:"row_tabs,omitempty"`
	Headed         []int    `json:"headed,omitzero"`
	Parts          []string `json:"parts,omitempty"`
	Caveats        []string `json:"caveats,omitempty"`
	Scoped         bool     `json:"scoped,omitempty"`
	Unnumbered     bool     `json:"unnumbered,omitempty"`
}

type caption struct {
	Title      string   `json:"title,omitempty"`
	Details    []string `json:"details,omitempty"`
	Notes      []string `json:"notes,omitempty"`
	ScaleNote  string   `json:"scale_note,omitempty"`
	ScalePower int      `json:"scale_power,omitempty"`
	ExcelName  string   `json:"excel_name,omitempty"`
}

type role struct {
	First  int           `json:"first"`
	Last   int           `json:"last"`
	Role   columnar.Role `json:"role"`
	Reason string        `json:"reason,omitempty"`
}

type tabRun struct {
	Row    int32  `json:"row"`
	Source string `json:"source,omitempty"`
	Tab    string `json:"tab"`
}

// Of returns the metadata of t and of its total rows.
func Of(t *columnar.Table) *Table {
	m := &Table{
		Name: t.Name, Tab: t.Tab, TabID: t.TabID, Description: t.Description, Aliases: t.Aliases, HeaderRow: t.HeaderRow, Rows: t.Len,
		Columns: convert(t.Columns, columnOf), caption: caption(t.Caption), Headed: t.Headed, Parts: t.Parts, Caveats: t.Caveats, Scoped: t.Scoped, Unnumbered: t.Unnumbered,
		PossibleTotals: rowSetOfList(t.PossibleTotals, t.Len), Ragged: rowSetOfList(t.Ragged, t.Len),
		Roles:   convert(t.Roles, func(r columnar.RowRole) role { return role(r) }),
		RowTabs: convert(t.RowTabs, func(r columnar.TabRun) tabRun { return tabRun(r) }),
	}
	if t.Totals != nil {
		m.Totals = Of(t.Totals)
	}
	return m
}

// Build returns the table that m describes, given the values of each column. The
// caller adds its marks and its total rows.
func (m *Table) Build(values []*columnar.Cells) (*columnar.Table, error) {
	if len(values) != len(m.Columns) {
		return nil, fmt.Errorf("a table has %d columns, and its metadata %d", len(values), len(m.Columns))
	}
	sets := rowSetReader{rows: m.Rows}
	t := &columnar.Table{
		Name: m.Name, Tab: m.Tab, TabID: m.TabID, Description: m.Description, Aliases: m.Aliases, HeaderRow: m.HeaderRow, Len: m.Rows,
		Caption: columnar.Caption(m.caption), Headed: m.Headed, Parts: m.Parts, Caveats: m.Caveats, Scoped: m.Scoped, Unnumbered: m.Unnumbered,
		PossibleTotals: slices.Collect(sets.bitmap(m.PossibleTotals).Rows()), Ragged: slices.Collect(sets.bitmap(m.Ragged).Rows()),
		Roles:   convert(m.Roles, func(r role) columnar.RowRole { return columnar.RowRole(r) }),
		RowTabs: convert(m.RowTabs, func(r tabRun) columnar.TabRun { return columnar.TabRun(r) }),
	}
	for i, c := range m.Columns {
		if !c.describes(values[i], m.Rows) {
			return nil, fmt.Errorf("column %d does not match its metadata", i+1)
		}
		t.Columns = append(t.Columns, c.build(values[i], &sets))
	}
	if sets.failed {
		return nil, errors.New("a set of rows does not fit its table")
	}
	return t, nil
}

// convert applies f to each item of a list. An empty list gives nil.
func convert[From, To any](list []From, f func(From) To) []To {
	converted := slices.Grow([]To(nil), len(list))
	for _, item := range list {
		converted = append(converted, f(item))
	}
	return converted
}
