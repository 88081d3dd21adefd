package sourcetest_test

import (
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	st "github.com/rowcall/rowcall/source/sourcetest"
)

func TestSheetsOnTheWire(t *testing.T) {
	fake := st.NewSheets()
	defer fake.Close()
	fake.Put("id", st.Spreadsheet{Tabs: []st.Tab{
		{Name: "Q1", Merges: []st.Merge{{Rows: 2, Columns: 1}}, Rows: [][]st.Cell{st.Row("0", "", "FALSE", ""), nil, st.Row("a"), nil}},
	}})
	const values = "sheets.data(startRow,rowData.values.effectiveValue)"
	for _, test := range []struct{ fields, ranges, want string }{
		{"sheets(properties(sheetId,hidden),merges)", "",
			`{"sheets":[{"merges":[{"endColumnIndex":1,"endRowIndex":2,"startColumnIndex":0,"startRowIndex":0}],"properties":{"sheetId":0}}]}`},
		{values, "'Q1'!1:2",
			`{"sheets":[{"data":[{"rowData":[{"values":[{"effectiveValue":{"numberValue":0}},{},{"effectiveValue":{"boolValue":false}}]}]}]}]}`},
		{values, "'Q1'!2:5000", `{"sheets":[{"data":[{"rowData":[{},{"values":[{"effectiveValue":{"stringValue":"a"}}]}],"startRow":1}]}]}`},
		{values, "'Q1'!1001:1002", "exceeds grid limits"},
		{values, "Q1!1:2", "Unable to parse range"},
		{"sheets.properties.name", "", "INVALID_ARGUMENT"},
		{"sheets(merges", "", "INVALID_ARGUMENT"},
	} {
		query := url.Values{"fields": {test.fields}, "ranges": strings.Fields(test.ranges)}
		req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, fake.URL()+"/v4/spreadsheets/id?"+query.Encode(), nil)
		req.Header.Set("Authorization", "Bearer "+st.Token)
		resp, err := fake.Transport().RoundTrip(req)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(resp.Body)
		if _ = resp.Body.Close(); !strings.Contains(string(body), test.want) {
			t.Errorf("%s of %s gave %s", test.fields, test.ranges, body)
		}
	}
}
