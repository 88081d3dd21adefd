package index_test

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// The hash tables of a long column are built in several pieces.
func TestLongTextColumnsOnSeveralCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ rows, values int }{{140_000, 200_000}, {350_000, 10_000}} { // without a dictionary, and with one
		texts, rowsOf := make([]string, c.rows), map[string][]int32{}
		for row := range texts {
			if r.IntN(50) > 0 {
				texts[row] = []string{"Id ", "id ", "ID ", "Ｉd "}[r.IntN(4)] + strconv.Itoa(r.IntN(c.values))
			}
			folded := scalar.Fold(texts[row])
			rowsOf[folded] = append(rowsOf[folded], int32(row))
		}
		cells, err := columnar.BuildText(c.rows, func(row int) string { return texts[row] })
		if err != nil {
			t.Fatal(err)
		}
		x := index.Of(cells, false)
		for n := range 500 {
			text := "id " + strconv.Itoa(n*397)
			if got, ok := x.Find([]string{text}); ok != (n == 0 || !cells.IsDictionary()) || (ok && !slices.Equal(got[0], rowsOf[text])) {
				t.Fatalf("%+v: %q is in the rows %v, want %v", c, text, got, rowsOf[text])
			}
		}
		classes := x.Classes()
		if classes.Len() != len(rowsOf) || classes.Distinct() != len(rowsOf)-1 {
			t.Fatalf("%+v: got %d classes, want %d", c, classes.Len(), len(rowsOf))
		}
		for text, rows := range rowsOf {
			class := classes.OfText(text)
			if classes.First()[class] != rows[0] || int(classes.Counts()[class]) != len(rows) {
				t.Fatalf("%+v: %q has the wrong class", c, text)
			}
			for _, row := range rows {
				if classes.Codes.At(int(row)) != class || classes.Respelled.Has(int(row)) != (texts[row] != texts[rows[0]]) {
					t.Fatalf("%+v: row %d, %q, is classed wrongly", c, row, texts[row])
				}
			}
		}
	}
}

// The indexes for looking a value up, sorting and searching each stay smaller than their column.
func TestIndexesAreSmallerThanTheirColumns(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	words := []string{"Срочно", "ЗАКАЗ", "Größe", "a", "of", "refund"}
	lookUp := func(x *index.Index) { index.RowsSpelled(x.Cells, []string{x.Cells.Text(7)}) }
	search := func(x *index.Index) {
		test, _ := x.Search("ref", index.Anywhere, true)
		test(0, 1)
	}
	for name, c := range map[string]struct {
		rows int
		text func(row int) string
		use  func(*index.Index)
	}{
		"categories": {100, func(row int) string { return "Kind " + strconv.Itoa(row%12) }, lookUp},
		"accounts":   {100_000, func(int) string { return "AC-" + strconv.Itoa(10_000+r.IntN(5000)) }, lookUp},
		"sorted":     {100_000, func(int) string { return "AC-" + strconv.Itoa(10_000+r.IntN(5000)) }, func(x *index.Index) { x.Order().Ranges() }},
		"IDs":        {20_000, func(row int) string { return "SO-" + strconv.Itoa(row) }, lookUp},
		"notes":      {20_000, func(row int) string { return words[r.IntN(6)] + " " + words[r.IntN(6)] + " " + strconv.Itoa(row) }, search},
	} {
		texts := make([]string, c.rows)
		for row := range texts {
			texts[row] = c.text(row)
		}
		cells, err := columnar.BuildText(c.rows, func(row int) string { return texts[row] })
		if err != nil {
			t.Fatal(err)
		}
		for range 3 {
			c.use(index.Of(cells, false))
		}
		if size, limit := index.Size(cells), index.CellsSize(cells); size == 0 || size > limit {
			t.Errorf("%s: the index takes %d bytes, and the column %d", name, size, limit)
		}
	}
}

// Rows are found by a scan, by the postings of a rare text and by the codes of a common one.
func TestRowsSpelledOnFirstAndLaterCalls(t *testing.T) {
	const rows = 150_000
	text := func(row int) string {
		if row%3 == 0 {
			return []string{"Common", "COMMON", ""}[row%7%3]
		}
		return "Id " + strconv.Itoa(row%5000)
	}
	for _, values := range [][]string{{"Id 7"}, {"COMMON", "Id 7"}, {"a", "b", "Id 70000", "id 7", ""}, {"a", "b", "c", "Id 4999"}} {
		cells, err := columnar.BuildText(rows, text)
		if err != nil {
			t.Fatal(err)
		}
		want := slices.DeleteFunc(columnar.AllRows(rows), func(row int32) bool { return text(int(row)) == "" || !slices.Contains(values, text(int(row))) })
		for call := range 3 {
			if got := index.RowsSpelled(cells, values); !slices.Equal(got, want) {
				t.Errorf("call %d for %q: got %d rows, want %d", call, values, len(got), len(want))
			}
		}
	}
}

// Rows are listed from zones of one row and of many, for codes of each width.
func TestRowsOfEachClass(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for _, c := range []struct{ rows, values int }{{50, 9}, {3000, 400}, {150_000, 200}, {150_000, 300}, {150_000, 20_000}, {200_000, 900_000}} {
		cells := &columnar.Cells{Type: scalar.Number, Len: c.rows, Narrow: make([]int32, c.rows)}
		want := map[int32][]int32{}
		for row := range cells.Narrow {
			value := r.Int32N(1 + r.Int32N(int32(c.values)))
			if row%4 == 0 { // some values come in runs
				value = int32(row * c.values / c.rows / 8)
			}
			cells.Narrow[row], want[value] = value, append(want[value], int32(row))
		}
		classes := index.Of(cells, false).Classes()
		for value, rows := range want {
			if class := classes.OfKey(int64(value)); !slices.Equal(classes.Rows(class), rows) || classes.First()[class] != rows[0] {
				t.Fatalf("%+v: %d is in the rows %v from %d on, want %v", c, value, classes.Rows(class), classes.First()[class], rows)
			}
		}
	}
}
