package recipe_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/query/recipe"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

type inputs = map[string]tabular.Provider

// parse reads a recipe that starts from the input "a", given its steps as JSON.
func parse(steps string) (r recipe.Recipe, err error) {
	err = json.Unmarshal([]byte(`{"format": 1, "name": "Made", "from": {"input": "a"}, "steps": [`+steps+`]}`), &r)
	return r, err
}

func prepare(steps string, from inputs) *recipe.Prepared {
	return tooltest.Must(recipe.New(tooltest.Must(parse(steps)), from, nil))
}

// ask returns a query tool's answer, or the error for the host.
func ask(ctx context.Context, from tabular.Provider, args string) string {
	result, err := tooltest.Must(query.Tools(from, query.ToolConfig{Name: "made", WhenToUse: "Always."}))[0].Call(ctx, []byte(args))
	if err != nil {
		return "error: " + err.Error()
	}
	return result.Text
}

const (
	enrichByID = `{"enrich": {"from": {"input": "b"}, "key": "ID"}}`
	stackB     = `{"stack": {"tables": [{"input": "b"}]}}`
)

func TestSteps(t *testing.T) {
	for name, c := range map[string]struct {
		a, b, steps string
		wants       []string
	}{
		"units and invalid cells carry": {
			"ID,Cost\nx,$1\ny,$2\nz,$3\nv,$4\nw,TBD", "Cost,id\n$5,q", stackB,
			[]string{`"unit":"$"`, `["a","w","TBD"],["b","q",5]]`, `"row_numbers":[2,3,4,5,6,2]`},
		},
		"notes and scale carry": {
			"Sales (in thousands of euros)\n\nID,N,M\nx,1,2\ny,3,TBD\nz,5,6\nv,7,8\nw,9,1\nu,2,2\nt,1,1", "ID,Name\nx,Al",
			enrichByID + `, {"derive": [{"as": "Sum", "fn": "multiply", "of": ["N", "M"]}]}`,
			[]string{"in thousands of euros", "!thousands…thousands", "6 had no match", "!no match…no match", `"TBD"`, "(C5) was not used"},
		},
		"a column that one lacks":     {"ID,Amount\nx,1", "ID,Amt\ny,2", stackB, []string{`step 1 (stack): column "Amount" is not in "b"`}},
		"a missing column is allowed": {"ID,N\nx,1", "ID\ny", `{"stack": {"tables": [{"input": "b"}], "allow_missing": true}}`, []string{`["b","y",null]`, `is not in \"b\"`}},
		"the label's name is taken":   {"Source,N\nx,1", "Source,N\ny,2", stackB, []string{`already a column "Source"`}},
		"a table twice":               {"ID\nx", "ID\nx", `{"stack": {"tables": [{"input": "a"}]}}`, []string{"counted twice"}},
		"keys match as in a query": {
			"ID,N\nÉcole ,1\nＡＢ,2\n,3\nnone,4", "ID,Rate\nécole,5%\nab,7%\n,9%\n,11%", enrichByID,
			[]string{`"unit":"%"`, `[["École",1,0.05],["ＡＢ",2,0.07],[null,3,null],["none",4,null]]`, "Of the 4 rows…2 had no match"},
		},
		"a number finds a text":    {"ID,N\n1042,1\n7,2", "ID,Name\nA7,Al\n1042,Bo\n007,Cy", enrichByID, []string{`[[1042,1,"Bo"],[7,2,null]]`}},
		"a number keeps its zeros": {"ID,N\n1.10,1\n2.20,2", "ID,Name\n1.1,Al\n1.10,Bo\nA7,Cy", enrichByID, []string{`[[1.1,1,"Bo"],[2.2,2,null]]`}},
		"each row keeps its zeros": {"ID,N\n1.1,1\n1.10,2\n1.1,3", "ID,Name\n1.1,Al\n1.10,Bo\nA7,Cy", enrichByID, []string{`[[1.1,1,"Al"],[1.1,2,"Bo"],[1.1,3,"Al"]]`}},
		"an ID saved as a float":   {"ID,N\n1042.0,1\n7.0,2", "ID,Name\nA7,Al\n1042,Bo\n7.0,Cy", enrichByID, []string{`[[1042,1,"Bo"],[7,2,"Cy"]]`}},
		"a text finds that ID":     {"ID,N\nA7,1\n1042,2", "ID,Name\n1042.0,Al\n7.0,Bo", enrichByID, []string{`["1042",2,"Al"]`}},
		"keys in two units":        {"ID,N\n5 kg,1", "ID,Name\n5 lb,Al", enrichByID, []string{`different units, "kg" and "lb"`}},
		"numbers on two scales":    {"ID,N\n1.5,1\n2,2", "ID,Name\n2,Al\n3,Bo", enrichByID, []string{`[[1.5,1,null],[2,2,"Al"]]`}},
		"a date finds a midnight":  {"ID,N\n2026-01-05,1", "ID,Name\n2026-01-05 00:00,Al\n2026-01-05 08:30,Bo", enrichByID, []string{`1,"Al"]]`}},
		"letter case in opaque ID": {"ID,N\n0015g00000XyZaB,1", "ID,Name\n0015g00000XyZaB,Al\n0015g00000XyZAb,Bo", enrichByID, []string{`1,"Al"]]`}},
		"a repeated key":           {"ID,N\nx,1", "ID,Name\nq,Al\nx,Bo\nQ,Cy", enrichByID, []string{`has the key "Q" twice, in rows 2 and 4`}},
		"a name that both have":    {"ID,Name\nx,1", "ID,name\nx,Al", enrichByID, []string{`two columns would be named "name"`}},
		"an unknown column":        {"ID,Amount\nx,1", "", `{"rename": {"Amuont": "Net"}}`, []string{`Did you mean "Amount"?`}},
		"a mistake in a filter":    {"ID,Amount\nx,1", "", `{"filter": {"column": "Amount", "op": "gt", "value": "lots"}}`, []string{"step 1 (filter)"}},
		"an unknown table":         {"ID\nx", "ID\ny", `{"stack": {"tables": [{"input": "b", "table": "c"}]}}`, []string{`input "b" has no table "c"`}},
	} {
		t.Run(name, func(t *testing.T) {
			made := prepare(c.steps, inputs{"a": tooltest.CSV(t, "a.csv", c.a), "b": tooltest.CSV(t, "b.csv", cmp.Or(c.b, c.a))})
			tooltest.Expect(t, fmt.Sprint(ask(t.Context(), made, `{}`), made.Err()), c.wants...)
		})
	}
}

