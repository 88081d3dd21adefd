package catalog_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
	"github.com/rowcall/rowcall/tabular"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fails(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
}

func open(t testing.TB, store source.Store, opts *catalog.Options) *catalog.Catalog {
	c := must(catalog.Open(store, opts))
	t.Cleanup(func() { _ = c.Close() })
	return c
}

// plainStore has only the three methods of a store.
type plainStore struct{ source.Store }

func eachStore(t *testing.T, test func(*testing.T, source.Store)) {
	t.Run("shared", func(t *testing.T) { test(t, source.Dir(t.TempDir())) })
	t.Run("plain", func(t *testing.T) { test(t, plainStore{source.Dir(t.TempDir())}) })
}

// watchedDir counts the bytes that are read from it, and can be made to fail.
type watchedDir struct {
	source.Dir
	read           atomic.Int64
	noGets, noPuts atomic.Bool
}

var errDown = errors.New("the store is down")

func (d *watchedDir) Get(ctx context.Context, name string) (io.ReadCloser, error) {
	if d.noGets.Load() {
		return nil, errDown
	}
	body, err := d.Dir.Get(ctx, name)
	return watchedBody{body, &d.read}, err
}

func (d *watchedDir) Put(ctx context.Context, name string, data []byte) error {
	if d.noPuts.Load() {
		return errDown
	}
	return d.Dir.Put(ctx, name, data)
}

type watchedBody struct {
	io.ReadCloser
	read *atomic.Int64
}

func (b watchedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.read.Add(int64(n))
	return n, err
}

func file(name, content string) *source.Origin { return source.Bytes(name, []byte(content)) }

func pricesCSV(price int) string { return fmt.Sprintf("SKU,Price\nA-1,%d\n", price) }

func prices(price int) *source.Origin { return file("prices.csv", pricesCSV(price)) }

// serves checks the version and the rows that a call gets.
func serves(ctx context.Context, t *testing.T, from tabular.Provider, want string) {
	t.Helper()
	d, err := from.Dataset(ctx)
	succeed(t, err)
	got := fmt.Sprint("v", d.Info().Version)
	if d.Info().Stale {
		got += " stale"
	}
	for i := range d.Tables()[0].Len() {
		got += fmt.Sprint(" ", d.Tables()[0].Row(i))
	}
	if got != want {
		t.Fatalf("got %s, want %s", got, want)
	}
}

// hasState checks the state, version and error code of an entry.
func hasState(t *testing.T, e *catalog.Entry, want string) {
	t.Helper()
	d := must(e.Detail(t.Context()))
	got := fmt.Sprint(d.State, " v", d.Version)
	if d.Error != nil {
		got += " " + d.Error.Code
	}
	if got != want {
		t.Fatalf("the state is %s (%+v), want %s", got, d.Error, want)
	}
}

// finds checks the keys of the candidates for a question.
func finds(ctx context.Context, t *testing.T, tenant *catalog.Tenant, question, want string) {
	t.Helper()
	var keys []string
	for _, candidate := range must(tenant.Find(ctx, question, nil)).Candidates {
		keys = append(keys, candidate.Provider.(*catalog.Entry).Key())
	}
	if got := strings.Join(keys, " "); got != want {
		t.Fatalf("%q finds %q, want %q", question, got, want)
	}
}
