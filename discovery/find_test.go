package discovery_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
)

func TestQuestions(t *testing.T) {
	kb := base(office()...)
	for line := range strings.Lines(string(must(os.ReadFile("testdata/questions.txt")))) {
		fields := strings.Split(strings.TrimSpace(line), " | ")
		if len(fields) < 2 || strings.HasPrefix(line, "#") {
			continue
		}
		question, outcome, want := fields[0], discovery.Outcome(fields[1]), fields[2:]
		result := must(kb.Find(t.Context(), question, nil))
		var got []string
		for _, c := range result.Candidates {
			got = append(got, c.Source+" / "+c.Table)
		}
		first := slices.Sorted(slices.Values(got[:min(len(got), len(want))]))
		if result.Outcome != outcome || !slices.Equal(first, want) || len(got) > 5 || outcome == discovery.None && got != nil {
			t.Errorf("%s\n got %s %q\nwant %s %q", question, result.Outcome, got, outcome, want)
		}
	}
}

func TestOneTable(t *testing.T) {
	kb := base(csvFile("orders.csv", "Region,Amount\nNorth,10\nSouth,20\n"))
	expect(t, kb, "How many orders are there?", "match orders.csv / orders")
	expect(t, kb, "total amount by region", "match orders.csv / orders")
	expect(t, kb, "Who wrote Middlemarch?", "none")
	expect(t, discovery.New(nil), "How many orders are there?", "none")
}

// Of tables with the same columns, the one with the shorter name must not win by that alone.
func TestLookalikesAreChoices(t *testing.T) {
	for _, other := range []string{"orders archive", "orders (old)", "orders last year", "Copy of orders", "orders_north_america"} {
		kb := base(csvFile("orders.csv", "Date,Amount\n2026-01-05,10\n"), csvFile(other+".csv", "Date,Amount\n2025-01-05,20\n"))
		contains(t, call(t.Context(), must(kb.Tools(nil)), "tables_find", `{"question":"orders"}`), `"outcome":"choices"`, `"orders.csv"`, other)
		expect(t, kb, "total amount of orders in 2025", "match "+other+".csv / "+other)
	}
}

func TestThePeriodInANameSettlesIt(t *testing.T) {
	for _, c := range []struct{ first, second, open, settled string }{
		{"sales_jan", "sales_feb", "sales by region", "February sales by region"},
		{"Q1 sales", "Q2 sales", "sales by region", "sales by region in q2"},
		{"SalesFY2025", "SalesFY2026", "sales by region", "2026 sales"},
		{"2025年销售", "2026年销售", "2026年以前的销售总额", "2026年的销售总额是多少"},
		{"売上2025", "売上2026", "今年の売上は？", "２０２６年の売上は？"},
	} {
		kb := base(csvFile(c.first+".csv", "Region,Amount\nNorth,1\n"), csvFile(c.second+".csv", "Region,Amount\nNorth,2\n"))
		expect(t, kb, c.open, "choices")
		expect(t, kb, c.settled, "match "+c.second+".csv / "+c.second)
	}
}

func TestAWordThatOnlyStartsAlikeIsNoMatch(t *testing.T) {
	expect(t, base(csvFile("cars.csv", "Plate\nXK-1\n")), "How many carpets?", "choices")
}

func TestAStrangeSubjectIsNoMatch(t *testing.T) {
	kb := base(
		csvFile("staff.csv", "Name,Age,Country\nAda,36,France\nBo,41,Peru\n"),
		csvFile("faq.csv", "Topic,Answer\nReturns,30 days with receipt\nWarranty,Two years\n"),
	)
	expect(t, kb, "What is the age of the universe?", "none")
	expect(t, kb, "What is the capital of France?", "choices")
	expect(t, kb, "List the names and ages of all singers", "choices")
	expect(t, kb, "Who lives in France?", "match staff.csv / staff")
	expect(t, kb, "What is your return policy?", "match faq.csv / faq")
}

func TestAYearSettlesItAmongManyWorkbooks(t *testing.T) {
	kb := discovery.New(nil)
	for i := range 200 {
		tab := table(fmt.Sprintf("Ledger%c%c", 'A'+i/26, 'a'+i%26), "Entry,Debit\nrent,10\n")
		kb.Add(internal("books 2025.xlsx", tab), internal("books 2026.xlsx", tab))
	}
	kb.Add(office()[:2]...)
	expect(t, kb, "order amount by region", "choices")
	expect(t, kb, "order amount by region for 2026", "match Sales 2026.xlsx / Orders")
}