func TestWhatWasAssumedOutlivesItsColumn(t *testing.T) {
	const (
		ledger = "Rep,Net,Day\nann,5.00 DR,15/01/2569\nann,8.00 CR,20/01/2569\n"
		age    = `{"derive": [{"as": "Age", "fn": "days_between", "of": [{"column": "Day"}, {"value": "2026-02-01"}]}]}`
	)
	for steps, wants := range map[string][]string{
		age + `, {"keep": ["Age"]}`: {"[[17],[12]]", "Age: it is computed from a column that is read in years of the Buddhist era", "!Day"},
		age + `, {"derive": [{"as": "X", "fn": "multiply", "of": ["Age", "Net", "Age"]}]}, {"keep": ["X"]}`: {
			"X: it is computed from a column that is read in years…and from one that is read with DR", "!Buddhist…Buddhist",
		},
		`{"filter": {"column": "Net", "op": "gt", "value": 0}}, {"keep": ["Rep"]}`: {`[["ann"]]`, "Net: it is read with DR"},
		`{"filter": {"column": "Net", "op": "gt", "value": 0}}, {"keep": ["Net"]}`: {"Net: it is read with DR", "!read with DR…read with DR"},
		age + `, {"keep": ["Rep"]}`: {"!Buddhist"},
	} {
		tooltest.Expect(t, ask(t.Context(), prepare(steps, inputs{"a": tooltest.CSV(t, "a.csv", ledger)}), `{}`), wants...)
	}
}

