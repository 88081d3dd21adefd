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
	// The totals that are left out are found from every column, so no secret may surely be the sum of others.
	leakSecrets = slices.Concat(leakWords, []string{"1200", "1200.5", "TBD", "#N/A"})
	leakColumns = []string{"Item", "item", "Amount", "Amount", "Day", "Customer", "Ref", "Cost", "Cots", "Margin", "Pay"}
	leakTables  = []string{"Orders", "Orders", "Orders", "Items", "Staff", "Staf", ""}
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// leakIDs are the IDs of a world: the caller's, and others that are nearly the same.
type leakIDs struct {
	column tabular.Type
	caller string
	others []string
}

var leakIDSets = []leakIDs{
	{tabular.Text, "C-1", []string{"C-2", "c-1", "C-10"}},
	{tabular.Number, "1.1", []string{"1.10", "+1.1", "1.2", "2.1", "11.1", "0.1", "1.3", "1.4", "NA"}},
	{tabular.Number, "7", []string{"7.0", "+7", "70", "77", "17", "6", "8", "9", "N/A"}},
	{tabular.Number, "NA", []string{"N/A", "na", "1", "2"}},
}

// world makes tables from two sources of chance: one for what the caller may see,
// and one for all the rest.
type world struct {
	t   *testing.T
	ids leakIDs
}

// row returns a line whose last cell comes from secret, and all else from r. Some
// lines lack a cell or have one too many, which moves the secret to another column.
func (world) row(r, secret *rand.Rand, customer string) string {
	cells := []string{customer, fmt.Sprint("R-", r.IntN(400)), pick(r, leakWords...), pick(r, leakNumbers...), pick(r, leakDays...), pick(secret, leakSecrets...)}
	switch at := 1 + r.IntN(4); r.IntN(16) {
	case 0:
		cells = slices.Delete(cells, at, at+1)
	case 1:
		cells = slices.Insert(cells, at, "blue")
	}
	return strings.Join(cells, ",") + "\n"
}

// group returns two rows of one customer, and their subtotal.
func (world) group(r, secret *rand.Rand, customer string) string {
	a, b, x, y := 101+r.IntN(400), 507+r.IntN(400), 1+secret.IntN(99), 1+secret.IntN(99)
	return fmt.Sprintf("%[1]s,R-1,Bolt,%[2]d,2026-01-05,%[4]d\n%[1]s,R-2,Nut,%[3]d,2026-02-14,%[5]d\n%[1]s,,Subtotal,%[6]d,,%[7]d\n", customer, a, b, x, y, a+b, x+y)
}

