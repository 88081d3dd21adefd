// Package grid holds the raw cells of a sheet, by column. Every reader
// fills it, and it is the only input of layout and type inference.
//
// Rows are numbered from 1, as a spreadsheet shows them, and columns from 0.
package grid

import (
	"cmp"
	"slices"
)

// Workbook is what a reader makes of one file or remote spreadsheet.
type Workbook struct {
	// Sheets lists the worksheets in tab order. Hidden ones have no batches.
	Sheets []*Sheet
	// Skipped names the visible tabs that hold data which cannot be read, such
	// as Google's Connected Sheets.
	Skipped []string
}

// Sheet is the cells of one worksheet, tab or text file.
type Sheet struct {
	Name   string
	ID     string // survives a rename; empty where the format has none
	Hidden bool

	// Batches hold the rows that have a filled cell, in order.
	Batches       []*Batch
	Merges        []Range
	HiddenColumns []Span

	// Declared lists the ranges that the file says are tables, in no order.
	// They may overlap.
	Declared []Declared
	// FrozenRows and FrozenColumns count the rows at the top and the columns
	// at the left that stay in view while the sheet scrolls.
	FrozenRows, FrozenColumns int
	// Outline lists the grouped rows, in order. See [Sheet.OutlineLevel].
	Outline []OutlineRun
	// SummaryAbove says that the row which sums up a group stands above the
	// group. By default it stands below.
	SummaryAbove bool

	// Shared holds the texts that cells refer to by index, already trimmed.
	Shared []string
	// sharedIndents holds the leading spaces that were trimmed from each of
	// Shared. It ends with the last text that had any.
	sharedIndents []Style
	// sharedFilled says that no entry of Shared is empty, which spares each cell a cache miss.
	sharedFilled bool
	// Formats holds the number formats that cells refer to by index.
	Formats []Format
	Epoch   Epoch
	// Schema is set where a program supplied the rows and named their columns.
	// Such a sheet is one table, in which every row is data.
	Schema []Field
	// Separator is the field separator of a text file, and 0 for a workbook.
	Separator byte
	// Fields counts the fields, filled or not, of each row of a text file.
	Fields FieldRuns
}

// Span is a run of rows or columns, both ends included.
type Span struct{ First, Last int }

// Contains reports whether i lies in the span.
func (s Span) Contains(i int) bool { return s.First <= i && i <= s.Last }

// InSpans reports whether i lies in any of the spans, which are in order and do not overlap.
func InSpans(spans []Span, i int) bool {
	at, _ := slices.BinarySearchFunc(spans, i, func(s Span, i int) int { return cmp.Compare(s.Last, i) })
	return at < len(spans) && spans[at].Contains(i)
}

// Range is a rectangle of cells.
type Range struct{ Rows, Columns Span }
