package catalog_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/internal/testkit/replicatest"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
	"github.com/rowcall/rowcall/tabular"
)

func TestMain(m *testing.M) {
	replicatest.Serve(func(dir string) (source.Store, error) { return source.Dir(dir), nil })
	m.Run()
}

func TestReplicasWhileBeingKilled(t *testing.T) { replicatest.Run(t, t.TempDir(), 1000, 1) }

func TestLifeOfAnUpload(t *testing.T) {
	eachStore(t, func(t *testing.T, store source.Store) {
		ctx := t.Context()
		restart := func() *catalog.Entry { return open(t, store, nil).Tenant("acme").Entry("prices") }
		e, replica := restart(), restart()
		fails(t, e.Replace(ctx, prices(1)), catalog.ErrNotFound)
		succeed(t, e.Add(ctx, source.Reader("prices.csv", strings.NewReader(pricesCSV(1))), nil))
		fails(t, e.Add(ctx, prices(1), nil), catalog.ErrExists)
		serves(ctx, t, replica, "v1 [A-1 1]")
		succeed(t, e.Replace(ctx, prices(2)))
		succeed(t, e.Replace(ctx, prices(2)))
		serves(ctx, t, replica, "v2 [A-1 2]")

		fails(t, e.Replace(ctx, file("prices.csv", "Internal Server Error")), source.ErrEmpty)
		e = restart()
		hasState(t, e, "failed v2 empty")
		serves(ctx, t, e, "v2 [A-1 2]")
		fails(t, e.Retry(ctx), source.ErrEmpty)
		succeed(t, e.Replace(ctx, prices(2)))
		hasState(t, replica, "ready v2")

		succeed(t, e.Delete(ctx))
		_, err := replica.Dataset(ctx)
		fails(t, err, tabular.ErrNotReady)
		_, err = replica.Detail(ctx)
		fails(t, err, catalog.ErrNotFound)
		succeed(t, e.Add(ctx, prices(3), nil))
		serves(ctx, t, replica, "v3 [A-1 3]")
	})
}

func TestFailedUploadWaitsForRetry(t *testing.T) {
	ctx, store := t.Context(), source.Dir(t.TempDir())
	restart := func() *catalog.Entry { return open(t, store, nil).Tenant("acme").Entry("prices") }
	limit := func(cells int64) func(*catalog.Settings) {
		return func(s *catalog.Settings) { s.Options.Limits.Cells = cells }
	}
	fails(t, restart().Add(ctx, prices(1), &catalog.Settings{Options: source.Options{Limits: source.Limits{Cells: 1}}}), source.ErrLimit)
	hasState(t, restart(), "failed v0 limit")
	_, err := restart().Dataset(ctx)
	fails(t, err, tabular.ErrNotReady)
	succeed(t, restart().Configure(ctx, limit(4)))
	succeed(t, restart().Retry(ctx))
	serves(ctx, t, restart(), "v1 [A-1 1]")

	// The refused file outlasts new read options, which rewrite the record.
	fails(t, restart().Replace(ctx, file("prices.csv", pricesCSV(1)+"A-2,2\n")), source.ErrLimit)
	succeed(t, restart().Configure(ctx, func(s *catalog.Settings) { s.Options.AllText = true }))
	hasState(t, restart(), "failed v2 limit")
	succeed(t, restart().Configure(ctx, limit(0)))
	succeed(t, restart().Retry(ctx))
	serves(ctx, t, restart(), "v3 [A-1 1] [A-2 2]")
	hasState(t, restart(), "ready v3")
}

