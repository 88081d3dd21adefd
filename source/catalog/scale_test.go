package catalog_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/source/catalog"
	"github.com/rowcall/rowcall/tabular/tool"
)

var (
	benchSources = flag.Int("sources", 400, "how many sources BenchmarkPlatform has; its budget is 25.6 KB for each")
	benchDir     = flag.String("store", "", "a folder in which BenchmarkPlatform keeps its store between runs")
)

// word returns a made-up word that no other number has.
func word(n int) string {
	syllables := []string{"ba", "de", "fi", "go", "ku", "la", "mo", "ni", "po", "ru"}
	var w string
	for _, digit := range fmt.Sprintf("%05d", n) {
		w += syllables[digit-'0']
	}
	return w + "x"
}

func ledgerName(n int) string {
	return word(n) + " " + []string{"orders", "invoices", "shipments", "refunds", "tickets"}[n%5]
}

// ledger returns the nth source: 5,000 rows, which take some 200 KB as a table.
func ledger(n int) *source.Origin {
	random := rand.New(rand.NewPCG(uint64(n), 0))
	csv := []byte("Reference,Customer,Region,Product,Quantity,Price,Date,Serial\n")
	for row := range 5000 {
		csv = fmt.Appendf(csv, "R%05d-%05d,%s Ltd,%s,Model %s,%d,%d.%02d,2026-%02d-%02d,%d\n", n, row, word(random.IntN(300)+50000),
			[]string{"North", "South", "East", "West"}[random.IntN(4)], word(random.IntN(40)+60000),
			1+random.IntN(20), random.IntN(900), random.IntN(100), 1+random.IntN(12), 1+random.IntN(28), 1e11+random.Int64N(9e11))
	}
	return source.Bytes(ledgerName(n)+".csv", csv)
}

func question(n int) string { return "total quantity by region in " + word(n) }

// fill adds those of the first n ledgers that the store lacks.
func fill(tb testing.TB, store source.Store, n int) {
	c := open(tb, store, nil)
	var group errgroup.Group
	group.SetLimit(8)
	for i := range n {
		group.Go(func() error {
			e := c.Tenant("acme").Entry(word(i))
			if _, err := e.Detail(tb.Context()); err == nil {
				return nil
			}
			return e.Add(tb.Context(), ledger(i), nil)
		})
	}
	succeed(tb, group.Wait())
}

// indexingQueries build indexes on every column of a ledger.
var indexingQueries = []query.Query{
	must(parseQuery(`{"group_by": ["Region", "Product"], "aggregates": [{"fn": "sum", "column": "Quantity"}], "where": [{"column": "Customer", "op": "contains", "value": "ltd"}]}`)),
	must(parseQuery(`{"aggregates": [{"fn": "count_distinct", "column": "Reference"}, {"fn": "count_distinct", "column": "Serial"}, {"fn": "median", "column": "Price"}]}`)),
	must(parseQuery(`{"order_by": [{"column": "Date"}, {"column": "Reference"}], "limit": 5}`)),
}

func parseQuery(text string) (q query.Query, err error) {
	err = q.UnmarshalJSON([]byte(text))
	return q, err
}

func liveHeap() int64 {
	runtime.GC()
	runtime.GC() // The first only moves what is pooled to a second list.
	return heapInUse()
}

func heapInUse() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

func TestMemoryBudget(t *testing.T) {
	const sources, budget = 30, 3 << 20
	ctx, store := t.Context(), &watchedDir{Dir: source.Dir(t.TempDir())}
	fill(t, store, sources)
	before := liveHeap()
	tenant := open(t, store, &catalog.Options{Memory: budget}).Tenant("acme")
	store.read.Store(0)
	for i := range sources {
		finds(ctx, t, tenant, word(i), word(i))
	}
	if read := store.read.Load(); read > sources*20_000 {
		t.Errorf("the questions read %d bytes, which is more than the summaries have", read)
	}
	for i := range sources {
		for _, q := range indexingQueries {
			must(query.Run(ctx, tenant.Entry(word(i)), q))
		}
	}
	store.read.Store(0)
	if must(tenant.Entry(word(sources - 2)).Dataset(ctx)); store.read.Load() > 100 {
		t.Error("a source that was just used had left memory")
	}
	if held := liveHeap() - before; held > budget {
		t.Errorf("the catalog holds %d bytes, with a budget of %d", held, budget)
	}
	runtime.KeepAlive(tenant)
}

