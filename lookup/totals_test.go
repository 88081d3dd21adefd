package lookup_test

import (
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
)

const statement = "Income statement\n(in thousands of euros)\n\nLine,Amount,Cost\n" +
	"Product revenue,120,700\nService revenue,35,70\nOther,4,7\nTotal revenue,159,777\n\nNote: the figures are not audited.\n"

func TestTotalRowsAndScale(t *testing.T) {
	sheet := tooltest.CSV(t, "income.csv", statement)
	config := tooltest.Must(lookup.ReadColumns(t.Context(), sheet, filtering("Line")))
	config.Recorded.Columns = config.Recorded.Columns[:2]
	l := tooltest.Must(lookup.New(t.Context(), sheet, config))
	for args, wants := range map[string][]string{
		by("Line", "total revenue"): {`"rows":[{"Line":"Total revenue","Amount":159}]`, "own total rows", "in thousands of euros"},
		by("Line", "Other"):         {`"match_count":1`, "in thousands of euros", "!total row"},
		`{"filter":[{"column":"Line","op":"contains","value":"revenue"}]}`: {`"match_count":2`, "Total revenue…159", `!\"totals\"`},
	} {
		tooltest.Expect(t, tooltest.Call(t, l.Tool, args), append(wants, "!777")...)
	}
}

func TestDescribeShowsWhatTheSheetSays(t *testing.T) {
	describe := func(from tabular.Provider) string {
		tools := tooltest.Must(query.Tools(from, query.ToolConfig{Name: "income", WhenToUse: "Income."}))
		return tooltest.Must(tools.Call(tooltest.As(t.Context(), "Other"), "income_describe", []byte("{}"))).Text
	}
	sheet := tooltest.CSV(t, "income.csv", statement)
	tooltest.Expect(t, describe(sheet), `"title":"Income statement"`, `"scale":"in thousands of euros"`, `"footnotes":["Note: the figures`, `"total_rows":"1 more`)
	view := tooltest.Must(tabular.NewView(sheet, tabular.Rule{ScopeColumn: "Line", Identity: tooltest.Caller}))
	tooltest.Expect(t, describe(view), `"scale":"in thousands"`, "!statement", "!audited", "!total_rows")
}
