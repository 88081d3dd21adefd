package snapshot_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/snapshot"
	"github.com/rowcall/rowcall/internal/testkit/tabletest"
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
			fmt.Fprintf(&b, "%q %s %q %q %q %d %t %q {%d %d} %v %v %v\n", c.Name, c.Type, c.Unit, c.Description, c.Aliases,
				c.SheetColumn, c.CaseSensitive, c.Unordered, c.Convention.Mark, c.Convention.Order, cells.Invalid, cells.Errors, cells.Merges)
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
		back := decode(t, encode(t, d))
		if spell(back) != spell(d) || !snapshot.Equal(back, d) {
			t.Errorf("wrote\n%s\nread\n%s", spell(d), spell(back))
		}
	}
}

func encode(t *testing.T, d *tabular.Dataset) []byte {
	data, _, err := snapshot.Snapshot{Dataset: d}.Encode(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decode(t *testing.T, data []byte) *tabular.Dataset {
	r := bytes.NewReader(data)
	return must(snapshot.Read(t.Context(), must(snapshot.ReadPreamble(r)), r)).Dataset
}

func datasetOf(t *columnar.Table) *tabular.Dataset {
	return tabular.NewDataset(tabular.Info{Name: "orders.xlsx", Version: 3}, opaque.Seal[tabular.Table](t))
}

func dump(d *tabular.Dataset) string { return tabletest.Dump(opaque.Open(d.Tables()[0])) }

// TestEveryFieldIsStored fails once a table can hold more than the format does.
func TestEveryFieldIsStored(t *testing.T) {
	if unset := tabletest.Unset(tabletest.Full()); unset != nil {
		t.Errorf("set %s in tabletest.Full, and store it in package metadata", unset)
	}
	d := datasetOf(tabletest.Full())
	if back := decode(t, encode(t, d)); dump(back) != dump(d) || !snapshot.Equal(back, d) {
		t.Errorf("wrote\n%s\nread\n%s", dump(d), dump(back))
	}
}

func TestEqualSeesChangesBesideTheValues(t *testing.T) {
	for name, change := range map[string]func(*columnar.Table){
		"title":       func(t *columnar.Table) { t.Title = "Other" },
		"no totals":   func(t *columnar.Table) { t.Totals = nil },
		"a total":     func(t *columnar.Table) { t.Totals.Columns[2].Cells().Narrow[0]++ },
		"as typed":    func(t *columnar.Table) { t.Columns[1].Cells().Typed.Others[0].Text = "1.100" },
		"filled down": func(t *columnar.Table) { t.Columns[0].Cells().FilledDown = nil },
	} {
		changed := tabletest.Full()
		if change(changed); snapshot.Equal(datasetOf(tabletest.Full()), datasetOf(changed)) {
			t.Errorf("%s went unseen", name)
		}
	}
}

func TestATableOver256MiBReopens(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes 600 MB")
	}
	const rows = 260 << 20 / 8
	cells := &columnar.Cells{Type: scalar.Number, Len: rows, Ints: make([]int64, rows)}
	cells.Ints[rows-1] = 7
	large := &columnar.Table{Name: "large", Len: rows, Columns: []*columnar.Column{columnar.NewColumn(columnar.Spec{Name: "n", Type: scalar.Number}, cells)}}
	if got := decode(t, encode(t, datasetOf(large))).Tables()[0].Row(rows - 1)[0].String(); got != "7" {
		t.Errorf("the last row holds %s", got)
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
	s, err := source.Open(t.Context(), source.Stored(), opts)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	if got := spell(must(s.Dataset(t.Context()))); got != string(must(os.ReadFile(dir+"/want.txt"))) {
		t.Errorf("got\n%s", got)
	}
}

func TestFormat2(t *testing.T) {
	const dir = "../../../testdata/snapshots/format2/"
	if *create {
		d := datasetOf(tabletest.Full())
		if err := errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(dir+"full.snapshot", encode(t, d), 0o644), os.WriteFile(dir+"want.txt", []byte(dump(d)), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	if got := dump(decode(t, must(os.ReadFile(dir+"full.snapshot")))); got != string(must(os.ReadFile(dir+"want.txt"))) {
		t.Errorf("got\n%s", got)
	}
}
