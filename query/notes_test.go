package query_test

import (
	"context"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

func loadCSV(t *testing.T, csv string) *tabular.Dataset {
	t.Helper()
	return tooltest.Must(source.Load(t.Context(), source.Bytes("sheet.csv", []byte(csv)), nil))
}

func TestScopedCallerLearnsOfSignsButNotOfTotals(t *testing.T) {
	notesFor := func(who, csv string) string {
		identity := func(context.Context) ([]string, error) { return []string{who}, nil }
		view := tooltest.Must(tabular.NewView(loadCSV(t, csv), tabular.Rule{ScopeColumn: "Who", Identity: identity}))
		result := tooltest.Must(query.Run(t.Context(), view, query.Query{Aggregates: []query.Aggregate{query.Sum("Amount")}}))
		return strings.Join(result.Notes, " ")
	}
	if got := notesFor("bx", "Who,Amount\nax,100.00\nbx,50.00 CR\ncx,25.00\n"); !strings.Contains(got, "CR is read as negative") {
		t.Errorf("the notes do not give the sign of CR: %q", got)
	}
	const summed = "Who,Qty,Net,Amount\nAnn,12,2517,3020\nBob,25,5031,6037\nCy,13,2549,3059\nDi,31,7563,9076\nEd,81,17660,21192\n"
	if loadCSV(t, summed).Tables()[0].Len() != 4 {
		t.Fatal("the last row was not taken for a total")
	}
	if got := notesFor("Ann", summed); got != "" {
		t.Errorf("a scoped caller got the notes %q", got)
	}
}

func TestBasicToolRecommendsNoStep(t *testing.T) {
	sheet := loadCSV(t, "Name,Size\nAnn,about 9\nBob,\"about 1,200\"\nCy,over 40\n")
	for _, basic := range []bool{false, true} {
		tools := tooltest.Must(query.Tools(sheet, query.ToolConfig{Name: "sheet", WhenToUse: "Sizes.", Audience: tool.Internal, Basic: basic}))
		for _, call := range []string{
			`{"aggregates": [{"fn": "sum", "column": "Size"}]}`,
			`{"aggregates": [{"fn": "sum", "column": "Name"}]}`,
			`{"where": [{"column": "Name", "op": "gt", "value": "5"}]}`,
		} {
			if text := tooltest.Must(tools[0].Call(t.Context(), []byte(call))).Text; strings.Contains(text, "number_in") == basic || !strings.Contains(text, "text") {
				t.Errorf("with Basic %v, %s gives %s", basic, call, text)
			}
		}
	}
}
