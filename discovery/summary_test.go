package discovery_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// counted is a provider that counts how often it is loaded.
type counted struct {
	tabular.Provider
	loads atomic.Int32
}

func (c *counted) Dataset(ctx context.Context) (*tabular.Dataset, error) {
	c.loads.Add(1)
	return c.Provider.Dataset(ctx)
}

func storedSummary(from tabular.Provider) []byte {
	ctx := tabular.WithPreview(context.Background())
	return must(must(discovery.Summarize(ctx, must(from.Dataset(ctx)))).MarshalBinary())
}

func putStored(t testing.TB, kb *discovery.KnowledgeBase, from tabular.Provider, stored []byte, admit discovery.AdmitFunc) {
	t.Helper()
	var summary discovery.Summary
	if err := errors.Join(summary.UnmarshalBinary(stored), kb.Put(from, &summary, admit)); err != nil {
		t.Fatal(err)
	}
}

// put adds a source through its summary's stored form.
func put(t testing.TB, kb *discovery.KnowledgeBase, from tabular.Provider, admit discovery.AdmitFunc) *counted {
	t.Helper()
	c := &counted{Provider: from}
	putStored(t, kb, c, storedSummary(from), admit)
	return c
}

func TestASummaryAnswersAsItsSourceDoes(t *testing.T) {
	books, questions := readWorkbooks(t)
	whole, summarized := discovery.New(nil), discovery.New(nil)
	for _, book := range books {
		whole.Add(book)
		put(t, summarized, book, nil)
	}
	a, b := must(whole.Tools(nil)), must(summarized.Tools(nil))
	for _, q := range questions {
		args := fmt.Sprintf(`{"question":%q}`, q.text)
		if want, got := call(t.Context(), a, "tables_find", args), call(t.Context(), b, "tables_find", args); got != want {
			t.Errorf("%s\n got %s\nwant %s", q.text, got, want)
		}
	}
	if want, got := call(t.Context(), a, "tables_describe", `{}`), call(t.Context(), b, "tables_describe", `{}`); got != want {
		t.Errorf("the list is\n%s\nwant\n%s", got, want)
	}
	if want, got := fmt.Sprint(must(a.Exposes(t.Context()))), fmt.Sprint(must(b.Exposes(t.Context()))); got != want {
		t.Errorf("the tools expose\n%s\nwant\n%s", got, want)
	}
}

func TestOnlyTheQueriedSourceIsLoaded(t *testing.T) {
	kb := discovery.New(nil)
	var sources []*counted
	for _, book := range office() {
		sources = append(sources, put(t, kb, book, nil))
	}
	tools := must(kb.Tools(nil))
	expect(t, kb, "SO-25002", "match Sales 2025.xlsx / Orders")
	contains(t, call(t.Context(), tools, "tables_find", `{"question":"order amount by region"}`), `"choices"`, "from 2025-01-14 to 2025-12-30")
	contains(t, call(t.Context(), tools, "tables_describe", `{}`), `"table":"Orders","row_count":3`)
	must(tools.Exposes(t.Context()))
	contains(t, call(t.Context(), tools, "tables_query", `{"source":"Sales 2025.xlsx","table":"Orders"}`), "SO-25002")
	for i, s := range sources {
		if n := s.loads.Load(); (n > 0) != (i == 0) {
			t.Errorf("source %d was loaded %d times", i, n)
		}
	}
}

func TestPutReplacesASummary(t *testing.T) {
	live := newChanging(csvFile("fleet.csv", "Plate\nXK-1\n"))
	kb := base(live)
	expect(t, kb, "XK-1", "match fleet.csv / fleet")
	for _, plate := range []string{"ZB-77", "QT-30"} {
		putStored(t, kb, live, storedSummary(csvFile("fleet.csv", "Plate\n"+plate+"\n")), nil)
		expect(t, kb, plate, "match fleet.csv / fleet")
	}
	expect(t, kb, "XK-1 or ZB-77", "none")
	kb.Remove(live)
	expect(t, kb, "QT-30", "none")
	if kb.Put(nil, &discovery.Summary{}, nil) == nil || kb.Put(live, nil, nil) == nil {
		t.Error("Put took a nil")
	}
}

func TestApprovalAndViewsHoldThroughASummary(t *testing.T) {
	view := scoped("ann,WX-4417,teapot,thin\nbob,WX-9920,kettle,wide\n")
	forAnn := must(must(discovery.Summarize(t.Context(), must(view.Dataset(as(t.Context(), "ann"))))).MarshalBinary())
	tooltest.Expect(t, string(forAnn), "Item", "!Margin", "!teapot", "!keys", "!rows")

	var isApproved atomic.Bool
	kb := discovery.New(nil)
	put(t, kb, view, func(ctx context.Context) (bool, error) {
		if ctx.Value(callerKey{}) == nil {
			return isApproved.Load(), tabular.ErrDenied
		}
		return isApproved.Load(), nil
	})
	transcript := func(ctx context.Context) string {
		return call(ctx, outside(kb), "tables_find", `{"question":"my orders"}`) + call(ctx, outside(kb), "tables_describe", `{}`) +
			call(ctx, outside(kb), "tables_query", `{"source":"shop.xlsx"}`)
	}
	ann := as(t.Context(), "ann")
	tooltest.Expect(t, transcript(ann), `"outcome":"none"`, "!Orders", "!teapot")
	if list, err := outside(kb).Exposes(t.Context()); len(list) > 0 || err != nil {
		t.Errorf("an unapproved source gave %v and %v", list, err)
	}
	isApproved.Store(true)
	tooltest.Expect(t, transcript(ann), `"outcome":"match"`, `{"source":"shop.xlsx","table":"Orders"}`, `"rows":[["ann","WX-4417","teapot"]]`, "!kettle", "!thin")
	tooltest.Expect(t, transcript(t.Context()), `"outcome":"none"`, "!Orders")

	// The source itself has the last word on its approval.
	kb = discovery.New(nil)
	put(t, kb, internal("shop.xlsx", table("Orders", "Item\nteapot\n")), func(context.Context) (bool, error) { return true, nil })
	tooltest.Expect(t, transcript(ann), "not_ready", "!teapot")
}