func TestDescriptionsAndAliases(t *testing.T) {
	load := func(name string, opts source.Options) tabular.Provider {
		return must(source.Load(t.Context(), source.Bytes(name+".csv", []byte("k,v\na,1\n")), &opts))
	}
	kb := base(
		load("t1", source.Options{Description: "Greenhouse humidity readings"}),
		load("t2", source.Options{Tables: map[string]source.TableOptions{"t2": {Description: "Forklift inspections"}}}),
		load("t3", source.Options{Tables: map[string]source.TableOptions{"t3": {Aliases: []string{"donors"}}}}),
		load("t4", source.Options{Columns: map[string]source.ColumnOptions{"v": {Description: "Rainfall in millimetres"}}}),
		load("t5", source.Options{Columns: map[string]source.ColumnOptions{"v": {Aliases: []string{"churn"}}}}),
	)
	for i, question := range []string{"humidity in the greenhouse", "forklifts inspected", "how many donors", "total rainfall", "average churn"} {
		expect(t, kb, question, fmt.Sprintf("match t%d.csv / t%[1]d", i+1))
	}
}

func TestTitlesNotesAndSections(t *testing.T) {
	kb := base(append(office(),
		csvFile("export1.csv", "Acme plc: revenue by segment\n\nSegment,FY2025,FY2026\nMarine,1,2\nRail,3,4\n"),
		csvFile("export2.csv", "Day,Level\n2026-01-05,3\n2026-01-06,4\n\nSource: the harbour's tide gauge\n"),
		csvFile("export3.csv", "Line,Jan,Feb\nPremises,,\nRent,4,5\nCleaning,6,7\nProfessional advice,,\nAudit,8,9\nLegal,1,2\n"),
	)...)
	for i, question := range []string{"Acme's revenue", "tide gauge", "professional advice"} {
		expect(t, kb, question, fmt.Sprintf("match export%d.csv / export%[1]d", i+1))
	}
}

func TestSimilarTabsAreOneMatch(t *testing.T) {
	var months []*tabular.Table
	for i, month := range strings.Fields("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec") {
		months = append(months, table(month, fmt.Sprintf("Vendor,Paid,Ref\nStaples,%d,EX-%d\n", i, 400+i)))
	}
	book := approved("Expenses.xlsx", months...)
	kb := base(book, csvFile("trucks.csv", "Plate\nXK-1\n"))
	for question, want := range map[string]string{
		"Which vendor did we pay most?": "All tabs", "EX-405": "All tabs", "May I see the expenses?": "All tabs",
		"expenses in March": "Mar", "expenses in may": "May", "Sept vendors": "Sep",
		"expenses in March and April": "All tabs", "expenses since March": "All tabs", "March's share of expenses": "All tabs",
	} {
		expect(t, kb, question, "match Expenses.xlsx / "+want)
	}
	contains(t, call(t.Context(), must(kb.Tools(nil)), "tables_query", `{"source":"Expenses.xlsx","table":"All tabs","aggregates":{"fn":"sum","column":"Paid"}}`), "[[66]]", "Jan")

	// With no rule for All tabs, a view has only its tabs to offer.
	rules := []tabular.Rule{{Table: "Jan", Open: true}, {Table: "Feb", Open: true}, {Table: "Mar", Open: true}}
	expect(t, base(must(tabular.NewView(book, rules...))), "Which vendor did we pay most?", "choices")
	kb = base(must(tabular.NewView(book, append(rules, tabular.Rule{Table: "All tabs", Open: true})...)))
	expect(t, kb, "Which vendor did we pay most?", "match Expenses.xlsx / All tabs")
	expect(t, kb, "expenses in February", "match Expenses.xlsx / Feb")
	expect(t, kb, "expenses in June", "match Expenses.xlsx / All tabs")
}

func TestAQuestionThatNamesColumnsFindsTheirTable(t *testing.T) {
	kb := base(csvFile("t.csv", "Date,High,Low,Volume,Count\n2026-01-05,3,1,20,4\n"), csvFile("trucks.csv", "Plate\nXK-1\n"))
	for _, question := range []string{
		"Find the correlation between the 'High' and 'Low' columns",
		"is there a linear relationship between high and low",
		"Perform feature engineering and normalise the count column with a Box-Cox transformation",
		"Using the interquartile method, flag anomalies in volume and report the skew of the sample",
	} {
		if found := must(kb.Find(t.Context(), question, nil)); found.Outcome == discovery.None || found.Candidates[0].Table != "t" {
			t.Errorf("%q gave %s", question, brief(found))
		}
	}
}

