package main

import "testing"

func TestARecipeStandsForASpreadsheet(t *testing.T) {
	const enrich = `{"format": 1, "name": "Takings", "from": {"input": "../orders.csv"},
		"steps": [{"enrich": {"from": {"input": "regions.csv"}, "key": "Region"}}]}`
	inFolder(t, map[string]string{
		"orders.csv": ordersCSV, "shared/regions.csv": "Region,Manager\nNorth,Ada\nSouth,Bo\n", "shared/takings.recipe.json": enrich,
		"shared/bosses.recipe.json":   `{"format": 1, "name": "Bosses", "from": {"input": "regions.csv"}, "steps": [{"rename": {"Manager": "Boss"}}]}`,
		"shared/mismatch.recipe.json": `{"format": 1, "name": "Mismatch", "from": {"input": "regions.csv"}, "steps": [{"keep": ["Manger"]}]}`,
	})
	const takings = "shared/takings.recipe.json"
	for _, c := range []struct {
		args []string
		want outcome
	}{
		{[]string{"query", "--json", takings, `{"group_by": ["Manager"], "aggregates": [{"fn": "sum", "column": "Amount"}]}`}, outcome{stdout: `[["Ada",10.3],["Bo",5]]`}},
		{[]string{"inspect", takings}, outcome{stdout: "Manager"}},
		{[]string{"inspect", "shared/mismatch.recipe.json"}, outcome{status: 1, stderr: `step 1 (keep): table "regions" has no column "Manger". Did you mean "Manager"?`}},
		{[]string{"find", "--json", takings, "takings by manager"}, outcome{stdout: `"source":"Takings"`}},
		{[]string{"find", "--json", "shared", "list the bosses"}, outcome{stdout: `"candidates":[{"source":"Bosses"`, stderr: `"../orders.csv" is outside its folder`}},
	} {
		execute(t, services{}, "", c.args...).check(t, c.want)
	}
}
