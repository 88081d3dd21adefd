package lookup_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestResultReadsItsOwnJSON(t *testing.T) {
	const jobs = "Team,Price,Big,Done,Day,At,Opens,Took,Code\n" +
		"a,$3.50,123456789012.345,yes,2026-01-31,2026-01-31 08:30,08:30,37:30:00,007\n" +
		"a,$4,1,no,2026-02-01,2026-02-01 00:00,09:00,01:15:00,A-1\n" +
		"a,,2,no,2026-02-02,2026-02-02 10:00,09:00,02:00:00,B-2\n"
	l := tooltest.Must(lookup.New(t.Context(), tooltest.CSV(t, "jobs.csv", jobs), filtering("Team")))
	want := tooltest.Must(l.Try(t.Context(), lookup.Request{Filter: []query.Condition{query.Eq("Team", "a")}, Limit: 2}))
	var got lookup.Result
	if err := json.Unmarshal(tooltest.Must(json.Marshal(want)), &got); err != nil || !reflect.DeepEqual(&got, want) {
		t.Errorf("read %+v, %v\nwant %+v", got, err, want)
	}

	none := tooltest.Call(t, l.Tool, by("Team", "b"))
	if err := json.Unmarshal([]byte(none), &got); err != nil || string(tooltest.Must(got.MarshalJSON())) != none {
		t.Errorf("read %+v, %v from %s", got, err, none)
	}
	if err := json.Unmarshal([]byte(tooltest.Call(t, l.Tool, by("Price", "4"))), &got); !errors.Is(err, tool.NotFilterable) {
		t.Errorf("the tool's error gave %v", err)
	}
	for _, bad := range []string{`{"rows":[[1]]}`, `{"rows":[{"a":1},{"b":1}]}`, `{"rows":[{"a":{}}]}`} {
		if json.Unmarshal([]byte(bad), &got) == nil {
			t.Errorf("took %s", bad)
		}
	}
}