func TestAnAliasThatFindsAColumnCanQueryIt(t *testing.T) {
	opts := &source.Options{Columns: map[string]source.ColumnOptions{"v": {Aliases: []string{"churn"}}}}
	tools := must(base(must(source.Load(t.Context(), source.Bytes("t.csv", []byte("k,v\na,4\n")), opts))).Tools(nil))
	contains(t, call(t.Context(), tools, "tables_find", `{"question":"total churn"}`), `"outcome":"match"`)
	contains(t, call(t.Context(), tools, "tables_query", `{"source":"t.csv","aggregates":{"fn":"sum","column":"churn"}}`), "[[4]]")
}

// ledger returns a table whose IDs, numbers and names are all distinct.
func ledger(rows int) *tabular.Dataset {
	content := []byte("Ref,Serial,Holder,Kind,Sum\n")
	for i := range rows - 1 {
		content = fmt.Appendf(content, "TX-%07d,%d,Holder %d,%c,%d.25\n", i, 50_000_000+i, i, 'a'+i%5, i%1000)
	}
	return csvFile("ledger.csv", string(content)+"TX-9999991,81234567,Zofia Brandvold,a,1.25\n")
}

func TestLastRowOfALargeTable(t *testing.T) {
	kb := base(append(office(), ledger(100_000))...)
	for _, question := range []string{"TX-9999991", "what is 81234567?", "anything on Zofia Brandvold", "Brandvold"} {
		expect(t, kb, question, "match ledger.csv / ledger")
	}
	expect(t, kb, "what is 81234568?", "none")
}

func TestFollowsVersions(t *testing.T) {
	live := newChanging(nil)
	kb := base(live, csvFile("trucks.csv", "Plate,Make\nXK-1,Volvo\n"))
	if result := expect(t, kb, "beehives", "none"); len(result.Problems) != 1 || !errors.Is(result.Problems[0], tabular.ErrNotReady) {
		t.Errorf("problems: %v", result.Problems)
	}
	// Enough rounds that removed tables are swept, and their places used again.
	for i := range 20 {
		live.Store(csvFile("beehives.csv", fmt.Sprintf("Hive,Keeper\n%d,Ada\n", 7000+i)))
		expect(t, kb, fmt.Sprint(7000+i), "match beehives.csv / beehives")
		expect(t, kb, fmt.Sprint(7000+i-1), "none")
		expect(t, kb, "Volvo", "match trucks.csv / trucks")
	}
	kb.Add(live)
	expect(t, kb, "beehives", "match beehives.csv / beehives")
	if !kb.Remove(live) || kb.Remove(live) || kb.Remove(nil) {
		t.Error("Remove should report true once")
	}
	expect(t, kb, "beehives", "none")
	kb.Add(live)
	expect(t, kb, "beehives", "match beehives.csv / beehives")
}

func TestFollowsASource(t *testing.T) {
	live := must(source.Open(t.Context(), source.Bytes("fleet.csv", []byte("Plate\nXK-1\n")), nil))
	defer func() { _ = live.Close() }()
	kb := base(live)
	expect(t, kb, "XK-1", "match fleet.csv / fleet")
	if err := live.Replace(t.Context(), source.Bytes("fleet.csv", []byte("Plate,Mileage\nZB-77,120\n"))); err != nil {
		t.Fatal(err)
	}
	expect(t, kb, "XK-1", "none")
	expect(t, kb, "mileage of ZB-77", "match fleet.csv / fleet")
	contains(t, call(t.Context(), outside(kb), "tables_find", `{"question":"fleet"}`), `"outcome":"none"`)
	live.SetApproved(true)
	contains(t, call(t.Context(), outside(kb), "tables_find", `{"question":"fleet"}`), `"outcome":"match"`)
}

func TestBadSourcesDoNotBreakTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		broken := errors.New("disk on fire")
		kb := base(nil, (*tabular.Dataset)(nil), internal("empty.xlsx"),
			providerFunc(func(context.Context) (*tabular.Dataset, error) { return nil, broken }),
			providerFunc(func(context.Context) (*tabular.Dataset, error) { return nil, nil }),
			providerFunc(func(ctx context.Context) (*tabular.Dataset, error) { <-ctx.Done(); return nil, ctx.Err() }),
			csvFile("trucks.csv", "Plate,Make\nXK-1,Volvo\n"))
		result := expect(t, kb, "how many trucks", "match trucks.csv / trucks")
		if len(result.Problems) != 4 || !errors.Is(errors.Join(result.Problems...), broken) {
			t.Errorf("problems: %v", result.Problems)
		}
		text := call(t.Context(), must(kb.Tools(nil)), "tables_find", `{"question":"trucks"}`)
		contains(t, text, `"outcome":"match"`, "4 of the sources could not be searched")
		if strings.Contains(text, "fire") {
			t.Errorf("a model sees the cause: %s", text)
		}
	})
}

