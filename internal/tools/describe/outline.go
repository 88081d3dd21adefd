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
	// Dates words the range of the first column of dates.
	Dates string `json:"dates,omitempty"`
	// FirstRow words the first few cells of the first row.
	FirstRow string `json:"first_row,omitempty"`
}

// NewOutline returns the outline of a table.
func NewOutline(t *columnar.Table) Outline {
	o := Outline{Name: t.Name, Description: cmp.Or(t.Description, t.Title), Scoped: t.Scoped, Columns: make([]string, len(t.Columns))}
	for i, c := range t.Columns {
		o.Columns[i] = c.Name
	}
	if t.Scoped || t.Len == 0 {
		return o
	}
	o.Rows = t.Len
	o.FirstRow = listFirst(t.Columns, func(c *columnar.Column) string { return toolkit.Clip(c.Cells().Value(0).String(), maxValueSize) })
	if i := slices.IndexFunc(t.Columns, hasDates); i >= 0 {
		if low, high := bounds(t.Columns[i].Cells()); !low.IsEmpty() {
			o.Dates = fmt.Sprintf("%s from %.10s to %.10s", suggest.Quote(t.Columns[i].Name), low, high)
		}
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
