package columnar

import (
	"fmt"
	"math"
)

// Caption is what a sheet says about a table outside its header and rows.
type Caption struct {
	Title   string
	Details []string // the other lines above the header
	Notes   []string // the lines under the table
	// ScaleNote is the phrase that gives the scale of the table's numbers, such
	// as "in thousands of euros", and ScalePower its power of ten, such as 3.
	// The cells are never multiplied by it.
	ScaleNote  string
	ScalePower int
	// ExcelName is the name of the Excel Table that declares the table's range.
	ExcelName string
}

// ScaleSentence returns the note for an answer that holds the table's numbers,
// or "" if they have no scale.
func (c *Caption) ScaleSentence() string {
	if c.ScaleNote == "" {
		return ""
	}
	return fmt.Sprintf("The sheet gives its figures %q. The numbers here are as typed, so give that scale with them.", c.ScaleNote)
}

// ScaleOnly returns a caption that gives the scale in words of our own, and
// holds no text from the sheet.
func (c *Caption) ScaleOnly() Caption {
	if c.ScalePower == 0 {
		return Caption{}
	}
	unit, named := map[int]string{3: "thousands", 6: "millions", 9: "billions"}[c.ScalePower]
	if !named {
		unit = fmt.Sprintf("units of %.0f", math.Pow10(c.ScalePower))
	}
	return Caption{ScaleNote: "in " + unit, ScalePower: c.ScalePower}
}

// Role is what a row of a sheet was taken for. Snapshots store these names.
type Role string

// The roles of rows.
const (
	RoleTitle   Role = "title"
	RoleHeader  Role = "header"
	RoleSection Role = "section"
	RoleData    Role = "data"
	RoleTotal   Role = "total"
	RoleNote    Role = "note"
	RoleUnused  Role = "unused" // holds only formulas or checkboxes that wait for data
)

// RowRole gives the role of the sheet's rows from First to Last, both included,
// and the reason for it. A reason may quote a cell.
type RowRole struct {
	First, Last int
	Role        Role
	Reason      string
}
