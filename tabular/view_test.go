package tabular_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

const viewedOrders = "Order,Customer,Cost\n1,C-1,5\n2,c-1,6\n3,C-2,7\n4,,8\n5,C-1,9\n6,Ｃ-1,9\n"

func scoped(table, column string, hide ...string) tabular.Rule {
	return tabular.Rule{Table: table, ScopeColumn: column, Identity: tooltest.Caller, Hide: hide}
}

func open(table string, hide ...string) tabular.Rule {
	return tabular.Rule{Table: table, Open: true, Hide: hide}
}

// seen spells out all that a provider gives a caller.
func seen(ctx context.Context, from tabular.Provider) string {
	dataset, err := from.Dataset(ctx)
	if errors.Is(err, tabular.ErrDenied) && dataset == nil {
		return "denied"
	}
	var text strings.Builder
	for _, table := range dataset.Tables() {
		text.WriteString(table.Name())
		for _, c := range table.Columns() {
			text.WriteString("|" + c.Name())
		}
		for i := range table.Len() {
			fmt.Fprint(&text, table.Row(i))
		}
		text.WriteString(";")
	}
	return text.String()
}

func TestViewScopesExactly(t *testing.T) {
	orders := tooltest.CSV(t, "Orders.csv", viewedOrders)
	for _, c := range []struct {
		column   string
		identity []string
		want     string
	}{
		{"Customer", []string{"C-1"}, "Orders|Order|Customer[1 C-1][5 C-1];"},
		{"customer", []string{"C-2", "c-1", "C-2"}, "Orders|Order|Customer[2 c-1][3 C-2];"},
		{"Customer", []string{" C-1", "C-", "*", "%"}, "Orders|Order|Customer;"},
		{"Order", []string{"3", "01", "2.0", "+4"}, "Orders|Order|Customer[3 C-2];"},
		{"Cost", []string{"5"}, "Orders|Order|Customer[1 C-1];"},
		{"Customer", nil, "denied"},
		{"Customer", []string{""}, "denied"},
		{"Customer", []string{"C-1", " "}, "denied"},
	} {
		view := tooltest.Must(tabular.NewView(orders, scoped("", c.column, "Cost")))
		if got := seen(tooltest.As(t.Context(), c.identity...), view); got != c.want {
			t.Errorf("%s in %q: got %s, want %s", c.column, c.identity, got, c.want)
		}
	}

	expired := errors.New("the token has expired")
	rule := tabular.Rule{ScopeColumn: "Customer", Identity: func(context.Context) ([]string, error) { return []string{"C-1"}, expired }}
	if _, err := tooltest.Must(tabular.NewView(orders, rule)).Dataset(t.Context()); !errors.Is(err, tabular.ErrDenied) || !errors.Is(err, expired) {
		t.Errorf("got %v", err)
	}
}

