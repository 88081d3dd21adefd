package catalog_test

import (
	"maps"
	"testing"

	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
)

// A model may get a source's name from one replica, and give it to another.
func TestReplicasTagNamesakesAlike(t *testing.T) {
	ctx, store := t.Context(), source.Dir(t.TempDir())
	list := func(tenant *catalog.Tenant) map[string]bool {
		names := map[string]bool{}
		for _, candidate := range must(tenant.Find(ctx, "the price of a SKU", nil)).Candidates {
			names[candidate.Source] = true
		}
		return names
	}
	first := open(t, store, nil).Tenant("acme")
	succeed(t, first.Entry("x").Add(ctx, prices(1), nil))
	succeed(t, first.Entry("y").Add(ctx, prices(2), nil))
	list(first)
	succeed(t, first.Entry("x").Delete(ctx))
	list(first)
	succeed(t, first.Entry("x").Add(ctx, prices(3), nil))
	if got, want := list(first), list(open(t, store, nil).Tenant("acme")); len(got) != 2 || !maps.Equal(got, want) {
		t.Errorf("one replica has %v, and another %v", got, want)
	}
}
