// Platform takes two tenants through the life of an upload: add, detail,
// publish, replace, a failed update, restart, retry and delete. It then prints
// the audit trail of what their agents asked. It needs nothing set up:
//
//	go run ./examples/platform
//
// The store is a temporary folder, and fixed tool calls stand in for a model.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

func main() {
	dir, err := os.MkdirTemp("", "platform")
	if err == nil {
		err = errors.Join(run(context.Background(), source.Dir(dir), os.Stdout), os.RemoveAll(dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// Both tenants use the same key, and never see each other's source.
const key = "stock"

func stock(rows string) *source.Origin {
	return source.Bytes("stock.csv", []byte("Item,Count,Cost\n"+rows))
}

// publish approves a source for outside users, and shows them only two columns.
func publish(s *catalog.Settings) {
	s.Options.Approved = true
	s.View = []tabular.Rule{{Open: true, Show: []string{"Item", "Count"}}}
}

func run(ctx context.Context, store source.Store, out io.Writer) error {
	p := &platform{store: store, out: out}
	if err := p.start(); err != nil {
		return err
	}
	defer func() { _ = p.sources.Close() }()
	smallPlan := &catalog.Settings{Options: source.Options{Limits: source.Limits{Cells: 9}}}

	for _, step := range []struct {
		tenant, name string
		do           func(*catalog.Entry) error
	}{
		{"acme", "uploads", func(e *catalog.Entry) error { return e.Add(ctx, stock("Bolt,10,$1\nNut,5,$2\n"), smallPlan) }},
		{"globex", "uploads", func(e *catalog.Entry) error { return e.Add(ctx, stock("Gear,700,$9\n"), nil) }},
		{"acme", "publishes", func(e *catalog.Entry) error { return e.Configure(ctx, publish) }},
		{"globex", "publishes", func(e *catalog.Entry) error { return e.Configure(ctx, publish) }},
		{"acme", "replaces its file", func(e *catalog.Entry) error { return e.Replace(ctx, stock("Bolt,20,$1\nNut,5,$2\n")) }},
		{"acme", "uploads more than its plan allows", func(e *catalog.Entry) error {
			if err := e.Replace(ctx, stock("Bolt,20,$1\nNut,5,$2\nPin,100,$3\n")); !errors.Is(err, source.ErrLimit) {
				return errors.Join(errors.New("the limit did not apply"), err)
			}
			return nil
		}},
		{"acme", "comes back after a restart", func(*catalog.Entry) error { return errors.Join(p.sources.Close(), p.start()) }},
		{"acme", "takes a larger plan and retries", func(e *catalog.Entry) error {
			if err := e.Configure(ctx, func(s *catalog.Settings) { s.Options.Limits.Cells = 1000 }); err != nil {
				return err
			}
			return e.Retry(ctx)
		}},
		{"acme", "deletes its source", func(e *catalog.Entry) error { return e.Delete(ctx) }},
		{"globex", "is not affected", func(*catalog.Entry) error { return nil }},
		{"globex", "leaves", func(*catalog.Entry) error { return p.sources.Tenant("globex").Delete(ctx) }},
	} {
		p.printf("%s %s\n", step.tenant, step.name)
		if err := step.do(p.sources.Tenant(step.tenant).Entry(key)); err != nil {
			return err
		}
		if err := errors.Join(p.show(ctx, step.tenant), p.ask(ctx, step.tenant)); err != nil {
			return err
		}
	}
	p.printf("\nAudit trail\n")
	for _, line := range p.audit {
		p.printf("  %s\n", line)
	}
	return nil
}

// platform is what a host keeps between requests.
type platform struct {
	store   source.Store
	sources *catalog.Catalog
	audit   []string
	out     io.Writer
}

func (p *platform) start() (err error) {
	p.sources, err = catalog.Open(p.store, &catalog.Options{Memory: 64 << 20})
	return err
}

func (p *platform) printf(format string, args ...any) { _, _ = fmt.Fprintf(p.out, format, args...) }

// show prints what the tenant's settings page would. A server would send the details as JSON.
func (p *platform) show(ctx context.Context, tenant string) error {
	details, err := p.sources.Tenant(tenant).List(ctx)
	for _, d := range details {
		p.printf("  detail: %s is %s at version %d", d.Name, d.State, d.Version)
		for _, table := range d.Tables {
			p.printf(", %d × %d cells", table.Rows, len(table.Columns))
		}
		if d.Error != nil {
			p.printf(", error %q", d.Error.Code)
		}
		p.printf("\n")
	}
	return err
}

// ask makes the call of the tenant's public agent, and notes it in the audit trail.
func (p *platform) ask(ctx context.Context, tenant string) error {
	tools, err := p.sources.Tenant(tenant).Tools(&discovery.ToolOptions{Audience: tool.Outside}, nil)
	if err != nil {
		return err
	}
	tools = tools.Observe(func(_ context.Context, call tool.Event) {
		outcome := fmt.Sprintf("%s version %d: %s", call.Source, call.Version, call.Ran)
		if call.Code != "" {
			outcome = string(call.Code)
		}
		p.audit = append(p.audit, fmt.Sprintf("%-6s %s: %s", tenant, call.Tool, outcome))
	})
	const total = `{"source": "stock.csv", "table": "stock", "aggregates": [{"fn": "sum", "column": "Count"}]}`
	result, err := tools.Call(ctx, "tables_query", []byte(total))
	if err != nil {
		return err
	}
	var answer struct{ Rows [][]int }
	if result.IsError {
		p.printf("  agent:  has no such source\n")
	} else if err = json.Unmarshal([]byte(result.Text), &answer); err == nil {
		p.printf("  agent:  %d in stock\n", answer.Rows[0][0])
	}
	return err
}
