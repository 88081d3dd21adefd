package query_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular/tool"
)

// reencode decodes a query and writes it again, which gives its plain spelling.
func reencode(args string) (string, error) {
	var q query.Query
	if err := q.UnmarshalJSON([]byte(args)); err != nil {
		return "", err
	}
	text, err := q.MarshalJSON()
	return string(text), err
}

func inWhere(condition string) string { return `{"where":[` + condition + `]}` }

// otherSpellings maps the plain spelling of a query to others that mean the same.
var otherSpellings = map[string][]string{
	`{}`: {
		``, ` `, `null`, `"null"`, `""`, `"{}"`, `[]`,
		`{"table":null,"where":null,"select":null,"distinct":null,"limit":null}`,
		`{"table":"","where":"","select":"","group_by":0,"having":{},"order_by":false,"limit":"","offset":"null","distinct":"null"}`,
		`{"select":[""],"group_by":[{"column":"","by":"","as":""}],"order_by":[{}],"aggregates":[null,{"fn":""}]}`,
		`{"where":"[]","having":"null"}`,
		inWhere(`{"column":"","op":"eq","value":"","values":[],"other_column":"","any":[]}`),
	},
	`{"table":"T","select":["A"],"distinct":true,"limit":5,"offset":100}`: {
		`{"Table":"T","SELECT":"A","distinct":"True","limit":"5","offset":1e2}`,
		`{"table":["T"],"select":"[\"A\"]","distinct":true,"limit":5.0,"offset":" 100 "}`,
		`"{\"table\":\"T\",\"select\":[\"A\"],\"distinct\":true,\"limit\":5,\"offset\":100}"`,
	},
	`{"derive":[{"as":"X","fn":"add","of":[{"column":"A"},{"value":0},{"value":"5%"}]}]}`: {
		`{"derive":{"as":"X","fn":"ADD","of":["A",0,{"value":"5%"}]}}`,
		`{"derive":[{"as":"X","fn":"add","of":[{"column":"A","value":0},{"column":"","value":0},{"column":null,"value":"5%"},{"column":"","value":""}],` +
			`"within":[],"along":{"column":"","desc":false}},{"as":"","fn":"add","of":[]}]}`,
	},
	`{"totals":true,"unpivot":["A"],"then":[{"as":"X","fn":"rank","within":["B"],"along":{"column":"A"}}],"limit_per":{"rows":2,"within":["B"]}}`: {
		`{"totals":"true","unpivot":"A","then":[{"as":"X","fn":"rank","within":"B","along":["A"]}],"limit_per":{"rows":"2","within":"B"}}`,
	},
	`{"aggregates":[{"fn":"percentile","column":"A","p":0},{"fn":"count"}]}`: {
		`{"aggregates":[{"fn":"percentile","column":"A","p":"0"},{"fn":"count","p":0}],"limit_per":{"rows":0,"within":[]}}`,
	},
	`{"select":["2026","[draft]","é"]}`: {`{"select":[2026,"[draft]","\u00e9"]}`},
	`{"select":["[draft]"]}`:            {`{"select":"[draft]"}`},
	`{"limit":2147483647}`:              {`{"limit":1e30}`},
	`{"group_by":[{"column":"A"}],"aggregates":[{"fn":"count"}],"order_by":[{"column":"A"}]}`: {
		`{"group_by":"A","aggregates":"COUNT","order_by":["A"]}`,
		`{"group_by":{"column":"A"},"aggregates":["{\"fn\":\"count\"}"],"order_by":{"column":"A","desc":"false"}}`,
		`{"group_by":["A"],"aggregates":[{"fn":"count","column":"","other_column":null,"as":"","where":[]}],"order_by":"A"}`,
	},
	inWhere(`{"column":"A","op":"eq","value":"x"}`): {
		`{"where":{"column":"A","op":"EQ","value":"x"}}`,
		`{"where":"[{\"column\":\"A\",\"op\":\"eq\",\"value\":\"x\"}]"}`,
		inWhere(`{"column":"A","op":"eq","value":"x","values":[],"other_column":"","any":[]}`),
		inWhere(`{"column":"A","op":"eq","value":"x","values":[""],"other_column":0,"any":[{"column":"","op":"eq","value":""}]}`),
		inWhere(`{"column":"A","op":"eq","value":"x","values":["x"]}`),
		inWhere(`{"column":"A","op":"eq","value":"x","values":"unused"}`),
		inWhere(`{"column":"A","op":"eq","value":"x","values":"[]"}`),
		inWhere(`{"column":"A","op":"eq","value":"","values":["x"]}`),
		inWhere(`{"column":"A","op":"eq","value":["x"]}`),
	},
	inWhere(`{"column":"A","op":"eq","value":""}`): {
		inWhere(`{"column":"A","op":"eq","value":"","values":[]}`), inWhere(`{"column":"A","op":"eq","values":[""]}`),
	},
	inWhere(`{"column":"A","op":"eq","value":0}`): {
		inWhere(`{"column":"A","op":"eq","value":0,"values":[]}`), inWhere(`{"column":"A","op":"eq","values":[0]}`),
		inWhere(`{"column":"A","op":"eq","value":"","values":[0]}`),
	},
	inWhere(`{"column":"A","op":"eq","value":false}`): {
		inWhere(`{"column":"A","op":"eq","value":false,"values":null}`), inWhere(`{"column":"A","op":"eq","value":"","values":[false]}`),
	},
	inWhere(`{"column":"A","op":"eq"}`):                          {inWhere(`{"column":"A","op":"eq","value":null,"values":[]}`)},
	inWhere(`{"column":"A","op":"eq","value":"[1]"}`):            nil,
	inWhere(`{"column":"A","op":"eq","value":"null"}`):           nil,
	inWhere(`{"column":"A","op":"eq","value":9007199254740993}`): nil,
	inWhere(`{"any":[]}`):                                        {inWhere(`{"any":[{}]}`)},
	inWhere(`{"column":"A","op":"in"}`):                          {inWhere(`{"column":"A","op":"in","value":"","values":[]}`), inWhere(`{"column":"A","op":"in","value":0,"values":[]}`)},
	inWhere(`{"column":"A","op":"in","values":[0]}`):             {inWhere(`{"column":"A","op":"in","values":0}`), inWhere(`{"column":"A","op":"in","value":0}`)},
	inWhere(`{"column":"A","op":"in","values":["x",""]}`):        {inWhere(`{"column":"A","op":"in","values":["x",null]}`)},
	inWhere(`{"column":"A","op":"lt","other_column":"B"}`): {
		inWhere(`{"column":"A","op":"lt","other_column":"B","value":0,"values":[]}`),
		inWhere(`{"column":"A","op":"lt","other_column":"B","value":false}`), inWhere(`{"column":"A","op":"lt","other_column":"B","value":"null"}`),
	},
	inWhere(`{"column":"A","op":"is_empty"}`): {
		inWhere(`{"column":"A","op":"is_empty","value":"","values":[]}`), inWhere(`{"column":"A","op":"is_empty","value":true}`),
		inWhere(`{"column":"A","op":"is_empty","value":"true"}`), inWhere(`{"column":"A","op":"is_empty","value":"unused","values":"0"}`),
	},
	inWhere(`{"any":[{"column":"A","op":"not_empty"}]}`): {
		inWhere(`{"column":"","op":"gt","value":"","any":{"column":"A","op":"not_empty"}}`),
		inWhere(`{"column":"","op":"null","value":false,"any":{"column":"A","op":"not_empty"}}`),
	},
	inWhere(`{"column":"A","op":"in","values":["unused"]}`):      {inWhere(`{"column":"A","op":"in","value":"unused","values":[]}`)},
	inWhere(`{"not":{"all":[{"column":"A","op":"not_empty"}]}}`): nil,
	inWhere(`{"column":"A","op":"in","values":["x"]}`): {
		inWhere(`{"column":"A","op":"in","values":"x"}`), inWhere(`{"column":"A","op":"in","values":"[\"x\"]","value":0}`),
		inWhere(`{"column":"A","op":"in","value":["x"]}`), inWhere(`{"column":"A","op":"in","value":"x","values":[]}`),
		inWhere(`{"column":"A","op":"in","value":"[\"x\"]","values":""}`),
		inWhere(`{"column":"A","op":"in","value":"0","values":["x"]}`), inWhere(`{"column":"A","op":"in","value":"unused","values":["x"]}`),
	},
}

