// Package mcptool serves rowcall's tools from a server of the official MCP Go
// SDK, beside any of the host's own.
package mcptool

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rowcall/rowcall/internal/parallel"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Options configures [Add]. Nil and the zero value are the defaults. Its
// functions must be safe for concurrent use.
type Options struct {
	// Context, if set, gives the context in which a call runs, such as one with
	// the identity that a row scope needs. An error fails the call.
	//
	// Over HTTP, take the identity from req.Extra, which is that of this request.
	// The values in ctx are those of the request that began the session.
	Context func(ctx context.Context, req *mcp.CallToolRequest) (context.Context, error)
	// OnError, if set, is told why a call failed through no mistake of the
	// model's. The cause may hold a path, a URL or a token, so no client sees it.
	OnError func(ctx context.Context, tool string, cause error)
}

// Add registers tools on a server, marked as read-only, in place of any that
// have their names. If the set is not valid, it adds none.
//
// An answer is one block of JSON text, which keeps every digit in any client.
// A model's mistake is a result with IsError set, which says what to change.
// Each listing of the tools has the descriptions that their sources give at
// that moment. Descriptions name tables and columns, so the listing is marked
// private, which keeps it out of shared caches.
func Add(server *mcp.Server, tools tool.Set, opts *Options) error {
	if server == nil {
		return errors.New("mcptool: the server is nil")
	}
	if err := tools.Validate(); err != nil {
		return err
	}
	options, added := *cmp.Or(opts, &Options{}), registry{}
	for _, t := range tools {
		added[&mcp.Tool{
			Name:        t.Name(),
			InputSchema: t.Schema(tool.Plain),
			Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false)},
		}] = t
	}
	server.AddReceivingMiddleware(added.describe)
	for declared, t := range added {
		declared.Description = t.Description(context.Background())
		server.AddTool(declared, options.handler(t))
	}
	return nil
}

// registry knows tools by their declarations, and not by name, so that it
// leaves alone any that the host has since put in their place.
type registry map[*mcp.Tool]*tool.Tool

// describe is middleware that brings listed descriptions up to date.
func (r registry) describe(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, req)
		list, ok := result.(*mcp.ListToolsResult)
		if err != nil || !ok || list == nil {
			return result, err
		}
		list.Tools = slices.Clone(list.Tools)
		for i, declared := range list.Tools {
			if t := r[declared]; t != nil {
				current := *declared // the server shares its own among sessions
				current.Description = t.Description(ctx)
				list.Tools[i], list.CacheScope = &current, "private"
			}
		}
		return list, nil
	}
}

func (o Options) handler(t *tool.Tool) mcp.ToolHandler {
	return func(ctx context.Context, req *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		result, cause := o.call(ctx, t, req)
		if cause != nil {
			if o.OnError != nil {
				// The call has failed already, and a failure of OnError has nowhere to go.
				_ = parallel.Notify(ctx, func() { o.OnError(ctx, t.Name(), cause) })
			}
			result = tool.Result{Text: failed, IsError: true}
			if errors.Is(cause, tabular.ErrDenied) {
				result.Text = denied
			}
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: result.Text}}, IsError: result.IsError}, nil
	}
}

// What a model is told when a call fails through no mistake of its own.
const (
	failed = `{"error":{"code":"not_ready","message":"The data could not be read. Tell the user so, and do not guess."}}`
	denied = `{"error":{"code":"not_ready","message":"Access to the data was denied. Tell the user so, and do not guess."}}`
)

// call returns the tool's result, or the cause of a failure that is not the model's.
func (o Options) call(ctx context.Context, t *tool.Tool, req *mcp.CallToolRequest) (result tool.Result, err error) {
	if o.Context != nil {
		request := ctx
		if ctx, err = parallel.Call(request, func() (context.Context, error) { return o.Context(request, req) }); err != nil {
			return result, err
		}
	}
	result, err = t.Call(ctx, req.Params.Arguments)
	return result, cmp.Or(errors.Unwrap(err), err)
}