// Each source takes a second, so only those asked side by side answer within the two allowed.
func TestSlowSourcesAreAskedTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		kb, trucks := discovery.New(nil), table("trucks", "Plate\nXK-1\n")
		for i := range 300 {
			d := internal(fmt.Sprint("depot ", 5000+i), trucks)
			kb.Add(providerFunc(func(ctx context.Context) (*tabular.Dataset, error) {
				<-time.After(time.Second)
				return d, ctx.Err()
			}))
		}
		if result := expect(t, kb, "trucks at 5299", "match depot 5299 / trucks"); len(result.Problems) > 0 {
			t.Errorf("%d sources were left out", len(result.Problems))
		}
	})
}

// explodes returns a provider that panics, or that blocks until the channel is closed if there is one.
func explodes(blocked chan struct{}) tabular.Provider {
	return providerFunc(func(context.Context) (*tabular.Dataset, error) {
		if blocked != nil {
			<-blocked
		}
		panic("boom")
	})
}

func TestAHostFunctionThatPanicsOrBlocks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		blocked := make(chan struct{})
		defer close(blocked)
		trucks := csvFile("trucks.csv", "Plate\nXK-1\n")
		for _, bad := range []tabular.Provider{explodes(nil), explodes(blocked)} {
			fail := func(ctx context.Context) error { _, err := bad.Dataset(ctx); return err }
			embedding := discovery.New(&discovery.Options{Embed: func(ctx context.Context, _ []string) ([][]float32, error) { return nil, fail(ctx) }})
			admitting := discovery.New(nil)
			put(t, admitting, csvFile("hives.csv", "Hive\nA\n"), func(ctx context.Context) (bool, error) { return true, fail(ctx) })
			for name, kb := range map[string]*discovery.KnowledgeBase{"provider": base(bad), "Embed": embedding, "admit": admitting} {
				kb.Add(trucks)
				if result := expect(t, kb, "XK-1", "match trucks.csv / trucks"); len(result.Problems) != 1 {
					t.Errorf("%s: problems: %v", name, result.Problems)
				}
				ctx, cancel := context.WithTimeout(t.Context(), time.Second)
				start := time.Now()
				if _, err := kb.Find(ctx, "XK-1", nil); time.Since(start) > time.Second {
					t.Errorf("%s: Find outlasted its deadline, and gave %v", name, err)
				}
				cancel()
			}
		}
	})
}

func TestChoicesCountTheRest(t *testing.T) {
	kb, orders := discovery.New(nil), table("Orders", "Region,Amount\nNorth,1\n")
	for n := 1; n <= 250; n++ {
		kb.Add(internal("shop.xlsx", orders))
		if more := must(kb.Find(t.Context(), "orders by region", nil)).More; more != max(0, n-5) {
			t.Fatalf("of %d tables, %d more", n, more)
		}
	}
}

func TestCancelled(t *testing.T) {
	kb := base(office()...)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := kb.Find(ctx, "invoices", nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expect(t, kb, "invoices", "match Finance.xlsx / Invoices")
}

func TestConcurrentUse(t *testing.T) {
	versions := []*tabular.Dataset{csvFile("hives.csv", "Hive\nA\n"), csvFile("hives.csv", "Hive,Keeper\nB,Ada\n")}
	live := newChanging(versions[0])
	kb := base(append(office(), live)...)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			guest := csvFile("guests.csv", "Guest\nBo\n")
			for i := range 100 {
				live.Store(versions[i%2])
				kb.Add(guest)
				expect(t, kb, "hives", "match hives.csv / hives")
				expect(t, kb, "Is INV-7002 paid?", "match Finance.xlsx / Invoices")
				kb.Remove(guest)
			}
		})
	}
	wg.Wait()
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"", "orders in 2025", "\xff\xfe", "金卡1年以前", "ǅİſ́ of 1", strings.Repeat("é7 Ab", 2000)} {
		f.Add(seed)
	}
	kb := base(office()...)
	f.Fuzz(func(t *testing.T, text string) {
		named := internal(text, table("t", "a\nb\n"))
		kb.Add(named)
		defer kb.Remove(named)
		result := must(kb.Find(t.Context(), text, nil))
		if n := len(result.Candidates); n > 5 || (n == 0) != (result.Outcome == discovery.None) {
			t.Errorf("%s with %d candidates", result.Outcome, n)
		}
	})
}
