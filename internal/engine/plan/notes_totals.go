package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/suggest"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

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
			counted(found.Matched, "total row", "total rows"), listWords(quoted[:found.Matched], "; ", quotedRows)) + totalsAdvice
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// unlabelledTotalsNote names the rows that would have been in an aggregate, had
// arithmetic alone not made them totals. It returns "" if there are none.
func (r *run) unlabelledTotalsNote() string {
	q, totals := r.request, r.sheet.Totals
	if q.Totals || len(q.Aggregates) == 0 || totals == nil || len(totals.PossibleTotals) == 0 {
		return ""
	}
	sheet := *r.sheet
	sheet.Totals = totals.Take(totals.PossibleTotals)
	found := askTotals(r.ctx, &sheet, Request{Unpivot: q.Unpivot, Derive: q.Derive, Where: q.Where, Limit: 1}, r.options)
	if found == nil {
		return ""
	}
	row := "A row"
	if found.RowNumbers != nil {
		row = "Row " + strconv.Itoa(found.RowNumbers[0])
	}
	if i := slices.IndexFunc(found.Rows[0], func(v tabular.Value) bool { return v.Type() == tabular.Text && !v.IsEmpty() }); i >= 0 {
		row += " (" + suggest.Quote(found.Rows[0][i].String()) + ")"
	}
	note := row + " is not labelled as a total, but was left out because it equals the sum of other rows."
	if found.Matched > 1 && sheet.Totals.Len > 1 {
		note += " So were others like it."
	}
	return note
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
	return i >= 0 && tableField(totals.Columns[i], !totals.Scoped).holds(text)
}
