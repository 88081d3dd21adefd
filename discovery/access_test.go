package discovery_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

type callerKey struct{}

func as(ctx context.Context, customer string) context.Context {
	return context.WithValue(ctx, callerKey{}, customer)
}

// scoped shows each customer their own orders, less the margin.
func scoped(orders string) tabular.Provider {
	return must(tabular.NewView(approved("shop.xlsx", table("Orders", "Customer,Ref,Item,Margin\n"+orders)), tabular.Rule{
		ScopeColumn: "Customer", Hide: []string{"Margin"},
		Identity: func(ctx context.Context) ([]string, error) {
			customer, _ := ctx.Value(callerKey{}).(string)
			return []string{customer}, nil
		},
	}))
}

func outside(kb *discovery.KnowledgeBase) tool.Set {
	return must(kb.Tools(&discovery.ToolOptions{Audience: tool.Outside}))
}

func TestCallersFindOnlyTheirOwnValues(t *testing.T) {
	kb := base(scoped("ann,WX-4417,teapot,thin\nbob,WX-9920,kettle,wide\n"), approved("faq.csv", table("faq", "Topic\nrefunds\n")))
	for _, c := range []struct{ caller, question, want string }{
		{"ann", "WX-4417", "match shop.xlsx / Orders"},
		{"bob", "WX-9920", "match shop.xlsx / Orders"},
		{"ann", "kettle 9920", "none"},
		{"ann", "thin margin", "none"},
		{"cy", "my orders", "match shop.xlsx / Orders"},
		{"", "my orders", "none"},
		{"", "faq topics", "match faq.csv / faq"},
	} {
		result := must(kb.Find(as(t.Context(), c.caller), c.question, nil))
		if got := brief(result); got != c.want || errors.Is(errors.Join(result.Problems...), tabular.ErrDenied) != (c.caller == "") {
			t.Errorf("%q by %q gave %s and %v, want %s", c.question, c.caller, got, result.Problems, c.want)
		}
	}
	args := `{"source":"shop.xlsx","table":"Orders"}`
	contains(t, call(as(t.Context(), "ann"), outside(kb), "tables_query", args), `"rows":[["ann","WX-4417","teapot"]]`)
	contains(t, call(t.Context(), outside(kb), "tables_query", args), "error: ", "access denied")
}

func TestApprovalIsCheckedAtEachCall(t *testing.T) {
	prices := table("prices", "SKU,Price\nA,1\n")
	live := newChanging(nil)
	tools := outside(base(live))
	for _, open := range []bool{false, true, false} {
		live.Store(tabular.NewDataset(tabular.Info{Name: "prices.csv", Approved: open}, prices))
		for name, args := range map[string]string{"find": `{"question":"prices"}`, "query": `{"source":"prices.csv"}`, "describe": `{"source":"prices.csv"}`} {
			if text := call(t.Context(), tools, "tables_"+name, args); strings.Contains(text, "SKU") != open {
				t.Errorf("approved is %v, and %s gave %s", open, name, text)
			}
		}
	}
}

func TestExposes(t *testing.T) {
	kb := base(scoped("ann,WX-1,teapot,thin\n"), csvFile("payroll.csv", "Salary\n1\n"))
	contains(t, fmt.Sprint(must(must(kb.Tools(nil)).Exposes(t.Context()))), `"payroll.csv"`, `"shop.xlsx"`)
	list := must(outside(kb).Exposes(t.Context()))
	for _, e := range list {
		contains(t, e.String(), `(outside): the caller's rows of "Orders" in "shop.xlsx", columns ["Customer" "Ref" "Item"]`)
	}
	if len(list) != 3 {
		t.Errorf("got %v, want one table for each tool", list)
	}
	kb.Add(newChanging(nil))
	if _, err := outside(kb).Exposes(t.Context()); !errors.Is(err, tabular.ErrNotReady) || !strings.Contains(err.Error(), "source 3") {
		t.Errorf("with a source still loading, got %v", err)
	}
}