func TestADerivedColumnShowsNoLabelFromAnotherCallersRow(t *testing.T) {
	const lots = "Lot,Rep,N\nLot 11,ann,10\n,ann,15\n,bob,20\nLot 777,bob,31\n,ann,42\n,bob,50\nLot 13,bob,61\n,bob,72\n"
	made := prepare(`{"derive": [{"as": "No", "fn": "number_in", "of": ["Lot"]}]}`, inputs{"a": tooltest.CSV(t, "a.csv", lots)})
	view := tooltest.Must(tabular.NewView(made, tabular.Rule{ScopeColumn: "Rep", Identity: tooltest.Caller}))
	tooltest.Expect(t, ask(tooltest.As(t.Context(), "ann"), view, `{}`), `["Lot 11","ann",15,11],[null,"ann",42,null]`)
	for _, steps := range []string{`{"filter": {"column": "Rep", "op": "eq", "value": "ann"}}`, `{"unpivot": ["Lot"]}`} {
		view = tooltest.Must(tabular.NewView(prepare(steps, inputs{"a": tooltest.CSV(t, "a.csv", lots)}), tabular.Rule{ScopeColumn: "Rep", Identity: tooltest.Caller}))
		tooltest.Expect(t, ask(tooltest.As(t.Context(), "ann"), view, `{}`), "Lot 11…Lot 11", "42", "!777")
	}
}

func TestASumOfRepeatedCellsSaysSo(t *testing.T) {
	from := inputs{"a": tooltest.CSV(t, "a.csv", "ID,Jan,Feb\nx,1,2\nx,3,4"), "b": tooltest.CSV(t, "b.csv", "ID,Limit\nx,100")}
	const times = `{"derive": [{"as": "X", "fn": "multiply", "of": ["Limit", %s]}]}`
	for steps, want := range map[string]string{
		enrichByID + `, {"rename": {"Limit": "X"}}`:                              "[[200]]…each repeat was counted",
		enrichByID + `, {"unpivot": ["Jan", "Limit"]}, {"rename": {"Feb": "X"}}`: "[[12]]…each repeat was counted",
		enrichByID + "," + fmt.Sprintf(times, "2"):                               "[[400]]…each repeat was counted",
		enrichByID + "," + fmt.Sprintf(times, `"Jan"`):                           `[[400]]…"notes":[]`,
	} {
		tooltest.Expect(t, ask(t.Context(), prepare(steps, from), `{"aggregates": [{"fn": "sum", "column": "X"}]}`), want)
	}
}

func TestADerivedColumnKeepsTheCurrencyOfItsHeaders(t *testing.T) {
	made := prepare(`{"derive": [{"as": "Net", "fn": "subtract", "of": ["Gross (EUR)", "Tax (EUR)"]}]}`,
		inputs{"a": tooltest.CSV(t, "a.csv", "ID,Gross (EUR),Tax (EUR),Fee (USD)\nx,10,2,1")})
	tooltest.Expect(t, ask(t.Context(), made, `{"derive": [{"as": "All", "fn": "add", "of": ["Net", "Fee (USD)"]}]}`), "type_mismatch…EUR…USD")
}

func TestABasicToolRecommendsNoStep(t *testing.T) {
	made := prepare(`{"filter": {"column": "Size", "op": "gt", "value": "5"}}`, inputs{"a": tooltest.CSV(t, "a.csv", "ID,Size\nx,large\ny,12\nz,small")})
	for _, called := range tooltest.Must(query.Tools(made, query.ToolConfig{Name: "made", WhenToUse: "Always.", Basic: true})) {
		tooltest.Expect(t, tooltest.Must(called.Call(t.Context(), []byte(`{}`))).Text, "letter by letter", "!number_in")
	}
}

