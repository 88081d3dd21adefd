package tool_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"testing"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

const prices = "SKU,Price,Cost\nA-1,3.5,2\nA-2,4,3\n"

// allTools returns one tool of each kind on a source that has the table prices.
func allTools(t testing.TB, from tabular.Provider, audience tool.Audience) tool.Set {
	tools := tooltest.Must(query.Tools(from, query.ToolConfig{Name: "sales", WhenToUse: "For totals.", Audience: audience}))
	config := lookup.Config{Name: "price", Description: "For prices.", Filterable: []string{"SKU"}, Audience: audience}
	return append(tools, tooltest.Must(lookup.New(t.Context(), from, config)).Tool)
}

func TestHostFailureKeepsItsCauseFromTheModel(t *testing.T) {
	cause := fmt.Errorf("GET https://files.example/a.xlsx?token=s3cret: %w", fs.ErrPermission)
	for _, called := range tooltest.Must(query.Tools(tooltest.Failing{Err: cause}, query.ToolConfig{Name: "sales", WhenToUse: "For totals."})) {
		result, err := called.Call(t.Context(), nil)
		if !errors.Is(err, fs.ErrPermission) || !errors.Is(errors.Unwrap(err), cause) || result != (tool.Result{}) {
			t.Fatalf("got %v, %v", result, err)
		}
		tooltest.Expect(t, fmt.Sprintf("%v %+v %s", err, err, called.Description(t.Context())), called.Name(), "!s3cret", "!files.example")
	}
}

func TestNotReadyIsAResult(t *testing.T) {
	from := tooltest.Failing{Err: fmt.Errorf("/srv/a.xlsx: %w", tabular.ErrNotReady)}
	tools := tooltest.Must(query.Tools(from, query.ToolConfig{Name: "sales", WhenToUse: "For totals."}))
	if result, err := tools[0].Call(t.Context(), nil); err != nil || !result.IsError {
		t.Fatalf("got %v, %v", result, err)
	}
	tooltest.Expect(t, tooltest.Call(t, tools[0], `{}`), `{"error":{"code":"not_ready","message":`, "!srv")
	if list, err := tools.Exposes(t.Context()); !errors.Is(err, tabular.ErrNotReady) {
		t.Errorf("Exposes gave %v, %v", list, err)
	}
}

func TestCallStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	tools := allTools(t, tooltest.CSV(t, "prices.csv", prices), tool.Internal)
	for i, args := range []string{`{}`, `{}`, `{"filter":{"column":"SKU","value":"A-1"}}`} {
		if result, err := tools[i].Call(ctx, []byte(args)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave %v, %v", tools[i].Name(), result, err)
		}
	}
}

func TestSet(t *testing.T) {
	data := tooltest.CSV(t, "prices.csv", prices)
	tools := allTools(t, data, tool.Internal)
	if err := tools.Validate(); err != nil || tools.Get("price") != tools[2] || tools.Get("other") != nil {
		t.Fatalf("Validate gave %v, or Get the wrong tool", err)
	}
	tooltest.Expect(t, tooltest.Must(tools.Call(t.Context(), "sales_query", []byte(`{"select":"Price"}`))).Text, `"rows":[[3.5],[4]]`)
	tooltest.Expect(t, tooltest.Must(tools.Call(t.Context(), "sales", nil)).Text, `"unknown_tool"`, "sales_query, sales_describe, price")

	sameName := append(tooltest.Must(query.Tools(data, query.ToolConfig{Name: "sales", WhenToUse: "For others."})), tools...)
	sameUse := append(tooltest.Must(query.Tools(data, query.ToolConfig{Name: "other", WhenToUse: " for  TOTALS."})), tools...)
	tooltest.Expect(t, fmt.Sprint(sameName.Validate()), "two tools are named sales_query")
	tooltest.Expect(t, fmt.Sprint(sameUse.Validate()), "other_query and sales_query")
	tooltest.Expect(t, fmt.Sprint(tool.Set{nil}.Validate()), "is nil")
	if result, err := sameName.Call(t.Context(), "sales_query", nil); err == nil {
		t.Errorf("a name that two tools have gave %v", result)
	}
}