func TestViewFailsClosed(t *testing.T) {
	type tabs = []tooltest.Tab
	type rules = []tabular.Rule
	orders := func(header string) tooltest.Tab {
		return tooltest.Tab{Name: "Orders", CSV: header + "\nC-1,1,2\nC-2,3,4\n"}
	}
	plain, staff := orders("Customer,Qty,Cost"), tooltest.Tab{Name: "Staff", CSV: "Pay\n9\n"}
	block := tooltest.Tab{Name: "Orders (2)", In: "Orders", CSV: "Customer,Cost\nC-2,8\n"}
	rule := scoped("Orders", "Customer", "Cost")
	for about, c := range map[string]struct {
		tabs  tabs
		rules rules
		want  string
	}{
		"a table with no rule":            {tabs{plain, staff}, rules{rule}, "Orders|Customer|Qty[C-1 1];"},
		"an open table":                   {tabs{plain, staff}, rules{open("staff"), rule}, "Orders|Customer|Qty[C-1 1];Staff|Pay[9];"},
		"an open table that is gone":      {tabs{plain}, rules{open("Staff"), rule}, "Orders|Customer|Qty[C-1 1];"},
		"a scoped table that is gone":     {tabs{staff}, rules{open("Staff"), rule}, "denied"},
		"no name, and two tables":         {tabs{staff, plain}, rules{open("")}, "denied"},
		"a second block":                  {tabs{plain, block}, rules{rule}, "Orders|Customer|Qty[C-1 1];"},
		"a second block, open":            {tabs{plain, block}, rules{rule, open("Orders (2)", "Cost")}, "denied"},
		"a second block, not hiding":      {tabs{plain, block}, rules{rule, scoped("Orders (2)", "Customer")}, "denied"},
		"a second block, ruled alike":     {tabs{plain, block}, rules{rule, scoped("Orders (2)", "Customer", "Cost")}, "Orders|Customer|Qty[C-1 1];Orders (2)|Customer;"},
		"the scope column renamed":        {tabs{orders("Client,Qty,Cost")}, rules{rule}, "denied"},
		"the scope column repeated":       {tabs{orders("Customer,Customer,Cost")}, rules{rule}, "denied"},
		"the scope column in two cases":   {tabs{orders("Customer,CUSTOMER,Cost")}, rules{rule}, "denied"},
		"its repeat hidden by name":       {tabs{orders("Customer,Customer,Cost")}, rules{scoped("Orders", "Customer", "Customer (2)")}, "Orders|Customer|Cost[C-1 2];"},
		"a hidden column renamed":         {tabs{orders("Customer,Qty,Our cost")}, rules{rule}, "denied"},
		"a long row":                      {tabs{{Name: "Orders", CSV: plain.CSV + "C-1,1,000,7\n"}}, rules{rule}, "Orders|Customer|Qty[C-1 1];"},
		"a table on each side":            {tabs{{Name: "Orders", CSV: "Top,,Customer,Cost,Qty,,Best,Spend\nC-2,,C-1,1,2,,C-2,7\nC-1,,C-2,3,4,,C-1,3\n"}}, rules{rule}, "Orders|Customer|Qty[C-1 2];"},
		"a lone cell in the gap":          {tabs{{Name: "Orders", CSV: "Customer,Qty,Cost,,Best\nC-1,1,2,,C-2\nC-2,3,4,x,C-1\n"}}, rules{rule}, "Orders|Customer|Qty[C-1 1];"},
		"the header again":                {tabs{{Name: "Orders", CSV: plain.CSV + plain.CSV}}, rules{rule}, "Orders|Customer|Qty[C-1 1][C-1 1];"},
		"a block in another order":        {tabs{{Name: "Orders", CSV: plain.CSV + "Customer,Cost,Qty\nC-1,9,1\n"}}, rules{rule}, "Orders|Customer|Qty[C-1 1];"},
		"the header again, reordered":     {tabs{{Name: "Orders", CSV: "Qty,Customer,Cost\n1,C-1,2\nUnits,Cost,Customer\n1,9,C-1\n"}}, rules{rule}, "Orders|Qty|Customer[1 C-1];"},
		"the same in an open table":       {tabs{{Name: "Orders", CSV: "Qty,Customer,Cost\n1,C-1,2\nUnits,Cost,Customer\n1,9,C-1\n"}}, rules{open("Orders", "Cost")}, "Orders|Qty|Customer[1 C-1];"},
		"headers that a caller typed":     {tabs{{Name: "Orders", CSV: plain.CSV + "C-2,Cost,Qty\n"}}, rules{rule}, "Orders|Customer|Qty[C-1 1];"},
		"a hidden column repeated":        {tabs{orders("Customer,Cost,Cost")}, rules{rule}, "Orders|Customer[C-1];"},
		"a hidden column in another case": {tabs{orders("Customer,COST,cost")}, rules{rule}, "Orders|Customer[C-1];"},
	} {
		view := tooltest.Must(tabular.NewView(tooltest.Book(t, tabular.Info{}, c.tabs...), c.rules...))
		if got := seen(tooltest.As(t.Context(), "C-1"), view); got != c.want {
			t.Errorf("%s: got %s, want %s", about, got, c.want)
		}
	}
	if got := seen(t.Context(), new(tabular.View)); got != "denied" {
		t.Errorf("the zero view gave %s", got)
	}
}

