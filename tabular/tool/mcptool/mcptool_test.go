package mcptool_test

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
	"github.com/rowcall/rowcall/tabular/tool/mcptool"
)

const (
	ordersCSV = "Order,Customer,Region,Amount\n9007199254740991,acme,North,10.10\n9007199254740992,acme,South,20.20\n9007199254740993,bolt,North,7.50\n"
	sumAmount = `{"aggregates": [{"fn": "sum", "column": "Amount"}]}`
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func orders(t *testing.T) *source.Source {
	s := must(source.Open(t.Context(), source.Bytes("orders.csv", []byte(ordersCSV)), nil))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func queryTools(name string, from tabular.Provider) tool.Set {
	return must(query.Tools(from, query.ToolConfig{Name: name, WhenToUse: "Questions on " + name + "."}))
}

func serve(t *testing.T, tools tool.Set, opts *mcptool.Options) *mcp.Server {
	t.Helper()
	server := mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	if err := mcptool.Add(server, tools, opts); err != nil {
		t.Fatal(err)
	}
	return server
}

type client struct {
	t *testing.T
	*mcp.ClientSession
}

// connect begins a session whose context, on the server, is ctx.
func connect(ctx context.Context, t *testing.T, server *mcp.Server) client {
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	must(server.Connect(ctx, serverEnd, nil))
	return dial(t, clientEnd)
}

func dial(t *testing.T, transport mcp.Transport) client {
	session := must(mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil))
	t.Cleanup(func() { _ = session.Close() })
	return client{t, session}
}

// expect makes a call whose text must hold each of parts, and returns the whole result as JSON.
func (c client) expect(name, args string, isError bool, parts ...string) string {
	c.t.Helper()
	result := must(c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(args)}))
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError != isError || !json.Valid([]byte(text)) {
		c.t.Errorf("%s(%s) = %s with IsError %v", name, args, text, result.IsError)
	}
	for _, part := range parts {
		if !strings.Contains(text, part) {
			c.t.Errorf("%s(%s) = %s, want %s in it", name, args, text, part)
		}
	}
	return string(must(json.Marshal(result)))
}

func (c client) tools() map[string]*mcp.Tool {
	byName := map[string]*mcp.Tool{}
	for _, t := range must(c.ListTools(c.t.Context(), nil)).Tools {
		byName[t.Name] = t
	}
	return byName
}

func TestClientFindsQueriesAndRecovers(t *testing.T) {
	kb := discovery.New(nil)
	kb.Add(orders(t), must(source.Load(t.Context(), source.Bytes("staff.csv", []byte("Name,Team\nAda,Ops\n")), nil)))
	tools := must(kb.Tools(nil))
	c := connect(t.Context(), t, serve(t, tools, nil))

	listed := c.tools()
	if len(listed) != len(tools) {
		t.Fatalf("listed %d tools, want %d", len(listed), len(tools))
	}
	for _, want := range tools {
		got := listed[want.Name()]
		if hints := got.Annotations; !hints.ReadOnlyHint || *hints.DestructiveHint || *hints.OpenWorldHint {
			t.Errorf("%s has the hints %+v", got.Name, hints)
		}
		if got.Description != want.Description(t.Context()) {
			t.Errorf("%s has the description %q", got.Name, got.Description)
		}
		if schema := string(must(json.Marshal(got.InputSchema))); schema != string(must(json.Marshal(want.Schema(tool.Plain).Map()))) {
			t.Errorf("%s has the schema %s", got.Name, schema)
		}
	}

	c.expect("tables_find", `{"question": "order amounts by region"}`, false, `"match"`, `"orders.csv"`, `"Amount"`)
	// No float64 tells this order's number from the one before.
	const call = `{"source": "orders.csv", "table": "orders", "select": ["Amout"], "where": [{"column": "Order", "op": "eq", "value": 9007199254740993}]}`
	c.expect("tables_query", call, true, `"unknown_column"`, `Did you mean \"Amount\"`)
	c.expect("tables_query", strings.Replace(call, "Amout", "Amount", 1), false, `"rows":[[7.5]]`)
}

func TestCallWithoutArguments(t *testing.T) {
	c := connect(t.Context(), t, serve(t, queryTools("orders", orders(t)), nil))
	c.expect("orders_describe", "null", false, `"Region"`)
}

type customerKey struct{}

func scopedTools(t *testing.T) tool.Set {
	return queryTools("orders", must(tabular.NewView(orders(t), tabular.Rule{
		ScopeColumn: "Customer",
		Identity: func(ctx context.Context) ([]string, error) {
			customer, _ := ctx.Value(customerKey{}).(string)
			return []string{customer}, nil
		},
	})))
}

func TestSessionContextReachesRowScopes(t *testing.T) {
	server := serve(t, scopedTools(t), nil)
	connect(context.WithValue(t.Context(), customerKey{}, "acme"), t, server).expect("orders_query", sumAmount, false, "[[30.3]]")
	connect(context.WithValue(t.Context(), customerKey{}, "bolt"), t, server).expect("orders_query", sumAmount, false, "[[7.5]]")
	connect(t.Context(), t, server).expect("orders_query", sumAmount, true, "denied")
}