func TestExposesIgnoresAnUnapprovedSourceThatHasNotLoaded(t *testing.T) {
	broken := must(source.Start(t.Context(), source.Bytes("payroll.xlsx", []byte("PK\x03\x04")), nil))
	defer func() { _ = broken.Close() }()
	if broken.Wait(t.Context()) == nil {
		t.Fatal("the file was read")
	}
	explicit := must(query.Tools(broken, query.ToolConfig{Name: "pay", WhenToUse: "Pay.", Audience: tool.Outside}))
	for _, tools := range []tool.Set{outside(base(broken)), explicit} {
		broken.SetApproved(false)
		if list, err := tools.Exposes(t.Context()); len(list) > 0 || err != nil {
			t.Errorf("got %v and %v", list, err)
		}
		broken.SetApproved(true)
		_, err := tools.Exposes(t.Context())
		contains(t, fmt.Sprint(err), "payroll.xlsx", "not ready")
	}
}

// Whatever stands in unapproved sources, hidden columns and other callers' rows,
// and whoever has searched them, an outside caller sees the same bytes.
func TestNothingOutOfScopeChangesAnAnswer(t *testing.T) {
	vocabulary := strings.Fields("orders prices price pricer item teapot kettle ketle honey trucks shop margin stock 2025 2026 WX-4417 库存")
	names := []string{"shop.xlsx", "prices.csv", "stock 2025.csv", "secret.csv"}
	transcript := func(seed uint64) []string {
		random := rand.New(rand.NewPCG(seed, 0))
		word := func() string { return vocabulary[random.IntN(len(vocabulary))] }
		orders := ""
		for _, own := range []string{"ann,WX-4417,teapot", "ann,WX-5,kettle"} {
			for range random.IntN(4) {
				orders += fmt.Sprintf("bob,x%s,x %s,x %s\n", word(), word(), word())
			}
			orders += own + ",x " + word() + "\n"
		}
		kb := discovery.New(&discovery.Options{Embed: topics})
		for _, visible := range []tabular.Provider{
			scoped(orders),
			approved("prices.csv", table("prices", "Item,Price\nteapot,12\n")),
			approved("prices.csv", table("prices", "Item,Price\nhoney,7\n")),
			approved("stock 2025.csv", table("stock", "Item,Count\nkettle,3\n")),
		} {
			for range random.IntN(3) * int(min(seed, 1)) {
				secret := table(word(), fmt.Sprintf("a %s,b %s\n%s,%s\n", word(), word(), word(), word()))
				kb.Add(internal(names[random.IntN(len(names))], secret), newChanging(nil))
			}
			kb.Add(visible)
		}
		ctx, tools, inside := as(t.Context(), "ann"), outside(kb), must(kb.Tools(nil))
		var lines []string
		for _, a := range vocabulary {
			for _, b := range vocabulary[:8] {
				args := fmt.Sprintf(`{"question":"%s %s"}`, a, b)
				if seed%2 == 1 {
					call(ctx, inside, "tables_find", args)
				}
				lines = append(lines, call(ctx, tools, "tables_find", args))
			}
		}
		for _, each := range tools {
			lines = append(lines, each.Description(ctx), each.Schema(tool.Plain).String())
			for _, name := range names {
				lines = append(lines, call(ctx, tools, each.Name(), fmt.Sprintf(`{"source":%q}`, name)))
			}
		}
		return lines
	}
	want := transcript(0)
	contains(t, strings.Join(want, "\n"), `"outcome":"match"`, `"outcome":"choices"`, "prices.csv #", `"rows":[["ann"`)
	for seed := range uint64(10) {
		for i, got := range transcript(seed + 1) {
			if got != want[i] {
				t.Fatalf("seed %d:\n got %s\nwant %s", seed+1, got, want[i])
			}
		}
	}
}
