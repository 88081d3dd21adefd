package discovery_test

import (
	"context"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func csvFile(name, content string) *tabular.Dataset {
	return must(source.Load(context.Background(), source.Bytes(name, []byte(content)), nil))
}

func table(name, content string) *tabular.Table { return csvFile(name+".csv", content).Tables()[0] }

func internal(name string, tables ...*tabular.Table) *tabular.Dataset {
	return tabular.NewDataset(tabular.Info{Name: name}, tables...)
}

func approved(name string, tables ...*tabular.Table) *tabular.Dataset {
	return tabular.NewDataset(tabular.Info{Name: name, Approved: true}, tables...)
}

func base(sources ...tabular.Provider) *discovery.KnowledgeBase {
	kb := discovery.New(nil)
	kb.Add(sources...)
	return kb
}

// office returns the workbooks of a small business, from testdata/office.txt.
func office() []tabular.Provider {
	var names []string
	tables := map[string][]*tabular.Table{}
	for _, section := range strings.Split(string(must(os.ReadFile("testdata/office.txt"))), "== ")[1:] {
		title, content, _ := strings.Cut(section, "\n")
		file, tab, _ := strings.Cut(title, " / ")
		if tables[file] == nil {
			names = append(names, file)
		}
		tables[file] = append(tables[file], table(tab, content))
	}
	var sources []tabular.Provider
	for _, name := range names {
		sources = append(sources, internal(name, tables[name]...))
	}
	return sources
}

// changing is a provider whose version a test sets. With none it is not ready.
type changing struct {
	atomic.Pointer[tabular.Dataset]
}

func newChanging(d *tabular.Dataset) *changing {
	c := &changing{}
	c.Store(d)
	return c
}

func (c *changing) Dataset(ctx context.Context) (*tabular.Dataset, error) {
	return c.Load().Dataset(ctx)
}

type providerFunc func(context.Context) (*tabular.Dataset, error)

func (f providerFunc) Dataset(ctx context.Context) (*tabular.Dataset, error) { return f(ctx) }

// brief words a result as "none", "choices" or "match SOURCE / TABLE".
func brief(r *discovery.Result) string {
	if r.Outcome != discovery.Match {
		return string(r.Outcome)
	}
	return "match " + r.Candidates[0].Source + " / " + r.Candidates[0].Table
}

func expect(t *testing.T, kb *discovery.KnowledgeBase, question, want string) *discovery.Result {
	t.Helper()
	result := must(kb.Find(t.Context(), question, nil))
	if got := brief(result); got != want {
		t.Errorf("%q gave %s, want %s; candidates %v", question, got, want, result.Candidates)
	}
	return result
}

// call returns what a model would see: the result, or the error's text.
func call(ctx context.Context, tools tool.Set, name, args string) string {
	result, err := tools.Call(ctx, name, []byte(args))
	if err != nil {
		return "error: " + err.Error()
	}
	return result.Text
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %s in\n%.2000s", part, text)
		}
	}
}
