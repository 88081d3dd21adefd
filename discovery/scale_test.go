package discovery_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/tabular"
)

// manyTables returns tables of 20 rows that all share four columns, and have
// four more and a name from a vocabulary of 5,000 made-up words.
func manyTables(n int) []*tabular.Table {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := make([]string, 5000)
	for i := range vocabulary {
		for range 4 {
			vocabulary[i] += string([]byte{"bdfgklmnprstvz"[random.IntN(14)], "aeiou"[random.IntN(5)]})
		}
	}
	word := func() string { return vocabulary[random.IntN(len(vocabulary))] }
	subjects := strings.Fields("orders customers invoices shipments products employees tickets payments")
	tables := make([]*tabular.Table, n)
	for i := range tables {
		content := fmt.Appendf(nil, "ID,Region,Date,Amount,%s name,%s code,%s status,%s count\n", word(), word(), word(), word())
		for row := range 20 {
			content = fmt.Appendf(content, "R-%d,%s,2026-03-%02d,%d.5,%s %s,%s,open,%d\n",
				100_000+20*i+row, []string{"North", "South"}[row%2], row+1, row, word(), word(), word(), random.IntN(5000))
		}
		tables[i] = table(word()+" "+subjects[i%len(subjects)], string(content))
	}
	return tables
}

func spread(tables []*tabular.Table, perSource int) (kb *discovery.KnowledgeBase, first *changing) {
	kb = discovery.New(nil)
	for group := range slices.Chunk(tables, perSource) {
		source := newChanging(internal(group[0].Name()+".xlsx", group...))
		if kb.Add(source); first == nil {
			first = source
		}
	}
	return kb, first
}

func TestCommonSubjectsInOtherWords(t *testing.T) {
	kb, _ := spread(manyTables(400), 1)
	for _, question := range []string{"Which clients grumble?", "invocies for Zorblatt", "anything from the north"} {
		expect(t, kb, question, "choices")
	}
}

// Indexing allocates for every word, so allocations show how much was indexed.
func TestReplacingASourceIndexesOnlyThatSource(t *testing.T) {
	tables := manyTables(400)
	cost := func(sources int) float64 {
		kb, first := spread(tables[:sources], 1)
		versions, i := []*tabular.Dataset{internal("a", tables[0]), internal("b", tables[1])}, 0
		ask := func() { must(kb.Find(t.Context(), "the", nil)) }
		return testing.AllocsPerRun(4, func() { i++; first.Store(versions[i%2]); ask() }) - testing.AllocsPerRun(4, ask)
	}
	if few, many := cost(40), cost(400); few < 20 || many > 2*few {
		t.Errorf("a replacement takes %v allocations among 40 sources, and %v among 400", few, many)
	}
}

func BenchmarkFind(b *testing.B) {
	tables := manyTables(10_000)
	for _, perSource := range []int{1, 100} {
		kb, _ := spread(tables, perSource)
		for _, q := range [][2]string{
			{"common_words", "What is the total amount of open orders by region and status in the North in 2026?"},
			{"id", "Who has R-299999?"},
			{"typos", "How many invocies and shipmnets does Zorblatt have?"},
		} {
			b.Run(fmt.Sprintf("sources=%d/%s", len(tables)/perSource, q[0]), func(b *testing.B) {
				if must(kb.Find(b.Context(), q[1], nil)).Outcome == discovery.None {
					b.Fatal("nothing was found")
				}
				for b.Loop() {
					must(kb.Find(b.Context(), q[1], nil))
				}
			})
		}
	}
}

// BenchmarkReplace replaces one source and asks a question. Compare it with
// the "id" case of BenchmarkFind, and with indexing every source.
func BenchmarkReplace(b *testing.B) {
	tables := manyTables(10_000)
	b.Run("one", func(b *testing.B) {
		kb, first := spread(tables, 1)
		must(kb.Find(b.Context(), "orders", nil))
		for i := 0; b.Loop(); i++ {
			first.Store(internal("replaced.xlsx", tables[i%2]))
			must(kb.Find(b.Context(), "Who has R-299999?", nil))
		}
	})
	b.Run("all", func(b *testing.B) {
		for b.Loop() {
			kb, _ := spread(tables, 1)
			must(kb.Find(b.Context(), "Who has R-299999?", nil))
		}
	})
}

func BenchmarkIndexMillionRows(b *testing.B) {
	source := ledger(1_000_000)
	before := heapMB()
	var kb *discovery.KnowledgeBase
	for b.Loop() {
		kb = base(source)
		if must(kb.Find(b.Context(), "TX-9999991", nil)).Outcome != discovery.Match {
			b.Fatal("the last row was not found")
		}
	}
	b.ReportMetric(heapMB()-before, "MB-kept")
	runtime.KeepAlive(kb)
}
