package source_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

const samples = "../testdata/reading"

// expectation is the right answer for a sample file.
type expectation struct {
	Text   bool
	Refuse string
	Warns  *bool
	// OrWarns is a warning that may stand in for the right answer.
	OrWarns tabular.WarningCode `json:"or_warns"`
	Tables  []struct {
		Name    string
		Columns []struct {
			Name string
			Type *tabular.Type
		}
		// MayAdd names a last column that the table may have besides.
		MayAdd string `json:"may_add"`
		Rows   [][]json.RawMessage
	}
}

func TestSampleFiles(t *testing.T) {
	paths, _ := filepath.Glob(samples + "/*.expect.json")
	exports, _ := filepath.Glob("../testdata/exports/*.expect.json")
	layouts, _ := filepath.Glob("../testdata/layout/*.expect.json")
	if len(paths) == 0 || len(exports) == 0 || len(layouts) == 0 {
		t.Fatal("no samples")
	}
	for _, path := range slices.Concat(paths, exports, layouts) {
		file := strings.TrimSuffix(path, ".expect.json")
		t.Run(filepath.Base(file), func(t *testing.T) {
			var want expectation
			data, err := os.ReadFile(path)
			if err == nil {
				err = json.Unmarshal(data, &want)
			}
			if err != nil {
				t.Fatal(err)
			}
			got, err := source.Load(t.Context(), source.File(file), &source.Options{AllText: want.Text})
			switch {
			case want.Refuse == "" && err != nil:
				t.Fatal(err)
			case want.Refuse == "":
				want.check(t, got)
			case err == nil:
				t.Fatal("it was not refused")
			default:
				if cause, named := strings.CutPrefix(err.Error(), file); !named || !regexp.MustCompile("(?i)"+want.Refuse).MatchString(cause) {
					t.Errorf("error %q does not name the file and /%s/", err, want.Refuse)
				}
			}
		})
	}
}

func (want expectation) check(t *testing.T, got *tabular.Dataset) {
	if slices.ContainsFunc(got.Info().Warnings, func(w tabular.Warning) bool { return w.Code == want.OrWarns }) {
		return
	}
	if warnings := got.Info().Warnings; want.Warns != nil && *want.Warns != (len(warnings) > 0) {
		t.Errorf("warnings = %v", warnings)
	}
	if len(got.Tables()) != len(want.Tables) {
		t.Fatalf("got %s", render(got))
	}
	for i, table := range got.Tables() {
		w, columns := want.Tables[i], table.Columns()
		if last := len(columns) - 1; last >= 0 && columns[last].Name() == w.MayAdd {
			columns = columns[:last]
		}
		if w.Name != "" && table.Name() != w.Name || table.Len() != len(w.Rows) || len(columns) != len(w.Columns) {
			t.Fatalf("table %q: got %s", table.Name(), render(got))
		}
		for j, c := range columns {
			if wc := w.Columns[j]; wc.Name != "" && c.Name() != wc.Name || wc.Type != nil && c.Type() != *wc.Type {
				t.Errorf("column %d is %s %v, want %s %v", j, c.Name(), c.Type(), wc.Name, wc.Type)
			}
			for row, cells := range w.Rows {
				if cell, _ := json.Marshal(c.Value(row)); !bytes.Equal(canonicalJSON(t, cell), canonicalJSON(t, cells[j])) {
					t.Fatalf("%s, row %d = %s, want %s", c.Name(), row, cell, cells[j])
				}
			}
		}
	}
}

func canonicalJSON(t *testing.T, data []byte) []byte {
	var v any
	if err := json.Unmarshal(data, &v); err != nil {
		t.Fatal(err)
	}
	data, _ = json.Marshal(v)
	return data
}