func TestAMergedCellIsSummedOnce(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]any{{"ID", "Freight", "Price"}, {"x", 10, 1}, {"y", nil, 2}, {"z", 5, 4}} {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	if err := book.MergeCell("Sheet1", "B2", "B3"); err != nil {
		t.Fatal(err)
	}
	merged := tooltest.Must(source.Load(t.Context(), source.Bytes("b.xlsx", tooltest.Must(book.WriteToBuffer()).Bytes()), nil))
	made := prepare(stackB+`, {"rename": {"Freight": "Cost"}}`, inputs{"a": tooltest.CSV(t, "a.csv", "ID,Freight,Price\nw,100,1"), "b": merged})
	tooltest.Expect(t, ask(t.Context(), made, `{"aggregates": [{"fn": "sum", "column": "Cost"}]}`), `"rows":[[115]]`)
	made = prepare(`{"derive": [{"as": "No", "fn": "add", "of": ["Freight", {"value": 0}]}]}`, inputs{"a": merged})
	tooltest.Expect(t, ask(t.Context(), made, `{"aggregates": [{"fn": "sum", "column": "No"}]}`), `"rows":[[15]]`)
	made = prepare(`{"derive": [{"as": "All", "fn": "add", "of": ["Freight", "Price"]}]}`, inputs{"a": merged})
	tooltest.Expect(t, ask(t.Context(), made, `{"aggregates": [{"fn": "sum", "column": "All"}]}`), "each repeat was counted")
}

func TestAStackRefusesATabThatAllTabsHolds(t *testing.T) {
	book := func(name string) *tabular.Dataset {
		return tooltest.Book(t, tabular.Info{Name: name}, tooltest.Tab{Name: "Jan", CSV: "ID,N\nx,1"}, tooltest.Tab{Name: "Feb", CSV: "ID,N\ny,2"})
	}
	all, jan := recipe.Table{Input: "a", Table: tabular.AllTabs}, recipe.Table{Input: "a", Table: "Jan"}
	for want, stacks := range map[string][][]recipe.Table{
		`the rows of table "Jan" would be counted twice`: {{all, jan}, {jan, all}},
		"[[4]]": {{all, {Input: "b", Table: "Jan"}}},
	} {
		for _, tables := range stacks {
			r := recipe.Recipe{Name: "Made", Steps: []recipe.Step{{Stack: &recipe.Stack{Tables: tables, AllowMissing: true}}}}
			made := tooltest.Must(recipe.New(r, inputs{"a": book("a.xlsx"), "b": book("b.xlsx")}, nil))
			tooltest.Expect(t, fmt.Sprint(ask(t.Context(), made, `{"aggregates": [{"fn": "sum", "column": "N"}]}`), made.Err()), want)
		}
	}
}

func version(t *testing.T, n int, text string) *tabular.Dataset {
	return tooltest.Book(t, tabular.Info{Name: "in.csv", Version: n, Approved: true}, tooltest.Tab{Name: "in", CSV: text})
}