func TestViewSeesNoGapInHiddenColumns(t *testing.T) {
	book := excelize.NewFile()
	err := errors.Join(
		book.SetSheetRow("Sheet1", "A1", &[]string{"Customer", "Margin", "Cost", "Qty", "", "Best"}),
		book.SetSheetRow("Sheet1", "A2", &[]string{"C-1", "1", "2", "3", "", "C-2"}),
		book.SetColVisible("Sheet1", "B", false),
	)
	if err != nil {
		t.Fatal(err)
	}
	orders := tooltest.Must(source.Load(t.Context(), source.Reader("orders.xlsx", tooltest.Must(book.WriteToBuffer())), nil))
	inner := tooltest.Must(tabular.NewView(orders, open("", "Cost")))
	view := tooltest.Must(tabular.NewView(inner, scoped("", "Customer")))
	if got, want := seen(tooltest.As(t.Context(), "C-1"), view), "Sheet1|Customer|Qty[C-1 3];"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNewViewRefusesUnclearRules(t *testing.T) {
	for _, rules := range [][]tabular.Rule{
		nil,
		{{Table: "Orders", Hide: []string{"Cost"}}},
		{{Table: "Orders", ScopeColumn: "Customer"}},
		{{Table: "Orders", Open: true, Identity: tooltest.Caller}},
		{{Table: "Orders", Open: true, ScopeColumn: "Customer", Identity: tooltest.Caller}},
		{scoped("Orders", "Customer"), open("ORDERS")},
		{scoped("Orders", "Customer"), open("")},
	} {
		if _, err := tabular.NewView(tooltest.NewLive(nil), rules...); err == nil {
			t.Errorf("took %+v", rules)
		}
	}
}

func TestLargeScopesStayApart(t *testing.T) {
	const each = 3000
	live := tooltest.NewLive(tooltest.CSV(t, "a.csv", "Team,N\n"+strings.Repeat("a,1\nb,2\na b,3\n", each)))
	view := tooltest.Must(tabular.NewView(live, scoped("", "Team")))
	check := func(want int, identity ...string) {
		result, err := query.Run(tooltest.As(t.Context(), identity...), view, query.Query{Aggregates: []query.Aggregate{query.Sum("N")}})
		if err != nil || result.Rows[0][0].String() != fmt.Sprint(want*each) {
			t.Errorf("%q: got %v, %v", identity, result, err)
		}
	}
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			check(1, "a")
			check(3, "a b")
			check(5, "a b", "b")
			check(4, "a", "a b")
			check(2, "b")
			check(1, "a")
		})
	}
	callers.Wait()
	live.Store(tooltest.CSV(t, "a.csv", "Team,N\n"+strings.Repeat("a,7\n", each)))
	check(7, "a")
}

func TestViewOfAView(t *testing.T) {
	book := tooltest.Book(t, tabular.Info{}, tooltest.Tab{Name: "Orders", CSV: viewedOrders}, tooltest.Tab{Name: "Staff", CSV: "Pay\n9\n"})
	inner := tooltest.Must(tabular.NewView(book, scoped("Orders", "Customer", "Cost")))
	outer := tooltest.Must(tabular.NewView(inner, open("Orders", "Customer"), open("Staff")))
	for _, c := range []struct{ caller, want string }{{"C-1", "Orders|Order[1][5];"}, {"C-2", "Orders|Order[3];"}, {"C-3", "Orders|Order;"}, {"", "denied"}} {
		if got := seen(tooltest.As(t.Context(), c.caller), outer); got != c.want {
			t.Errorf("%s: got %s, want %s", c.caller, got, c.want)
		}
	}
	if result := tooltest.Must(query.Run(tooltest.As(t.Context(), "C-1"), outer, query.Query{})); result.RowNumbers != nil {
		t.Errorf("row numbers %v", result.RowNumbers)
	}
}

func TestViewKeepsOnlyWarningsOfWhatAllSee(t *testing.T) {
	info := tabular.Info{Version: 4, Encoding: "utf-8"}
	for _, w := range [][2]string{{"", ""}, {"Orders", ""}, {"Orders", "Order"}, {"Items", ""}, {"Items", "Order"}, {"Items", "Cost"}, {"Notes", ""}, {"Staff", ""}} {
		info.Warnings = append(info.Warnings, tabular.Warning{Code: tabular.WarnFootnote, Table: w[0], Column: w[1], Message: w[0] + "." + w[1]})
	}
	info.Warnings = append(info.Warnings, tabular.Warning{Code: tabular.WarnSecondTable, Table: "Notes"}, tabular.Warning{Code: tabular.WarnHiddenColumn, Table: "Notes"})
	var tabs []tooltest.Tab
	for _, name := range []string{"Orders", "Items", "Notes", "Staff"} {
		tabs = append(tabs, tooltest.Tab{Name: name, CSV: viewedOrders})
	}
	view := tooltest.Must(tabular.NewView(tooltest.Book(t, info, tabs...), scoped("Orders", "Customer"), open("Items", "Cost"), open("Notes")))
	got := tooltest.Must(view.Dataset(tooltest.As(t.Context(), "C-1"))).Info()
	if len(got.Warnings) != 2 || got.Warnings[0].Message != "Items.Order" || got.Warnings[1].Message != "Notes." || got.Version != 0 || got.Encoding != "" {
		t.Errorf("got %+v", got)
	}
}

