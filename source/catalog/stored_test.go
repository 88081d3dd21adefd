package catalog_test

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
	"github.com/rowcall/rowcall/tabular"
)

var create = flag.Bool("create", false, "write the fixture of a new format; never rewrite that of a released one")

// copyOf returns a copy of a fixture, since opening a store may write to it.
func copyOf(t *testing.T, fixture string) source.Dir {
	dir := t.TempDir()
	succeed(t, os.CopyFS(dir, os.DirFS(filepath.Join("../../testdata", fixture))))
	return source.Dir(dir)
}

func connectTo(connections ...source.Connection) *catalog.Options {
	return &catalog.Options{Connections: func(context.Context, string) ([]source.Connection, error) { return connections, nil }}
}

func writeFixture(t *testing.T, dir string) {
	ctx, tenant := t.Context(), open(t, plainStore{source.Dir(dir)}, connectTo(&website{price: 5})).Tenant("acme")
	succeed(t, tenant.Entry("link").AddLink(ctx, "https://files.example/prices.csv", &catalog.Settings{Options: source.Options{MaxAge: -1}}))
	succeed(t, tenant.Entry("deleted").Add(ctx, prices(1), nil))
	succeed(t, tenant.Entry("deleted").Delete(ctx))

	e := tenant.Entry("upload")
	succeed(t, e.Add(ctx, file("due.csv", "Part,Due,Cost\nBolt,03/04/2026,1\n"), &catalog.Settings{
		Options: source.Options{Description: "Deliveries", Locale: "en-GB", Approved: true, Limits: source.Limits{Cells: 6}},
		View:    []tabular.Rule{{Open: true, Hide: []string{"Cost"}}},
		Tool:    &query.ToolConfig{Name: "due", WhenToUse: "For delivery dates"},
	}))
	config := must(lookup.ReadColumns(ctx, e, lookup.Config{Name: "part", Description: "One part", Filterable: []string{"Part"}}))
	succeed(t, e.Configure(ctx, func(s *catalog.Settings) { s.Lookups = []lookup.Config{config} }))
	fails(t, e.Replace(ctx, file("due.csv", "Part,Due,Cost\nBolt,03/04/2026,1\nNut,05/06/2026,2\n")), source.ErrLimit)

	succeed(t, os.WriteFile(dir+"/want.json", must(json.MarshalIndent(must(tenant.List(ctx)), "", "\t")), 0o644))
	succeed(t, os.RemoveAll(dir+"/.locks"))
	succeed(t, os.RemoveAll(dir+"/.drafts"))
}

// TestFormat1 opens a catalog as the first release that had one wrote it.
func TestFormat1(t *testing.T) {
	if *create {
		writeFixture(t, "../../testdata/catalog/format1")
	}
	for _, plain := range []bool{false, true} {
		ctx, dir := t.Context(), copyOf(t, "catalog/format1")
		store := map[bool]source.Store{false: dir, true: plainStore{dir}}[plain]
		tenant := open(t, store, connectTo(&website{})).Tenant("acme")
		got := must(json.MarshalIndent(must(tenant.List(ctx)), "", "\t"))
		if want := must(os.ReadFile(filepath.Join(string(dir), "want.json"))); string(got) != string(want) {
			t.Errorf("got\n%s", got)
		}
		finds(ctx, t, tenant, "when is the bolt due", "upload")
		serves(ctx, t, tenant.Entry("link"), "v1 [A-1 5]")

		e := tenant.Entry("upload")
		if serves(ctx, t, e, "v0 [Bolt 2026-04-03]"); len(must(e.Tools(ctx))) != 3 {
			t.Error("a tool is missing")
		}
		succeed(t, e.Configure(ctx, func(s *catalog.Settings) { s.Options = source.Options{Locale: "en-US"} }))
		serves(ctx, t, e, "v0 [Bolt 2026-03-04]")
		succeed(t, e.Retry(ctx))
		serves(ctx, t, e, "v0 [Bolt 2026-03-04] [Nut 2026-05-06]")

		succeed(t, tenant.Entry("deleted").Add(ctx, prices(2), nil))
		serves(ctx, t, tenant.Entry("deleted"), "v2 [A-1 2]")
	}
}

// The fixture stores/first was written by the first release. It has an upload
// under the key "upload" that was replaced once, a file under "file", and another
// file under no key.
func TestImportOfTheFirstReleasesStore(t *testing.T) {
	ctx, store := t.Context(), copyOf(t, "stores/first")
	id := must(must(source.Open(ctx, source.Stored(), &source.Options{Store: store, Key: "upload"})).Dataset(ctx)).Info().ID
	c := open(t, store, nil)
	succeed(t, c.Tenant("globex").Entry("secret").Add(ctx, prices(9), nil))
	tenant := c.Tenant("acme")
	for range 2 {
		succeed(t, tenant.ImportAll(ctx, store, catalog.Import{Key: "prices", Options: source.Options{Key: "upload", Approved: true}}))
	}
	var got []string
	for _, detail := range must(tenant.List(ctx)) {
		d := must(tenant.Entry(detail.Key).Dataset(ctx))
		got = append(got, fmt.Sprintln(detail.Name, detail.Version, d.Info().Approved, d.Info().Description, d.Tables()[0].Row(0)))
	}
	slices.Sort(got)
	const want = "due.csv 1 false Deliveries [Bolt 2026-04-03]\nprices.csv 2 true  [A-1 2]\nstock.csv 1 false  [Nut 40]\n"
	if strings.Join(got, "") != want {
		t.Errorf("got\n%s", strings.Join(got, ""))
	}
	finds(ctx, t, tenant, "price of A-1", "prices")

	e := tenant.Entry("prices")
	succeed(t, e.Configure(ctx, func(s *catalog.Settings) { s.Options.Locale = "de" }))
	serves(ctx, t, e, "v2 [A-1 2]")
	succeed(t, e.Replace(ctx, prices(3)))
	if serves(ctx, t, e, "v3 [A-1 3]"); must(e.Dataset(ctx)).Info().ID != id {
		t.Error("the ID has changed, which recorded lookups go by")
	}
	succeed(t, e.Delete(ctx))
	succeed(t, tenant.Import(ctx, store, catalog.Import{Key: "prices", Options: source.Options{Key: "upload"}}))
	_, err := e.Detail(ctx)
	fails(t, err, catalog.ErrNotFound)
	if err := tenant.Import(ctx, store, catalog.Import{Key: "a", Options: source.Options{Key: "missing"}}); err == nil {
		t.Error("a source that the store lacks was imported")
	}
}

func TestImportedLinkIsFollowed(t *testing.T) {
	const link = "https://files.example/prices.csv"
	ctx, old, site := t.Context(), source.Dir(t.TempDir()), &website{price: 1}
	succeed(t, must(source.Open(ctx, must(site.Origin(link)), &source.Options{Store: old})).Close())
	tenant := open(t, source.Dir(t.TempDir()), connectTo(site)).Tenant("acme")
	site.price = 0
	succeed(t, tenant.ImportAll(ctx, old, catalog.Import{Key: "prices", Link: link}))
	serves(ctx, t, tenant.Entry("prices"), "v1 [A-1 1]")
	site.price = 2
	succeed(t, tenant.Entry("prices").Refresh(ctx))
	if serves(ctx, t, tenant.Entry("prices"), "v2 [A-1 2]"); len(must(tenant.List(ctx))) != 1 {
		t.Error("it was imported twice")
	}
}
