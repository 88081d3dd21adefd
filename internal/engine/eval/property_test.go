package eval_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/rowcall/rowcall/internal/engine/eval"
	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/index"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
)

var seed = flag.Uint64("seed", 1, "of the random tables and queries")

// answer is what the plain evaluator expects.
type answer struct {
	matched, total int
	columns        []*column
	rows           []int
	from           []int // the table's row behind each of those of columns
}

// plainAnswer makes up a query part by part, and evaluates each part as it goes.
// It has unpivot and up to so many steps in each of derive and then, unless that is 0.
func plainAnswer(r random, columns []*column, steps int) (q query.Query, want answer) {
	if want.from = upTo(len(columns[0].cells)); steps > 0 && r.IntN(5) == 0 {
		q.Unpivot = r.unpivot()
		columns, want.from = plainUnpivot(columns, q.Unpivot)
	}
	rows := upTo(len(want.from))
	addSteps := func(list *[]query.Step, prefix string, functions plan.Words) {
		for i := range r.IntN(steps + 1) {
			if s, ok := r.step(prefix+strconv.Itoa(i), functions, columns); ok {
				*list, columns = append(*list, s), append(slices.Clip(columns), plainStep(columns, s, rows))
			}
		}
	}
	addSteps(&q.Derive, "d", vocabulary.RowFunctions)
	// Steps are named as often as all the table's columns together.
	r.query(&q, slices.Concat(columns, slices.Repeat(columns[len(columns)-len(q.Derive):], 4)))
	rows = keep(rows, passes(columns, q.Where))
	want.matched = len(rows)
	if q.Distinct || q.Aggregates != nil {
		var natural []*column
		columns, natural = plainOutput(columns, &q, rows)
		rows, want.columns = upTo(len(columns[0].cells)), columns
		slices.SortStableFunc(rows, compareRows(natural, nil))
	} else {
		for _, name := range q.Select {
			want.columns = append(want.columns, named(columns, name))
		}
	}
	addSteps(&q.Then, "t", slices.Concat(vocabulary.RowFunctions, vocabulary.WindowFunctions, vocabulary.WindowFunctions))
	want.columns = slices.Concat(want.columns, columns[len(columns)-len(q.Then):])
	if (q.Aggregates != nil || q.Then != nil) && r.IntN(3) == 0 {
		q.Having = r.having(columns)
	}
	rows = keep(rows, passes(columns, q.Having))
	var by []*column
	for i := range r.IntN(3) {
		q.OrderBy = append(q.OrderBy, r.order(columns))
		by = append(by, named(columns, q.OrderBy[i].Column))
	}
	slices.SortStableFunc(rows, compareRows(by, q.OrderBy))
	if r.IntN(5) == 0 {
		q.LimitPer = query.LimitPer{Rows: pick(r, 1, 3), Within: []string{pick(r, columns...).name, pick(r, columns...).name}[r.IntN(2):]}
		rows = plainLimitPer(columns, q.LimitPer, rows)
	}
	want.total, want.rows = len(rows), rows[min(q.Offset, len(rows)):]
	if q.Limit > 0 {
		want.rows = want.rows[:min(q.Limit, len(want.rows))]
	}
	return q, want
}

func (want *answer) check(got *query.Result) error {
	if got.Matched != want.matched || got.Total != want.total || len(got.Rows) != len(want.rows) {
		return fmt.Errorf("matched, total, rows: got %d, %d, %d, want %d, %d, %d", got.Matched, got.Total, len(got.Rows), want.matched, want.total, len(want.rows))
	}
	for i, row := range want.rows {
		if got.RowNumbers != nil && got.RowNumbers[i] != want.from[row]+1 {
			return fmt.Errorf("row %d: got number %d, want %d", i, got.RowNumbers[i], want.from[row]+1)
		}
		for j, c := range want.columns {
			v, text := got.Rows[i][j], spelling(c.cells[row])
			if v.String() != text && (v.Type() != tabular.Number || text == "" || rat(v.String()).Cmp(rat(text)) != 0) {
				return fmt.Errorf("row %d, column %d: got %q, want %q", i, j, v, text)
			}
		}
	}
	return nil
}

