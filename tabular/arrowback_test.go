package tabular_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/testkit/tabletest"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	st "github.com/rowcall/rowcall/source/sourcetest"
	"github.com/rowcall/rowcall/tabular"
)

// throughIPC sends a record as another process would get it.
func throughIPC(t *testing.T, record arrow.RecordBatch) arrow.RecordBatch {
	var stream bytes.Buffer
	if err := ipc.NewWriter(&stream, ipc.WithSchema(record.Schema())).Write(record); err != nil {
		t.Fatal(err)
	}
	return tooltest.Must(tooltest.Must(ipc.NewReader(&stream)).Read())
}

func TestArrowCarriesEveryField(t *testing.T) {
	full := tabletest.Full()
	full.TabID, full.Totals.TabID = "", "" // a record is in no spreadsheet
	back := tooltest.Must(tabular.FromArrow("Orders", throughIPC(t, opaque.Seal[tabular.Table](full).Arrow())))
	if got, want := tabletest.Dump(opaque.Open(back)), tabletest.Dump(full); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// awkwardTable has a merged fee, ambiguous dates, an invalid cell and IDs whose case matters.
func awkwardTable(t *testing.T) *tabular.Table {
	google := st.NewSheets()
	t.Cleanup(google.Close)
	link := google.Put("fees", st.Spreadsheet{Tabs: []st.Tab{{
		Name: "Fees", Merges: []st.Merge{{Row: 2, Column: 1, Rows: 2, Columns: 1}},
		Rows: [][]st.Cell{
			st.Row("Fees of 2026"), st.Row("ID", "Fee", "Due"), st.Row("a", "10", "03/04/2026"), st.Row("A", "", "04/03/2026"),
			st.Row("b", "5", "01/02/2026"), st.Row("c", "TBD", "02/01/2026"),
		},
	}}})
	opts := &source.Options{Columns: map[string]source.ColumnOptions{"ID": {CaseSensitive: new(true)}, "Fee": {Type: new(tabular.Number)}}}
	return tooltest.Must(source.Load(t.Context(), tooltest.Must(google.Connection().Origin(link)), opts)).Tables()[0]
}

func answerOf(t *testing.T, table *tabular.Table, args string) string {
	return tooltest.Call(t, tooltest.Must(query.Tools(tabular.NewDataset(tabular.Info{}, table), query.ToolConfig{Name: "t", WhenToUse: "Tests."}))[0], args)
}

const sumOfFees = `{"aggregates":[{"fn":"sum","column":"Fee"}]}`

func TestArrowChangesNoAnswer(t *testing.T) {
	table := awkwardTable(t)
	back := tooltest.Must(tabular.FromArrow(table.Name(), table.Arrow()))
	for args, want := range map[string]string{
		sumOfFees:                         `"rows":[[15]]`,
		`{"order_by":[{"column":"Due"}]}`: "ambiguous",
		`{"where":{"column":"ID","op":"eq","value":"a"}}`:    `"matched":1`,
		`{"where":{"column":"Fee","op":"eq","value":"TBD"}}`: `"row_numbers":[6]`,
	} {
		got := answerOf(t, back, args)
		if tooltest.Expect(t, got, want); got != answerOf(t, table, args) {
			t.Errorf("got %s\nwant %s", got, answerOf(t, table, args))
		}
	}
}

func TestFromArrowFollowsWhatTheHostChanged(t *testing.T) {
	record := awkwardTable(t).Arrow()
	schema := record.Schema()
	rebuilt := func(fields []arrow.Field, columns []arrow.Array) *tabular.Table {
		changed := array.NewRecordBatch(arrow.NewSchema(fields, new(schema.Metadata())), columns, int64(columns[0].Len()))
		return tooltest.Must(tabular.FromArrow("Fees", changed))
	}

	added := recordOf(t, arrow.PrimitiveTypes.Int8, `[1, 2, 3, 4]`, "Added")
	narrower := rebuilt([]arrow.Field{added.Schema().Field(0), schema.Field(1)}, []arrow.Array{added.Column(0), record.Column(1)})
	tooltest.Expect(t, answerOf(t, narrower, sumOfFees), `"rows":[[15]]`, "!moved")

	rotated := slices.Clone(record.Columns())
	for i, column := range rotated {
		rotated[i] = tooltest.Must(array.Concatenate([]arrow.Array{array.NewSlice(column, 2, 4), array.NewSlice(column, 0, 2)}, memory.DefaultAllocator))
	}
	for want, table := range map[string]*tabular.Table{
		"[[b 5 01/02/2026] [c  02/01/2026] [a 10 03/04/2026] [A 10 04/03/2026]]": rebuilt(schema.Fields(), rotated),
		"[[A 10 04/03/2026] [b 5 01/02/2026]]":                                   tooltest.Must(tabular.FromArrow("Fees", record.NewSlice(1, 3))),
	} {
		var rows [][]tabular.Value
		for i := range table.Len() {
			rows = append(rows, table.Row(i))
		}
		inner := opaque.Open(table)
		if fmt.Sprint(rows) != want || table.RowNumber(0) != 1 || inner.Columns[1].Cells().Merges != nil || len(inner.Caveats) != 1 {
			t.Errorf("got %s", tabletest.Dump(inner))
		}
		tooltest.Expect(t, answerOf(t, table, `{"order_by":[{"column":"Due"}]}`), "ambiguous")
	}
}

func TestADroppedColumnLeavesNothingInTheRecord(t *testing.T) {
	schema := opaque.Seal[tabular.Table](tabletest.Full()).Arrow().Schema()
	tooltest.Expect(t, schema.Metadata().String(), "Orders of 2026", "!TBD", "!2.5", "!Amount")
}

// FuzzArrowMetadata edits the metadata of an exported table. Whatever FromArrow accepts must be safe to use.
func FuzzArrowMetadata(f *testing.F) {
	record := opaque.Seal[tabular.Table](tabletest.Full()).Arrow()
	for _, edit := range [][2]string{{`"row":2`, `"row":9`}, {`"rows":1`, `"rows":-1`}, {`"value":1`, `"value":7`}, {`"CA=="`, `"/w=="`}, {"{", "["}} {
		f.Add(edit[0], edit[1])
	}
	f.Fuzz(func(t *testing.T, old, replacement string) {
		edit := func(m arrow.Metadata) arrow.Metadata {
			values := slices.Clone(m.Values())
			values[0] = strings.Replace(values[0], old, replacement, 1)
			return arrow.NewMetadata(m.Keys(), values)
		}
		fields := record.Schema().Fields()
		for i := range fields {
			fields[i].Metadata = edit(fields[i].Metadata)
		}
		table, err := tabular.FromArrow("t", array.NewRecordBatch(arrow.NewSchema(fields, new(edit(record.Schema().Metadata()))), record.Columns(), record.NumRows()))
		if err != nil {
			return
		}
		if text := answerOf(t, table, `{"aggregates":[{"fn":"sum","column":"Amount"}]}`); !json.Valid([]byte(text)) {
			t.Errorf("got %s", text)
		}
		if _, err := tabular.FromArrow("t", table.Arrow()); err != nil {
			t.Error(err)
		}
	})
}
