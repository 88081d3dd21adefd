package main

import (
	"fmt"
	"strings"

	"github.com/rowcall/rowcall/internal/testkit/synth"
	"github.com/rowcall/rowcall/query/recipe"
)

// recipeCase makes one table of several. Both libraries start with the inputs
// loaded and no index, and finish with every new cell in memory.
type recipeCase struct {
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

func inputName(i int) string { return fmt.Sprint("t", i) }

func recipeCases(files *fileSet) []recipeCase {
	rows := files.main.rows()
	enrich := recipeCase{
		name: "enrich", inputs: []*dataFile{files.main, files.csv("accounts", synth.Holders(rows), synth.WriteCSV)},
		recipe: recipe.Recipe{Name: "made", From: recipe.Table{Input: "t0"}, Steps: []recipe.Step{
			{Enrich: &recipe.Enrich{From: recipe.Table{Input: "t1"}, Key: "Account"}},
		}},
		// rowcall shares the orders' own columns, so DuckDB is not asked to copy them.
		sql:     "SELECT Holder, Segment, Credit FROM t0 LEFT JOIN t1 USING (Account)",
		groupBy: "Segment", sum: "Credit", target: target{2, duckDB},
	}
	stack := recipeCase{name: "stack-twelve", groupBy: "Source", sum: "Amount", copiesInputs: true}
	var tabs recipe.Stack
	var selects []string
	for i := range 12 {
		name := inputName(i)
		stack.inputs, tabs.Tables = append(stack.inputs, files.orders(rows/12)), append(tabs.Tables, recipe.Table{Input: name, Label: name})
		selects = append(selects, fmt.Sprintf("SELECT '%s' AS Source, * FROM %[1]s", name))
	}
	stack.recipe, stack.sql = recipe.Recipe{Name: "made", Steps: []recipe.Step{{Stack: &tabs}}}, strings.Join(selects, " UNION ALL ")
	return []recipeCase{enrich, stack}
}
