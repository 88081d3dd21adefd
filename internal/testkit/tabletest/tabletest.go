// Package tabletest helps to test that a table is stored or exported whole.
package tabletest

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Full returns a table in which every field of package columnar is set somewhere.
func Full() *columnar.Table {
	column := func(spec columnar.Spec, spellings ...string) *columnar.Column {
		cells, err := columnar.ParseSpellings(spec.Type, spellings)
		if err != nil {
			panic(err)
		}
		return columnar.NewColumn(spec, cells)
	}
	t := &columnar.Table{
		Name: "Orders", Tab: "Orders", TabID: "77", Description: "One row an order", Aliases: []string{"sales"}, HeaderRow: 3, Len: 4,
		RowNumbers: columnar.RowNumbers{{Row: 0, Number: 4}, {Row: 2, Number: 8}},
		RowTabs:    []columnar.TabRun{{Row: 0, Tab: "Jan"}, {Row: 2, Source: "later.xlsx", Tab: "Feb"}},
		Headed:     []int{0, 1}, Parts: []string{"Jan", "Feb"},
		Caption: columnar.Caption{
			Title: "Orders of 2026", Details: []string{"in thousands of euros"}, Notes: []string{"* estimated"},
			ScaleNote: "in thousands of euros", ScalePower: 3, ExcelName: "Table1",
		},
		PossibleTotals: []int32{3}, Ragged: []int32{1, 2}, Caveats: []string{"Some rows were left out."}, Scoped: true, Unnumbered: true,
		Roles: []columnar.RowRole{{First: 1, Last: 2, Role: columnar.RoleTitle, Reason: "stands above the header"}},
		Columns: []*columnar.Column{
			column(columnar.Spec{Name: "Region", Description: "Where", Aliases: []string{"area"}, CaseSensitive: true, LabelsOnce: true}, "北", "北", "", "South"),
			column(columnar.Spec{Name: "ID", Type: scalar.Number}, "1.1", "1.1", "", "1234567890123460"),
			column(columnar.Spec{Name: "Amount", Repeated: true, Type: scalar.Number, Unit: "€", Convention: scalar.Convention{Mark: scalar.Comma, GuessedMark: true}}, "2.5", "2.5", "", ""),
			column(columnar.Spec{Name: "Ratio", Type: scalar.Number}, "1e-30", "1e+30", "", "0"),
			column(columnar.Spec{Name: "Paid", Type: scalar.Boolean}, "true", "false", "", "true"),
			column(columnar.Spec{Name: "Due", Type: scalar.Date, Convention: scalar.Convention{Order: scalar.DayFirst, Notation: scalar.ROCYears}}, "2026-01-31", "", "", "1969-12-31"),
			column(columnar.Spec{Name: "At", Type: scalar.DateTime, Assumption: "is read in UTC", Convention: scalar.Convention{InUTC: true, Zone: "+01:00"}}, "2026-01-31T08:30:00", "", "", ""),
			column(columnar.Spec{Name: "Opens", Type: scalar.Time}, "08:30:00", "", "", ""),
			column(columnar.Spec{Name: "Took", Type: scalar.Duration}, "37:30:00", "", "", "-00:01:30"),
			column(columnar.Spec{Name: "Unsure", Unordered: "Its dates are ambiguous."}, "03/04/2026", "", "", ""),
			column(columnar.Spec{Name: "Section", Calendar: scalar.Months, SectionFrom: []int{0}}, "Jan 2026", "Jan 2026", "Feb 2026", "Feb 2026"),
		},
	}
	t.Totals = &columnar.Table{Name: t.Name, Tab: t.Tab, TabID: t.TabID, Len: 1, RowNumbers: columnar.RowNumbers{{Row: 0, Number: 10}}}
	for i, c := range t.Columns {
		c.SheetColumn = i
		t.Totals.Columns = append(t.Totals.Columns, column(c.Spec, map[string]string{"Region": "Total", "Amount": "2.5", "Took": "37:28:30"}[c.Name]))
	}
	t.Totals.Columns[1].Cells().Invalid = []columnar.InvalidCell{{Row: 0, Text: "all"}}
	t.Columns[0].Cells().FilledDown = columnar.Bitmap{1 << 1}
	t.Columns[1].Cells().Typed = columnar.Typed{
		Places: 1, Others: []columnar.TypedCell{{Row: 1, Text: "1.10"}},
		Missing: []columnar.MissingMark{{Text: "NA", Rows: columnar.Bitmap{1 << 2}}}, Rounded: columnar.Bitmap{1 << 3},
	}
	amount := t.Columns[2].Cells()
	amount.Typed.Lost, amount.Merges = true, []columnar.Merge{{First: 0, Last: 1}}
	amount.Invalid, amount.Errors = []columnar.InvalidCell{{Row: 2, Text: "TBD"}}, []columnar.ErrorCell{{Row: 3, Unsaved: true}}
	t.Columns[3].Cells().Errors = []columnar.ErrorCell{{Row: 2}}
	t.Columns[10].Cells().Merges = []columnar.Merge{{First: 2, Last: 3}}
	return t
}

// Dump writes a line for each field of t that is set, at any depth. It gives a
// column's values, and not the slices that hold them.
func Dump(t *columnar.Table) string {
	var w walker
	w.walk("", reflect.ValueOf(t))
	return w.text.String()
}

// Unset lists the fields, such as "Spec.Unit", that are set nowhere in t.
func Unset(t *columnar.Table) (fields []string) {
	var w walker
	w.walk("", reflect.ValueOf(t))
	for field, set := range w.set {
		if !set {
			fields = append(fields, field)
		}
	}
	slices.Sort(fields)
	return fields
}

type walker struct {
	text strings.Builder
	set  map[string]bool
}

// valueFields are the fields of [columnar.Cells] that an Arrow array holds.
var valueFields = []string{"Valid", "Narrow", "Ints", "Scale", "Floats", "Bools", "Strings", "Codes"}

func (w *walker) walk(path string, v reflect.Value) {
	if v.IsZero() && v.Kind() != reflect.Struct || v.Kind() == reflect.Slice && v.Len() == 0 {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		w.walk(path, v.Elem())
		if c, ok := reflect.TypeAssert[*columnar.Column](v); ok {
			fmt.Fprintf(&w.text, "%s = %q\n", path, c.Cells().Spellings())
			w.walk(path, reflect.ValueOf(c.Cells()))
		}
	case reflect.Slice:
		for i := range v.Len() {
			w.walk(fmt.Sprintf("%s[%d]", path, i), v.Index(i))
		}
		fmt.Fprintf(&w.text, "%s has %d\n", path, v.Len())
	case reflect.Struct:
		w.walkFields(path, v)
	default:
		fmt.Fprintf(&w.text, "%s = %v\n", path, v)
	}
}

func (w *walker) walkFields(path string, v reflect.Value) {
	if w.set == nil {
		w.set = map[string]bool{}
	}
	for field, value := range v.Fields() {
		if field.IsExported() && (v.Type() != reflect.TypeFor[columnar.Cells]() || !slices.Contains(valueFields, field.Name)) {
			name := v.Type().Name() + "." + field.Name
			w.set[name] = w.set[name] || !value.IsZero()
			w.walk(path+"."+field.Name, value)
		}
	}
}
