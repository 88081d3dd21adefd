package source_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	_ "time/tzdata" // for the cases that name zones, on any machine

	"golang.org/x/tools/txtar"

	"github.com/rowcall/rowcall/internal/opaque"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

// render writes a dataset as the files in testdata/rules do: for each table a
// line of columns and a line of rows, and then the codes of its warnings. A
// column is text unless it says otherwise, and "unordered" if it refuses to sort.
func render(d *tabular.Dataset) string { return renderWith(d, false) }

// renderWith is render that can also name the calendar of a column of periods.
func renderWith(d *tabular.Dataset, withCalendars bool) string {
	var out strings.Builder
	for _, t := range d.Tables() {
		var columns, rows []string
		for _, c := range t.Columns() {
			switch {
			case c.Type() != tabular.Text:
				columns = append(columns, c.Name()+":"+c.Type().String()+c.Unit())
			case opaque.Open(c).Unordered != "":
				columns = append(columns, c.Name()+":unordered")
			case withCalendars && opaque.Open(c).Calendar != 0:
				columns = append(columns, c.Name()+":"+opaque.Open(c).Calendar.String())
			default:
				columns = append(columns, c.Name())
			}
		}
		for i := range t.Len() {
			var cells []string
			for _, v := range t.Row(i) {
				cells = append(cells, strings.ReplaceAll(v.String(), "\n", `\n`))
			}
			rows = append(rows, strings.Join(cells, "|"))
		}
		fmt.Fprintf(&out, "%s\n%s\n", strings.Join(columns, "|"), strings.TrimSpace("= "+strings.Join(rows, " / ")))
	}
	for _, w := range d.Info().Warnings {
		fmt.Fprintf(&out, "! %s\n", w.Code)
	}
	return out.String()
}

// TestRules runs each case of testdata/rules: a text file, a line of ==> with
// any options as JSON, and what the file must read as.
func TestRules(t *testing.T) {
	paths, _ := filepath.Glob("testdata/rules/*.txt")
	if len(paths) == 0 {
		t.Fatal("no rules")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			t.Run(f.Name, func(t *testing.T) {
				input, rest, _ := strings.Cut(string(f.Data), "==>")
				options, want, _ := strings.Cut(rest, "\n")
				var opts source.Options
				if err := json.Unmarshal([]byte(options), &opts); options != "" && err != nil {
					t.Fatal(err)
				}
				for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
					got, err := loadBorrowed(t, "t.csv", []byte(strings.ReplaceAll(input, "\n", lineEnd)), &opts)
					if err != nil {
						t.Fatal(err)
					}
					if text := renderWith(got, filepath.Base(path) == "calendar.txt"); text != want {
						t.Fatalf("with line end %q, got\n%swant\n%s", lineEnd, text, want)
					}
				}
			})
		}
	}
}
