package eval_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
)

var seed = flag.Uint64("seed", 1, "of the random tables and queries")

// answer is what the plain evaluator expects.
type answer struct {
	matched, total int
	columns        []*column
	rows           []int
}

// plainAnswer evaluates q, after it has given some grouped queries a having.
func plainAnswer(r random, columns []*column, q *query.Query) answer {
	rows := keep(upTo(len(columns[0].cells)), passes(columns, q.Where))
	want := answer{matched: len(rows)}
	var natural []*column
	if q.Distinct || q.Aggregates != nil {
		columns, natural = plainOutput(columns, q, rows)
		if q.Aggregates != nil && r.IntN(3) == 0 {
			q.Having = r.having(q, columns)
		}
		want.columns, rows = columns, keep(upTo(len(columns[0].cells)), passes(columns, q.Having))
	} else {
		for _, name := range q.Select {
			want.columns = append(want.columns, named(columns, name))
		}
	}
	sortRows(rows, columns, q.OrderBy, natural)
	want.total, want.rows = len(rows), rows[min(q.Offset, len(rows)):]
	if q.Limit > 0 {
		want.rows = want.rows[:min(q.Limit, len(want.rows))]
	}
	return want
}

func (want *answer) check(got *query.Result) error {
	if got.Matched != want.matched || got.Total != want.total || len(got.Rows) != len(want.rows) {
		return fmt.Errorf("matched, total, rows: got %d, %d, %d, want %d, %d, %d", got.Matched, got.Total, len(got.Rows), want.matched, want.total, len(want.rows))
	}
	for i, row := range want.rows {
		if got.RowNumbers != nil && got.RowNumbers[i] != row+1 {
			return fmt.Errorf("row %d: got number %d, want %d", i, got.RowNumbers[i], row+1)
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
	for _, size := range []struct{ rows, tables, queries int }{
		{0, 1, 60}, {1, 2, 60}, {9, 8, 60}, {64, 3, 60}, {65, 3, 60}, {300, 6, 60}, {1024, 2, 50}, {1025, 2, 50}, {4500, 2, 40}, {100_000, 1, 12},
	} {
		for table := range size.tables {
			r := random{rand.New(rand.NewPCG(*seed, uint64(size.rows*100+table)))}
			columns := r.columns(size.rows)
			heldWith := map[int]*tabular.Dataset{1: r.dataset(columns), 5: r.dataset(columns)}
			for range size.queries {
				q := r.query(columns)
				want := plainAnswer(r, columns, &q)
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
	for range 40 {
		q := r.query(columns)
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