func TestDecodeIsLenient(t *testing.T) {
	for want, spellings := range otherSpellings {
		for _, args := range append(spellings, want) {
			if got, err := reencode(args); got != want || err != nil {
				t.Errorf("%s\n got %s, %v\nwant %s", args, got, err, want)
			}
		}
	}
}

func nestedAny(levels int) string {
	return inWhere(strings.Repeat(`{"any":[`, levels-1) + `{"column":"A","op":"is_empty"}` + strings.Repeat(`]}`, levels-1))
}

func manyConditions(n int) string {
	return inWhere(strings.Repeat(`,{"column":"A","op":"is_empty"}`, n)[1:])
}

func manyValues(n int) string {
	return inWhere(`{"column":"A","op":"in","values":[` + strings.Repeat(",1", n)[1:] + `]}`)
}

func TestDecodeRefuses(t *testing.T) {
	for _, c := range []struct {
		args       string
		code       tool.Code
		path, says string
	}{
		{`{"wher":[]}`, tool.InvalidQuery, "", `Did you mean "where"`},
		{`{"groupBy":["A"]}`, tool.InvalidQuery, "", `"group_by"`},
		{`{"sql":null}`, tool.InvalidQuery, "", `"order_by"`},
		{`{"order_by":[{"column":"A","direction":"desc"}]}`, tool.InvalidQuery, "order_by[0]", `"desc"`},
		{`{"limit":1,"limit":2}`, tool.InvalidQuery, "limit", "twice"},
		{`{"where":[],"Where":[]}`, tool.InvalidQuery, "where", "twice"},
		{`{"where":"{\"op\":\"eq\",\"op\":\"ne\"}"}`, tool.InvalidQuery, "where.op", "twice"},
		{`{"where":"Amount > 5"}`, tool.InvalidQuery, "where", "object"},
		{`{"where":"[{\"column\":"}`, tool.InvalidQuery, "where", "object"},
		{`{"aggregates":[{"fn":"percentile","p":"high"}]}`, tool.InvalidQuery, "aggregates[0].p", "a number"},
		{`{"derive":[{"as":"X","of":[{"value":[1,2]}]}]}`, tool.InvalidQuery, "derive[0].of[0]", "one value"},
		{`{"then":[{"as":"X","along":["A","B"]}]}`, tool.InvalidQuery, "then[0].along[1]", "one column"},
		{`{"limit_per":3}`, tool.InvalidQuery, "limit_per", `"within"`},
		{`{"limit":2.5}`, tool.InvalidQuery, "limit", "whole number"},
		{`{"limit":"all"}`, tool.InvalidQuery, "limit", "whole number"},
		{`{"limit":"NaN"}`, tool.InvalidQuery, "limit", "whole number"},
		{`{"distinct":"Region"}`, tool.InvalidQuery, "distinct", "true or false"},
		{`{"select":["A",["B","C"]]}`, tool.InvalidQuery, "select[1]", "one string"},
		{`{"select":["A"],}`, tool.InvalidQuery, "", "not valid JSON"},
		{`{"select":["A"]`, tool.InvalidQuery, "", "not valid JSON"},
		{`{} {"limit":1}`, tool.InvalidQuery, "", "not valid JSON"},
		{"{\"table\":\"\xff\"}", tool.InvalidQuery, "", "not valid JSON"},
		{`[{"limit":1}]`, tool.InvalidQuery, "", "object"},
		{inWhere(`{"column":"A","op":"eq","value":"x","values":["y"]}`), tool.InvalidQuery, "where[0].values", "disagree"},
		{inWhere(`{"column":"A","op":"in","value":"x","values":["y"]}`), tool.InvalidQuery, "where[0].value", "disagree"},
		{inWhere(`{},{"any":[{"column":"A","op":"eq","value":{"gt":1}}]}`), tool.InvalidQuery, "where[1].any[0].value", "value"},
		{inWhere(`{"not":[{"column":"A"},{"column":"B"}]}`), tool.InvalidQuery, "where[0].not", "one condition"},
		{inWhere(`{"column":"A","op":"is_empty","value":false}`), tool.InvalidQuery, "where[0].value", "opposite"},
		{inWhere(`{"column":"A","op":"not_empty","value":"False"}`), tool.InvalidQuery, "where[0].value", "opposite"},
		{nestedAny(9), tool.LimitExceeded, "where[0]" + strings.Repeat(".any[0]", 8), "8 levels"},
		{manyConditions(257), tool.LimitExceeded, "where[256]", "256"},
		{manyValues(10_001), tool.LimitExceeded, "where[0].values", "10000"},
		{manyValues(400_000), tool.LimitExceeded, "", "10000"},
		{strings.Repeat("[", 100_000), tool.LimitExceeded, "", "levels"},
		{`{"table":"` + strings.Repeat("x", 1<<20) + `"}`, tool.LimitExceeded, "", "1 MiB"},
	} {
		_, err := reencode(c.args)
		got, ok := errors.AsType[*tool.Error](err)
		if !ok || !errors.Is(err, c.code) || got.Path != c.path || !strings.Contains(got.Message, c.says) {
			t.Errorf("%.100s\n got %#v\nwant %s at %q, with %q", c.args, err, c.code, c.path, c.says)
		}
	}
}

