package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/query/recipe"
	"github.com/rowcall/rowcall/tabular"
)

// compareRecipes times a case, and adds it to the report.
func (b *bench) compareRecipes(ctx context.Context, name string, c recipeCase) error {
	p := recipeResult{comparison: comparison{name: name, target: c.target}, copiesInputs: c.copiesInputs}
	var (
		made  *tabular.Dataset
		times []time.Duration
	)
	for range b.runs {
		made = nil // lets the last table go
		before := liveHeap()
		inputs := map[string]tabular.Provider{}
		for i, file := range c.inputs {
			dataset, err := file.load(ctx)
			if err != nil {
				return err
			}
			inputs[inputName(i)] = dataset
		}
		p.inputBytes = liveHeap() - before
		allocated, start := totalAllocated(), time.Now()
		err := profile(ctx, b.nextProfile(), "first", func() (err error) {
			made, err = applyRecipe(ctx, c.recipe, inputs)
			return err
		})
		if err != nil {
			return err
		}
		times, p.allocated = append(times, time.Since(start)), totalAllocated()-allocated
	}
	p.rows, p.timings = made.Tables()[0].Len(), []timing{{rowcall, median(times)}}
	if b.peers {
		theirs, err := b.timeDuckRecipe(ctx, c, made)
		if err != nil {
			return fmt.Errorf("%s: %w", duckDB, err)
		}
		p.timings = append(p.timings, timing{duckDB, theirs})
	}
	b.report.recipes = append(b.report.recipes, p)
	return nil
}

// applyRecipe applies a recipe, and reads a row, which makes it copy every column.
func applyRecipe(ctx context.Context, r recipe.Recipe, inputs map[string]tabular.Provider) (*tabular.Dataset, error) {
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

// timeDuckRecipe returns DuckDB's median time, and checks its table against ours.
func (b *bench) timeDuckRecipe(ctx context.Context, c recipeCase, ours *tabular.Dataset) (_ time.Duration, err error) {
	db, _, err := startDuckDB(ctx)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	for i, file := range c.inputs {
		in, err := file.generate()
		if err == nil {
			_, err = db.ExecContext(ctx, "CREATE TABLE "+inputName(i)+" AS FROM read_csv(?)", in.Path)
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
	return median(times), checkRecipe(ctx, c, ours, db)
}

// checkRecipe compares rowcall's table with the one that DuckDB has made.
func checkRecipe(ctx context.Context, c recipeCase, ours *tabular.Dataset, db *duck) error {
	want, err := fetch(db.QueryContext(ctx, fmt.Sprintf("SELECT %q, count(*), fsum(%q) FROM made GROUP BY ALL", c.groupBy, c.sum)))
	if err != nil {
		return err
	}
	result, err := query.Run(ctx, ours, query.Query{GroupBy: query.By(c.groupBy), Aggregates: []query.Aggregate{query.Count(), query.Sum(c.sum)}})
	if err != nil {
		return err
	}
	var got answer
	for _, row := range result.Rows {
		count, _ := row[1].Float64()
		sum, _ := row[2].Float64()
		got = append(got, []any{row[0].String(), count, sum})
	}
	return order{}.compare(got, want)
}
