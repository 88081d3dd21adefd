package snapshot_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/snapshot"
	"github.com/rowcall/rowcall/source"
	st "github.com/rowcall/rowcall/source/sourcetest"
	"github.com/rowcall/rowcall/tabular"
)

var create = flag.Bool("create", false, "write the fixture of a new format; never rewrite that of a released one")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// everything returns a spreadsheet with each type, and each mark that a table can have.
func everything(t *testing.T, rows int) *source.Origin {
	orders := st.Tab{ID: 77, Name: "Orders", Merges: []st.Merge{{Row: 2, Column: 2, Rows: 2, Columns: 1}}, Rows: [][]st.Cell{
		st.Row("Orders of 2026"), st.Row("ID", "Region", "Amount", "Count", "Ratio", "Paid", "Ordered", "At", "Opens", "Took", "Unsure", "Blank"),
	}}
	for i := range rows {
		row := st.Row(fmt.Sprint("訂單-", i), fmt.Sprint("Zone ", i%(rows/3)), fmt.Sprintf("$%d.25", i), fmt.Sprint(i), "", "TRUE",
			"2026-01-31", "2026-01-31 08:30", "8:30", "37:30:00", "03/04/2026")
		row[4] = st.Number([]float64{1e-30, 1e30}[i%2])
		switch i {
		case 1:
			row[2], row[5] = st.Cell{}, st.Bool(false)
		case 3:
			row[3], row[1] = st.Text("TBD"), st.Cell{}
		case 4:
			row[2], row[5] = st.Error("N_A"), st.Cell{}
			orders.Rows = append(orders.Rows, nil)
		}
		orders.Rows = append(orders.Rows, row)
	}
	google := st.NewSheets()
	t.Cleanup(google.Close)
	link := google.Put("everything", st.Spreadsheet{Title: "Everything", Tabs: []st.Tab{
		orders,
		{Name: "No rows", Rows: [][]st.Cell{st.Row("SKU", "Price")}},
		{Name: "Typed", Rows: [][]st.Cell{st.Row("Day first", "Month first", "Comma"), st.Row("31/01/2026", "01/31/2026", "1.234,5")}},
	}})
	return must(google.Connection().Origin(link + "?tab=Orders#gid=77"))
}

func described() *source.Options {
	return &source.Options{
		Description: "All that a snapshot holds",
		Tables:      map[string]source.TableOptions{"Orders": {Description: "One row an order", Aliases: []string{"sales"}}},
		Columns: map[string]source.ColumnOptions{
			"ID": {Description: "The order's", Aliases: []string{"number"}, CaseSensitive: new(true)}, "Count": {Type: new(tabular.Number)},
		},
	}
}

// spell writes out what answers are made from, field by field.
func spell(d *tabular.Dataset) string {
	var b strings.Builder
	info := d.Info()
	fmt.Fprintf(&b, "%q\n", []string{info.Name, info.Description, info.ID, fmt.Sprint(info.Version), info.PinnedTab, info.PinnedTabID, info.Format})
	for _, w := range info.Warnings {
		fmt.Fprintln(&b, w.Code, w.Table, w.Column, w.Count, w.Cells, w.Message)
	}
	for _, table := range d.Tables() {
		t := opaque.Open(table)
		fmt.Fprintf(&b, "\n%q %q %q %q %q %d\n", t.Name, t.Tab, t.TabID, t.Description, t.Aliases, t.HeaderRow)
		for _, c := range t.Columns {
			cells := c.Cells()
			fmt.Fprintf(&b, "%q %s %q %q %q %d %t %q %v %v %v %v\n", c.Name, c.Type, c.Unit, c.Description, c.Aliases,
				c.SheetColumn, c.CaseSensitive, c.Unordered, c.Convention, cells.Invalid, cells.Errors, cells.Merges)
		}
		for i := range t.Len {
			fmt.Fprintf(&b, "%d %q\n", table.RowNumber(i), table.Row(i))
		}
	}
	return b.String()
}

func TestRoundTrip(t *testing.T) {
	for _, from := range []*source.Origin{everything(t, 9), everything(t, 900), source.Bytes("one.csv", []byte("a;b\n\"1,5\";x\n"))} {
		d := must(source.Load(t.Context(), from, described()))
		data, _, err := snapshot.Snapshot{Dataset: d}.Encode(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		r := bytes.NewReader(data)
		back := must(snapshot.Read(t.Context(), must(snapshot.ReadPreamble(r)), r)).Dataset
		if spell(back) != spell(d) || !snapshot.Equal(back, d) {
			t.Errorf("wrote\n%s\nread\n%s", spell(d), spell(back))
		}
	}
}

// TestNoFieldIsForgotten fails once a table can hold more than the format does.
func TestNoFieldIsForgotten(t *testing.T) {
	for held, fields := range map[reflect.Type]int{
		reflect.TypeFor[columnar.Table](): 17, reflect.TypeFor[columnar.Spec](): 12, reflect.TypeFor[columnar.Cells](): 16,
		reflect.TypeFor[scalar.Convention](): 2, reflect.TypeFor[columnar.InvalidCell](): 2, reflect.TypeFor[columnar.ErrorCell](): 2,
	} {
		if held.NumField() != fields {
			t.Errorf("%v has changed: have Encode, Read and Equal follow it, and then this test", held)
		}
	}
}

func TestEqualSeesEveryChange(t *testing.T) {
	const base = "Name,Count,Paid,Due\na,1,yes,2026-01-01\nb,0,no,2026-01-02\nc,3,no,2026-01-03\nd,4,no,2026-01-04\ne,TBD,no,2026-01-05\n"
	load := func(csv string) *tabular.Dataset {
		return must(source.Load(t.Context(), source.Bytes("t.csv", []byte(csv)), nil))
	}
	for _, edit := range [][2]string{
		{"a,", "A,"}, {",1,", ",2,"}, {",0,", ",,"}, {",1,", ",0.1,"}, {"yes", "no"}, {"-05", "-06"}, {"TBD", "TBC"}, {"Paid", "Sent"}, {"\nc", "\n\nc"},
	} {
		if snapshot.Equal(load(base), load(strings.Replace(base, edit[0], edit[1], 1))) {
			t.Errorf("%q went unseen", edit)
		}
	}
	if !snapshot.Equal(load(base), load(strings.ReplaceAll(base, "\n", "\r\n"))) {
		t.Error("line ends count as content")
	}
}

// TestFormat1 opens a store as the first release wrote it. It covers the name
// of the file and the hash of the options too.
func TestFormat1(t *testing.T) {
	const dir = "../../../testdata/snapshots/format1"
	opts := described()
	opts.Store, opts.Key = source.Dir(dir), "everything"
	if *create {
		s := must(source.Open(t.Context(), everything(t, 9), opts))
		if err := os.WriteFile(dir+"/want.txt", []byte(spell(must(s.Dataset(t.Context())))), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	s, err := source.Open(t.Context(), source.Stored(), opts)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	if got := spell(must(s.Dataset(t.Context()))); got != string(must(os.ReadFile(dir+"/want.txt"))) {
		t.Errorf("got\n%s", got)
	}
}
