package source_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

func TestOptionsAreJSON(t *testing.T) {
	const stored = `{"locale":"de","dialect":{"separator":"\t"},"header_row":-1,` +
		`"tables":{"Orders":{"keep_all_rows":true,"columns":{"ID":{"type":"text","case_sensitive":false}}}},` +
		`"limits":{"cells":9},"approved":true,"max_age":"1m30s","max_wait":"-1ns"}`
	want := source.Options{
		Locale: "de", Dialect: source.Dialect{Separator: '\t'}, HeaderRow: source.NoHeader,
		Tables: map[string]source.TableOptions{"Orders": {
			KeepAllRows: true, Columns: map[string]source.ColumnOptions{"ID": {Type: new(tabular.Text), CaseSensitive: new(false)}},
		}},
		Limits: source.Limits{Cells: 9}, Approved: true, MaxAge: 90 * time.Second, MaxWait: -1, Store: source.Dir("kept"),
	}
	got := source.Options{Store: want.Store}
	if err := json.Unmarshal([]byte(stored), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("read %+v, %v", got, err)
	}
	want.Progress = func(float64) {}
	if text, err := json.Marshal(want); err != nil || string(text) != stored {
		t.Errorf("wrote %s, %v", text, err)
	}
	for _, bad := range []string{`{"local":"de"}`, `{"tables":{"a":{"header":1}}}`, `{"dialect":{"quote":"ab"}}`, `{"max_age":"soon"}`} {
		if json.Unmarshal([]byte(bad), new(source.Options)) == nil {
			t.Errorf("took %s", bad)
		}
	}
}

func TestEveryOptionHasAJSONName(t *testing.T) {
	for _, options := range []reflect.Type{
		reflect.TypeFor[source.Options](), reflect.TypeFor[source.TableOptions](), reflect.TypeFor[source.ColumnOptions](), reflect.TypeFor[source.Limits](),
	} {
		for field := range options.Fields() {
			if tag := field.Tag.Get("json"); field.IsExported() && tag != "-" && !strings.Contains(tag, ",omit") {
				t.Errorf(`%v.%s needs a tag: json:"snake_case,omitempty", or json:"-" for a function`, options, field.Name)
			}
		}
	}
}
