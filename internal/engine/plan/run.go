package plan

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Answer is the result of a query. Package query documents the fields.
type Answer struct {
	Columns        []*columnar.Spec
	Rows           [][]tabular.Value
	RowNumbers     []int
	Matched, Total int
	Truncated      bool
	Ran            string
	Notes          []string
}

// run is a plan at work. Each stage takes over the rows that the one before it left.
type run struct {
	*Plan
	ctx context.Context
	// err is the first failure. Once it is set, columns are blank and no further stage runs.
	err error

	// rows is the table's rows or, once they have been grouped, the groups.
	rows *eval.Rows
	// matched is the table's rows that passed where.
	matched *eval.Rows
	// natural is the order of groups where order_by does not decide.
	natural []eval.SortBy
	// shown is the rows to return, in order, out of total.
	shown     []int32
	total     int
	truncated bool
	// noted holds the steps whose gaps have been noted, and among which rows.
	noted map[notedStep]bool
}

// Ask answers a query from a table.
func Ask(ctx context.Context, table *columnar.Table, q *Request, options Options) (*Answer, error) {
	p, err := newPlan(ctx, table, q, options)
	var answer *Answer
	if err == nil {
		answer, err = p.execute(ctx)
	}
	// A label such as Total in a column of dates is no date, but a total row may have it.
	if noRows := errors.Is(err, tool.TypeMismatch) || (err == nil && answer.Matched == 0); noRows {
		if totals := askTotalsInstead(ctx, table, q, options); totals != nil {
			answer, err = totals, nil
		}
	}
	if options.Basic {
		KeepBasicAdvice(cmp.Or(answer, &Answer{}).Notes, err)
	}
	return answer, err
}

// execute runs the plan's stages, and returns the answer.
func (p *Plan) execute(ctx context.Context) (*Answer, error) {
	r := p.runStages(ctx)
	if r.stopped() {
		return nil, r.err
	}
	answer := &Answer{Matched: r.matched.Len, Total: r.total, Truncated: r.truncated, Ran: p.ran.String()}
	r.narrowToShown()
	answer.Columns, answer.Rows = r.render()
	if !p.grouped && p.table.ShowsRowNumbers() {
		answer.RowNumbers = make([]int, len(r.shown))
		for i, row := range r.shown {
			answer.RowNumbers[i] = p.table.RowNumbers.At(int(row))
		}
	}
	r.noteAssumptions()
	// The filter of a recipe may have left the same note with the table.
	answer.Notes = append(r.sourceNotes(), slices.DeleteFunc(p.notes.all(), func(note string) bool { return slices.Contains(p.sheet.Caveats, note) })...)
	if r.stopped() {
		return nil, r.err
	}
	return answer, nil
}

func (p *Plan) runStages(ctx context.Context) *run {
	r := &run{Plan: p, ctx: ctx, rows: eval.AllRows(p.table.Len)}
	for i := 0; i < len(p.stages) && !r.stopped(); i++ {
		p.stages[i].run(r)
	}
	return r
}

// stopped reports whether the run has failed or its context has ended.
func (r *run) stopped() bool { return r.fails(r.ctx.Err()) }

// fails records err, which may be nil, and reports whether the run has failed.
func (r *run) fails(err error) bool {
	if r.err == nil {
		r.err = err
	}
	return r.err != nil
}

// column returns the values of a field. A step is computed when it is first
// needed, for the rows that are left by then. Later stages need no others.
func (r *run) column(f *field) *eval.Column {
	if f.column == nil {
		f.column = f.step.compute(r, r.rows, r.columnsOf(f.step.operands))
	}
	return f.column
}

func (r *run) columnsOf(fields []*field) []*eval.Column {
	columns := make([]*eval.Column, len(fields))
	for i, f := range fields {
		columns[i] = r.column(f)
	}
	return columns
}

// narrowToShown drops the rows that are not returned, so that the steps which
// only the output needs skip them, and notes the gaps in those that are.
func (r *run) narrowToShown() {
	if !slices.ContainsFunc(r.output, (*field).mayHaveGaps) {
		return
	}
	r.rows = r.rows.Among(slices.Sorted(slices.Values(r.shown)))
	for _, f := range r.output {
		r.noteGaps(f, r.rows)
	}
}

// render builds the values of the rows that are shown.
func (r *run) render() ([]*columnar.Spec, [][]tabular.Value) {
	specs, columns := make([]*columnar.Spec, len(r.output)), r.columnsOf(r.output)
	for i, f := range r.output {
		specs[i] = &f.Spec
	}
	rows := make([][]tabular.Value, len(r.shown))
	for from := 0; from < len(rows) && !r.stopped(); from += index.Block {
		block := r.shown[from:min(len(rows), from+index.Block)]
		values := make([]tabular.Value, len(block)*len(columns))
		for i, c := range columns {
			for j, row := range block {
				values[j*len(columns)+i] = tabular.Value(c.Value(int(row)))
			}
		}
		for j := range block {
			rows[from+j] = values[j*len(columns):][:len(columns):len(columns)]
		}
	}
	return specs, rows
}
