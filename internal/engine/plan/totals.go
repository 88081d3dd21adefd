package plan

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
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

// tabWords names the tabs of a table that was made from several, unless a view hides them.
func tabWords(table *columnar.Table) string {
	const listedTabs = 24
	var tabs []string
	seen := map[columnar.TabRun]bool{}
	for _, run := range table.RowTabs {
		if run.Row = 0; !seen[run] {
			seen[run], tabs = true, append(tabs, suggest.Name(run.Tab))
			if run.Source != "" {
				tabs[len(tabs)-1] += " of " + suggest.Name(run.Source)
			}
		}
	}
	if len(tabs) < 2 {
		return ""
	}
	return " from the tabs " + listWords(tabs, ", ", listedTabs)
}

// askTotals runs a query on a table's total rows. It returns nil if none passes
// the filter, or if that cannot be bound to them.
func askTotals(ctx context.Context, table *columnar.Table, q Request, options Options) *Answer {
	q.Totals, options.Basic = true, false
	p, err := Bind(ctx, table, &q, options)
	if err != nil {
		return nil
	}
	if answer, err := p.Run(ctx); err == nil && answer.Matched > 0 {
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

// TotalsHint ends a note that quotes total rows. A tool with no such argument cuts it off.
const TotalsHint = ` "totals": true queries those.`

// totalsNotes says what the sheet's total rows have to do with the answer.
func (r *run) totalsNotes() (notes []string) {
	q := r.request
	if q.Totals && len(q.Aggregates) > 0 && r.matched.Len > 1 {
		return []string{"This is computed from the sheet's own total rows, and one of those may include another."}
	}
	if q.Totals || r.sheet.Totals == nil || (r.matched.Len == 0 && !q.isGrouped()) {
		return nil
	}
	const quotedRows = 3
	for _, where := range r.textFilters[:min(len(r.textFilters), quotedRows)] {
		found := askTotals(r.ctx, r.sheet, Request{Unpivot: q.Unpivot, Derive: q.Derive, Where: where, Limit: quotedRows}, r.options)
		if found == nil {
			continue
		}
		quoted := make([]string, len(found.Rows), found.Matched)
		for i := range quoted {
			quoted[i] = r.quoteTotal(found, i)
		}
		note := fmt.Sprintf("The filter also finds %s of the sheet, left out here: %s.",
			counted(found.Matched, "total row", "total rows"), listWords(quoted[:found.Matched], "; ", quotedRows))
		if !r.options.Basic {
			note += TotalsHint
		}
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// quoteTotal spells a total row: its labels, and its values in the columns that
// the query names or, if it names none that has a value, in the first few.
func (r *run) quoteTotal(found *Answer, row int) string {
	const quotedCells = 6
	var labels, named, others []string
	for i, v := range found.Rows[row] {
		cell := suggest.Name(found.Columns[i].Name) + " is " + valueWords(scalar.Value(v))
		switch {
		case v.IsEmpty():
		case v.Type() == tabular.Text:
			labels = append(labels, suggest.Quote(v.String()))
		case r.columns.fields[i] != nil:
			named = append(named, cell)
		default:
			others = append(others, cell)
		}
	}
	if named == nil {
		named = others
	}
	return strings.TrimPrefix(listWords(labels, " ", quotedCells)+prefixed(", where ", listWords(named, " and ", quotedCells)), ", ")
}

// inTotals reports whether a total row has a text in the column of f.
func (p *Plan) inTotals(f *field, text string) bool {
	totals := p.sheet.Totals
	if totals == nil || totals == p.table {
		return false
	}
	i := slices.IndexFunc(totals.Columns, func(c *columnar.Column) bool { return c.Name == f.Name })
	return i >= 0 && tableField(totals.Columns[i], totals).holds(text)
}
