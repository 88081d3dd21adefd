package tabular_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowcall/rowcall/tabular"
)

func recordOf(t *testing.T, dataType arrow.DataType, values string, names ...string) arrow.RecordBatch {
	t.Helper()
	a, _, err := array.FromJSON(memory.DefaultAllocator, dataType, strings.NewReader(values))
	if err != nil {
		t.Fatal(err)
	}
	var fields []arrow.Field
	var columns []arrow.Array
	for _, name := range names {
		fields, columns = append(fields, arrow.Field{Name: name, Type: dataType, Nullable: true}), append(columns, a)
	}
	return array.NewRecordBatch(arrow.NewSchema(fields, nil), columns, int64(a.Len()))
}

func firstColumn(table *tabular.Table) string {
	values := []tabular.Value{}
	for i := range table.Len() {
		values = append(values, table.Row(i)[0])
	}
	data, _ := json.Marshal(values)
	return table.Columns()[0].Type().String() + " " + string(data)
}

func TestArrowBothWays(t *testing.T) {
	for _, c := range []struct {
		dataType     arrow.DataType
		values, want string
	}{
		{arrow.BinaryTypes.String, `[" a ", null, "", "a"]`, `text ["a",null,null,"a"]`},
		{arrow.BinaryTypes.String, `[]`, `text []`},
		{arrow.Null, `[null]`, `text [null]`},
		{&arrow.DictionaryType{IndexType: arrow.PrimitiveTypes.Int8, ValueType: arrow.BinaryTypes.String}, `["x", null, "x"]`, `text ["x",null,"x"]`},
		{arrow.PrimitiveTypes.Int16, `[-3, null]`, `number [-3,null]`},
		{arrow.PrimitiveTypes.Int64, `[999999999, -1000000000]`, `number [999999999,-1000000000]`},
		{arrow.PrimitiveTypes.Float64, `[999999999, 0.5, 0.000000001]`, `number [999999999,0.5,0.000000001]`},
		{arrow.PrimitiveTypes.Float64, `[0, 0.0000000001, 1]`, `number [0,0.0000000001,1]`},
		{arrow.PrimitiveTypes.Uint64, `[18446744073709551615, 7]`, `text ["18446744073709551615","7"]`},
		{arrow.PrimitiveTypes.Float32, `[0.1, 1500]`, `number [0.1,1500]`},
		{arrow.PrimitiveTypes.Float64, `[0.1, "NaN", 1e300]`, `number [0.1,null,1e+300]`},
		{&arrow.Decimal128Type{Precision: 20, Scale: 2}, `["1234567890123456.78", "-0.05"]`, `number [1234567890123456.78,-0.05]`},
		{arrow.FixedWidthTypes.Boolean, `[true, null, false]`, `boolean [true,null,false]`},
		{arrow.FixedWidthTypes.Date32, `["1969-12-31", null]`, `date ["1969-12-31",null]`},
		{&arrow.TimestampType{Unit: arrow.Nanosecond, TimeZone: "+08:00"}, `["2026-01-31T00:30:00Z"]`, `datetime ["2026-01-31T08:30:00"]`},
		{arrow.FixedWidthTypes.Time32s, `["08:30:00"]`, `time ["08:30:00"]`},
		{arrow.FixedWidthTypes.Duration_ms, `[135000000]`, `duration ["37:30:00"]`},
	} {
		record := recordOf(t, c.dataType, c.values, "x")
		for range 2 {
			table, err := tabular.FromArrow("t", record)
			if err != nil {
				t.Fatal(err)
			}
			if got := firstColumn(table); got != c.want {
				t.Errorf("%s as %s = %s, want %s", c.values, record.Column(0).DataType(), got, c.want)
			}
			record = table.Arrow()
		}
	}
}

func TestFromArrowRefuses(t *testing.T) {
	for says, record := range map[string]arrow.RecordBatch{
		"needs a record":   nil,
		"repeated name":    recordOf(t, arrow.PrimitiveTypes.Int8, `[1]`, "x", "X"),
		"unsupported Arro": recordOf(t, arrow.ListOf(arrow.PrimitiveTypes.Int8), `[[1]]`, "x"),
	} {
		if _, err := tabular.FromArrow("t", record); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("error %v does not say %q", err, says)
		}
	}
}

// TestTextOfEveryVariety passes the sizes at which codes widen and a dictionary stops paying.
func TestTextOfEveryVariety(t *testing.T) {
	const rows = 140_000
	for _, distinct := range []int{1, 255, 256, 65_536, 80_000, rows} {
		text := func(i int) string {
			return strings.Repeat("long ", i%distinct%5) + time.Duration(i%distinct).String()
		}
		b := array.NewStringBuilder(memory.DefaultAllocator)
		for i := range rows {
			b.Append(text(i))
		}
		schema := arrow.NewSchema([]arrow.Field{{Name: "x", Type: arrow.BinaryTypes.String}}, nil)
		table, err := tabular.FromArrow("t", array.NewRecordBatch(schema, []arrow.Array{b.NewArray()}, rows))
		if err != nil {
			t.Fatal(err)
		}
		column := table.Arrow().Column(0)
		for i := range rows {
			if got := column.ValueStr(i); got != text(i) {
				t.Fatalf("%d distinct: row %d = %q, want %q", distinct, i, got, text(i))
			}
		}
	}
}

func TestValueAccessors(t *testing.T) {
	value := func(dataType arrow.DataType, json string) tabular.Value {
		table, err := tabular.FromArrow("t", recordOf(t, dataType, "["+json+"]", "x"))
		if err != nil {
			t.Fatal(err)
		}
		return table.Column("x").Value(0)
	}
	half, twelve, text := value(arrow.PrimitiveTypes.Float64, "0.5"), value(arrow.PrimitiveTypes.Int8, "12"), value(arrow.BinaryTypes.String, `"12"`)
	if r, ok := half.Rat(); !ok || r.String() != "1/2" {
		t.Errorf("Rat = %v, %v", r, ok)
	}
	if f, ok := half.Float64(); !ok || f != 0.5 {
		t.Errorf("Float64 = %v, %v", f, ok)
	}
	if n, ok := twelve.Int64(); !ok || n != 12 {
		t.Errorf("Int64 = %v, %v", n, ok)
	}
	for _, v := range []tabular.Value{half, text, {}} {
		if _, ok := v.Int64(); ok {
			t.Errorf("%q is a whole number", v)
		}
	}
	if b, ok := value(arrow.FixedWidthTypes.Boolean, "true").Bool(); !ok || !b {
		t.Errorf("Bool = %v, %v", b, ok)
	}
	if day, ok := value(arrow.FixedWidthTypes.Date32, `"2026-01-31"`).Time(); !ok || !day.Equal(time.Date(2026, 1, 31, 0, 0, 0, 0, time.UTC)) {
		t.Errorf("Time = %v, %v", day, ok)
	}
	if d, ok := value(arrow.FixedWidthTypes.Duration_s, "-90").Duration(); !ok || d != -90*time.Second {
		t.Errorf("Duration = %v, %v", d, ok)
	}
}
