package catalog_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

func answers(ctx context.Context, t *testing.T, tools tool.Set, name, args, want string) {
	t.Helper()
	if got := must(tools.Call(ctx, name, []byte(args))).Text; !strings.Contains(got, want) {
		t.Fatalf("%s gave %s, want %s", name, got, want)
	}
}

func TestToolsFollowAnotherReplica(t *testing.T) {
	eachStore(t, func(t *testing.T, store source.Store) {
		const question, sum = `{"question": "price of A-1"}`, `{"source": "prices.csv", "table": "prices"}`
		ctx, e, replica := t.Context(), open(t, store, nil).Tenant("acme").Entry("prices"), open(t, store, nil).Tenant("acme")
		staff, public := must(replica.Tools(nil, nil)), must(replica.Tools(&discovery.ToolOptions{Audience: tool.Outside}, nil))
		others := must(replica.Tools(nil, func(key string) bool { return key != "prices" }))
		answers(ctx, t, staff, "tables_find", question, `"none"`)

		succeed(t, e.Add(ctx, prices(7), nil))
		answers(ctx, t, staff, "tables_find", question, `"match"`)
		answers(ctx, t, staff, "tables_query", sum, `["A-1",7]`)
		for _, tools := range []tool.Set{public, others} {
			answers(ctx, t, tools, "tables_find", question, `"none"`)
			answers(ctx, t, tools, "tables_query", sum, "unknown_table")
		}
		succeed(t, e.Configure(ctx, func(s *catalog.Settings) { s.Options.Approved = true }))
		succeed(t, e.Replace(ctx, prices(8)))
		answers(ctx, t, public, "tables_query", sum, `["A-1",8]`)
		if exposed := must(public.Exposes(ctx)); len(exposed) != len(public) {
			t.Errorf("the tools expose %+v", exposed)
		}
		succeed(t, e.Delete(ctx))
		answers(ctx, t, staff, "tables_find", question, `"none"`)
	})
}

type customerKey struct{}

func TestViewHoldsForEveryTool(t *testing.T) {
	ctx, ada := t.Context(), context.WithValue(t.Context(), customerKey{}, []string{"Ada"})
	tenant := open(t, source.Dir(t.TempDir()), &catalog.Options{Identities: tabular.Identities{
		"customer": func(ctx context.Context) ([]string, error) {
			names, _ := ctx.Value(customerKey{}).([]string)
			return names, nil
		},
	}}).Tenant("acme")
	e := tenant.Entry("orders")
	succeed(t, e.Add(ctx, file("orders.csv", "Customer,Item,Supplier\nAda,Bolt,Initech\nBob,Nut,Initech\n"), nil))
	finds(ctx, t, tenant, "supplier Initech", "orders")

	succeed(t, e.Configure(ctx, func(s *catalog.Settings) {
		s.View = []tabular.Rule{{ScopeColumn: "Customer", IdentityName: "customer", Show: []string{"Item"}}}
	}))
	finds(ada, t, tenant, "supplier Initech", "")
	finds(ada, t, tenant, "my orders", "orders")
	finds(ctx, t, tenant, "my orders", "")
	finds(context.WithValue(ctx, customerKey{}, []string{" "}), t, tenant, "my orders", "")
	serves(ada, t, e, "v0 [Bolt]")

	config := must(lookup.ReadColumns(ctx, e, lookup.Config{Name: "order", Description: "One order", Filterable: []string{"Item"}}))
	succeed(t, e.Configure(ctx, func(s *catalog.Settings) {
		s.Tool, s.Lookups = &query.ToolConfig{Name: "orders", WhenToUse: "For orders"}, []lookup.Config{config}
	}))
	tools := must(e.Tools(ctx))
	if answers(ada, t, tools, "orders_query", `{}`, `[["Bolt"]]`); tools.Get("order") == nil {
		t.Error("the lookup is missing")
	}

	succeed(t, e.Replace(ctx, file("orders.csv", "Buyer,Item\nAda,Bolt\n")))
	hasState(t, e, "failed v2 view")
	finds(ada, t, tenant, "my orders", "")
	_, err := e.Dataset(ada)
	fails(t, err, tabular.ErrDenied)
}

// silentDir loses the announcements of changes, as a writer that dies does.
type silentDir struct{ source.Dir }

func (d silentDir) Put(ctx context.Context, name string, data []byte) error {
	if strings.HasSuffix(name, ".changed") {
		return errDown
	}
	return d.Dir.Put(ctx, name, data)
}

func TestUnannouncedChangeIsFoundWithinAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, store := t.Context(), silentDir{source.Dir(t.TempDir())}
		writer, replica := open(t, store, nil).Tenant("acme"), open(t, store, nil).Tenant("acme")
		finds(ctx, t, writer, "prices", "")
		finds(ctx, t, replica, "prices", "")
		succeed(t, writer.Entry("prices").Add(ctx, prices(1), nil))
		finds(ctx, t, writer, "prices", "prices")
		time.Sleep(time.Minute)
		finds(ctx, t, replica, "prices", "prices")
	})
}