func TestSearchIndexesKeepToTheBudget(t *testing.T) {
	ctx, store := t.Context(), &watchedDir{Dir: source.Dir(t.TempDir())}
	c := open(t, store, &catalog.Options{Memory: 1})
	for _, name := range []string{"acme", "globex"} {
		succeed(t, c.Tenant(name).Entry(name).Add(ctx, prices(1), nil))
	}
	for _, name := range []string{"acme", "globex", "acme"} {
		store.read.Store(0)
		if finds(ctx, t, c.Tenant(name), "prices", name); store.read.Load() < 100 {
			t.Errorf("the index of %s stayed in memory", name)
		}
		serves(ctx, t, c.Tenant(name).Entry(name), "v1 [A-1 1]")
	}
}

// BenchmarkPlatform restarts a catalog of one tenant, asks questions, and queries
// every source. docs/catalog.md has the command for 10,000 sources.
func BenchmarkPlatform(b *testing.B) {
	n, dir := *benchSources, *benchDir
	if dir == "" {
		dir = b.TempDir()
	}
	fill(b, source.Dir(dir), n)
	ctx, budget := b.Context(), int64(n)*25_600
	for b.Loop() {
		before, peak := liveHeap(), watchHeap()
		started := time.Now()
		c := must(catalog.Open(source.Dir(dir), &catalog.Options{Memory: budget}))
		tenant := c.Tenant("acme")
		ask := func(i int) {
			if found := must(tenant.Find(ctx, question(i), nil)); found.Candidates[0].Provider.(*catalog.Entry).Key() != word(i) {
				b.Fatalf("%q found %+v", question(i), found)
			}
		}
		ask(0)
		b.ReportMetric(time.Since(started).Seconds(), "restart-s")
		reportTimes(b, "question", min(n, 1000), ask)

		staff := must(tenant.Tools(nil, nil))
		reportTimes(b, "cold-call", n, func(i int) {
			args := fmt.Appendf(nil, `{"source": "%s.csv", "table": %[1]q, "group_by": ["Region"], "aggregates": [{"fn": "sum", "column": "Quantity"}]}`, ledgerName(i))
			if result := must(staff.Call(ctx, "tables_query", args)); result.IsError {
				b.Fatal(result.Text)
			}
		})
		for i := range n {
			must(query.Run(ctx, tenant.Entry(word(i)), indexingQueries[i%len(indexingQueries)]))
		}

		held := liveHeap()
		agents := make([]tool.Set, 100)
		for i := range agents {
			agents[i] = must(tenant.Tools(&discovery.ToolOptions{Name: "agent_" + word(i)}, func(key string) bool { return key != word(i) }))
			must(agents[i].Call(ctx, "agent_"+word(i)+"_find", fmt.Appendf(nil, `{"question": %q}`, question(n-1))))
		}
		b.ReportMetric(100*float64(liveHeap()-held)/float64(held), "100-agents-%")
		runtime.KeepAlive(agents)
		b.ReportMetric(float64(budget)/1e6, "budget-MB")
		b.ReportMetric(float64(held-before)/1e6, "live-heap-MB")
		b.ReportMetric(float64(peak())/1e6, "peak-heap-MB")
		succeed(b, c.Close())
	}
	b.ReportMetric(float64(n)*float64(tableBytes(b, dir))/1e6, "tables-MB")
}

// tableBytes returns how much of the heap one ledger's tables take once loaded.
func tableBytes(b *testing.B, dir string) int64 {
	const sample = 50
	tenant, before := open(b, source.Dir(dir), nil).Tenant("acme"), liveHeap()
	for i := range sample {
		must(tenant.Entry(word(i)).Dataset(b.Context()))
	}
	return (liveHeap() - before) / sample
}

// reportTimes reports the median and the 99th percentile of n calls.
func reportTimes(b *testing.B, name string, n int, call func(i int)) {
	times := make([]float64, n)
	for i := range times {
		started := time.Now()
		call(i)
		times[i] = time.Since(started).Seconds() * 1000
	}
	slices.Sort(times)
	b.ReportMetric(times[n/2], name+"-ms")
	b.ReportMetric(times[n*99/100], name+"-p99-ms")
}

// watchHeap samples the heap, garbage included, until its result is called for the peak.
func watchHeap() (peak func() int64) {
	var highest atomic.Int64
	ticker, done := time.NewTicker(2*time.Millisecond), make(chan struct{})
	go func() {
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				highest.Store(max(highest.Load(), heapInUse()))
			case <-done:
				return
			}
		}
	}()
	return func() int64 {
		close(done)
		return highest.Load()
	}
}
