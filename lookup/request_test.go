package lookup_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"

	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestRequestJSONIsTheTools(t *testing.T) {
	request := lookup.Request{
		Filter:  []query.Condition{query.In("SKU", "A-1", "A-2"), query.Eq("Price", 3.5)},
		Columns: []string{"Price"}, FirstMatchOnly: true, Limit: 2, Offset: 1,
	}
	const want = `{"filter":[{"column":"SKU","op":"in","values":["A-1","A-2"]},{"column":"Price","op":"eq","value":3.5}],` +
		`"columns":["Price"],"first_match_only":true,"limit":2,"offset":1}`
	if text, err := json.Marshal(request); err != nil || string(text) != want {
		t.Errorf("wrote %s, %v", text, err)
	}
	var read lookup.Request
	if err := json.Unmarshal([]byte(want), &read); err != nil || !reflect.DeepEqual(read, request) {
		t.Errorf("read %+v, %v", read, err)
	}
	if err := json.Unmarshal([]byte(`{"filtre": []}`), &read); !errors.Is(err, tool.InvalidQuery) {
		t.Errorf("an unknown key gave %v", err)
	}
}
