package tabular_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/query/recipe"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// monthTab writes a tab in which own rows belong to the caller. All else in it comes from secret.
func monthTab(t *testing.T, shown, secret *rand.Rand, name string, own int) *tabular.Table {
	text := "Customer,Ref,Item,Amount,Day,Cost\n"
	add := func(r *rand.Rand, customer string) {
		text += fmt.Sprintf("%s,R-%d,%s,%s,%s,%s\n", customer, r.IntN(400), pick(r, leakWords...), pick(r, leakNumbers...), pick(r, leakDays...), pick(secret, leakWords...))
	}
	addOthers := func(n int) {
		for range n {
			add(secret, pick(secret, "C-2", "c-1", "C-10"))
		}
	}
	for range own {
		addOthers(pick(secret, 0, 0, 1, 3))
		add(shown, "C-1")
	}
	addOthers(pick(secret, 1, 2, 300))
	types := map[string]source.ColumnOptions{}
	for column, kind := range map[string]tabular.Type{
		"Customer": tabular.Text, "Ref": tabular.Text, "Item": tabular.Text, "Amount": tabular.Number, "Day": tabular.Date, "Cost": tabular.Text,
	} {
		types[column] = source.ColumnOptions{Type: &kind, CaseSensitive: new(false)}
	}
	return tooltest.Must(source.Load(t.Context(), source.Bytes(name+".csv", []byte(text)), &source.Options{HeaderRow: 1, Locale: "en-US", Columns: types})).Tables()[0]
}

// preparedWorlds returns each way of reaching a prepared table, by the table's name.
func preparedWorlds(t *testing.T, shownSeed, secretSeed uint64) map[string]tabular.Provider {
	shown, secret := rand.New(rand.NewPCG(shownSeed, 1)), rand.New(rand.NewPCG(secretSeed, 2))
	tables := []*tabular.Table{monthTab(t, shown, secret, "Jan", pick(shown, 1, 12)), monthTab(t, shown, secret, "Feb", pick(shown, 0, 3, 70))}
	for _, name := range []string{"Mar", "Apr", "Total", "Secret summary"} {
		if secret.IntN(2) == 0 {
			tables = append(tables, monthTab(t, secret, secret, name, 0))
		}
	}
	// The caller's rows never have the item Widget, so nothing of its row may show.
	items := tooltest.CSV(t, "Items.csv", fmt.Sprintf("Item,Aisle,Margin\nBolt,A1,m%d\nWidget,B%d,m0\nNut,A2,m%d\n", secret.IntN(9), secret.IntN(9), secret.IntN(9)))
	book := tabular.NewDataset(tabular.Info{Name: "sales.xlsx", Approved: true, Version: 1 + secret.IntN(9)}, append(tables, items.Tables()...)...)

	prepare := func(name string, from tabular.Provider) tabular.Provider {
		return tooltest.Must(recipe.New(recipe.Recipe{Name: name, Steps: []recipe.Step{
			{Stack: &recipe.Stack{Tables: []recipe.Table{{Input: "book", Table: "Jan"}, {Input: "book", Table: "Feb"}}}},
			{Enrich: &recipe.Enrich{From: recipe.Table{Input: "book", Table: "Items"}, Key: "Item"}},
			{Derive: []query.Step{query.Abs("Size", query.Col("Amount"))}},
			{Filter: new(query.Ne("Item", "Zebra"))},
		}}, map[string]tabular.Provider{"book": from}, nil))
	}
	view := func(from tabular.Provider, rules ...tabular.Rule) tabular.Provider {
		return tooltest.Must(tabular.NewView(from, rules...))
	}
	return map[string]tabular.Provider{
		"All tabs":         view(book, scoped("All tabs", "Customer", "Cost")),
		"Recipe of a view": prepare("Recipe of a view", view(book, scoped("Jan", "Customer", "Cost"), scoped("Feb", "Customer", "Cost"), open("Items", "Margin"))),
		"View of a recipe": view(prepare("View of a recipe", book), scoped("", "Customer", "Cost", "Margin")),
		"Not approved":     prepare("Not approved", book.WithInfo(tabular.Info{Name: "sales.xlsx"})),
	}
}

func TestNothingHiddenChangesAByteOfAPreparedTable(t *testing.T) {
	answers := func(seed, secretSeed uint64) map[string][]string {
		ctx, all := tooltest.As(t.Context(), "C-1"), map[string][]string{}
		for name, from := range preparedWorlds(t, seed, secretSeed) {
			kb := discovery.New(nil)
			kb.Add(from)
			tools := append(tooltest.Must(kb.Tools(&discovery.ToolOptions{Audience: tool.Outside})),
				tooltest.Must(query.Tools(from, query.ToolConfig{Name: "made", WhenToUse: "Always.", Audience: tool.Outside}))...)
			r := rand.New(rand.NewPCG(seed, 3))
			for _, called := range tools {
				all[name] = append(all[name], called.Description(ctx))
				for range 25 {
					args := bytes.ReplaceAll(leakCall(r, called), []byte("Orders"), []byte(name))
					result, err := called.Call(ctx, args)
					all[name] = append(all[name], fmt.Sprintf("%s %s\n%v %v", called.Name(), args, result, err))
				}
			}
		}
		return all
	}
	reached := map[string]string{}
	for seed := range uint64(12) {
		want := answers(seed, 2*seed)
		for name, lines := range answers(seed, 2*seed+1) {
			for i, got := range lines {
				if got != want[name][i] {
					t.Fatalf("%s, seed %d: in one world\n%s\nand in another\n%s", name, seed, want[name][i], got)
				}
			}
			reached[name] += strings.Join(lines, "\n")
		}
	}
	for name, text := range reached {
		if deep := strings.Contains(text, `"rows":[["Jan","C-1"`) && strings.Contains(text, `"outcome":"match"`); deep == (name == "Not approved") {
			t.Errorf("%s: the calls found rows: %v", name, deep)
		}
	}
}