func TestDecodeTakesAllThatTheLimitsAllow(t *testing.T) {
	for _, args := range []string{nestedAny(8), manyConditions(256), manyValues(10_000)} {
		if got, err := reencode(args); got != args || err != nil {
			t.Errorf("%.100s: got %.100s, %v", args, got, err)
		}
	}
}

func TestEncode(t *testing.T) {
	got, err := json.Marshal(query.Query{
		Where:      query.Not(query.Or(query.Eq("A", 1.5), query.And(query.In("B", "x"), query.Lt("C", time.Hour), query.And()))),
		GroupBy:    []query.Group{{Column: "D", By: query.Month, As: "m"}},
		Aggregates: []query.Aggregate{query.SumProduct("Q", "P").Named("total").If(query.Eq("Paid", true))},
		Having:     query.Between("total", 1, 2),
		OrderBy:    []query.Order{query.Desc("total")},
	})
	want := `{"where":[{"not":{"any":[{"column":"A","op":"eq","value":1.5},{"all":[{"column":"B","op":"in","values":["x"]},` +
		`{"column":"C","op":"lt","value":"01:00:00"}]}]}}],"group_by":[{"column":"D","by":"month","as":"m"}],` +
		`"aggregates":[{"fn":"sum_product","column":"Q","other_column":"P","as":"total","where":[{"column":"Paid","op":"eq","value":true}]}],` +
		`"having":[{"column":"total","op":"between","values":[1,2]}],"order_by":[{"column":"total","desc":true}]}`
	if string(got) != want || err != nil {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
	if again, err := reencode(want); again != want || err != nil {
		t.Errorf("read back as %s, %v", again, err)
	}

	endless := &query.Condition{}
	endless.Not = endless
	for _, where := range []query.Condition{query.Not(query.And()), query.Or(query.IsEmpty("A"), query.Condition{}), *endless} {
		if text, err := json.Marshal(query.Query{Where: where}); err == nil {
			t.Errorf("wrote %s, which reads back as another query", text)
		}
	}
}

// FuzzDecode checks that any input gives a coded error, or a query whose
// spelling reads back unchanged.
func FuzzDecode(f *testing.F) {
	for plain, spellings := range otherSpellings {
		for _, args := range append(spellings, plain) {
			f.Add(args)
		}
	}
	f.Fuzz(func(t *testing.T, args string) {
		plain, err := reencode(args)
		if err != nil {
			if _, coded := errors.AsType[*tool.Error](err); !coded {
				t.Fatalf("an error with no code: %v", err)
			}
			return
		}
		if again, err := reencode(plain); again != plain || err != nil {
			t.Fatalf("%s read back as %s, %v", plain, again, err)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	args := []byte(`{"where":[{"column":"Amount","op":"gt","value":"1000"},{"column":"Region","op":"in","values":["North","East"]}],` +
		`"group_by":[{"column":"Region"}],"aggregates":[{"fn":"sum","column":"Amount","as":"total"}],"order_by":[{"column":"total","desc":true}],"limit":20}`)
	b.ReportAllocs()
	for b.Loop() {
		var q query.Query
		if err := q.UnmarshalJSON(args); err != nil {
			b.Fatal(err)
		}
	}
}

func ExampleQuery_UnmarshalJSON() {
	var q query.Query
	fmt.Println(json.Unmarshal([]byte(`{"select": "Region", "limit": "5"}`), &q), q.Select, q.Limit)
	fmt.Println(json.Unmarshal([]byte(`{"wher": []}`), &q))
	// Output:
	// <nil> [Region] 5
	// Unknown key "wher". Did you mean "where"?
}