func TestConfigure(t *testing.T) {
	ctx, store := t.Context(), source.Dir(t.TempDir())
	e, replica := open(t, store, nil).Tenant("acme").Entry("due"), open(t, store, nil).Tenant("acme").Entry("due")
	succeed(t, e.Add(ctx, file("due.csv", "SKU,Due\nA-1,03/04/2026\n"), nil))
	serves(ctx, t, replica, "v1 [A-1 03/04/2026]")
	succeed(t, e.Configure(ctx, func(s *catalog.Settings) { s.Options.Locale = "en-GB" }))
	serves(ctx, t, replica, "v2 [A-1 2026-04-03]")

	fails(t, e.Configure(ctx, func(s *catalog.Settings) { s.Options.Locale, s.Options.Limits.Cells = "en-US", 1 }), source.ErrLimit)
	serves(ctx, t, replica, "v2 [A-1 2026-04-03]")
	hasState(t, replica, "ready v2")

	var editors sync.WaitGroup
	for _, editor := range []*catalog.Entry{e, replica, e, replica} {
		editors.Go(func() {
			if err := editor.Configure(ctx, func(s *catalog.Settings) { s.Options.Description += "x" }); err != nil {
				t.Error(err)
			}
		})
	}
	editors.Wait()
	if info := must(replica.Dataset(ctx)).Info(); info.Description != "xxxx" || info.Version != 2 {
		t.Errorf("after four edits, the info is %+v", info)
	}
}

func TestInvalidSettingsAreRefused(t *testing.T) {
	e := open(t, source.Dir(t.TempDir()), nil).Tenant("acme").Entry("prices")
	for want, settings := range map[string]catalog.Settings{
		"Options.Prepare":    {Options: source.Options{Progress: func(float64) {}}},
		"Options.Key":        {Options: source.Options{Key: "mine"}},
		"nowhere":            {Options: source.Options{Encoding: "nowhere"}},
		"customer":           {View: []tabular.Rule{{ScopeColumn: "SKU", IdentityName: "customer"}}},
		"Options.Identities": {View: []tabular.Rule{{ScopeColumn: "SKU", Identity: func(context.Context) ([]string, error) { return nil, nil }}}},
		"WhenToUse":          {Tool: &query.ToolConfig{Name: "prices"}},
		"ReadColumns":        {Lookups: []lookup.Config{{Name: "price", Description: "Prices", Filterable: []string{"SKU"}}}},
	} {
		if err := e.Add(t.Context(), prices(1), &settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err := e.Detail(t.Context())
	fails(t, err, catalog.ErrNotFound)
}

func TestTenantsShareNothing(t *testing.T) {
	eachStore(t, func(t *testing.T, store source.Store) {
		ctx, c := t.Context(), open(t, store, nil)
		acme, globex := c.Tenant("acme"), c.Tenant("acme.")
		for _, key := range []string{"b", "../a"} {
			succeed(t, acme.Entry(key).Add(ctx, prices(1), nil))
		}
		succeed(t, globex.Entry("b").Add(ctx, prices(2), nil))
		if list := must(acme.List(ctx)); len(list) != 2 || list[0].Key != "../a" || list[1].Key != "b" {
			t.Errorf("the list is %+v", list)
		}
		succeed(t, acme.Delete(ctx))
		if list := must(open(t, store, nil).Tenant("acme").List(ctx)); len(list) != 0 {
			t.Errorf("the list is %+v", list)
		}
		finds(ctx, t, acme, "prices", "")
		finds(ctx, t, globex, "prices", "b")
		serves(ctx, t, globex.Entry("b"), "v1 [A-1 2]")
	})
}

// website is a connection whose every link leads to one file.
type website struct {
	price   int // or 0 while the site is down
	fetches int
}

func (w *website) Origin(link string) (*source.Origin, error) {
	if !strings.HasPrefix(link, "https://files.example/") {
		return nil, source.ErrNoConnection
	}
	return source.Func(link, func(context.Context, string) (io.ReadCloser, string, error) {
		if w.fetches++; w.price == 0 {
			return nil, "", source.ErrUnavailable
		}
		return io.NopCloser(strings.NewReader(pricesCSV(w.price))), "", nil
	}), nil
}

func TestLifeOfALink(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const link = "https://files.example/prices.csv"
		ctx, store, site := t.Context(), source.Dir(t.TempDir()), &website{}
		opts := &catalog.Options{Connections: func(_ context.Context, tenant string) ([]source.Connection, error) {
			return map[string][]source.Connection{"acme": {site}}[tenant], nil
		}}
		restart := func() *catalog.Entry { return open(t, store, opts).Tenant("acme").Entry("prices") }
		e := restart()
		fails(t, open(t, store, opts).Tenant("globex").Entry("prices").AddLink(ctx, link, nil), source.ErrNoConnection)
		fails(t, e.AddLink(ctx, link, nil), source.ErrUnavailable)
		hasState(t, restart(), "failed v0 unavailable")
		site.price = 1
		succeed(t, restart().Retry(ctx))
		serves(ctx, t, e, "v1 [A-1 1]")
		site.price = 2
		succeed(t, restart().Refresh(ctx))
		serves(ctx, t, e, "v2 [A-1 2]")

		site.price, site.fetches = 3, 0
		time.Sleep(time.Hour)
		hasState(t, e, "ready v2")
		if must(open(t, store, opts).Tenant("acme").List(ctx)); site.fetches != 0 {
			t.Error("asking for the detail started a refresh")
		}
		serves(ctx, t, restart(), "v3 [A-1 3]")
		if serves(ctx, t, e, "v3 [A-1 3]"); site.fetches != 1 {
			t.Errorf("two replicas fetched one change %d times", site.fetches)
		}
		succeed(t, e.Configure(ctx, func(s *catalog.Settings) { s.Options.AllText = true }))
		hasState(t, e, "ready v4")

		site.price = 0
		time.Sleep(time.Hour)
		serves(ctx, t, e, "v4 stale [A-1 3]")
		hasState(t, e, "failed v4 unavailable")
		succeed(t, e.Configure(ctx, func(s *catalog.Settings) { s.Options.Approved = true }))
		fails(t, e.Configure(ctx, func(s *catalog.Settings) { s.Options.AllText = false }), source.ErrUnavailable)
		fails(t, e.Refresh(ctx), source.ErrUnavailable)
		hasState(t, restart(), "failed v4 unavailable")
		site.price = 3
		succeed(t, e.Retry(ctx))
		hasState(t, restart(), "ready v4")
		hasState(t, e, "ready v4")
		serves(ctx, t, e, "v4 [A-1 3]")
	})
}

