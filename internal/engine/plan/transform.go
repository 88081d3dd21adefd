package plan

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Transform runs the parts of a query that work on a table's rows, which are
// totals, unpivot, derive and where. It returns the rows as a table, with notes.
func Transform(ctx context.Context, table *columnar.Table, q *Request, options Options) (*columnar.Table, []string, error) {
	if q.isGrouped() || q.Distinct || len(q.Select)+len(q.Then)+len(q.Having)+len(q.OrderBy)+len(q.LimitPer.Within) > 0 || q.LimitPer.Rows|q.Limit|q.Offset != 0 {
		return nil, nil, mistake(tool.InvalidQuery, "", `Only "totals", "unpivot", "derive" and "where" can make a table.`)
	}
	p := &Plan{options: options, request: q, sheet: table, table: table}
	if err := p.bindTable(ctx); err != nil {
		return nil, nil, err
	}
	r := p.runStages(ctx)
	rows := make([]int32, 0, r.rows.Len)
	for row := range r.rows.All() {
		rows = append(rows, int32(row))
	}
	out := p.table.Take(rows)
	if len(rows) == p.table.Len {
		out.Columns = slices.Clone(p.table.Columns) // no row was dropped, so share the cells and indexes
	}
	if len(rows) < p.table.Len {
		r.noteAssumptions() // they may have decided which rows are left
	}
	for _, f := range p.columns.fields[len(p.table.Columns):] {
		r.noteGaps(f, r.rows)
		f.Unit = f.statedUnit() // a later query cannot see the header that named it
		f.Repeated = r.repeatsCells(f)
		derived := columnar.NewColumn(f.Spec, r.column(f).Cells(rows))
		for _, operand := range f.step.operands {
			if at := slices.Index(p.columns.fields, operand); at >= 0 {
				derived.Inherit(out.Columns[at])
			}
		}
		out.Columns = append(out.Columns, derived)
	}
	if r.stopped() {
		return nil, nil, r.err
	}
	return out, p.notes.all(), nil
}

// repeatsCells reports whether a sum of a step's column would count some cell of the sheet
// several times. A sum of prices times quantities does not, although each price recurs.
func (r *run) repeatsCells(f *field) bool {
	columns := f.step.columns()
	if !f.step.adds {
		return len(columns) > 0 && !slices.ContainsFunc(columns, func(o *field) bool { return !o.Repeated })
	}
	return slices.ContainsFunc(columns, func(o *field) bool {
		return o.Repeated || !slices.Equal(r.column(o).Merges(), r.column(f).Merges())
	})
}
