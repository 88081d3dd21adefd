package tabular_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// The cells of a world. Those that the caller may see and those that they may
// not come from the same lists, so that they collide and nearly collide.
var (
	leakWords   = []string{"Bolt", "bolt", "BOLT", "Bolts", "Nut", "Nuts", "Gasket", "Café", "Washer", "Zebra", ""}
	leakNumbers = []string{"0.1", "0.2", "3", "1200", "-45", "0.0625", "TBD", "#N/A", "", "1E+25", "0.000000000001", "999999999999999"}
	leakDays    = []string{"2026-01-05", "2026-02-14", "1999-12-31", "2030-06-01", "soon", ""}
	leakColumns = []string{"Item", "item", "Amount", "Amount", "Day", "Customer", "Ref", "Cost", "Cots", "Margin", "Pay"}
	leakTables  = []string{"Orders", "Orders", "Orders", "Items", "Staff", "Staf", ""}
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// leakTable writes a table whose visible rows come from shown. Its last column,
// and any rows of other customers, come from secret.
func leakTable(t *testing.T, shown, secret *rand.Rand, name, last string, others int) *tabular.Dataset {
	row := func(r *rand.Rand, customer string) string {
		return fmt.Sprintf("%s,R-%d,%s,%s,%s,%s\n", customer, r.IntN(400),
			pick(r, leakWords...), pick(r, leakNumbers...), pick(r, leakDays...), pick(secret, slices.Concat(leakWords, leakNumbers)...))
	}
	var rows []string
	for range pick(shown, 1, 3, 12, 70) {
		rows = append(rows, row(shown, "C-1"))
	}
	for range others {
		rows = slices.Insert(rows, secret.IntN(len(rows)+1), row(secret, pick(secret, "C-2", "c-1", "C-10", "")))
	}
	fixed := func(t tabular.Type) source.ColumnOptions {
		return source.ColumnOptions{Type: &t, CaseSensitive: new(false)}
	}
	text := fixed(tabular.Text)
	csv := "Customer,Ref,Item,Amount,Day," + last + "\n" + strings.Join(rows, "")
	return tooltest.Must(source.Load(t.Context(), source.Bytes(name+".csv", []byte(csv)), &source.Options{
		HeaderRow: 1, Locale: "en-US",
		Columns: map[string]source.ColumnOptions{"Customer": text, "Ref": text, "Item": text, "Amount": fixed(tabular.Number), "Day": fixed(tabular.Date)},
	}))
}

func leakBook(info tabular.Info, parts ...*tabular.Dataset) *tabular.Dataset {
	var tables []*tabular.Table
	for _, part := range parts {
		tables, info.Warnings = append(tables, part.Tables()...), append(info.Warnings, part.Info().Warnings...)
	}
	return tabular.NewDataset(info, tables...)
}

// leakTools returns every kind of tool for an outside caller, in a world whose
// two seeds decide what that caller may see and what they may not.
func leakTools(t *testing.T, shownSeed, secretSeed uint64) tool.Set {
	shown, secret := rand.New(rand.NewPCG(shownSeed, 1)), rand.New(rand.NewPCG(secretSeed, 2))
	book := leakBook(tabular.Info{Name: "sales.xlsx", Approved: true, Version: 1 + secret.IntN(9)},
		leakTable(t, secret, secret, "Staff", "Pay", 0),
		leakTable(t, shown, secret, "Orders", "Cost", pick(secret, 0, 2, 40, 600)),
		leakTable(t, shown, secret, "Items", "Margin", 0))
	view := tooltest.Must(tabular.NewView(book, scoped("Orders", "Customer", "Cost"), open("Items", "Margin")))

	withdrawn := tooltest.NewLive(leakBook(tabular.Info{Approved: true}, leakTable(t, secret, secret, "Orders", "Pay", 0)))
	var tools tool.Set
	for i, from := range []tabular.Provider{view, withdrawn} {
		name := fmt.Sprint("source", i)
		tools = append(tools, tooltest.Must(query.Tools(from, query.ToolConfig{Name: name, WhenToUse: name, Audience: tool.Outside}))...)
		config := lookup.Config{Name: name + "_lookup", Description: name, Filterable: []string{"Item", "Amount", "Day"}, Audience: tool.Outside}
		tools = append(tools, tooltest.Must(lookup.New(t.Context(), from, config)).Tool)
	}
	withdrawn.Store(leakBook(tabular.Info{Name: pick(secret, "sales.xlsx", "staff.xlsx")}, leakTable(t, secret, secret, pick(secret, "Orders", "Staff"), "Pay", 9)))

	// Columns that were recorded with no view in the way must not show through one.
	recorded := tooltest.Must(lookup.ReadColumns(t.Context(), book, lookup.Config{
		Name: "recorded_lookup", Description: "Orders.", Tab: "Orders", Filterable: []string{"Item", "Amount"}, Audience: tool.Outside,
	}))
	tools = append(tools, tooltest.Must(lookup.New(t.Context(), view, recorded)).Tool)

	kb := discovery.New(nil)
	for range secret.IntN(3) {
		kb.Add(leakBook(tabular.Info{Name: "sales.xlsx"}, leakTable(t, secret, secret, "Items", "Pay", 5)))
	}
	kb.Add(withdrawn, view)
	return append(tools, tooltest.Must(kb.Tools(&discovery.ToolOptions{Audience: tool.Outside}))...)
}

// leakCall returns random arguments for a tool, sound or not.
func leakCall(r *rand.Rand, called *tool.Tool) []byte {
	type object = map[string]any
	column := func() string { return pick(r, leakColumns[:pick(r, 7, 7, len(leakColumns))]...) }
	test := func(ops ...string) object {
		c := column()
		values := map[string][]string{"Amount": leakNumbers, "Day": leakDays, "Customer": {"C-2", "c-1", "C-1"}, "Ref": {"R-7", "R-39"}}[c]
		if values == nil {
			values = append([]string{"Bolz", "Gaskt"}, leakWords...)
		}
		return object{"column": c, "op": pick(r, ops...), "value": pick(r, values...)}
	}
	args := object{"table": pick(r, leakTables...)}
	switch name := called.Name(); {
	case strings.HasSuffix(name, "_find"):
		args = object{"question": pick(r, leakTables...) + " " + pick(r, leakWords...) + " " + pick(r, leakColumns...) + pick(r, "", " R-7", " C-2")}
	case strings.HasSuffix(name, "_lookup"):
		args = object{"filter": test("eq", "in", "contains"), "columns": pick(r, "", column()), "first_match_only": r.IntN(2) == 0}
	case strings.HasSuffix(name, "_query"):
		args["where"] = pick(r, nil, test("eq", "ne", "gt", "lte", "contains", "not_in"))
		if r.IntN(2) == 0 {
			args["select"], args["distinct"], args["order_by"] = pick(r, "", column()), r.IntN(3) == 0, pick(r, "", column())
			break
		}
		args["group_by"] = pick(r, nil, object{"column": column()}, object{"column": "Day", "by": "month"})
		args["aggregates"] = pick(r, object{"fn": pick(r, "count", "count_distinct", "min", "max"), "column": column()},
			object{"fn": pick(r, "sum", "avg", "median"), "column": "Amount"}, object{"fn": "sum_product", "column": "Amount", "other_column": "Amount"})
	}
	if name := called.Name(); name == "tables_query" || name == "tables_describe" {
		args["source"] = pick(r, "sales.xlsx", "sales.xlsx", "sales.xlsx", "staff.xlsx", "sales.xlsx (2)")
	}
	return tooltest.Must(json.Marshal(args))
}

// transcript returns all that a model could learn from the tools in some calls.
func transcript(ctx context.Context, tools tool.Set, seed uint64) (lines []string) {
	r := rand.New(rand.NewPCG(seed, 3))
	for _, called := range tools {
		lines = append(lines, called.Name(), called.Description(ctx), called.Schema(tool.Plain).String())
		for range 30 {
			args := leakCall(r, called)
			result, err := called.Call(ctx, args)
			lines = append(lines, fmt.Sprintf("%s %s\n%v %v", called.Name(), args, result, err))
		}
	}
	return lines
}

func TestWhatACallerMayNotSeeNeverChangesAByte(t *testing.T) {
	var all strings.Builder
	for seed := range uint64(20) {
		ctx := tooltest.As(t.Context(), pick(rand.New(rand.NewPCG(seed, 4)), "C-1", "C-1", "C-1", "C-1", "C-9", ""))
		want := transcript(ctx, leakTools(t, seed, 2*seed), seed)
		for i, got := range transcript(ctx, leakTools(t, seed, 2*seed+1), seed) {
			if got != want[i] {
				t.Fatalf("seed %d: in one world\n%s\nand in another\n%s", seed, want[i], got)
			}
			all.WriteString(got)
		}
	}
	// The calls must have gone deep enough for a leak to show.
	for _, reached := range []string{`"rows":[["C-1"`, `"rows":[{"`, `"values":[`, `"outcome":"match"`, "Nearest", "not numbers", "Did you mean", "denied"} {
		if !strings.Contains(all.String(), reached) {
			t.Errorf("no answer holds %s", reached)
		}
	}
}
