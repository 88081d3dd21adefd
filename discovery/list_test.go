package discovery_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestListKeepsToTheCaller(t *testing.T) {
	orders := approved("orders.xlsx", table("Orders", "Customer,Amount\nC-1,5\nC-2,6\nC-2,7\n"), table("Costs", "SKU,Cost\nA,1\n"))
	var caller string
	view := must(tabular.NewView(orders, tabular.Rule{Table: "Orders", ScopeColumn: "Customer", Identity: func(context.Context) ([]string, error) {
		return []string{caller}, nil
	}}))
	kb := base(view, csvFile("pay.csv", "Employee,Salary\nAda,10\n"), newChanging(nil))
	for _, c := range []struct {
		audience     tool.Audience
		caller, want string
	}{
		{tool.Outside, "C-2", `{"tables":[{"source":"orders.xlsx","table":"Orders","row_count":2}],"total":1,"truncated":false,"notes":[]}`},
		{tool.Outside, "", `{"tables":[],"total":0,"truncated":false,"notes":["Tell the user that 1 of the sources could not be listed."]}`},
		{tool.Internal, "", `{"tables":[{"source":"pay.csv","table":"pay","row_count":1}],"total":1,"truncated":false,"notes":["Tell the user that 2 of the sources could not be listed."]}`},
	} {
		caller = c.caller
		tools := must(kb.Tools(&discovery.ToolOptions{Audience: c.audience}))
		for _, args := range []string{``, `{}`, `{"source":null,"table":"","offset":0}`} {
			if got := call(t.Context(), tools, "tables_describe", args); got != c.want {
				t.Errorf("%v, %q, %s: got %s, want %s", c.audience, c.caller, args, got, c.want)
			}
		}
	}
}

func TestListComesInPages(t *testing.T) {
	const count = 40
	sales := table("sales", "Region,Amount\nNorth,1\n")
	kb := base(internal(strings.Repeat("long", 500), sales))
	for range count - 1 {
		kb.Add(internal("sales.csv", sales))
	}
	tools := must(kb.Tools(&discovery.ToolOptions{Caps: tool.Caps{MaxBytes: 1024}}))
	var listed []choice
	for more := true; more; {
		text := call(t.Context(), tools, "tables_describe", fmt.Sprintf(`{"offset":%d}`, len(listed)))
		var page struct {
			Tables    []choice
			Truncated bool
		}
		if err := json.Unmarshal([]byte(text), &page); err != nil || len(text) > 1024 || len(page.Tables) == 0 {
			t.Fatalf("%d bytes, %v: %s", len(text), err, text)
		}
		listed, more = append(listed, page.Tables...), page.Truncated
	}
	if got := len(slices.Compact(listed)); got != count {
		t.Fatalf("listed %d tables, want %d", got, count)
	}
	contains(t, call(t.Context(), tools, "tables_describe", fmt.Sprintf(`{"source":%q}`, listed[count-1].Source)), `"name":"Amount"`)
	contains(t, call(t.Context(), tools, "tables_describe", `{"table":"sales"}`), `"path":"source"`)
}