type bearer string

func (token bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultTransport.RoundTrip(r)
}

func TestConcurrentHTTPCallersSeeTheirOwnRows(t *testing.T) {
	server := serve(t, scopedTools(t), &mcptool.Options{
		Context: func(ctx context.Context, req *mcp.CallToolRequest) (context.Context, error) {
			return context.WithValue(ctx, customerKey{}, req.Extra.TokenInfo.UserID), nil
		},
	})
	signIn := auth.RequireBearerToken(func(_ context.Context, token string, _ *http.Request) (*auth.TokenInfo, error) {
		return &auth.TokenInfo{UserID: token, Expiration: time.Now().Add(time.Hour)}, nil
	}, nil)
	web := httptest.NewServer(signIn(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)))
	t.Cleanup(web.Close)

	var callers sync.WaitGroup
	for customer, want := range map[bearer]string{"acme": "[[30.3]]", "bolt": "[[7.5]]", "cask": "[[null]]"} {
		c := dial(t, &mcp.StreamableClientTransport{Endpoint: web.URL, HTTPClient: &http.Client{Transport: customer}})
		callers.Go(func() {
			for range 5 {
				c.tools()
				c.expect("orders_query", sumAmount, false, want)
			}
		})
	}
	callers.Wait()
}

func TestDescriptionsFollowTheSource(t *testing.T) {
	first, second := orders(t), orders(t)
	server := serve(t, queryTools("first", first), nil)
	if err := mcptool.Add(server, queryTools("second", second), nil); err != nil {
		t.Fatal(err)
	}
	server.AddTool(&mcp.Tool{Name: "first_describe", Description: "The host's own.", InputSchema: map[string]any{"type": "object"}}, nil)
	c := connect(t.Context(), t, server)
	for name, s := range map[string]*source.Source{"first_query": first, "second_query": second} {
		if got := c.tools()[name].Description; !strings.Contains(got, "Amount") {
			t.Errorf("%s before: %s", name, got)
		}
		if err := s.Replace(t.Context(), source.Bytes("orders.csv", []byte("Customer,Total\nacme,1\n"))); err != nil {
			t.Fatal(err)
		}
		if got := c.tools()[name].Description; !strings.Contains(got, "Total") || strings.Contains(got, "Amount") {
			t.Errorf("%s after: %s", name, got)
		}
	}
	if got := c.tools()["first_describe"].Description; got != "The host's own." {
		t.Errorf("a tool that the host replaced is described as %q", got)
	}
}

type broken struct{ error }

func (b broken) Dataset(context.Context) (*tabular.Dataset, error) { return nil, b.error }

func TestFailureOfTheHostReachesOnlyTheHost(t *testing.T) {
	failure := errors.New("open /srv/secret/orders.csv?token=secret: no such file")
	for name, test := range map[string]struct {
		from    tabular.Provider
		context func(context.Context, *mcp.CallToolRequest) (context.Context, error)
	}{
		"source":  {from: broken{failure}},
		"context": {orders(t), func(context.Context, *mcp.CallToolRequest) (context.Context, error) { return nil, failure }},
	} {
		t.Run(name, func(t *testing.T) {
			told := make(chan string, 1)
			c := connect(t.Context(), t, serve(t, queryTools("orders", test.from), &mcptool.Options{
				Context: test.context,
				OnError: func(_ context.Context, tool string, cause error) { told <- tool + ": " + cause.Error() },
			}))
			seen := c.expect("orders_query", sumAmount, true, "could not be read") + string(must(json.Marshal(c.tools())))
			if strings.Contains(seen, "secret") {
				t.Errorf("the client saw %s", seen)
			}
			if got := <-told; got != "orders_query: "+failure.Error() {
				t.Errorf("the host was told %q", got)
			}
		})
	}
}

func TestAddRefusesBadArguments(t *testing.T) {
	tools, server := queryTools("orders", orders(t)), mcp.NewServer(&mcp.Implementation{Name: "test"}, nil)
	for name, err := range map[string]error{
		"no server":     mcptool.Add(nil, tools, nil),
		"a nil tool":    mcptool.Add(server, tool.Set{tools[0], nil}, nil),
		"repeated name": mcptool.Add(server, append(tools, tools...), nil),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if added := connect(t.Context(), t, server).tools(); len(added) > 0 {
		t.Errorf("added %v", added)
	}
}

func TestListingsStayOutOfSharedCaches(t *testing.T) {
	c := connect(t.Context(), t, serve(t, queryTools("orders", orders(t)), nil))
	if scope := must(c.ListTools(t.Context(), nil)).CacheScope; scope != "private" {
		t.Errorf("the cache scope is %q", scope)
	}
}

func TestCallbacksThatPanicFailOnlyTheCall(t *testing.T) {
	c := connect(t.Context(), t, serve(t, queryTools("orders", orders(t)), &mcptool.Options{
		Context: func(context.Context, *mcp.CallToolRequest) (context.Context, error) { panic("in Context") },
		OnError: func(context.Context, string, error) { panic("in OnError") },
	}))
	c.expect("orders_query", sumAmount, true, "could not be read")
}
