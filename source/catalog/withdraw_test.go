package catalog_test

import (
	"context"
	"testing"
	"time"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
	"github.com/rowcall/rowcall/source/sourcetest"
	"github.com/rowcall/rowcall/tabular"
)

func TestWithdrawnLinkLeavesEveryReplica(t *testing.T) {
	ctx, store, google := t.Context(), source.Dir(t.TempDir()), sourcetest.NewSheets()
	defer google.Close()
	opts := &catalog.Options{Connections: func(context.Context, string) ([]source.Connection, error) {
		return []source.Connection{google.Connection()}, nil
	}}
	share := func() string { return google.PutFile("prices", "prices.csv", []byte(pricesCSV(1))) }
	here, there := open(t, store, opts).Tenant("acme").Entry("prices"), open(t, store, opts).Tenant("acme")
	succeed(t, here.AddLink(ctx, share(), &catalog.Settings{Options: source.Options{MaxAge: time.Nanosecond, MaxWait: time.Hour}}))
	finds(ctx, t, there, "the price of a SKU", "prices")

	google.Trash("prices")
	fails(t, here.Refresh(ctx), source.ErrWithdrawn)
	_, err := there.Entry("prices").Dataset(ctx)
	fails(t, err, tabular.ErrNotReady)
	finds(ctx, t, there, "the price of a SKU", "")
	hasState(t, there.Entry("prices"), "failed v0 withdrawn")
	succeed(t, here.Configure(ctx, func(s *catalog.Settings) { s.Options.Approved = true }))

	share()
	succeed(t, here.Retry(ctx))
	serves(ctx, t, there.Entry("prices"), "v2 [A-1 1]")
	finds(ctx, t, there, "the price of a SKU", "prices")

	google.Trash("prices") // This time a call finds it out.
	_, err = here.Dataset(ctx)
	fails(t, err, tabular.ErrNotReady)
	hasState(t, there.Entry("prices"), "failed v0 withdrawn")
}