func TestHostsCheckVetoesAnUpload(t *testing.T) {
	ctx := t.Context()
	e := open(t, source.Dir(t.TempDir()), &catalog.Options{Prepare: func(tenant, key string, opts *source.Options) {
		opts.Check = func(_ context.Context, current, _ *tabular.Dataset) error {
			if current != nil {
				return fmt.Errorf("%s of %s is frozen", key, tenant)
			}
			return nil
		}
	}}).Tenant("acme").Entry("prices")
	succeed(t, e.Add(ctx, prices(1), nil))
	fails(t, e.Replace(ctx, prices(2)), source.ErrRejected)
	hasState(t, e, "failed v1 rejected")
	fails(t, e.Configure(ctx, func(s *catalog.Settings) { s.Options.AllText = true }), source.ErrRejected)
	succeed(t, e.Configure(ctx, func(s *catalog.Settings) { s.Options.Approved = true }))
	serves(ctx, t, e, "v1 [A-1 1]")
}

func TestStoreOutage(t *testing.T) {
	ctx, store := t.Context(), &watchedDir{Dir: source.Dir(t.TempDir())}
	tenant := open(t, store, nil).Tenant("acme")
	e := tenant.Entry("prices")
	succeed(t, e.Add(ctx, prices(1), nil))
	finds(ctx, t, tenant, "prices", "prices")

	store.noPuts.Store(true)
	for _, err := range []error{
		e.Replace(ctx, prices(2)), e.Delete(ctx), tenant.Entry("new").Add(ctx, prices(2), nil),
		e.Configure(ctx, func(s *catalog.Settings) { s.Options.AllText = true }), e.Configure(ctx, func(*catalog.Settings) {}),
	} {
		if !errors.Is(err, source.ErrNotSaved) || !errors.Is(err, errDown) {
			t.Errorf("got %v", err)
		}
	}
	serves(ctx, t, e, "v1 [A-1 1]")
	finds(ctx, t, tenant, "prices", "prices")

	store.noGets.Store(true)
	serves(ctx, t, e, "v1 stale [A-1 1]")
	finds(ctx, t, tenant, "prices", "prices")
	_, err := open(t, store, nil).Tenant("acme").Find(ctx, "prices", nil)
	fails(t, err, errDown)
}

