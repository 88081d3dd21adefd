package lookup_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestDrift(t *testing.T) {
	const changed = `"code":"columns_changed"`
	live := tooltest.NewLive(tooltest.CSV(t, "prices.csv", prices))
	l := tooltest.Must(lookup.New(t.Context(), live, filtering("SKU", "Kind", "Price")))
	for about, c := range map[string]struct {
		csv, args string
		wants     []string
	}{
		"new values":                  {prices + "C-9,Washer,$2,1\n", by("Kind", "washer"), []string{`"SKU":"C-9"`}},
		"columns moved":               {"Stock,Price,Kind,SKU\n1,2,Nut,A-1\n", by("SKU", "A-1"), []string{`{"Stock":1,"Price":2,"Kind":"Nut","SKU":"A-1"}`}},
		"a filterable column renamed": {"SKU,Sort,Price,Stock\nA-1,Nut,2,1\n", by("SKU", "A-1"), []string{changed, "!Kind"}},
		"another column removed":      {"SKU,Kind,Price\nA-1,Nut,2\n", by("SKU", "A-1"), []string{`"Price":2}`, "Left out: 1", "!Stock"}},
		"a removed column asked for": {
			"SKU,Kind,Price\nA-1,Nut,2\n", `{"filter":{"column":"SKU","value":"A-1"},"columns":["stock","Price"]}`,
			[]string{`[{"Price":2}]`, `Left out: the column \"stock\"`},
		},
		"only a removed column asked for": {"SKU,Kind,Price\nA-1,Nut,2\n", `{"filter":{"column":"SKU","value":"A-1"},"columns":"Stock"}`, []string{changed}},
		"a column added":                  {"SKU,Cost,Kind,Price,Stock\nA-1,9,Nut,2,1\n", by("SKU", "A-1"), []string{`"Stock":1`, `"notes":[]`, "!Cost"}},
		"an added column guessed at":      {"SKU,Cost,Kind,Price,Stock\nA-1,9,Nut,2,1\n", by("Cos", "9"), []string{"unknown_column", "!Cost"}},
		"a header added twice":            {"SKU,Kind,Price,Stock,Stock\nA-1,Nut,2,999,1\n", by("SKU", "A-1"), []string{"Left out: 1", "!999"}},
		"a filterable header added twice": {"SKU,Kind,Price,Price,Stock\nA-1,Nut,999,2,1\n", by("SKU", "A-1"), []string{changed}},
		"numbers turned to text": {
			"SKU,Kind,Price,Stock\nA-1,Nut,$3.50,1\nA-2,Nut,call us,1\nA-3,Nut,on request,1\nA-4,Nut,03.5,1\n", by("Price", "3.5"),
			[]string{`"match_count":1,"rows":[{"SKU":"A-1","Kind":"Nut","Price":"$3.50"`},
		},
		"currencies mixed":       {"SKU,Kind,Price,Stock\nA-1,Nut,$3.50,1\nA-2,Nut,€3.50,1\n", by("Price", "€3.5"), []string{`"match_count":1,"rows":[{"SKU":"A-2"`}},
		"text turned to numbers": {"SKU,Kind,Price,Stock\n101,Nut,2,1\n", by("SKU", "A-1"), []string{`"match_count":0`}},
		"some values still fit": {
			"SKU,Kind,Price,Stock\n101,Nut,2,1\n", `{"filter":{"column":"SKU","op":"in","values":["A-1","101"]}}`, []string{`"match_count":1`},
		},
	} {
		t.Run(about, func(t *testing.T) {
			live.Store(tooltest.CSV(t, "prices.csv", c.csv))
			tooltest.Expect(t, tooltest.Call(t, l.Tool, c.args), c.wants...)
			tooltest.Expect(t, l.Description(t.Context()), "!Cost")
		})
	}
}

func TestDatesAndBooleansTurnedToTextStillMatch(t *testing.T) {
	live := tooltest.NewLive(tooltest.CSV(t, "a.csv", "N,Day,Paid\n1,2026-01-31,yes\n"))
	l := tooltest.Must(lookup.New(t.Context(), live, filtering("Day", "Paid")))
	live.Store(tooltest.CSV(t, "a.csv", "N,Day,Paid\n1,31 Jan 2026,Yes\n2,soon,partly\n3,never,unsure\n"))
	tooltest.Expect(t, tooltest.Call(t, l.Tool, by("Day", "2026-01-31")), `"match_count":1`)
	tooltest.Expect(t, tooltest.Call(t, l.Tool, by("Paid", "true")), `"match_count":1`)
}

