package tabular_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/tabular"
)

func TestShowIsAnAllowList(t *testing.T) {
	for _, c := range []struct {
		header     string
		show, hide []string
		want       string
	}{
		{"Customer,Qty,SSN", []string{"qty"}, nil, "Orders|Qty[1];"},
		{"Customer,SSN,Qty", []string{"Qty", "Customer", "Gone"}, nil, "Orders|Customer|Qty[C-1 2];"},
		{"Customer,Qty,Cost", []string{"Qty", "Cost"}, []string{"Cost"}, "Orders|Qty[1];"},
		{"Customer,Units,SSN", []string{"Qty"}, nil, "denied"},
		{"Customer,Qty,Qty", []string{"Qty"}, nil, "denied"},
		{"Customer,Qty,Qty", []string{"Qty"}, []string{"Qty (2)"}, "Orders|Qty[1];"},
		{"Customer,Qty,Qty", []string{"Qty", "Qty (2)"}, nil, "Orders|Qty|Qty (2)[1 2];"},
	} {
		rule := scoped("", "Customer", c.hide...)
		rule.Show = c.show
		view := tooltest.Must(tabular.NewView(tooltest.CSV(t, "Orders.csv", c.header+"\nC-1,1,2\nC-2,3,4\n"), rule))
		if got := seen(tooltest.As(t.Context(), "C-1"), view); got != c.want {
			t.Errorf("%q of %s: got %s, want %s", c.show, c.header, got, c.want)
		}
	}
}

func TestShowHoldsAcrossTheTablesOfATab(t *testing.T) {
	book := tooltest.Book(t, tabular.Info{}, tooltest.Tab{Name: "A", CSV: "Item,Cost\nNut,1\n"}, tooltest.Tab{Name: "A (2)", In: "A", CSV: "Item,Cost\nCap,2\n"})
	view := tooltest.Must(tabular.NewView(book, tabular.Rule{Table: "A", Open: true, Show: []string{"Item"}}, open("A (2)")))
	if got := seen(t.Context(), view); got != "denied" {
		t.Errorf("got %s", got)
	}
}

func TestRulesAreJSON(t *testing.T) {
	const stored = `[{"table":"Orders","scope_column":"Customer","identity":"customer","show":["Order"],"hide":["Cost"]}]`
	var rules []tabular.Rule
	if err := json.Unmarshal([]byte(stored), &rules); err != nil {
		t.Fatal(err)
	}
	orders := tooltest.CSV(t, "Orders.csv", viewedOrders)
	if _, err := tabular.NewView(orders, rules...); err == nil {
		t.Error("a scoped rule with no function made a view")
	}
	_, err := tabular.Identities{"": tooltest.Caller}.Bind(rules...)
	tooltest.Expect(t, fmt.Sprint(err), `"customer"`)

	bound := tooltest.Must(tabular.Identities{"customer": tooltest.Caller}.Bind(rules...))
	if got := seen(tooltest.As(t.Context(), "C-2"), tooltest.Must(tabular.NewView(orders, bound...))); got != "Orders|Order[3];" {
		t.Errorf("got %s", got)
	}
	if again := string(tooltest.Must(json.Marshal(bound))); again != stored {
		t.Errorf("written again as %s", again)
	}
	tooltest.Expect(t, fmt.Sprint(json.Unmarshal([]byte(`[{"open":true,"hidden":["Cost"]}]`), &rules)), "hidden")

	// An empty list must not turn into no list, which would show every column.
	var empty tabular.Rule
	if err := json.Unmarshal(tooltest.Must(json.Marshal(tabular.Rule{Open: true, Show: []string{}})), &empty); err != nil {
		t.Fatal(err)
	}
	_, err = tabular.NewView(orders, empty)
	tooltest.Expect(t, fmt.Sprint(err), "empty Show")
}

func viewWith(t *testing.T, identity func(context.Context) ([]string, error)) *tabular.View {
	return tooltest.Must(tabular.NewView(tooltest.CSV(t, "Orders.csv", viewedOrders), tabular.Rule{ScopeColumn: "Customer", Identity: identity}))
}

func TestAPanicInIdentityDeniesTheCall(t *testing.T) {
	view := viewWith(t, func(context.Context) ([]string, error) { panic(io.ErrClosedPipe) })
	if _, err := view.Dataset(t.Context()); !errors.Is(err, tabular.ErrDenied) || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestABlockedIdentityEndsAtTheDeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		blocked := make(chan []string)
		defer close(blocked)
		view := viewWith(t, func(context.Context) ([]string, error) { return <-blocked, nil })
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := view.Dataset(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestNewDatasetNumbersARepeatedName(t *testing.T) {
	table := func(name, cell string) *tabular.Table {
		return tooltest.CSV(t, name+".csv", "N\n"+cell+"\n").Tables()[0]
	}
	second := table("A", "2")
	d := tabular.NewDataset(tabular.Info{}, table("A", "1"), second, table("A (2)", "3"), table("A", "4"))
	if got, want := seen(t.Context(), d), "A|N[1];A (3)|N[2];A (2)|N[3];A (4)|N[4];"; got != want || second.Name() != "A" {
		t.Errorf("got %s, want %s", got, want)
	}
}
