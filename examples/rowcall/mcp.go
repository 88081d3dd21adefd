package main

import (
	"context"
	"flag"
	"io"
	"math"
	"runtime/debug"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/rowcall/rowcall/tabular/tool/mcptool"
)

var mcpCommand = command{
	name: "mcp", operands: "PATH...", least: 1, most: math.MaxInt,
	summary: "serve files, folders and links to an MCP client",
	details: `Serves spreadsheets over standard input and output, through tools that find,
describe and query a table. Each call sees the files as they were last saved.
One that cannot be read is reported on standard error, and the rest are served.

In a desktop client's configuration:

  {"mcpServers": {"rowcall": {"command": "rowcall", "args": ["mcp", "/home/me/sheets"]}}}`,
	define: func(a *app, _ *flag.FlagSet) action { return a.serve },
}

func (a *app) serve(ctx context.Context, places []string) error {
	kb, files, err := a.follow(places, nil)
	if err != nil {
		return err
	}
	defer func() { _ = files.Close() }()
	catchUp := func(ctx context.Context) error {
		found, err := files.Sync(ctx)
		a.report(found.Problems...)
		return err
	}
	tools, err := kb.Tools(nil)
	if err != nil {
		return err
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "rowcall", Version: version()}, nil)
	err = mcptool.Add(server, tools, &mcptool.Options{
		Context: func(ctx context.Context, _ *mcp.CallToolRequest) (context.Context, error) { return ctx, catchUp(ctx) },
		OnError: func(ctx context.Context, _ string, cause error) {
			if ctx.Err() == nil {
				a.report(cause)
			}
		},
	})
	if err != nil {
		return err
	}

	// Clients give up on a slow start, so only calls wait for the first reading.
	var reading sync.WaitGroup
	defer reading.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	reading.Go(func() { _ = catchUp(ctx) })
	return server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(a.in), Writer: unclosed{a.stdout}})
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

// version is that of the module from which the program was built.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