func TestReadingTheColumnsAgainRepairsTheLookup(t *testing.T) {
	sheet := tooltest.Must(source.Open(t.Context(), source.Bytes("january.csv", []byte(prices)), nil))
	t.Cleanup(func() { _ = sheet.Close() })
	l := tooltest.Must(lookup.New(t.Context(), sheet, filtering("SKU", "Kind")))
	replace := func(name, csv string) {
		if err := sheet.Replace(t.Context(), source.Bytes(name, []byte(csv))); err != nil {
			t.Fatal(err)
		}
	}

	replace("february.csv", prices+"C-1,Nut,$9,1\n")
	tooltest.Expect(t, tooltest.Call(t, l.Tool, by("SKU", "C-1")), `"Price":9`)

	replace("march.csv", "SKU,Sort,Price,Cost\nA-1,Nut,2,1\n")
	_, err := l.Try(t.Context(), lookup.Request{Filter: []query.Condition{query.Eq("SKU", "A-1")}})
	if !errors.Is(err, tool.ColumnsChanged) {
		t.Fatalf("got %v", err)
	}
	tooltest.Expect(t, err.Error(), `"Kind"`)
	restarted := tooltest.Must(lookup.New(t.Context(), sheet, l.Config()))
	tooltest.Expect(t, tooltest.Call(t, restarted.Tool, by("SKU", "A-1")), "columns_changed")

	repaired := tooltest.Must(lookup.New(t.Context(), sheet, tooltest.Must(lookup.ReadColumns(t.Context(), sheet, l.Config()))))
	tooltest.Expect(t, tooltest.Call(t, repaired.Tool, by("SKU", "A-1")), `{"SKU":"A-1","Sort":"Nut","Price":2,"Cost":1}`)
	tooltest.Expect(t, fmt.Sprint(repaired.Config().Filterable), "[SKU]")
}

// tab returns a tab whose one row holds its mark.
func tab(name, id, mark string) tooltest.Tab {
	return tooltest.Tab{Name: name, ID: id, CSV: "SKU,Mark\nA-1," + mark + "\n"}
}

func TestWhichTabIsRead(t *testing.T) {
	block := tab("Two (2)", "2", "block")
	block.In = "Two"
	for _, c := range []struct {
		configured string
		info       tabular.Info
		want       string
	}{
		{"", tabular.Info{}, "first"},
		{"", tabular.Info{PinnedTabID: "2"}, "second"},
		{"", tabular.Info{PinnedTab: "three", PinnedTabID: "2"}, "third"},
		{"two", tabular.Info{PinnedTab: "Three", PinnedTabID: "1"}, "second"},
		{"Two (2)", tabular.Info{}, "block"},
		{"Four", tabular.Info{}, `no visible tab "Four"`},
		{"", tabular.Info{PinnedTab: "Four"}, `no visible tab "Four"`},
		{"", tabular.Info{PinnedTabID: "4"}, "gid=4"},
	} {
		config := filtering("SKU")
		config.Tab = c.configured
		book := tooltest.Book(t, c.info, tab("One", "1", "first"), tab("Two", "2", "second"), block, tab("Three", "3", "third"))
		if l, err := lookup.New(t.Context(), book, config); err != nil {
			tooltest.Expect(t, err.Error(), c.want)
		} else {
			tooltest.Expect(t, tooltest.Call(t, l.Tool, by("SKU", "A-1")), c.want)
		}
	}
}

func TestTheRecordedTabIsNeverAnother(t *testing.T) {
	const changed = "columns_changed"
	for about, c := range map[string]struct {
		id    string
		later []tooltest.Tab
		want  string
	}{
		"moved":                      {"", []tooltest.Tab{tab("New", "", "other"), tab("Prices", "", "same")}, "same"},
		"gone or hidden":             {"", []tooltest.Tab{tab("Costs", "", "other")}, changed},
		"renamed, with an ID":        {"7", []tooltest.Tab{tab("Prices", "8", "other"), tab("List", "7", "same")}, "same"},
		"another has taken its name": {"7", []tooltest.Tab{tab("Prices", "8", "other")}, changed},
	} {
		t.Run(about, func(t *testing.T) {
			live := tooltest.NewLive(tooltest.Book(t, tabular.Info{}, tab("Prices", c.id, "same")))
			l := tooltest.Must(lookup.New(t.Context(), live, filtering("SKU")))
			live.Store(tooltest.Book(t, tabular.Info{}, c.later...))
			tooltest.Expect(t, tooltest.Call(t, l.Tool, by("SKU", "A-1")), c.want)

			config, err := lookup.ReadColumns(t.Context(), live, l.Config())
			if c.want == changed {
				tooltest.Expect(t, fmt.Sprint(err), `"Prices" is gone or hidden`)
			} else {
				tooltest.Expect(t, tooltest.Call(t, tooltest.Must(lookup.New(t.Context(), live, config)).Tool, by("SKU", "A-1")), c.want)
			}
		})
	}
}

func TestANewURLClearsTheRecordedColumns(t *testing.T) {
	tabs := []tooltest.Tab{tab("One", "1", "first"), {Name: "Two", ID: "2", CSV: "SKU,Other\nA-1,second\n"}}
	for _, info := range []tabular.Info{{ID: "b", PinnedTab: "Two"}, {ID: "a", PinnedTab: "Two"}, {ID: "a", PinnedTabID: "2"}} {
		live := tooltest.NewLive(tooltest.Book(t, tabular.Info{ID: "a"}, tabs...))
		l := tooltest.Must(lookup.New(t.Context(), live, filtering("SKU")))
		live.Store(tooltest.Book(t, info, tabs...))
		tooltest.Expect(t, tooltest.Call(t, l.Tool, by("SKU", "A-1")), "columns_changed")
		if _, err := lookup.New(t.Context(), live, l.Config()); !errors.Is(err, tool.ColumnsChanged) {
			t.Errorf("%+v: New gave %v", info, err)
		}
		afresh := tooltest.Must(lookup.New(t.Context(), live, tooltest.Must(lookup.ReadColumns(t.Context(), live, l.Config()))))
		tooltest.Expect(t, tooltest.Call(t, afresh.Tool, by("SKU", "A-1")), `"Other":"second"`)
	}
}
