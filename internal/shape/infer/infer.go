// Package infer turns the raw columns of tables into typed ones. A type is
// decided from the whole column: a sample only says which to try first.
package infer

import (
	"context"
	"slices"
	"sync/atomic"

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
	// Locale is the host's word, and Earlier how the last version was read.
	Locale, Earlier scalar.Convention
}

// Job is the tables of one source, whose columns settle each other's doubts.
type Job struct {
	Tables   []*layout.Table
	Hints    func(table, column string) Hints
	Progress func(done, total int64)
}

// Run returns the typed columns of each table.
func (job Job) Run(ctx context.Context) ([][]*columnar.Column, []tabular.Warning, error) {
	var columns []*column
	var groups [][]*column
	for _, t := range job.Tables {
		first := len(columns)
		for _, c := range t.Columns {
			columns = append(columns, newColumn(ctx, t, c, job.Hints(t.Name, c.Name)))
		}
		// Small enough groups for the cores to finish together.
		const largestGroup, groupsPerCore = 8, 2
		size := len(t.Columns) / (groupsPerCore * parallel.Workers(len(t.Columns)))
		groups = slices.AppendSeq(groups, slices.Chunk(columns[first:], min(max(size, 1), largestGroup)))
	}
	var done atomic.Int64
	err := parallel.Do(ctx, len(groups), func(i int) error {
		err := decideTogether(groups[i])
		job.Progress(done.Add(1), int64(len(groups)))
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	shown := conventionShown(columns)
	if err := parallel.Do(ctx, len(columns), func(i int) error { return columns[i].settle(shown) }); err != nil {
		return nil, nil, err
	}
	typed := make([][]*columnar.Column, len(job.Tables))
	var warnings []tabular.Warning
	for i, t := range job.Tables {
		for _, c := range columns[:len(t.Columns)] {
			typed[i], warnings = append(typed[i], columnar.NewColumn(c.spec, c.cells)), append(warnings, c.warnings()...)
		}
		columns = columns[len(t.Columns):]
	}
	return typed, warnings, nil
}

// conventionShown returns what the columns prove, where none proves otherwise.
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
	return scalar.Convention{Mark: only(marks), Order: only(orders)}
}

func only[T comparable](values []T) (none T) {
	if values = slices.Compact(values); len(values) == 1 {
		return values[0]
	}
	return none
}
