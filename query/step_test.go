package query_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestEveryStepFromGo(t *testing.T) {
	data := tooltest.CSV(t, "a.csv", "N,Day,At,Text\n4,2024-02-29,08:00,about 7 or so\n-6,2026-03-01,09:30,none\n")
	n, day := query.Col("N"), query.Col("Day")
	steps := map[string]query.Step{
		"[[5] [-5]]": query.Add("X", n, query.Val(1)), "[[3] [-7]]": query.Subtract("X", n, query.Val(1)),
		"[[16] [36]]": query.Multiply("X", n, n), "[[0.5] [-0.75]]": query.Divide("X", n, query.Val(8)),
		"[[0.5] [2]]": query.PercentChange("X", n, query.Val(6)), "[[4] [6]]": query.Abs("X", n), "[[0] [-10]]": query.Bin("X", n, query.Val(5)),
		"[[730] [-1]]": query.DaysBetween("X", day, query.Val("2026-02-28")), "[[1] [0]]": query.YearsBetween("X", day, query.Val("2026-02-28")),
		"[[1] [23.5]]": query.HoursBetween("X", query.Col("At"), query.Val("09:00")), "[[7] []]": query.NumberIn("X", "Text"),
		"[[-2] [-2]]": query.Total("X", "N"), "[[-1] [-1]]": query.Average("X", "N"), "[[1] [1]]": query.Share("X", "N").Per("Day"),
		"[[-2] [-6]]": query.RunningTotal("X", "N").By(query.Desc("Day")), "[[] [4]]": query.Previous("X", "N"), "[[2] [1]]": query.Rank("X", query.Asc("N")),
	}
	words := plan.VocabularyFor(false)
	untested := slices.Concat(words.RowFunctions, words.WindowFunctions).Names()
	for want, step := range steps {
		result, err := query.Run(t.Context(), data, query.Query{Select: []string{"X"}, Then: []query.Step{step}})
		if err != nil || fmt.Sprint(result.Rows) != want {
			t.Errorf("%s: got %v, %v, want %s", step.Fn, result, err, want)
		}
		untested = slices.DeleteFunc(untested, func(fn string) bool { return fn == string(step.Fn) })
	}
	if len(untested) > 0 {
		t.Errorf("no function builds %q", untested)
	}
	result := tooltest.Must(query.Run(t.Context(), data, aggregating(query.Stddev("N"), query.Percentile("N", 25), query.Correlation("N", "Day"))))
	if got := fmt.Sprint(result.Rows); got != "[[7.07106781186548 -3.5 -1]]" {
		t.Errorf("got %s", got)
	}
}

func TestTransformKeepsWhatAnswersNeed(t *testing.T) {
	merged := runSheet(t, "merged-down.xlsx").Tables()[0]
	table, _, err := query.Transform(t.Context(), merged, query.Query{
		Derive: []query.Step{query.Divide("Third", query.Col("Freight"), query.Val(3)), query.Multiply("Long", query.Col("Third"), query.Col("Third"))},
		Where:  query.Ne("Item", "Kettle"),
	})
	if err != nil {
		t.Fatal(err)
	}
	ask, _ := salesTools(tabular.NewDataset(tabular.Info{}, table), tool.Caps{})
	tooltest.Expect(t, tooltest.Call(t, ask, `{"aggregates":[{"fn":"sum","column":"Third"},{"fn":"max","column":"Long"}]}`), "[[21.66666666666663,177.77777777777", "merged")
	tooltest.Expect(t, tooltest.Call(t, ask, `{"select":"Item"}`), `"row_numbers":[3,4,5,6]`)

	_, notes, err := query.Transform(t.Context(), runSheet(t, "orders").Tables()[0], query.Query{Derive: []query.Step{query.Abs("X", query.Col("Price"))}})
	tooltest.Expect(t, fmt.Sprint(notes, err), "error value (D4)…not a number (D3)…<nil>")
	if _, _, err := query.Transform(t.Context(), merged, query.Query{Limit: 1}); err == nil {
		t.Error("a limit was ignored")
	}
}

func TestTheManualsQueriesRun(t *testing.T) {
	data := tooltest.Book(t, tabular.Info{}, tooltest.Tab{Name: "Orders", CSV: "Order,Region,Rep,Item,Amount,Revenue,Cost,Ordered,Shipped,Jan,Feb,Mar\n" +
		"A1,North,Ann,Bolt,9000,10,4,2026-01-05,2026-01-07,1,2,3\n"})
	blocks := regexp.MustCompile("(?s)```json\n(.*?)```").FindAllStringSubmatch(string(tooltest.Must(os.ReadFile("../docs/queries.md"))), -1)
	for _, block := range blocks {
		if strings.Contains(block[1], `"ran"`) { // a result
			continue
		}
		var q query.Query
		err := json.Unmarshal([]byte(block[1]), &q)
		if err == nil {
			_, err = query.Run(t.Context(), data, q)
		}
		if err != nil {
			t.Errorf("%s: %v", block[1], err)
		}
	}
	if len(blocks) < 5 {
		t.Errorf("found only %d queries", len(blocks))
	}
}
