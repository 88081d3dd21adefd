package query_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestAResultReadsBack(t *testing.T) {
	for _, sheet := range []string{"orders", "huge", "floats", "ambiguous"} {
		want, err := query.Run(t.Context(), runSheet(t, sheet), query.Query{})
		if err != nil {
			t.Fatal(err)
		}
		text, _ := want.MarshalJSON()
		var got query.Result
		if err := json.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(&got, want) {
			t.Errorf("%s: got %+v, %v\nwant %+v", sheet, got, err, want)
		}
	}
	for _, text := range []string{`{"rows":[[1]]}`, `{"columns":[{"name":"A","type":"text"}],"rows":[[{}]]}`} {
		if json.Unmarshal([]byte(text), new(query.Result)) == nil {
			t.Errorf("%s was read", text)
		}
	}
	if err := json.Unmarshal([]byte(`{"error":{"code":"unknown_table","message":"No."}}`), new(query.Result)); !errors.Is(err, tool.UnknownTable) {
		t.Errorf("an error reads as %v", err)
	}
}

func TestLenientDecodingByTheTable(t *testing.T) {
	dataset, err := source.Load(t.Context(), source.Bytes("t.csv", []byte("ID,unused\nA-1,x\n1042,\n2.0,\n2,\nB-1,\nC-1,\n")), nil)
	if err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		`{"select":"ID","where":{"column":"ID","op":"in","values":[1042.0,2.0]}}`:             `[["1042"],["2.0"]]`,
		`{"select":"ID","where":{"column":"ID","op":"eq","value":"1042.0"}}`:                  `[]`,
		`{"select":"ID","where":{"column":"ID","op":"eq","value":"2","other_column":"null"}}`: `[["2"]]`,
		`{"select":"ID","where":{"column":"ID","op":"lt","value":0,"other_column":"unused"}}`: `[["A-1"]]`,
		`{"table":"null","select":"*","aggregates":{"fn":"count","column":"null"}}`:           `[[6]]`,
		`{"aggregates":{"fn":"count","column":"unused","other_column":"null"}}`:               `[[1]]`,
		`{"group_by":{"column":"unused","by":"null"},"aggregates":"count"}`:                   `[["x",1],[null,5]]`,
	} {
		var q query.Query
		if err := q.UnmarshalJSON([]byte(args)); err != nil {
			t.Fatal(args, err)
		}
		result, err := query.Run(t.Context(), dataset, q)
		if err != nil {
			t.Fatal(args, err)
		}
		if got, _ := json.Marshal(result.Rows); string(got) != want {
			t.Errorf("%s\n got %s, want %s", args, got, want)
		}
	}
}

// A sum may have more hours than any cell. It is still a duration in a condition, in JSON and in Go.
func TestLongSumsOfDurationsAreReadBack(t *testing.T) {
	for rows, want := range map[int]string{2: "1999999:00:01", 3: "2999998:30:01.500", 4000: "3999998000:33:20"} {
		for _, sign := range []string{"", "-"} {
			data := tooltest.CSV(t, "a.csv", "Task,Took\n"+strings.Repeat("a,"+sign+"999999:30:00.5\n", rows))
			q := query.Query{Aggregates: []query.Aggregate{query.Sum("Took").Named("all")}, Having: query.Eq("all", sign+want)}
			result, err := query.Run(t.Context(), data, q)
			if err != nil || len(result.Rows) != 1 || result.Rows[0][0].String() != sign+want {
				t.Fatalf("%s%s: got %v, %v", sign, want, result, err)
			}
			var read query.Result
			if text, _ := result.MarshalJSON(); read.UnmarshalJSON(text) != nil || read.Rows[0][0] != result.Rows[0][0] {
				t.Errorf("%s was read as %#v", text, read.Rows)
			}
			if d, fits := result.Rows[0][0].Duration(); fits != (rows == 2) || (fits && d.String() != sign+"1999999h0m1s") {
				t.Errorf("%s%s: got the duration %v, %t", sign, want, d, fits)
			}
		}
	}
}