func TestAgainstPlainEvaluator(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	// The sizes lie around a word, a block, and the least work for several cores.
	for _, size := range []struct{ rows, tables, queries, steps int }{
		{0, 1, 60, 0}, {1, 2, 60, 0}, {9, 8, 60, 0}, {64, 3, 60, 0}, {65, 3, 60, 0}, {300, 6, 60, 0}, {1024, 2, 50, 0}, {1025, 2, 50, 0}, {4500, 2, 40, 0}, {100_000, 1, 12, 0},
		{0, 1, 60, 3}, {1, 2, 60, 3}, {9, 12, 100, 4}, {65, 8, 80, 4}, {300, 4, 50, 3}, {1025, 2, 25, 3}, {9000, 1, 8, 2},
	} {
		for table := range size.tables {
			r := random{rand.New(rand.NewPCG(*seed, uint64(size.rows*1000+size.steps*100+table)))}
			columns := r.columns(size.rows)
			heldWith := map[int]*tabular.Dataset{1: r.dataset(columns), 5: r.dataset(columns)}
			for range size.queries {
				q, want := plainAnswer(r, columns, size.steps)
				for cores, dataset := range heldWith {
					runtime.GOMAXPROCS(cores)
					got, err := query.Run(t.Context(), dataset, q)
					if err == nil {
						err = want.check(got)
					}
					if err != nil {
						text, _ := q.MarshalJSON()
						t.Fatalf("table %d of %d rows, on %d cores: %v\n%s", table, size.rows, cores, err, text)
					}
				}
			}
		}
	}
}

// The first query on a long text column scans it, and later ones use an index.
func TestFirstAndLaterCallsAgainstPlainEvaluator(t *testing.T) {
	r := random{rand.New(rand.NewPCG(*seed, 1))}
	for range 40 {
		c := &column{name: "text", typ: scalar.Text, like: pick(r, "word", "name"), caseSensitive: r.IntN(4) == 0, cells: make([]*cell, 3000)}
		for row, spread := 0, pick(r, 3, 700, 100_000); row < len(c.cells); row++ {
			c.cells[row] = pick(r, nil, r.value(c, spread), r.value(c, spread), r.value(c, spread), r.value(c, spread), r.value(c, spread))
		}
		for range 6 {
			columns := []*column{c}
			q := query.Query{Where: pick(r, query.And(), r.condition(columns, 0), query.Eq("text", r.literal(c))), Limit: pick(r, 1, 20, 2900)}
			rows := keep(upTo(len(c.cells)), passes(columns, q.Where))
			if q.Where.Op == "" {
				q.OrderBy = []query.Order{r.order(columns)}
				slices.SortStableFunc(rows, compareRows(columns, q.OrderBy))
			}
			want := answer{len(rows), len(rows), columns, rows[:min(q.Limit, len(rows))], upTo(len(c.cells))}
			dataset := r.dataset(columns)
			var notes []string
			for call := range 3 {
				got, err := query.Run(t.Context(), dataset, q)
				if err == nil {
					err = want.check(got)
				}
				if err != nil || (call > 0 && len(got.Notes) != len(notes)) {
					t.Fatalf("call %d of %+v: %v, %q", call, q, err, notes)
				}
				notes = got.Notes
			}
		}
	}
}

// The first query for a number in a long column scans it. Later ones use a hash
// table if the numbers lie far apart, and otherwise the classes.
func TestLookupsOfNumbersAgainstPlainEvaluator(t *testing.T) {
	r := random{rand.New(rand.NewPCG(*seed, 2))}
	for _, spread := range []int{2, 700, 100_000} {
		name := pick(r, "whole", "money", "float")
		c := &column{name: name, typ: scalar.Number, like: name, cells: make([]*cell, 33_000)}
		for row := range c.cells {
			c.cells[row] = pick(r, nil, r.value(c, spread), r.value(c, 1+spread/50))
		}
		columns := []*column{c}
		dataset := r.dataset(columns)
		for range 6 {
			sought := cmp.Or(pick(r, c.cells...), r.value(c, spread))
			q := query.Query{Where: query.Eq(name, sought.text), Limit: 20}
			if r.IntN(3) == 0 {
				q.Where = query.Not(q.Where)
			}
			rows := keep(upTo(len(c.cells)), passes(columns, q.Where))
			want := answer{len(rows), len(rows), columns, rows[:min(q.Limit, len(rows))], upTo(len(c.cells))}
			got, err := query.Run(t.Context(), dataset, q)
			if err == nil {
				err = want.check(got)
			}
			if err != nil {
				t.Fatalf("%s among %d values like %s: %v", sought.text, spread, c.like, err)
			}
		}
	}
}

