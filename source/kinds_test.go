package source_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/sourcetest"
	"github.com/rowcall/rowcall/tabular"
)

// A place holds a table named Stock that a test can change.
type place struct {
	// put changes the content to a CSV's, and returns the origin. An empty one is unreadable.
	put func(csv string) *source.Origin
	// replaced is set where new content takes Replace, and a store takes a key.
	replaced bool
	// fail is set for a service.
	fail      func(sourcetest.Fault, int)
	heal      func()
	onRequest func(func(*http.Request))
}

// update gives a source new content, in the way of its kind.
func (p place) update(ctx context.Context, s *source.Source, csv string) error {
	if from := p.put(csv); p.replaced {
		return s.Replace(ctx, from)
	}
	return s.Refresh(ctx)
}

// eachKind runs a test once for every kind of source.
func eachKind(t *testing.T, test func(*testing.T, place)) {
	for _, kind := range []string{"bytes", "reader", "workbook", "file", "fs", "sheets", "drive", "onedrive"} {
		t.Run(kind, func(t *testing.T) { test(t, newPlace(t, kind)) })
	}
}

func newPlace(t *testing.T, kind string) place {
	const name = "Stock.csv"
	switch kind {
	case "bytes":
		return place{replaced: true, put: func(csv string) *source.Origin { return source.Bytes(name, []byte(csv)) }}
	case "reader":
		return place{replaced: true, put: func(csv string) *source.Origin { return source.Reader(name, strings.NewReader(csv)) }}
	case "workbook":
		return place{replaced: true, put: func(csv string) *source.Origin { return source.Bytes("Stock.xlsx", stockWorkbook(t, csv)) }}
	case "file", "fs":
		dir := t.TempDir()
		return place{put: func(csv string) *source.Origin {
			saveEarlier(t, filepath.Join(dir, name), csv)
			if kind == "fs" {
				return source.FS(os.DirFS(dir), name)
			}
			return source.File(filepath.Join(dir, name))
		}}
	case "onedrive":
		graph := sourcetest.NewGraph()
		t.Cleanup(graph.Close)
		return place{fail: graph.Fail, heal: graph.Heal, onRequest: graph.OnRequest, put: func(csv string) *source.Origin {
			return resolved(t, graph.Put("stock", name, []byte(csv)), graph.Connection())
		}}
	}
	google := sourcetest.NewSheets()
	t.Cleanup(google.Close)
	return place{fail: google.Fail, heal: google.Heal, onRequest: google.OnRequest, put: func(csv string) *source.Origin {
		if kind == "drive" {
			return resolved(t, google.PutFile("stock", name, []byte(csv)), google.Connection())
		}
		tab := sourcetest.Tab{Name: "Stock"}
		for line := range strings.Lines(csv) {
			tab.Rows = append(tab.Rows, sourcetest.Row(strings.Split(strings.TrimSpace(line), ",")...))
		}
		return resolved(t, google.Put("stock", sourcetest.Spreadsheet{Title: "Stock", Tabs: []sourcetest.Tab{tab}}), google.Connection())
	}}
}

func resolved(t *testing.T, link string, connection source.Connection) *source.Origin {
	from, err := source.Resolve(link, connection)
	succeed(t, err)
	return from
}

// saveEarlier writes a file as if long ago, so that nothing waits for it to settle.
func saveEarlier(t *testing.T, path, content string) {
	draft, earlier := path+".draft", time.Now().Add(-time.Hour)
	succeed(t, os.WriteFile(draft, []byte(content), 0o600))
	succeed(t, os.Chtimes(draft, earlier, earlier))
	succeed(t, os.Rename(draft, path))
}

func stockWorkbook(t *testing.T, csv string) []byte {
	book := excelize.NewFile()
	succeed(t, book.SetSheetName("Sheet1", "Stock"))
	for i, line := range strings.Split(csv, "\n") {
		succeed(t, book.SetSheetRow("Stock", fmt.Sprint("A", i+1), new(strings.Split(line, ","))))
	}
	var out bytes.Buffer
	succeed(t, book.Write(&out))
	return out.Bytes()
}

// stock returns a CSV in which every count is n.
func stock(n int) string { return fmt.Sprintf("SKU,Count\nA-1,%d\nA-2,%[1]d\nA-3,%[1]d\n", n) }

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openSource(t *testing.T, from *source.Origin, opts *source.Options) *source.Source {
	t.Helper()
	s, err := source.Open(t.Context(), from, opts)
	succeed(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// serves checks what a call gets: its version, whether that is stale, and its counts.
func serves(t *testing.T, s *source.Source, version int, stale bool, count int) *tabular.Dataset {
	t.Helper()
	d, err := s.Dataset(t.Context())
	succeed(t, err)
	got := fmt.Sprint(d.Info().Version, d.Info().Stale, d.Table("Stock").Column("Count").Value(2))
	if want := fmt.Sprint(version, stale, count); got != want {
		t.Fatalf("version, stale and count are %s, want %s", got, want)
	}
	return d
}

// spellTables writes out all that a dataset's tables show.
func spellTables(d *tabular.Dataset) string {
	var b strings.Builder
	for _, table := range d.Tables() {
		fmt.Fprintf(&b, "%s, header in row %d\n", table.Name(), table.HeaderRow())
		for _, c := range table.Columns() {
			fmt.Fprintf(&b, "| %s %s%s ", c.Name(), c.Type(), c.Unit())
		}
		for i := range table.Len() {
			fmt.Fprintf(&b, "\n%d %q", table.RowNumber(i), table.Row(i))
		}
		b.WriteString("\n")
	}
	for _, w := range d.Info().Warnings {
		fmt.Fprintln(&b, w.Code, w.Table, w.Column, w.Count, w.Cells)
	}
	return b.String()
}
