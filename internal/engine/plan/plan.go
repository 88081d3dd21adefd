// Package plan binds a query to a table, and runs it.
//
// [Ask] first binds the query: it resolves its names, checks its types, reads its
// values and puts it into words. The result is a [Plan]: a list of stages, one for
// each part of the query. It then runs the stages in order, on the loops of package eval.
//
// The words of the query language are defined in four tables: operators,
// aggregates, functions and buckets. The decoder, the schemas, the command line's
// help and a result's "ran" are all made from those.
package plan

import (
	"context"
	"time"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// Options is all that bears on an answer apart from the query and the table.
type Options struct {
	// Now gives the time that relative dates count from.
	Now func() time.Time
	// MaxRows, if not zero, bounds the rows that are returned, whatever the limit.
	MaxRows int
	// MaxMemory, if not zero, bounds the bytes of the columns that a query computes.
	MaxMemory int
	// Basic refuses the parts and the words that a basic tool's schema leaves out.
	Basic bool

	// Stale is set if the source is overdue for a refresh.
	Stale bool
	// Warnings holds those about the table, and those about its whole source.
	Warnings []tabular.Warning
}

// Plan is a query that has been bound to a table. It runs once.
type Plan struct {
	options Options
	request *Request
	// sheet is the table that the query names, and table what the stages read:
	// its data rows or its total rows, unpivoted if the query says so.
	sheet, table *columnar.Table
	columns      *scope

	stages []stage
	output []*field
	// grouped is set where the result's rows are not the table's.
	grouped bool
	// textFilters lists the filters that look for a text, which a total row may have.
	textFilters []Conditions

	ran    sentence
	notes  notes
	memory int
}

// A stage does the work of one part of a query.
type stage interface {
	run(r *run)
}

// newPlan checks a query against a table, and returns its plan. A mistake in the
// query is a *tool.Error.
func newPlan(ctx context.Context, table *columnar.Table, q *Request, options Options) (*Plan, error) {
	p := &Plan{options: options, request: q, sheet: table, table: table}
	if err := p.bindTable(ctx); err != nil {
		return nil, err
	}
	if err := p.bindResult(); err != nil {
		return nil, err
	}
	return p, nil
}

// bindTable binds the parts of a query that work on the table's rows.
func (p *Plan) bindTable(ctx context.Context) error {
	q := p.request
	if err := p.checkSize(); err != nil {
		return err
	}
	if err := p.bindTotals(); err != nil {
		return err
	}
	p.columns = tableScope(p)
	if err := p.unpivot(ctx); err != nil {
		return err
	}
	for i := range q.Derive {
		f, err := p.bindStep(p.columns, &q.Derive[i], itemPath("derive", i), false)
		if err != nil {
			return err
		}
		p.ran.derived = append(p.ran.derived, f.step.phrase)
	}
	where, err := p.bindFilter(p.columns, q.Where, "where")
	if err != nil {
		return err
	}
	if where.findsText {
		p.textFilters = append(p.textFilters, q.Where)
	}
	p.stages, p.ran.where = append(p.stages, whereStage{where}), where.words
	return nil
}

// bindResult binds the parts of a query that make its result from those rows.
func (p *Plan) bindResult() error {
	q, bindRows := p.request, p.bindSelect
	if q.isGrouped() {
		bindRows = p.bindGroups
	} else if q.Distinct {
		bindRows = p.bindDistinct
	}
	result, err := bindRows()
	if err != nil {
		return err
	}
	if err := p.bindThen(result); err != nil {
		return err
	}
	having, err := p.bindFilter(result, q.Having, "having")
	if err != nil {
		return err
	}
	if having.words != "" {
		p.stages, p.ran.having = append(p.stages, having), having.words
	}
	if err := p.bindOrder(result); err != nil {
		return err
	}
	return p.bindOutput(result)
}