// A row whose step has an invalid operand stays out of the sum, also where that column has merged cells.
func TestSumOfAStepOnMergedAndInvalidCells(t *testing.T) {
	a, b := &column{name: "a", typ: scalar.Number}, &column{name: "b", typ: scalar.Number}
	merged := withMerge(numberCell(rat("5")), "0")
	a.cells = []*cell{numberCell(rat("10")), numberCell(rat("20")), numberCell(rat("400")), numberCell(rat("3000"))}
	b.cells = []*cell{merged, merged, b.textCell("TBD"), nil}
	var q query.Query
	if err := q.UnmarshalJSON([]byte(`{"derive": [{"as": "net", "fn": "subtract", "of": ["a", "b"]}], "aggregates": [{"fn": "sum", "column": "net"}]}`)); err != nil {
		t.Fatal(err)
	}
	got, err := query.Run(t.Context(), random{rand.New(rand.NewPCG(1, 1))}.dataset([]*column{a, b}), q)
	if err != nil || got.Rows[0][0].String() != "3025" {
		t.Errorf("got %+v, %v; want 3025", got, err)
	}
}

// Rows that come from one merged cell count once in a mean, also where a step on the way has no value.
func TestMeanOfAStepOnMergedCellsAndAnEmptyStep(t *testing.T) {
	merged := withMerge(numberCell(rat("-6")), "0")
	a := &column{name: "a", typ: scalar.Number, cells: []*cell{merged, merged, merged, numberCell(rat("1"))}}
	var q query.Query
	if err := q.UnmarshalJSON([]byte(`{"derive": [{"as": "b", "fn": "bin", "of": ["a", "a"]}, {"as": "c", "fn": "add", "of": ["a", "b"]}], "aggregates": [{"fn": "avg", "column": "c"}]}`)); err != nil {
		t.Fatal(err)
	}
	got, err := query.Run(t.Context(), random{rand.New(rand.NewPCG(1, 1))}.dataset([]*column{a}), q)
	if err != nil || got.Rows[0][0].String() != "-2" {
		t.Errorf("got %+v, %v; want -2", got, err)
	}
}

// The sums of very many groups are kept in 32 bits, but only if all fit.
func TestSumsOfManyGroups(t *testing.T) {
	const rows, groups = 350_000, 70_000
	for _, largest := range []int32{1000, 1<<28 - 1, 999_999_999} {
		keys := &columnar.Cells{Type: scalar.Number, Len: rows, Narrow: make([]int32, rows)}
		terms := &columnar.Cells{Type: scalar.Number, Len: rows, Narrow: make([]int32, rows)}
		want := make([]int64, groups)
		for row := range int32(rows) {
			keys.Narrow[row], terms.Narrow[row] = row%groups, (largest-row%997)*(1-row%2*2)
			want[row%groups] += int64(terms.Narrow[row])
		}
		all, by := eval.AllRows(rows), eval.NewColumn(index.New(keys))
		g := eval.Group(t.Context(), all, []*eval.Column{by})
		shown, sums := g.Key(by), g.Sum(t.Context(), all, eval.NewColumn(index.New(terms)))
		for group := range g.Used.All() {
			if key, _ := shown.Key(group); sums.Value(group).String() != strconv.FormatInt(want[key], 10) {
				t.Fatalf("terms up to %d: group %d has the sum %s, want %d", largest, key, sums.Value(group), want[key])
			}
		}
	}
}

// fuse is a context that ends after it has been asked a number of times.
type fuse struct {
	context.Context
	left atomic.Int64
}

func (f *fuse) Err() error {
	if f.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestEndedContextGivesNoAnswer(t *testing.T) {
	r := random{rand.New(rand.NewPCG(*seed, 0))}
	columns := r.columns(70_000)
	dataset := r.dataset(columns)
	few := r.columns(9) // of the same names and types, and quick for the plain evaluator
	for range 40 {
		q, _ := plainAnswer(r, few, 2)
		q.Having = query.Condition{}
		q.Limit = 10
		ctx := &fuse{Context: t.Context()}
		for range 2 { // the first call asks more often, while it waits for indexes
			ctx.left.Store(1 << 40)
			if _, err := query.Run(ctx, dataset, q); err != nil {
				t.Fatal(err)
			}
		}
		asked := 1<<40 - ctx.left.Load()
		for range 6 {
			ctx.left.Store(r.Int64N(asked))
			if _, err := query.Run(ctx, dataset, q); !errors.Is(err, context.Canceled) {
				t.Fatalf("%+v: got %v, want the context's error", q, err)
			}
		}
	}
}
