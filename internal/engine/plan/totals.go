package plan

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular/tool"
)

// bindTotals settles which rows the query reads: the data rows, or the sheet's
// own total rows.
func (p *Plan) bindTotals() error {
	if !p.request.Totals {
		p.ran.from = tabWords(p.table)
		return nil
	}
	if p.sheet.Totals == nil {
		return mistake(tool.InvalidQuery, "totals", `%s has no total rows of its own. Leave out "totals", and add up its rows with "aggregates".`, suggest.Name(p.sheet.Name))
	}
	p.table, p.ran.from = p.sheet.Totals, " among the sheet's total rows"
	return nil
}

// askTotals runs a query on a table's total rows. It returns nil if none passes
// the filter, or if that cannot be bound to them.
func askTotals(ctx context.Context, table *columnar.Table, q Request, options Options) *Answer {
	q.Totals, options.Basic = true, false
	p, err := newPlan(ctx, table, &q, options)
	if err != nil {
		return nil
	}
	if answer, err := p.execute(ctx); err == nil && answer.Matched > 0 {
		return answer
	}
	return nil
}

// askTotalsInstead answers a query for rows whose filter no data row passes, if
// total rows do pass it. Otherwise it returns nil.
func askTotalsInstead(ctx context.Context, table *columnar.Table, q *Request, options Options) *Answer {
	if table.Totals == nil || q.Totals || q.isGrouped() || len(q.Where) == 0 {
		return nil
	}
	answer := askTotals(ctx, table, *q, options)
	if answer != nil {
		answer.Notes = slices.Insert(answer.Notes, 0, "No data row passes the filter. What is shown is the sheet's own total rows that do, which add up other rows.")
	}
	return answer
}
