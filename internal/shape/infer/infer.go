// Package infer turns the raw columns of tables into typed ones. A type is
// decided from the whole column: a sample only says which type to try first.
//
// It works in two rounds. In the first, each column is read by itself. In the
// second, a column that can be read in two ways, such as one of 03/04/2026,
// follows the convention that the source's other columns have proved.
package infer

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/layout"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// Hints is what is known of a column apart from its cells.
type Hints struct {
	// Type, if not nil, is the column's type whatever its cells are.
	Type *scalar.Type
	// Verbatim keeps every cell as text, even one like #DIV/0!.
	Verbatim bool
	// Locale is the locale that the host has set.
	Locale Locale
	// Earlier is how the column was read in the source's previous version.
	Earlier scalar.Convention
}

// Job is the inference of all the tables of one source.
type Job struct {
	Tables   []*layout.Table
	Hints    func(table, column string) Hints
	Progress func(done, total int64)
}

// Table is the typed columns of one table.
type Table struct {
	Columns []*columnar.Column
	// Totals holds each column's cells in the total rows, with the column's own
	// type. It is nil if the table has no such rows.
	Totals []*columnar.Cells
}

// Run returns the typed columns of each table.
func (job Job) Run(ctx context.Context) ([]Table, []tabular.Warning, error) {
	var columns []*column
	var byTable [][]*column
	cells := 0
	for _, t := range job.Tables {
		first, script := len(columns), scriptOf(t)
		for i, c := range t.Columns {
			columns = append(columns, newColumn(raw{ctx, t, i}, script, job.Hints(t.Name, c.Name)))
		}
		byTable, cells = append(byTable, columns[first:]), cells+t.Len*len(t.Columns)
	}
	// One core types so many cells in the time that it takes to wake another.
	const fewCells = 2000
	tasks := min(len(columns), cells/fewCells+1)
	if err := runPasses(ctx, byTable, parallel.Workers(tasks), job.Progress); err != nil {
		return nil, nil, err
	}
	shown := conventionShown(columns)
	err := parallel.Do(ctx, tasks, func(task int) (err error) {
		for i := task; i < len(columns) && err == nil; i += tasks {
			err = columns[i].finish(shown)
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	typed := make([]Table, len(job.Tables))
	var warnings []tabular.Warning
	for i, t := range job.Tables {
		for _, c := range columns[:len(t.Columns)] {
			typed[i].Columns = append(typed[i].Columns, columnar.NewColumn(c.spec, c.cells))
			if t.Totals != nil {
				typed[i].Totals = append(typed[i].Totals, c.totals)
			}
			warnings = append(warnings, c.warnings()...)
		}
		columns = columns[len(t.Columns):]
	}
	return typed, warnings, nil
}

// conventionShown returns the decimal mark and the date order that some columns
// prove and none contradicts.
func conventionShown(columns []*column) scalar.Convention {
	var marks []scalar.Mark
	var orders []scalar.Order
	for _, c := range columns {
		if c.proven.Mark != 0 {
			marks = append(marks, c.proven.Mark)
		}
		if c.proven.Order != 0 {
			orders = append(orders, c.proven.Order)
		}
	}
	return scalar.Convention{Mark: unanimous(marks), Order: unanimous(orders)}
}

// unanimous returns the value that all have, or else zero.
func unanimous[T comparable](values []T) (none T) {
	if values = slices.Compact(values); len(values) == 1 {
		return values[0]
	}
	return none
}
