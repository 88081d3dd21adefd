package layout

import (
	"sort"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Table is where one table lies in its sheet, and what the sheet says about it.
// A "row" here counts the table's data rows from 0, and a "row number" is the
// one that a spreadsheet program shows.
type Table struct {
	Name      string
	Sheet     *grid.Sheet
	HeaderRow int // the number of the header's last row, or 0 if it has no header
	Columns   []Column
	columnar.Caption

	Segments   []Segment
	Len        int
	RowNumbers columnar.RowNumbers

	// Totals holds the total rows, which are not among the data, or is nil if
	// there are none. It has the table's name, sheet and columns, in the same
	// order, and its own Segments, Len, RowNumbers and Merges.
	Totals *Table
	// PossibleTotals lists the data rows that may be totals of other rows, in order.
	// In Totals, it lists the rows that may be data.
	PossibleTotals []int32
	// Ragged lists the data rows whose cells may stand in the wrong columns, in
	// order: those of a text file with fewer or more fields than the header.
	Ragged []int32
	// Roles explains every row that is not blank, from the title to the last note.
	Roles []columnar.RowRole
}

// Locate returns the batch that holds one of the table's rows, and its place there.
func (t *Table) Locate(row int) (*grid.Batch, int) {
	s := t.Segments[sort.Search(len(t.Segments), func(i int) bool { return t.Segments[i].Row > row })-1]
	return s.Batch, s.From + row - s.Row
}

// rowFrom returns the table's first row whose number is at least the given one.
func (t *Table) rowFrom(number int) int {
	n := sort.Search(len(t.Segments), func(i int) bool { return int(t.Segments[i].Batch.Rows[t.Segments[i].To-1]) >= number })
	if n == len(t.Segments) {
		return t.Len
	}
	s := t.Segments[n]
	return s.Row + sort.Search(s.To-s.From, func(i int) bool { return int(s.Batch.Rows[s.From+i]) >= number })
}

// Column is one column of a table.
type Column struct {
	// Index is the column of the grid that holds the cells. For a Section column
	// it lies past the sheet's own columns, where [Find] has written the labels.
	Index  int
	Name   string
	Merges []columnar.Merge

	// SectionFrom is not empty for a Section column. It lists the columns of the
	// sheet in which the labels were typed.
	SectionFrom []int
	// FilledDown lists the runs of rows that are blank in the sheet, and were
	// given the label above them.
	FilledDown []grid.Span
	// LabelsOnce marks a column whose blank cells may stand for the label above
	// them, but were left blank because the evidence is weak.
	LabelsOnce bool
}

// Segment is the rows of a batch from From up to To, which are the table's
// rows from Row on.
type Segment struct {
	Batch         *grid.Batch
	From, To, Row int
}

// Prefetch brings the segment's text into the processor's cache, if that is worthwhile.
func (s Segment) Prefetch() {
	if (s.To-s.From)*2 > len(s.Batch.Rows) {
		s.Batch.Prefetch()
	}
}