func TestFollowsItsInputs(t *testing.T) {
	a, b := tooltest.NewLive(version(t, 1, "ID,N\nx,1")), tooltest.NewLive(nil)
	var told []error
	made := tooltest.Must(recipe.New(tooltest.Must(parse(enrichByID)), inputs{"a": a, "b": b}, &recipe.Options{OnMismatch: func(err error) { told = append(told, err) }}))
	check := func(want string) {
		t.Helper()
		d, err := made.Dataset(t.Context())
		got := fmt.Sprint("not ready ", errors.Is(err, tabular.ErrNotReady))
		if again, _ := made.Dataset(t.Context()); again != d {
			t.Error("the table was made again for the same inputs")
		}
		if err == nil {
			got = fmt.Sprint(d.Tables()[0].Row(0), " version ", d.Info().Version, " stale ", d.Info().Stale, " approved ", d.Info().Approved)
		}
		if got = fmt.Sprint(got, " mismatch ", errors.Is(made.Err(), recipe.ErrMismatch), " told ", len(told)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	check("not ready true mismatch false told 0")
	b.Store(version(t, 1, "Code,Name\nx,Al"))
	check("not ready true mismatch true told 1")
	b.Store(version(t, 2, "ID,Name\nx,Al"))
	check("[x 1 Al] version 2 stale false approved true mismatch false told 1")
	b.Store(version(t, 3, "ID,Name\nx,Bo\nx,Cy"))
	check("[x 1 Al] version 2 stale true approved true mismatch true told 2")
	a.Store(a.Load().WithInfo(tabular.Info{Name: "in.csv", Version: 1}))
	check("[x 1 Al] version 2 stale true approved false mismatch true told 2")
	b.Store(version(t, 4, "ID,Name\nx,Bo"))
	check("[x 1 Bo] version 4 stale false approved false mismatch false told 2")
	b.Store(nil) // as when a source is deleted
	check("not ready true mismatch false told 2")
}

func TestARelativeDateMovesWithTheDay(t *testing.T) {
	now := time.Date(2026, time.March, 1, 23, 0, 0, 0, time.UTC)
	r := tooltest.Must(parse(`{"filter": {"column": "Day", "op": "eq", "value": "today"}}`))
	made := tooltest.Must(recipe.New(r, inputs{"a": tooltest.CSV(t, "a.csv", "Day,N\n2026-03-01,1\n2026-03-02,2")}, &recipe.Options{Now: func() time.Time { return now }}))
	tooltest.Expect(t, ask(t.Context(), made, `{}`), `"rows":[["2026-03-01",1]]`)
	now = now.Add(2 * time.Hour)
	tooltest.Expect(t, ask(t.Context(), made, `{}`), `"rows":[["2026-03-02",2]]`)
}

func TestEachCallerGetsTheirOwnTable(t *testing.T) {
	customers := tooltest.NewLive(tooltest.CSV(t, "b.csv", "ID,Name\nann,Ann Lee\nbob,Bob Ray"))
	orders := tooltest.Must(tabular.NewView(tooltest.CSV(t, "a.csv", "ID,N\nann,1\nbob,2"), tabular.Rule{ScopeColumn: "ID", Identity: tooltest.Caller}))
	made := prepare(enrichByID, inputs{"a": orders, "b": customers})
	var callers sync.WaitGroup
	for caller, want := range map[string]string{"ann": `"rows":[["ann",1,"Ann Lee"]]`, "bob": `"rows":[["bob",2,"Bob Ray"]]`, "": "access denied"} {
		callers.Go(func() {
			for range 50 {
				tooltest.Expect(t, ask(tooltest.As(t.Context(), caller), made, `{}`), want, "!row_numbers")
			}
		})
	}
	callers.Wait()
	customers.Store(tooltest.CSV(t, "b.csv", "Code,Name\nann,Ann Lee"))
	tooltest.Expect(t, ask(tooltest.As(t.Context(), "cy"), made, `{}`), "not_ready", "!Ann", "!Bob", "!Code")
}

func TestAViewOfARecipe(t *testing.T) {
	made := prepare(enrichByID+`, {"keep": ["Rep", "N"]}`, inputs{
		"a": tooltest.CSV(t, "a.csv", "ID,Cost,N\nx,9,1\ny,9,2\nz,9,3"), "b": tooltest.CSV(t, "b.csv", "ID,Rep\nx,ann\ny,bob"),
	})
	view := tooltest.Must(tabular.NewView(made, tabular.Rule{ScopeColumn: "Rep", Identity: tooltest.Caller}))
	tooltest.Expect(t, ask(tooltest.As(t.Context(), "ann"), view, `{}`), `"rows":[["ann",1]]`, "!no match")

	// Bob's last row has lost a cell, so its cost stands under N.
	const ragged = "ID,N,M,Cost\nann,1,2,50\nann,3,TBD,60\nbob,5,6,70\nbob,7,8,80\nbob,9,777\n"
	for steps, wants := range map[string][]string{
		`{"derive": [{"as": "Twice", "fn": "multiply", "of": ["N", 2]}]}`: {`[["bob",5,6,10],["bob",7,8,14]]`},
		`{"unpivot": ["N", "M"]}`:       {`[["bob","N",5],["bob","M",6],["bob","N",7],["bob","M",8]]`},
		`{"keep": ["Cost", "M", "ID"]}`: {`[[6,"bob"],[8,"bob"]]`},
		stackB:                          {`[["a","bob",5,6],["a","bob",7,8],["b","bob",5,6],["b","bob",7,8]]`},
	} {
		made = prepare(steps, inputs{"a": tooltest.CSV(t, "a.csv", ragged), "b": tooltest.CSV(t, "b.csv", ragged)})
		view = tooltest.Must(tabular.NewView(made, tabular.Rule{ScopeColumn: "ID", Identity: tooltest.Caller, Hide: []string{"Cost"}}))
		tooltest.Expect(t, ask(tooltest.As(t.Context(), "bob"), view, `{}`), append(wants, "were left out", "!777", "!TBD")...)
	}
}

func TestAFilledDownIDGivesNoRowThroughARecipe(t *testing.T) {
	from := inputs{
		"a": tooltest.CSV(t, "a.csv", "ID,Item,N\nC-1,pen,10\n,ink,20\n,pad,30\nC-2,pen,5\n,ink,6\nC-3,pen,5\n,ink,6"),
		"b": tooltest.CSV(t, "b.csv", "ID,Rep\nC-1,ann\nC-2,bob\nC-3,cy"),
	}
	view := tooltest.Must(tabular.NewView(prepare(enrichByID, from), tabular.Rule{ScopeColumn: "Rep", Identity: tooltest.Caller}))
	tooltest.Expect(t, ask(tooltest.As(t.Context(), "ann"), view, `{}`), `"rows":[["C-1","pen",10,"ann"]]`, "too low")
	view = tooltest.Must(tabular.NewView(prepare(`{"filter": {"column": "N", "op": "gt", "value": 5}}`, from), tabular.Rule{ScopeColumn: "ID", Identity: tooltest.Caller}))
	tooltest.Expect(t, ask(tooltest.As(t.Context(), "C-2"), view, `{}`), `"rows":[]`, "too low")
}

func TestTheLastGoodTableOutlivesNeitherAViewNorADeletion(t *testing.T) {
	whole := version(t, 1, "Price,Cost\n1000,777")
	narrowed := tooltest.Must(tooltest.Must(tabular.NewView(whole, tabular.Rule{Open: true, Hide: []string{"Cost"}})).Dataset(t.Context()))
	for _, later := range [][]*tabular.Dataset{{narrowed}, {nil, version(t, 2, "Other\n1")}} {
		a := tooltest.NewLive(whole)
		const keep = `{"keep": ["Cost"]}`
		direct, nested := prepare(keep, inputs{"a": a}), prepare(keep, inputs{"a": prepare(`{"rename": {"Price": "Paid"}}`, inputs{"a": a})})
		for _, made := range []*recipe.Prepared{direct, nested} {
			a.Store(whole)
			tooltest.Expect(t, ask(t.Context(), made, `{}`), "777")
			for _, dataset := range later {
				a.Store(dataset)
				tooltest.Expect(t, ask(t.Context(), made, `{}`), "not_ready", "!777")
			}
		}
	}
}

func TestFormat1(t *testing.T) {
	var r, again recipe.Recipe
	if err := json.Unmarshal(tooltest.Must(os.ReadFile("testdata/format-1.recipe.json")), &r); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(tooltest.Must(json.Marshal(r)), &again); err != nil {
		t.Fatal(err)
	}
	const header = "Customer,Net,Paid\n"
	made := tooltest.Must(recipe.New(again, inputs{
		"2025.csv": tooltest.CSV(t, "2025.csv", header+"C1,100,true\nC2,7,false"),
		"2026.xlsx": tooltest.Book(t, tabular.Info{Name: "2026.xlsx"}, tooltest.Tab{Name: "Jan", CSV: header + "C2,50,true"},
			tooltest.Tab{Name: "Feb", CSV: header + "C1,9,false"}, tooltest.Tab{Name: "Customers", CSV: "ID,Kind\nC1,Retail\nC2,Trade"}),
	}, nil))
	tooltest.Expect(t, ask(t.Context(), made, `{}`), `[["2025","Retail","Net",100],["2025","Retail","Tax",20],["2026","Trade","Net",50],["2026","Trade","Tax",10]]`)
}

func TestBadRecipes(t *testing.T) {
	for text, want := range map[string]string{
		`{"name": "x", "from": {"input": "a"}}`:                 `lacks "format"`,
		`{"format": 2, "new": true}`:                            "format 2",
		`{"format": 1, "from": {"input": "a"}}`:                 "no name",
		`{"format": 1, "name": "x"}`:                            "no table to start with",
		`{"format": 1, "name": "x", "from": {"table": "Jan"}}`:  "names no input",
		`{"fitler": {"column": "A", "op": "eq", "value": "1"}}`: "fitler",
		`{"filter": {"column": "A", "op": "eq", "vaule": 1}}`:   "step 1",
		`{"keep": ["A"], "unpivot": ["B"]}`:                     "exactly one",
		`{}`:                                                    "exactly one",
		`{"stack": {"tables": []}}`:                             "stacks no tables",
		`{"enrich": {"from": {"input": "b"}}}`:                  "no key",
	} {
		_, err := parse(text)
		if strings.Contains(text, `"name"`) || strings.Contains(text, `"format"`) {
			err = json.Unmarshal([]byte(text), new(recipe.Recipe))
		}
		tooltest.Expect(t, fmt.Sprint(err), want)
	}
	_, err := recipe.New(tooltest.Must(parse(stackB)), inputs{"a": tooltest.NewLive(nil)}, nil)
	tooltest.Expect(t, fmt.Sprint(err), `no provider for the input "b"`)
}

func FuzzRecipe(f *testing.F) {
	for _, steps := range []string{
		stackB, enrichByID, `{"unpivot": ["N", "Day"]}, {"keep": ["Value"]}`, `{"rename": {"N": "Day", "Day": "N"}}, ` + stackB,
		`{"derive": [{"as": "M", "fn": "abs", "of": ["N"]}]}, {"filter": {"column": "M", "op": "gt", "value": 1}}`,
	} {
		f.Add(steps, "ID,N,Day\nx,1.5,2026-01-05\ny,TBD,", "ID,N,Day\nx,$2,08:30\nz,3,03/04/2026")
	}
	f.Fuzz(func(t *testing.T, steps, a, b string) {
		r, err := parse(steps)
		first, firstErr := source.Load(t.Context(), source.Bytes("a.csv", []byte(a)), nil)
		second, secondErr := source.Load(t.Context(), source.Bytes("b.csv", []byte(b)), nil)
		if errors.Join(err, firstErr, secondErr) != nil {
			return
		}
		made, err := recipe.New(r, inputs{"a": first, "b": second}, nil)
		if err != nil {
			return
		}
		if text := ask(t.Context(), made, `{"distinct": true}`); strings.HasPrefix(text, "error: ") {
			t.Fatal(text)
		}
	})
}
