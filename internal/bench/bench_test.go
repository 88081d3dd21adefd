package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/internal/testkit/synth"
)

func TestMain(m *testing.M) {
	if isChild() {
		main()
		return
	}
	m.Run()
}

func tinyConfig(t *testing.T, only string) config {
	return config{rows: 2000, runs: 1, only: regexp.MustCompile(only), dataDir: t.TempDir()}
}

// Set ROWCALL_BENCH_PYTHON and ROWCALL_BENCH_DUCKDB to check the peers that -python and -duckdb add.
func TestAnswersAgree(t *testing.T) {
	c := tinyConfig(t, "")
	c.peers, c.huge, c.python, c.duckDB = true, true, os.Getenv("ROWCALL_BENCH_PYTHON"), os.Getenv("ROWCALL_BENCH_DUCKDB")
	var out strings.Builder
	if err := run(t.Context(), c, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{
		"load/xls", "load/several-tables", "load/snapshot", "command/xlsx", "query/contains", "second/contains", "small/by-month",
		"shape/lookup", "prepare/enrich", "prepare/stack-twelve", "tenfold/load", "huge/load",
	} {
		if !strings.Contains(out.String(), "| "+name+" |") {
			t.Errorf("the report has no row for %s:\n%s", name, &out)
		}
	}
}

func TestProfileOfChosenCases(t *testing.T) {
	c := tinyConfig(t, "load/csv|query/median")
	c.cpuProfile = filepath.Join(t.TempDir(), "cpu.prof")
	var out strings.Builder
	if err := run(t.Context(), c, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(out.String(), "xlsx") {
		t.Errorf("a case ran that was not chosen:\n%s", &out)
	}
	if _, err := os.Stat(c.cpuProfile); err != nil {
		t.Error(err)
	}
}

func TestCompareAnswers(t *testing.T) {
	for _, c := range []struct {
		name, ours, theirs string
		order              order
		agree              bool
	}{
		{"groups in any order", `[["a",1],["b",2]]`, `[["b",2],["a",1]]`, order{}, true},
		{"rounding", `[[0.3]]`, `[[0.30000000000000004]]`, order{}, true},
		{"a cent in a billion", `[[1000000000.01]]`, `[[1000000000]]`, order{}, false},
		{"a number as text", `[[1]]`, `[["1"]]`, order{}, false},
		{"a missing row", `[[1]]`, `[[1],[2]]`, order{}, false},
		{"a missing column", `[[1]]`, `[[1,2]]`, order{}, false},
		{"no rows", `[]`, `[]`, order{}, false},
		{"the wrong order", `[["a",1],["b",2]]`, `[["b",2],["a",1]]`, order{column: 2}, false},
		{"ties in any order", `[["a",1],["b",1],["c",2]]`, `[["b",1],["a",1],["c",2]]`, order{column: 2}, true},
		{"another tie at the limit", `[["a",1],["b",2]]`, `[["a",1],["c",2]]`, order{column: 2, limit: 2}, true},
		{"another row short of the limit", `[["a",1],["b",2]]`, `[["a",1],["c",2]]`, order{column: 2, limit: 3}, false},
		{"another key at the limit", `[["a",1],["b",2]]`, `[["a",1],["b",3]]`, order{column: 2, limit: 2}, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			decode := func(text string) (rows answer) {
				if err := json.Unmarshal([]byte(text), &rows); err != nil {
					t.Fatal(err)
				}
				return rows
			}
			if err := c.order.compare(decode(c.ours), decode(c.theirs)); (err == nil) != c.agree {
				t.Errorf("got the difference %v, want agreement to be %v", err, c.agree)
			}
		})
	}
}

func TestMisreadsAreCaught(t *testing.T) {
	want := trueDigest(synth.Orders(10))
	for name, misread := range map[string]func(*tableDigest){
		"a lost row":    func(d *tableDigest) { d.Rows-- },
		"a lost column": func(d *tableDigest) { d.Columns = d.Columns[1:] },
		"a lost cell":   func(d *tableDigest) { d.Columns[6].Filled-- },
		"a lost cent":   func(d *tableDigest) { d.Columns[6].Sum-- },
		"another type":  func(d *tableDigest) { d.Columns[7].Type = "text" },
	} {
		got := tableDigest{want.Rows, slices.Clone(want.Columns)}
		misread(&got)
		if checkDigests([]tableDigest{got}, []tableDigest{want}, true) == nil {
			t.Errorf("%s went unnoticed", name)
		}
	}
}