// table returns a table whose visible rows come from shown. Its title, its note,
// its last column and any rows of other customers come from secret.
func (w world) table(shown, secret *rand.Rand, name, last string, others int) *tabular.Dataset {
	lines := func(r *rand.Rand, customer string) string {
		return pick(r, w.row, w.row, w.row, w.row, w.group)(r, secret, customer)
	}
	rows := []string{w.group(shown, secret, w.ids.caller)}
	for range pick(shown, 0, 2, 12, 70) {
		rows = append(rows, lines(shown, w.ids.caller))
	}
	for range others {
		theirs := lines(secret, pick(secret, w.ids.others...))
		if secret.IntN(4) == 0 { // a row with no ID; directly under one of the caller's, it would earn them a note
			theirs += w.row(secret, secret, "")
		}
		rows = slices.Insert(rows, secret.IntN(len(rows)+1), theirs)
	}
	fixed := func(t tabular.Type) source.ColumnOptions {
		return source.ColumnOptions{Type: &t, CaseSensitive: new(false)}
	}
	text := fixed(tabular.Text)
	csv := fmt.Sprintf("Report on %s\nCustomer,Ref,Item,Amount,Day,%s\n%s\nNote: ask about %s before the next order.\n",
		pick(secret, leakWords...), last, strings.Join(rows, ""), pick(secret, leakWords...))
	return tooltest.Must(source.Load(w.t.Context(), source.Bytes(name+".csv", []byte(csv)), &source.Options{
		HeaderRow: 2, Locale: "en-US",
		Columns: map[string]source.ColumnOptions{"Customer": fixed(w.ids.column), "Ref": text, "Item": text, "Amount": fixed(tabular.Number), "Day": fixed(tabular.Date)},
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
func leakTools(t *testing.T, ids leakIDs, shownSeed, secretSeed uint64) tool.Set {
	w := world{t, ids}
	shown, secret := rand.New(rand.NewPCG(shownSeed, 1)), rand.New(rand.NewPCG(secretSeed, 2))
	book := leakBook(tabular.Info{Name: "sales.xlsx", Approved: true, Version: 1 + secret.IntN(9)},
		w.table(secret, secret, "Staff", "Pay", 0),
		w.table(shown, secret, "Orders", "Cost", pick(secret, 0, 2, 40, 600)),
		w.table(shown, secret, "Items", "Margin", 0))
	view := tooltest.Must(tabular.NewView(book, scoped("Orders", "Customer", "Cost"),
		tabular.Rule{Table: "Items", Open: true, Show: []string{"Customer", "Ref", "Item", "Amount", "Day"}}))

	withdrawn := tooltest.NewLive(leakBook(tabular.Info{Approved: true}, w.table(secret, secret, "Orders", "Pay", 0)))
	var tools tool.Set
	for i, from := range []tabular.Provider{view, withdrawn} {
		name := fmt.Sprint("source", i)
		tools = append(tools, tooltest.Must(query.Tools(from, query.ToolConfig{Name: name, WhenToUse: name, Audience: tool.Outside}))...)
		config := lookup.Config{Name: name + "_lookup", Description: name, Filterable: []string{"Item", "Amount", "Day"}, Audience: tool.Outside}
		tools = append(tools, tooltest.Must(lookup.New(t.Context(), from, config)).Tool)
	}
	withdrawn.Store(leakBook(tabular.Info{Name: pick(secret, "sales.xlsx", "staff.xlsx")}, w.table(secret, secret, pick(secret, "Orders", "Staff"), "Pay", 9)))

	// Columns that were recorded with no view in the way must not show through one.
	recorded := tooltest.Must(lookup.ReadColumns(t.Context(), book, lookup.Config{
		Name: "recorded_lookup", Description: "Orders.", Tab: "Orders", Filterable: []string{"Item", "Amount"}, Audience: tool.Outside,
	}))
	recorded.Recorded.Columns = recorded.Recorded.Columns[:6] // without any that a long row added
	tools = append(tools, tooltest.Must(lookup.New(t.Context(), view, recorded)).Tool)

	kb := discovery.New(nil)
	for range secret.IntN(3) {
		kb.Add(leakBook(tabular.Info{Name: "sales.xlsx"}, w.table(secret, secret, "Items", "Pay", 5)))
	}
	kb.Add(withdrawn, view)
	return append(tools, tooltest.Must(kb.Tools(&discovery.ToolOptions{Audience: tool.Outside}))...)
}

// leakCall returns random arguments for a tool, sound or not.
func leakCall(r *rand.Rand, called *tool.Tool) []byte {
	column := func() string { return pick(r, leakColumns[:pick(r, 7, 7, len(leakColumns))]...) }
	test := func(ops ...string) object {
		c := column()
		values := map[string][]string{"Amount": leakNumbers, "Day": leakDays, "Customer": {"C-2", "c-1", "C-1", "1.1", "7"}, "Ref": {"R-7", "R-39"}}[c]
		if values == nil {
			values = append([]string{"Bolz", "Gaskt", "Subtotal", "Subtotal"}, leakWords...)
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
		args["where"] = pick(r, nil, test("eq", "ne", "gt", "lte", "contains", "not_in", "has", "not_has"))
		if r.IntN(2) == 0 {
			addSteps(r, args)
			break
		}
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

type object = map[string]any

// addSteps makes args a query that uses one of the steps, or the total rows.
func addSteps(r *rand.Rand, args object) {
	amount, day := object{"column": pick(r, "Amount", "Amount", "Amount", "Cost")}, object{"column": "Day"}
	step := func(fn string, of ...object) []object { return []object{{"as": "X", "fn": fn, "of": of}} }
	switch r.IntN(6) {
	case 0, 1:
		args["derive"] = pick(r,
			step(pick(r, "add", "multiply", "subtract", "divide", "percent_change"), amount, pick(r, amount, object{"value": "3"})),
			step("abs", amount), step("bin", amount, object{"value": "10"}), step("number_in", object{"column": "Ref"}),
			step(pick(r, "days_between", "hours_between", "years_between"), day, object{"value": "2026-03-01"}))
		args["aggregates"] = pick(r, nil, object{"fn": "sum", "column": "X"})
	case 2:
		then := pick(r, step(pick(r, "total", "average", "share", "running_total", "previous"), amount), []object{{"as": "X", "fn": "rank", "along": amount}})
		then[0]["within"] = pick(r, nil, []string{"Item"})
		args["then"], args["having"] = then, pick(r, nil, object{"column": "X", "op": "gt", "value": "1"})
	case 3:
		args["aggregates"] = pick(r, object{"fn": "stddev", "column": "Amount"}, object{"fn": "percentile", "column": "Amount", "p": 90},
			object{"fn": "correlation", "column": "Amount", "other_column": amount["column"]})
	case 4:
		args["unpivot"], args["order_by"] = []any{amount["column"]}, "Value"
		args["limit_per"] = object{"rows": 2, "within": []string{"Item"}}
	default:
		args["totals"] = true
	}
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
	for seed := range uint64(32) {
		ids := leakIDSets[seed%uint64(len(leakIDSets))]
		ctx := tooltest.As(t.Context(), pick(rand.New(rand.NewPCG(seed, 4)), ids.caller, ids.caller, ids.caller, ids.caller, "C-9", ""))
		want := transcript(ctx, leakTools(t, ids, seed, 2*seed), seed)
		for i, got := range transcript(ctx, leakTools(t, ids, seed, 2*seed+1), seed) {
			if got != want[i] {
				t.Fatalf("seed %d: in one world\n%s\nand in another\n%s", seed, want[i], got)
			}
			all.WriteString(got)
		}
	}
	// The calls must have gone deep enough for a leak to show.
	for _, reached := range []string{
		`"rows":[["C-1"`, `"rows":[[1.1,`, `"rows":[{"`, `"values":[`, `"outcome":"match"`, "Nearest", "not numbers", "Did you mean", "denied",
		"more or fewer cells", `"Subtotal",`, `{"name":"X"`, `{"name":"Value"`,
	} {
		if !strings.Contains(all.String(), reached) {
			t.Errorf("no answer holds %s", reached)
		}
	}
}
