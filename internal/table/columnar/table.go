// Package columnar holds typed tables in Arrow's memory layout, as plain Go
// slices that the evaluator can loop over. Nothing here changes once built.
//
// The public types of package tabular wrap these types, through package opaque.
package columnar

import (
	"sync"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Table is a named set of columns of one length.
type Table struct {
	Name        string
	Tab         string // the sheet that holds it, and may hold other tables too
	TabID       string // stays the same when the tab is renamed; may be empty
	Description string
	Aliases     []string
	HeaderRow   int // the header's row number, or 0 if it has none
	Len         int
	Columns     []*Column
	RowNumbers  RowNumbers
	// RowTabs is set in a table that was made from several, and says which
	// sheet each row came from. See [Table.TabOf].
	RowTabs []TabRun

	// Headed is set in a prepared table, and lists in order the sheet columns
	// that had a header. See [Table.HeadedColumns].
	Headed []int
	// Parts is set in a stack of similar tabs, and names the tables that it is made of.
	Parts []string
	Caption
	// Totals holds the sheet's total rows, or is nil if there are none. It has
	// the same column specs in the same order, and its own row numbers.
	Totals *Table
	// PossibleTotals lists, in order, the data rows that may be totals of others. In
	// Totals, it lists the rows that may be data: only arithmetic made them totals.
	PossibleTotals []int32
	// Ragged lists, in order, the data rows whose cells may be in the wrong
	// columns, because the row has more or fewer fields than its header.
	Ragged []int32
	// Roles says what each row of the table's part of the sheet was taken for.
	Roles []RowRole
	// Caveats holds sentences that every answer from the table must carry, such
	// as that a view withheld rows which may be the caller's.
	Caveats []string

	// Scoped marks a table that a view has cut to one caller's rows. Nothing
	// may tell a model where those rows stand in the sheet.
	Scoped bool
	// Unnumbered marks a table whose row numbers a view withholds, although it shows the rows.
	Unnumbered bool
}

// ColumnNames returns the names of the columns, in order.
func (t *Table) ColumnNames() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// Spec describes a column apart from its cells.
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
	// Assumption, if not empty, names a convention that the values rest on and the
	// sheet does not state. It completes the sentence "It ...", and quotes no cell.
	Assumption string
	// SectionFrom is set in a column that was made from section labels. It lists
	// the sheet columns in which they were typed. Its own SheetColumn lies past
	// the last of the sheet.
	SectionFrom []int
	// LabelsOnce marks a column that seems to hold a label only on the first
	// row of each group, and whose blank cells were not filled down.
	LabelsOnce bool
	// Repeated marks a column of a prepared table in which one cell of a sheet may
	// stand in several rows, because a recipe looked it up or unpivoted its row.
	Repeated bool
}

// NumberInAdvice ends the Unordered of a column whose cells have numbers in them.
const NumberInAdvice = " A derive step with number_in gives the first number in each cell, without its unit."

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
