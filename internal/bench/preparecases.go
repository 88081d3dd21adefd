package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/rowcall/rowcall/internal/testkit/synth"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/query/recipe"
	"github.com/rowcall/rowcall/tabular"
)

// prepareCase makes one table of several. Both libraries start with the inputs
// loaded and no index, and finish with every new cell in memory.
type prepareCase struct {
	name string
	// inputs holds a table in each file. DuckDB knows them as t0, t1 and so on, and so does the recipe.
	inputs []*dataFile
	recipe recipe.Recipe
	sql    string
	// The answers are compared by the count and the sum of one column for each value of another.
	groupBy, sum string
	target       target
	// copiesInputs is set if the target is to allocate no more than the inputs take.
	copiesInputs bool
}

// preparation is what a prepareCase measured.
type preparation struct {
	comparison
	inputBytes, allocated int64
	copiesInputs          bool
}

func prepareCases(files *catalog) []prepareCase {
	rows := files.main.rows()
	enrich := prepareCase{
		name: "enrich", inputs: []*dataFile{files.main, files.csv("accounts", synth.Holders(rows), synth.WriteCSV)},
		recipe: recipe.Recipe{Name: "made", From: recipe.Table{Input: "t0"}, Steps: []recipe.Step{
			{Enrich: &recipe.Enrich{From: recipe.Table{Input: "t1"}, Key: "Account"}},
		}},
		// rowcall shares the orders' own columns, so DuckDB is not asked to copy them.
		sql:     "SELECT Holder, Segment, Credit FROM t0 LEFT JOIN t1 USING (Account)",
		groupBy: "Segment", sum: "Credit", target: target{2, duckDB},
	}
	stack := prepareCase{name: "stack-twelve", groupBy: "Source", sum: "Amount", copiesInputs: true}
	var tabs recipe.Stack
	var selects []string
	for i := range 12 {
		name := fmt.Sprint("t", i)
		stack.inputs, tabs.Tables = append(stack.inputs, files.orders(rows/12)), append(tabs.Tables, recipe.Table{Input: name, Label: name})
		selects = append(selects, fmt.Sprintf("SELECT '%s' AS Source, * FROM %[1]s", name))
	}
	stack.recipe, stack.sql = recipe.Recipe{Name: "made", Steps: []recipe.Step{{Stack: &tabs}}}, strings.Join(selects, " UNION ALL ")
	return []prepareCase{enrich, stack}
}

func (b *bench) comparePreparations(ctx context.Context, name string, c prepareCase) error {
	p := preparation{comparison: comparison{name: name, target: c.target}, copiesInputs: c.copiesInputs}
	var (
		made  *tabular.Dataset
		times []time.Duration
	)
	for range b.runs {
		made = nil
		before := liveHeap()
		inputs := map[string]tabular.Provider{}
		for i, file := range c.inputs {
			in, err := file.generate()
			if err == nil {
				inputs[fmt.Sprint("t", i)], err = loadRowcall(ctx, loadJob{input: in})
			}
			if err != nil {
				return err
			}
		}
		p.inputBytes = liveHeap() - before
		allocated, start := totalAllocated(), time.Now()
		err := profile(ctx, b.nextProfile(), "first", func() (err error) {
			made, err = prepareRowcallTable(ctx, c.recipe, inputs)
			return err
		})
		if err != nil {
			return err
		}
		times, p.allocated = append(times, time.Since(start)), totalAllocated()-allocated
	}
	p.rows, p.timings = made.Tables()[0].Len(), []timing{{rowcall, median(times)}}
	if b.peers {
		theirs, err := b.prepareDuckTable(ctx, c, made)
		if err != nil {
			return fmt.Errorf("%s: %w", duckDB, err)
		}
		p.timings = append(p.timings, timing{duckDB, theirs})
	}
	b.report.preparations = append(b.report.preparations, p)
	return nil
}

func totalAllocated() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.TotalAlloc)
}

// prepareRowcallTable applies a recipe, and reads a row, which makes it copy every column.
func prepareRowcallTable(ctx context.Context, r recipe.Recipe, inputs map[string]tabular.Provider) (*tabular.Dataset, error) {
	prepared, err := recipe.New(r, inputs, nil)
	if err != nil {
		return nil, err
	}
	made, err := prepared.Dataset(ctx)
	if err == nil {
		made.Tables()[0].Row(0)
	}
	return made, err
}

// prepareDuckTable returns DuckDB's median time, and checks its table against ours.
func (b *bench) prepareDuckTable(ctx context.Context, c prepareCase, ours *tabular.Dataset) (_ time.Duration, err error) {
	db, _, err := startDuckDB(ctx)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	for i, file := range c.inputs {
		in, err := file.generate()
		if err == nil {
			_, err = db.ExecContext(ctx, fmt.Sprintf("CREATE TABLE t%d AS FROM read_csv(?)", i), in.Path)
		}
		if err != nil {
			return 0, err
		}
	}
	var times []time.Duration
	for range b.runs {
		if _, err := db.ExecContext(ctx, "DROP TABLE IF EXISTS made"); err != nil {
			return 0, err
		}
		start := time.Now()
		if _, err := db.ExecContext(ctx, "CREATE TABLE made AS "+c.sql); err != nil {
			return 0, err
		}
		times = append(times, time.Since(start))
	}
	want, err := fetch(db.QueryContext(ctx, fmt.Sprintf("SELECT %q, count(*), fsum(%q) FROM made GROUP BY ALL", c.groupBy, c.sum)))
	if err != nil {
		return 0, err
	}
	result, err := query.Run(ctx, ours, query.Query{GroupBy: query.By(c.groupBy), Aggregates: []query.Aggregate{query.Count(), query.Sum(c.sum)}})
	if err != nil {
		return 0, err
	}
	var got answer
	for _, row := range result.Rows {
		count, _ := row[1].Float64()
		sum, _ := row[2].Float64()
		got = append(got, []any{row[0].String(), count, sum})
	}
	return median(times), order{}.compare(got, want)
}

func (p *page) preparations(rows []preparation) {
	p.begin(len(rows), "Prepared tables", "Each time is a first call, on inputs that are loaded and have no index, until every new cell is in memory.",
		"case", "rows", "inputs", "allocated", "rowcall", string(duckDB), "target", "met")
	for _, c := range rows {
		goal, met := c.target.String(), ""
		if c.copiesInputs {
			// Each row also gets a byte for its label, and 1% is allowed for bookkeeping.
			goal, met = "one copy", p.verdict(c.allocated <= c.inputBytes+c.inputBytes/100+int64(c.rows))
		} else {
			met = p.judge(c.comparison)
		}
		p.row(c.name, spellCount(c.rows), spellBytes(c.inputBytes), spellBytes(c.allocated), spellTime(int64(c.timings[0].time)), c.against(duckDB), goal, met)
	}
}