func TestOnlySeesNoOtherSource(t *testing.T) {
	books := office()
	all := base(books...)
	some := all.Only(func(p tabular.Provider) bool { return p != books[0] }).Only(func(p tabular.Provider) bool { return p != books[2] })
	expect(t, all, "SO-25002", "match Sales 2025.xlsx / Orders")
	a, b := must(base(append(books[1:2:2], books[3:]...)...).Tools(nil)), must(some.Tools(nil))
	for _, c := range [][2]string{
		{"tables_find", `{"question":"SO-25002"}`}, {"tables_find", `{"question":"order amount by region"}`}, {"tables_find", `{"question":"oak desk"}`},
		{"tables_describe", `{}`}, {"tables_query", `{"source":"Sales 2025.xlsx","table":"Orders"}`},
	} {
		if want, got := call(t.Context(), a, c[0], c[1]), call(t.Context(), b, c[0], c[1]); got != want {
			t.Errorf("%s\n got %s\nwant %s", c, got, want)
		}
	}
}

// orderBook returns 5,000 orders, whose references start at first.
func orderBook(name string, first int) *tabular.Dataset {
	var content strings.Builder
	content.WriteString("Ref,Serial,Date,Region,Customer,Comment,Qty,Amount\n")
	for i := range 5000 {
		fmt.Fprintf(&content, "SO-%d,%d,2026-03-%02d,%s,Buyer%c%c,note%dx%d,%d,%d.5\n",
			first+i, 10*first+2*i, 1+i%28, []string{"North", "South", "Orkney"}[i%2+i/4999], 'a'+i%26, 'a'+i%7, first, i, i*i%90_000, i)
	}
	return csvFile(name, content.String())
}

func TestASummaryOfALargeTableIsSmall(t *testing.T) {
	kb := discovery.New(nil)
	put(t, kb, orderBook("a.csv", 100_000), nil)
	put(t, kb, orderBook("b.csv", 200_000), nil)
	expect(t, kb, "SO-104999", "match a.csv / a")
	expect(t, kb, "so204999", "match b.csv / b")
	expect(t, kb, "serial 2009998", "match b.csv / b")
	expect(t, kb, "SO-105000", "none")
	expect(t, kb, "Orkney", "choices")
	book := orderBook("a.csv", 100_000)
	if kept, stored := must(discovery.Summarize(t.Context(), book)).Size(), len(storedSummary(book)); kept > 12_000 || stored > 13_000 {
		t.Errorf("the summary takes %d bytes in memory, and %d stored", kept, stored)
	}
}

func TestSummaryFormat1(t *testing.T) {
	kb := discovery.New(nil)
	putStored(t, kb, newChanging(nil), must(os.ReadFile("testdata/summary-format-1.json")), nil)
	for question, table := range map[string]string{
		"Harbor Foods": "All tabs", "vendors in February": "Feb", "PO-5600": "Purchases", "müller": "All tabs", "approved by the board": "Purchases",
	} {
		expect(t, kb, question, "match Spending.xlsx / "+table)
	}
}

func FuzzSummary(f *testing.F) {
	f.Add(must(os.ReadFile("testdata/summary-format-1.json")))
	f.Add([]byte(`{"format":2}`))
	f.Add([]byte(`{"format":1,"entries":[{"table":0,"document":{}}]}`))
	f.Fuzz(func(t *testing.T, stored []byte) {
		var summary discovery.Summary
		if summary.UnmarshalBinary(stored) != nil {
			return
		}
		kb := discovery.New(nil)
		if err := kb.Put(newChanging(nil), &summary, nil); err != nil {
			t.Fatal(err)
		}
		must(kb.Find(t.Context(), "vendors in February PO-5600", nil))
		must(must(kb.Tools(nil)).Exposes(t.Context()))
	})
}

func heapMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

// BenchmarkSummaries serves 10,000 sources of 5,000 rows from their stored summaries.
func BenchmarkSummaries(b *testing.B) {
	stored := make([][]byte, 100)
	for i := range stored {
		stored[i] = storedSummary(orderBook(fmt.Sprintf("orders %d.csv", i), 100_000*(i+1)))
	}
	restart := func() *discovery.KnowledgeBase {
		kb := discovery.New(nil)
		for i := range 10_000 {
			putStored(b, kb, newChanging(nil), stored[i%len(stored)], nil)
		}
		return kb
	}
	before := heapMB()
	kb := restart()
	kept := heapMB() - before
	b.Run("restart", func(b *testing.B) {
		for b.Loop() {
			must(restart().Find(b.Context(), "SO-104999", nil))
		}
		b.ReportMetric(kept, "MB-kept")
	})
	b.Run("question", func(b *testing.B) {
		for b.Loop() {
			must(kb.Find(b.Context(), "Total amount of orders by region in the North in 2026, and SO-104999", nil))
		}
	})
	b.Run("100 agents", func(b *testing.B) {
		agents, before := make([]tool.Set, 100), heapMB()
		for b.Loop() {
			for i := range agents {
				agents[i] = must(kb.Only(func(tabular.Provider) bool { return true }).Tools(nil))
				call(b.Context(), agents[i], "tables_find", `{"question":"SO-104999"}`)
			}
		}
		b.ReportMetric(heapMB()-before, "MB-added")
		runtime.KeepAlive(agents)
	})
}
