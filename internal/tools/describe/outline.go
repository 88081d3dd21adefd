package describe

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/tools/toolkit"
)

// Outline is what is needed to list a table, and to tell it from others,
// without loading it. Of a scoped table it holds no value and no count. Its
// JSON form is stored.
type Outline struct {
	Name string `json:"name"`
	// Description is the host's description, or else the sheet's title.
	Description string   `json:"description,omitempty"`
	Columns     []string `json:"columns"`
	Scoped      bool     `json:"scoped,omitzero"`
	Rows        int      `json:"rows,omitzero"`
	// Dates gives, in words, the range of the first column of dates.
	Dates string `json:"dates,omitempty"`
	// FirstRow quotes the first few cells of the first row.
	FirstRow string `json:"first_row,omitempty"`
}

// NewOutline returns the outline of a table. It reads the cells from parts,
// which is the table itself or the tabs that it stacks.
func NewOutline(t *columnar.Table, parts ...*columnar.Table) Outline {
	o := Outline{Name: t.Name, Description: cmp.Or(t.Description, t.Title), Scoped: t.Scoped, Columns: t.ColumnNames()}
	if t.Scoped || t.Len == 0 {
		return o
	}
	o.Rows = t.Len
	dates := slices.IndexFunc(t.Columns, hasDates)
	var days []string
	for _, part := range parts {
		if o.FirstRow == "" && part.Len > 0 {
			o.FirstRow = listFirst(part.Columns, func(c *columnar.Column) string { return toolkit.Clip(c.Cells().Value(0).String(), maxValueSize) })
		}
		for _, c := range part.Columns {
			if dates >= 0 && c.Name == t.Columns[dates].Name && hasDates(c) {
				low, high := bounds(c.Cells())
				days = append(days, low.String(), high.String())
			}
		}
	}
	if days = slices.DeleteFunc(days, func(day string) bool { return day == "" }); len(days) > 0 {
		o.Dates = fmt.Sprintf("%s from %.10s to %.10s", suggest.Quote(t.Columns[dates].Name), slices.Min(days), slices.Max(days))
	}
	return o
}

func hasDates(c *columnar.Column) bool { return c.Type == scalar.Date || c.Type == scalar.DateTime }

// Size estimates the bytes of memory that the outline takes.
func (o *Outline) Size() int {
	const fixed, perColumn = 128, 24
	size := fixed + len(o.Name) + len(o.Description) + len(o.Dates) + len(o.FirstRow)
	for _, name := range o.Columns {
		size += perColumn + len(name)
	}
	return size
}