func TestViewForNoCaller(t *testing.T) {
	book := tooltest.Book(t, tabular.Info{}, tooltest.Tab{Name: "Orders", CSV: viewedOrders}, tooltest.Tab{Name: "Items", CSV: "Item,Cost\nNut,9\n"})
	live := tooltest.NewLive(book)
	view := tooltest.Must(tabular.NewView(live, scoped("Orders", "Customer"), open("Items", "Cost")))
	caller := tooltest.As(t.Context(), "C-1")
	if got, want := seen(tabular.WithPreview(caller), view), "Orders|Order|Customer|Cost;Items|Item[Nut];"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	first := tooltest.Must(view.Dataset(tabular.WithPreview(t.Context())))
	live.Store(tabular.NewDataset(tabular.Info{Stale: true}, book.Tables()...))
	if later := tooltest.Must(view.Dataset(caller)); later.Table("Items") != first.Table("Items") || !later.Info().Stale {
		t.Error("an unchanged open table is another *Table, or the view has missed the new version")
	}
}

func BenchmarkScopedCall(b *testing.B) {
	var csv strings.Builder
	csv.WriteString("Order,Customer,Region,Amount,Cost\n")
	for n := range 1_000_000 {
		fmt.Fprintf(&csv, "A-%d,C-%d,%s,%d.25,%d\n", n, n*7919%50_000, []string{"North", "South", "East"}[n%3], n%1000, n%77)
	}
	orders := tooltest.CSV(b, "orders.csv", csv.String())
	b.Run("20 rows", func(b *testing.B) { benchmarkScope(b, orders, "Customer", "C-0") })
	b.Run("a third", func(b *testing.B) { benchmarkScope(b, orders, "Region", "North") })
}

func benchmarkScope(b *testing.B, orders *tabular.Dataset, column, caller string) {
	view := tooltest.Must(tabular.NewView(orders, scoped("", column, "Cost")))
	ask := tooltest.Must(query.Tools(view, query.ToolConfig{Name: "orders", WhenToUse: "Your orders."}))[0]
	ctx := tooltest.As(b.Context(), caller)
	for name, args := range map[string]string{
		"key": `{"where":{"column":"Order","op":"eq","value":"A-0"}}`,
		"sum": `{"group_by":"Region","aggregates":{"fn":"sum","column":"Amount"}}`,
	} {
		b.Run(name, func(b *testing.B) {
			tooltest.Expect(b, tooltest.Must(ask.Call(ctx, []byte(args))).Text, `"rows":[["`)
			b.ReportAllocs()
			for b.Loop() {
				tooltest.Must(ask.Call(ctx, []byte(args)))
			}
		})
	}
}

func TestViewTellsOfAGuessedEncodingByWordsThatItShows(t *testing.T) {
	file := tooltest.CSV(t, "orders.csv", "Customer,Item,Remark\nC-1,Cr\xe8me br\xfbl\xe9e,\nC-2,Tea,d\xe9j\xe0 pay\xe9\n")
	view := tooltest.Must(tabular.NewView(file, scoped("", "Customer", "Remark")))
	tools := tooltest.Must(query.Tools(view, query.ToolConfig{Name: "orders", WhenToUse: "For orders."}))
	for caller, want := range map[string]string{"C-1": `encoding was guessed, so a word such as \"Cr`, "C-2": "!guessed"} {
		tooltest.Expect(t, tooltest.Must(tools.Call(tooltest.As(t.Context(), caller), "orders_describe", nil)).Text, want, "!pay")
	}
}