func TestApprovalIsCheckedAtEveryCall(t *testing.T) {
	version := func(approved bool) *tabular.Dataset {
		return tooltest.Book(t, tabular.Info{Name: "book.xlsx", Approved: approved}, tooltest.Tab{Name: "Stock", CSV: prices})
	}
	live := tooltest.NewLive(version(true))
	outside, internal := allTools(t, live, tool.Outside), allTools(t, live, tool.Internal)
	args := []string{`{}`, `{}`, `{"filter":{"column":"SKU","value":"A-1"}}`}
	for i, called := range outside {
		tooltest.Expect(t, tooltest.Call(t, called, args[i]), "3.5")
	}

	live.Store(version(false))
	for i, called := range outside {
		tooltest.Expect(t, tooltest.Call(t, called, args[i])+called.Description(t.Context()), "not_ready", "!Stock", "!SKU", "!book")
		tooltest.Expect(t, tooltest.Call(t, internal[i], args[i]), "3.5")
	}
	if list := tooltest.Must(outside.Exposes(t.Context())); list != nil {
		t.Errorf("still exposes %v", list)
	}
	rebuilt, queryErr := query.Tools(live, query.ToolConfig{Name: "a", WhenToUse: "b", Audience: tool.Outside})
	_, lookupErr := lookup.New(t.Context(), live, lookup.Config{Name: "a", Description: "b", Audience: tool.Outside})
	if queryErr != nil || !errors.Is(lookupErr, tool.ErrNotApproved) {
		t.Fatalf("new tools gave %v and %v", queryErr, lookupErr)
	}
	tooltest.Expect(t, tooltest.Call(t, rebuilt[0], `{}`), "not_ready")
}

// FuzzCall checks that no arguments give a Go error, or anything but JSON within the cap.
func FuzzCall(f *testing.F) {
	f.Add(`{"filter":[{"column":"SKU","op":"in","values":["A-1",""]}],"columns":"[\"Price\"]","first_match_only":"true"}`)
	f.Add(`{"source":"prices.csv","table":"prices","where":{"any":[{"column":"Price","op":"gt","value":"1"}]},"limit":1,"offset":1}`)
	f.Add(`{"group_by":"SKU","aggregates":[{"fn":"sum","column":"Cost","as":"c"}],"having":{"column":"c","op":"between","values":[1,2]}}`)
	f.Add(`"{\"Source\":\"prices.csv\",\"source\":null,\"question\":\"price of A-1\"}"`)
	tools := everyKindOfTool(f)
	f.Fuzz(func(t *testing.T, args string) {
		for _, called := range tools {
			if text := tooltest.Call(t, called, args); !json.Valid([]byte(text)) || len(text) > 32<<10 {
				t.Fatalf("%s gave %s", called.Name(), text)
			}
		}
	})
}

func TestResultMapKeepsEveryDigit(t *testing.T) {
	const text = `{"rows":[[123456789012345.678]]}`
	if got := tooltest.Must(json.Marshal(tool.Result{Text: text}.Map())); string(got) != text {
		t.Errorf("got %s", got)
	}
}

func TestASetHasOneAudience(t *testing.T) {
	internalOnly := tooltest.CSV(t, "prices.csv", prices)
	kb := discovery.New(nil)
	kb.Add(internalOnly)
	mixed := append(tooltest.Must(kb.Tools(&discovery.ToolOptions{Audience: tool.Outside})), allTools(t, internalOnly, tool.Internal)[2])
	tooltest.Expect(t, fmt.Sprint(mixed.Validate()), "tables_find is for an outside audience and price for an internal one")
	if result, err := mixed.Call(t.Context(), "price", []byte(`{"filter":{"column":"SKU","value":"A-1"}}`)); err == nil {
		t.Errorf("served %v", result)
	}
}

// exploding is a provider that panics.
type exploding struct{}

func (exploding) Dataset(context.Context) (*tabular.Dataset, error) { panic("token s3cret") }

func TestAProviderThatPanics(t *testing.T) {
	tools := tooltest.Must(query.Tools(exploding{}, query.ToolConfig{Name: "sales", WhenToUse: "For totals."}))
	_, err := tools[0].Call(t.Context(), nil)
	tooltest.Expect(t, fmt.Sprint(err, tools[0].Description(t.Context())), "sales_query", "For totals.", "!s3cret")
	tooltest.Expect(t, fmt.Sprint(errors.Unwrap(err)), "panic: token s3cret")
	_, err = tools.Exposes(t.Context())
	tooltest.Expect(t, fmt.Sprint(err), "panic: token s3cret")
}
