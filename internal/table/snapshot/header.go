package snapshot

import (
	"fmt"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// header is the first section. Its JSON names are part of the format, and so
// are those of [tabular.Info]: add to them, but never change one.
type header struct {
	Provenance
	Info   tabular.Info  `json:"info"`
	Tables []tableHeader `json:"tables"`
}

// tableHeader is a table without its cells and row numbers.
type tableHeader struct {
	Name        string         `json:"name"`
	Tab         string         `json:"tab,omitempty"`
	TabID       string         `json:"tab_id,omitempty"`
	Description string         `json:"description,omitempty"`
	Aliases     []string       `json:"aliases,omitempty"`
	HeaderRow   int            `json:"header_row,omitempty"`
	Rows        int            `json:"rows"`
	Columns     []columnHeader `json:"columns"`
}

type columnHeader struct {
	Name          string   `json:"name"`
	Type          string   `json:"type"`
	Unit          string   `json:"unit,omitempty"`
	Description   string   `json:"description,omitempty"`
	Aliases       []string `json:"aliases,omitempty"`
	SheetColumn   int      `json:"sheet_column"`
	CaseSensitive bool     `json:"case_sensitive,omitempty"`
	Unordered     string   `json:"unordered,omitempty"`
	DecimalMark   string   `json:"decimal_mark,omitempty"`
	DateOrder     string   `json:"date_order,omitempty"`
}

var (
	markNames  = map[scalar.Mark]string{scalar.Point: ".", scalar.Comma: ","}
	orderNames = map[scalar.Order]string{scalar.DayFirst: "day_first", scalar.MonthFirst: "month_first"}
)

// named returns the constant that has a name, or else zero.
func named[T comparable](names map[T]string, name string) (constant T) {
	for c, n := range names {
		if n == name {
			return c
		}
	}
	return constant
}

func headerOf(d *tabular.Dataset) header {
	h := header{Info: d.Info()}
	h.Info.Stale, h.Info.Approved = false, false // these are the host's to say
	for _, table := range d.Tables() {
		t := opaque.Open(table)
		columns := make([]columnHeader, len(t.Columns))
		for i, c := range t.Columns {
			columns[i] = columnHeader{
				c.Name, c.Type.String(), c.Unit, c.Description, c.Aliases, c.SheetColumn, c.CaseSensitive, c.Unordered,
				markNames[c.Convention.Mark], orderNames[c.Convention.Order],
			}
		}
		h.Tables = append(h.Tables, tableHeader{t.Name, t.Tab, t.TabID, t.Description, t.Aliases, t.HeaderRow, t.Len, columns})
	}
	return h
}

// table returns the table that h describes, given each column's cells.
func (h tableHeader) table(cells []*columnar.Cells) (*columnar.Table, error) {
	if len(cells) != len(h.Columns) {
		return nil, fmt.Errorf("a table has %d columns, unlike its header", len(cells))
	}
	t := &columnar.Table{
		Name: h.Name, Tab: h.Tab, TabID: h.TabID, Description: h.Description, Aliases: h.Aliases, HeaderRow: h.HeaderRow, Len: h.Rows,
	}
	for i, c := range h.Columns {
		if cells[i].Len != h.Rows || cells[i].Type.String() != c.Type {
			return nil, fmt.Errorf("column %d is unlike its header", i)
		}
		t.Columns = append(t.Columns, columnar.NewColumn(columnar.Spec{
			Name: c.Name, Type: cells[i].Type, Unit: c.Unit, Description: c.Description, Aliases: c.Aliases,
			SheetColumn: c.SheetColumn, CaseSensitive: c.CaseSensitive, Unordered: c.Unordered,
			Convention: scalar.Convention{Mark: named(markNames, c.DecimalMark), Order: named(orderNames, c.DateOrder)},
		}, cells[i]))
	}
	return t, nil
}
