package tabular

import (
	"slices"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Title returns the title above the table in its sheet, or "".
func (t *Table) Title() string { return opaque.Open(t).Title }

// Details returns the lines between the table's title and its header.
func (t *Table) Details() []string { return slices.Clone(opaque.Open(t).Details) }

// Notes returns the lines under the table, such as footnotes.
func (t *Table) Notes() []string { return slices.Clone(opaque.Open(t).Notes) }

// ScaleNote returns the phrase with which the sheet gives the scale of the
// table's numbers, such as "in thousands of euros", or "". Cells hold the
// numbers as they were typed.
func (t *Table) ScaleNote() string { return opaque.Open(t).ScaleNote }

// ExcelName returns the name that the table has as an Excel Table, or "".
func (t *Table) ExcelName() string { return opaque.Open(t).ExcelName }

// Totals returns the sheet's total and subtotal rows as a table with the same
// columns, or nil if there are none. They are not among the table's own rows.
func (t *Table) Totals() *Table {
	if totals := opaque.Open(t).Totals; totals != nil {
		return opaque.Seal[Table](totals)
	}
	return nil
}

// Explain says what each row in the table's part of the sheet was taken for,
// and why, from top to bottom. It is empty for a table that was not read from a
// sheet, and for one of which a [View] holds anything back.
func (t *Table) Explain() []RowRole {
	var roles []RowRole
	for _, r := range opaque.Open(t).Roles {
		roles = append(roles, RowRole{r.First, r.Last, Role(r.Role), r.Reason})
	}
	return roles
}

// RowRole gives the role of some consecutive rows of a sheet.
type RowRole struct {
	// First and Last are row numbers as a spreadsheet program shows them. Both
	// rows are included.
	First  int    `json:"first"`
	Last   int    `json:"last"`
	Role   Role   `json:"role"`
	Reason string `json:"reason,omitempty"`
}

// Role is what a row of a sheet was taken for.
type Role string

// The roles of rows. Only rows with [RoleData] are a table's own rows.
const (
	RoleTitle   = Role(columnar.RoleTitle) // a title, or details under it
	RoleHeader  = Role(columnar.RoleHeader)
	RoleSection = Role(columnar.RoleSection) // a label for the rows under it
	RoleData    = Role(columnar.RoleData)
	RoleTotal   = Role(columnar.RoleTotal)
	RoleNote    = Role(columnar.RoleNote)
	RoleUnused  = Role(columnar.RoleUnused) // only formulas or checkboxes that wait for data
)