func TestOwnChangeHoldsThroughAnOutage(t *testing.T) {
	ctx, store := t.Context(), &watchedDir{Dir: source.Dir(t.TempDir())}
	tenant := open(t, store, nil).Tenant("acme")
	for _, key := range []string{"narrowed", "deleted", "kept"} {
		succeed(t, tenant.Entry(key).Add(ctx, prices(1), nil))
		serves(ctx, t, tenant.Entry(key), "v1 [A-1 1]")
	}
	must(tenant.Find(ctx, "prices", nil))
	succeed(t, tenant.Entry("deleted").Delete(ctx))
	succeed(t, tenant.Entry("narrowed").Configure(ctx, func(s *catalog.Settings) { s.View = []tabular.Rule{{Open: true, Hide: []string{"Price"}}} }))
	store.noGets.Store(true)
	for _, key := range []string{"narrowed", "deleted"} {
		_, err := tenant.Entry(key).Dataset(ctx)
		fails(t, err, errDown)
	}
	finds(ctx, t, tenant, "prices", "kept")
}

func TestDamagedRecord(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	restart := func() *catalog.Tenant { return open(t, source.Dir(dir), nil).Tenant("acme") }
	succeed(t, restart().Entry("prices").Add(ctx, prices(1), nil))
	path := must(filepath.Glob(filepath.Join(dir, "*.snapshot")))[0]
	whole := must(os.ReadFile(path))

	// Wherever the damage is, a call gets the right rows or an error that names it.
	repaired := 0
	for at := 0; at < len(whole); at += 97 {
		flipped := []byte(string(whole))
		flipped[at] ^= 1
		succeed(t, os.WriteFile(path, flipped, 0o600))
		if _, err := restart().Entry("prices").Dataset(ctx); err != nil {
			fails(t, err, source.ErrSnapshot)
			if list := must(restart().List(ctx)); len(list) != 1 || list[0].Error.Code != "store_damaged" {
				t.Fatalf("the list is %+v", list)
			}
			continue
		}
		repaired++
		finds(ctx, t, restart(), "prices", "prices")
		if got := must(restart().Entry("prices").Dataset(ctx)).Tables()[0].Row(0); fmt.Sprint(got) != "[A-1 1]" {
			t.Fatalf("the row is %v", got)
		}
	}
	if repaired == 0 {
		t.Error("damaged tables were never read again from the upload")
	}
}

func TestDetailAsJSON(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := open(t, source.Dir(t.TempDir()), nil).Tenant("acme").Entry("prices")
		succeed(t, e.Add(t.Context(), file("prices.csv", "SKU,Price\nA-1,$1\n"), &catalog.Settings{Options: source.Options{Approved: true}}))
		now := string(must(json.Marshal(time.Now())))
		want := `{"key":"prices","state":"ready","version":1,"loaded":` + now + `,"checked":` + now + `,"name":"prices.csv","format":"csv",` +
			`"tables":[{"name":"prices","rows":1,"columns":[{"name":"SKU","type":"text"},{"name":"Price","type":"number","unit":"$"}]}],` +
			`"settings":{"options":{"approved":true}}}`
		if got := string(must(json.Marshal(must(e.Detail(t.Context()))))); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
}

func TestClosedCatalog(t *testing.T) {
	c := open(t, source.Dir(t.TempDir()), nil)
	e := c.Tenant("acme").Entry("prices")
	succeed(t, e.Add(t.Context(), prices(1), nil))
	serves(t.Context(), t, e, "v1 [A-1 1]")
	succeed(t, c.Close())
	_, err := e.Dataset(t.Context())
	fails(t, err, catalog.ErrClosed)
	fails(t, e.Delete(t.Context()), catalog.ErrClosed)
}
