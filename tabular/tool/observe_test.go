package tool_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

func TestObserverIsToldOfEveryCall(t *testing.T) {
	book := tooltest.Book(t, tabular.Info{Name: "book.xlsx", ID: "id", Version: 7}, tooltest.Tab{Name: "Stock", CSV: prices})
	view := tooltest.Must(tabular.NewView(book, tabular.Rule{ScopeColumn: "SKU", Identity: tooltest.Caller}))
	kb := discovery.New(nil)
	kb.Add(view)
	var events []tool.Event
	tools := append(allTools(t, view, tool.Internal), tooltest.Must(kb.Tools(nil))...).Observe(func(_ context.Context, e tool.Event) {
		events = append(events, e)
	})
	for _, test := range []struct{ tool, caller, args, want string }{
		{"sales_query", "A-1", `{"select": ["Price"]}`, "book.xlsx id 7 Stock 1 [] rows <nil>"},
		{"sales_query", "A-1", `{"select": ["Prize"]}`, "book.xlsx id 7  0 [unknown_column]"},
		{"sales_query", "A-1", `{`, "  0  0 [invalid_query]"},
		{"sales_query", "", `{}`, "  0  0 []…no identity"},
		{"sales_describe", "A-1", `{}`, "book.xlsx id 7 Stock 0 []"},
		{"price", "A-2", `{"filter": {"column": "SKU", "value": "A-2"}}`, "book.xlsx id 7 Stock 1 [] …A-2"},
		{"tables_find", "A-1", `{"question": "stock price by SKU"}`, "book.xlsx id 7 Stock 0 []"},
		{"tables_query", "A-1", `{"source": "book.xlsx", "table": "Stock"}`, "book.xlsx id 7 Stock 1 []"},
	} {
		events = nil
		result, _ := tools.Call(tooltest.As(t.Context(), test.caller), test.tool, []byte(test.args))
		if len(events) != 1 || events[0].Tool != test.tool || events[0].Arguments != test.args || events[0].Start.IsZero() {
			t.Fatalf("%s(%s) gave the events %+v", test.tool, test.args, events)
		}
		e := events[0]
		tooltest.Expect(t, fmt.Sprintf("%s %s %d %s %d [%s] %s %v", e.Source, e.SourceID, e.Version, e.Table, e.Rows, e.Code, e.Ran, e.Err), test.want)
		tooltest.Expect(t, result.Text, "!version")
	}
}

func TestNoAnswerIsGivenUnobserved(t *testing.T) {
	tools := allTools(t, tooltest.CSV(t, "prices.csv", prices), tool.Internal)
	result, err := tools.Observe(func(context.Context, tool.Event) { panic("the log is full") }).Call(t.Context(), "sales_query", nil)
	tooltest.Expect(t, fmt.Sprint(result.Text, errors.Unwrap(err)), "the log is full", "!3.5")

	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		blocked := make(chan struct{})
		defer close(blocked)
		if result, err := tools.Observe(func(context.Context, tool.Event) { <-blocked }).Call(ctx, "sales_query", nil); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, %v", result, err)
		}
	})
}
