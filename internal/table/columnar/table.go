// Package columnar holds typed tables in Arrow's memory layout, as plain Go
// slices that the evaluator can loop over. Nothing here changes once built.
//
// The public types of package tabular carry these, through package opaque.
package columnar

import (
	"sync"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Table is a named set of columns of one length.
type Table struct {
	Name        string
	Tab         string // the sheet that holds it, which a second block shares with the first
	TabID       string // survives a rename of the tab; may be empty
	Description string
	Aliases     []string
	HeaderRow   int // the header's row number, or 0 if it has none
	Len         int
	Columns     []*Column
	RowNumbers  RowNumbers
	// Scoped marks a table that a view has cut to one caller's rows. Nothing
	// may tell a model where those rows stand in the sheet.
	Scoped bool
}

// Spec is all that a column says of itself apart from its cells.
type Spec struct {
	Name          string
	Type          scalar.Type
	Unit          string // "%", a currency or a unit of measure such as "kg"
	Description   string
	Aliases       []string
	SheetColumn   int // counted from 0
	CaseSensitive bool
	// Unordered, if not empty, says why a text column must not be ordered or
	// summed, such as that its dates are ambiguous. It is written for a model,
	// so it names no Go option, and it quotes no cell.
	Unordered string
	// Calendar, if not zero, marks a text column whose cells name periods of
	// this kind, such as months. They are ordered by [scalar.ParsePeriod].
	Calendar scalar.Calendar
	// Convention is how the column's typed dates or numbers were read.
	Convention scalar.Convention
}

// Column is a typed column.
type Column struct {
	Spec
	cells func() *Cells
}

// NewColumn returns the column that holds cells.
func NewColumn(spec Spec, cells *Cells) *Column {
	return &Column{spec, func() *Cells { return cells }}
}

// LazyColumn returns a column whose cells are built when first needed.
func LazyColumn(spec Spec, build func() *Cells) *Column {
	return &Column{spec, sync.OnceValue(build)}
}

// Cells returns the column's cells.
func (c *Column) Cells() *Cells { return c.cells() }
