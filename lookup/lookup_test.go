package lookup_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

const prices = "SKU,Kind,Price,Stock\nA-1,Bolt,$3.50,10\nA-2,Bolt,$4,0\nB-1,Nut,$1,7\n"

func filtering(columns ...string) lookup.Config {
	return lookup.Config{Name: "price_lookup", Description: "Prices by SKU.", Filterable: columns}
}

func by(column, value string) string {
	return fmt.Sprintf(`{"filter":[{"column":%q,"value":%q}]}`, column, value)
}

func TestCalls(t *testing.T) {
	orders := tooltest.Must(source.Load(t.Context(), source.File("testdata/orders.csv"), nil))
	for line := range bytes.Lines(tooltest.Must(os.ReadFile("testdata/calls.jsonl"))) {
		var want struct {
			About, Filterable, Error, Says string
			Lookup                         json.RawMessage
			Rows                           []map[string]any
			MatchCount                     int `json:"match_count"`
		}
		var got struct {
			Rows       []map[string]any
			MatchCount int `json:"match_count"`
			Error      tool.Error
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		l := tooltest.Must(lookup.New(t.Context(), orders, filtering(strings.Split(want.Filterable, ",")...)))
		text := tooltest.Call(t, l.Tool, string(want.Lookup))
		if err := json.Unmarshal([]byte(text), &got); err != nil || !reflect.DeepEqual(got.Rows, want.Rows) ||
			got.MatchCount != want.MatchCount || string(got.Error.Code) != want.Error || !strings.Contains(text, want.Says) {
			t.Errorf("%s: got %s, %v", want.About, text, err)
		}
	}
}

func TestAnswers(t *testing.T) {
	config := filtering("sku", "Kind", "Stock")
	config.Caps.MaxRows = 2
	l := tooltest.Must(lookup.New(t.Context(), tooltest.CSV(t, "prices.csv", prices), config))
	const all = `"filter":{"column":"SKU","op":"contains","value":"-"}`
	for args, want := range map[string]string{
		`{"filter":[{"column":"SKU","op":"in","values":["A-1","A-2"]}],"columns":["SKU","Price"],"first_match_only":true}`: `{"match_count":2,"rows":[{"SKU":"A-1","Price":3.5}],"units":{"Price":"$"},"truncated":false,"notes":[]}`,

		by("sku", "b-1"):    `"rows":[{"SKU":"B-1","Kind":"Nut","Price":1,"Stock":7}]`,
		by("SKU", "A-3"):    `"match_count":0,"rows":[]…A-1`,
		by("Stock", "many"): `"type_mismatch","path":"filter[0]`,
		by("Price", "4"):    `"not_filterable","path":"filter[0].column"…\"SKU\", \"Kind\", \"Stock\"`,
		by("SKO", "A-1"):    `"unknown_column"…Did you mean \"SKU\"`,

		`{` + all + `,"columns":"SKU"}`:                                `"match_count":3,"rows":[{"SKU":"A-1"},{"SKU":"A-2"}],"units":{},"truncated":true…offset 2`,
		`{` + all + `,"columns":["SKU","sku"],"offset":2}`:             `"rows":[{"SKU":"B-1"}],"units":{},"truncated":false`,
		`{` + all + `,"columns":["*"],"limit":1}`:                      `"rows":[{"SKU":"A-1","Kind":"Bolt","Price":3.5,"Stock":10}]`,
		`{"filter":{"column":"SKU","op":"eq","values":["A-1","A-2"]}}`: `"invalid_query"…use \"in\"."`,
		`{` + all + `,"offset":1000}`:                                  `limit_exceeded`,
		`{` + all + `,"offset":1,"first_match_only":true}`:             `invalid_query`,
		`{` + all + `,"columns":["Prise"]}`:                            `"unknown_column","path":"columns[0]"…\"Price\"`,
		`{` + all + `,"order_by":"Price"}`:                             `invalid_query…Unknown key`,

		`{}`: `invalid_query…at least one condition`,
		`{"filter":[{"column":"","op":"eq","value":"","values":[]}]}`:       `invalid_query…at least one condition`,
		`{"filter":[{"column":"SKU"}]}`:                                     `"invalid_query","path":"filter[0].value"`,
		`{"filter":[{"column":"SKU","op":"ne","value":"A-1"}]}`:             `"invalid_query","path":"filter[0].op"`,
		`{"filter":[{"column":"SKU","op":"eq","values":["A-1","A-2"]}]}`:    `"invalid_query","path":"filter[0]`,
		`{"filter":[{"column":"SKU","values":["A-1","A-2"]}]}`:              `"match_count":2`,
		`{"filter":[{"column":"SKU","op":"contains","value":""}]}`:          `"match_count":0…An empty value matches`,
		`{"filter":[{"column":"Stock","op":"","value":0,"values":[]}]}`:     `"rows":[{"SKU":"A-2"`,
		`{"filter":[{"column":"SKU","value":"A-1","other_column":"Kind"}]}`: `Unknown key`,
	} {
		tooltest.Expect(t, tooltest.Call(t, l.Tool, args), want)
	}
	tooltest.Expect(t, l.Description(t.Context()), "Prices by SKU.\n",
		`Filter by: "SKU" text, "Kind" text (such as "Bolt", "Nut"), "Stock" number`, `Returns: "SKU", "Kind", "Price", "Stock"`)

	for _, beyond := range []query.Condition{query.Compare("Stock", query.OpEq, "Price"), query.Or(query.Eq("Price", 4))} {
		if _, err := l.Try(t.Context(), lookup.Request{Filter: []query.Condition{beyond}}); !errors.Is(err, tool.InvalidQuery) {
			t.Errorf("%+v gave %v", beyond, err)
		}
	}
}

func TestNotes(t *testing.T) {
	for _, c := range []struct{ csv, value, want string }{
		{"Key,N\nabout 4,1\nabout 1200,2\nunder 30,3\n", "4", "It is kept as text"},
		{"Key,N\n\"red, blue\",1\nred,2\n", "red", "The op contains"},
		{"Key,N\nK\xf6ln,1\nBonn,2\n", "Kiel", "encoding was guessed"},
	} {
		l := tooltest.Must(lookup.New(t.Context(), tooltest.CSV(t, "t.csv", c.csv), filtering("Key")))
		tooltest.Expect(t, tooltest.Call(t, l.Tool, by("Key", c.value)), c.want, "!number_in", "!op has")
	}
}

func TestFirstMatchPrefersTheExactSpelling(t *testing.T) {
	csv := "N,Code,Site\n1,AB-10,north\n2,ab-1,north\n" + strings.Repeat("3,AB-1,South\n", 20) + "4,AB-1,north\n5,AB-1,North\n"
	l := tooltest.Must(lookup.New(t.Context(), tooltest.CSV(t, "a.csv", csv), filtering("Code", "Site")))
	for _, c := range []struct {
		filter []query.Condition
		want   string
	}{
		{[]query.Condition{query.Eq("Code", "Ab-1")}, "2"},
		{[]query.Condition{query.Eq("Code", " AB-1")}, "3"},
		{[]query.Condition{query.Contains("Code", "AB-1")}, "3"},
		{[]query.Condition{query.Eq("Code", "AB-1"), query.Eq("Site", "NORTH")}, "4"},
		{[]query.Condition{query.Eq("Code", "AB-1"), query.Eq("Site", "North")}, "5"},
		{[]query.Condition{query.Contains("Code", "b-"), query.In("Site", "North")}, "5"},
	} {
		got := tooltest.Must(l.Try(t.Context(), lookup.Request{Filter: c.filter, FirstMatchOnly: true}))
		if len(got.Rows) != 1 || got.Rows[0][0].String() != c.want || got.MatchCount < 3 || got.Truncated {
			t.Errorf("%+v gave %+v, want row %s", c.filter, got, c.want)
		}
	}
}

func TestNewRefuses(t *testing.T) {
	data := tooltest.CSV(t, "prices.csv", prices)
	for says, config := range map[string]lookup.Config{
		"snake_case":              {Name: "Prices", Description: "x", Filterable: []string{"SKU"}},
		"Description is empty":    {Name: "a", Filterable: []string{"SKU"}},
		"no column is filterable": filtering(),
		`Did you mean "Price"`:    filtering("Prise"),
	} {
		_, err := lookup.New(t.Context(), data, config)
		tooltest.Expect(t, fmt.Sprint(err), says)
	}
	if _, err := lookup.New(t.Context(), tooltest.NewLive(nil), filtering("SKU")); !errors.Is(err, tabular.ErrNotReady) {
		t.Errorf("with no columns to read: %v", err)
	}
}

func TestConfigOfFormat1Opens(t *testing.T) {
	stored := tooltest.Must(os.ReadFile("testdata/config-format-1.json"))
	var config lookup.Config
	if err := json.Unmarshal(stored, &config); err != nil {
		t.Fatal(err)
	}
	live := tooltest.NewLive(nil) // a stored lookup needs no source to start
	l := tooltest.Must(lookup.New(t.Context(), live, config))
	tooltest.Expect(t, tooltest.Call(t, l.Tool, by("SKU", "A-1")), "not_ready")

	info := tabular.Info{ID: "sheet-1", Format: "gsheets", Approved: true}
	live.Store(tooltest.Book(t, info, tooltest.Tab{Name: "Renamed", ID: "77", CSV: "SKU,Kind,Price,Cost\nA-1,Bolt,3.5,2\n"}))
	tooltest.Expect(t, tooltest.Call(t, l.Tool, by("SKU", "A-1")), `"rows":[{"SKU":"A-1","Kind":"Bolt","Price":3.5}]`)
	if again := tooltest.Must(json.MarshalIndent(l.Config(), "", "  ")); string(again)+"\n" != string(stored) {
		t.Errorf("written again as %s", again)
	}
}

func TestConfigRefuses(t *testing.T) {
	for text, says := range map[string]string{
		`{"format":2,"name":{"new":"shape"}}`:  "format 2…upgrade",
		`{"format":1,"audiance":"outside"}`:    "audiance",
		`{"format":1,"audience":"public"}`:     "public",
		`{"recorded":{"columns":[{"typ":1}]}}`: "typ",
	} {
		tooltest.Expect(t, fmt.Sprint(json.Unmarshal([]byte(text), new(lookup.Config))), says)
	}
}

func TestConfigIsCopied(t *testing.T) {
	data := tooltest.CSV(t, "prices.csv", prices)
	config := tooltest.Must(lookup.ReadColumns(t.Context(), data, filtering("SKU")))
	config.Recorded.Columns = config.Recorded.Columns[:3] // the host deletes Stock
	l := tooltest.Must(lookup.New(t.Context(), data, config))
	config.Filterable[0], l.Config().Filterable[0], l.Config().Recorded.Columns[0].Name = "Price", "Price", "Stock"
	tooltest.Expect(t, tooltest.Call(t, l.Tool, by("SKU", "A-1")), `{"SKU":"A-1","Kind":"Bolt","Price":3.5}`, `"notes":[]`)
	tooltest.Expect(t, fmt.Sprint(tooltest.Must(tool.Set{l.Tool}.Exposes(t.Context()))), `["SKU" "Kind" "Price"]`)
}
