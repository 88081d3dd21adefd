package main

import (
	"fmt"
	"strings"

	"github.com/rowcall/rowcall/internal/testkit/synth"
)

const manyCallers = 32

// shapeQueries returns queries of other shapes, so that tuning does not fit the main queries alone.
func shapeQueries(files *fileSet) []queryCase {
	orders := files.main
	accounts := synth.Accounts(orders.rows())
	customers := draw(2000, 1, accounts, synth.Account)

	lookupByKey := rowByKey(orders).as("lookup")
	lookupByKey.isLookup, lookupByKey.json = true, `{"filter": [{"column": "ID", "value": $values}]}`

	cases := []queryCase{
		{
			name: "group-by-three", file: orders, order: order{column: 4, limit: 200},
			json: `{"group_by": [{"column": "Region"}, {"column": "Category"}, {"column": "Quantity"}],
				"aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}], "order_by": [{"column": "total", "desc": true}], "limit": 200}`,
			sql:    `SELECT Region, Category, Quantity, sum(Amount) AS total FROM orders GROUP BY ALL ORDER BY total DESC LIMIT 200`,
			polars: `orders.group_by("Region", "Category", "Quantity").agg(col("Amount").sum()).sort("Amount", descending=True).head(200)`,
		},
		{
			name: "group-by-nearly-unique", file: orders, order: order{column: 2, limit: 20},
			json: `{"group_by": [{"column": "Note"}], "aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}],
				"order_by": [{"column": "total", "desc": true}], "limit": 20}`,
			sql:    `SELECT Note, sum(Amount) AS total FROM orders GROUP BY Note ORDER BY total DESC LIMIT 20`,
			polars: `orders.group_by("Note").agg(col("Amount").sum()).sort("Amount", descending=True).head(20)`,
		},
		{
			name: "group-by-nearly-unique-pair", file: orders, order: order{column: 3, limit: 20},
			json: `{"group_by": [{"column": "Account"}, {"column": "Ordered"}], "aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}],
				"order_by": [{"column": "total", "desc": true}], "limit": 20}`,
			sql:    `SELECT Account, Ordered, sum(Amount) AS total FROM orders GROUP BY ALL ORDER BY total DESC LIMIT 20`,
			polars: `orders.group_by("Account", "Ordered").agg(col("Amount").sum()).sort("Amount", descending=True).head(20)`,
		},
		{
			// Only a note's first letter is a capital, so the peers need not fold case.
			name: "sort-by-text", file: orders, order: order{column: 10, limit: 50},
			json:   `{"order_by": [{"column": "Note"}], "limit": 50}`,
			sql:    `FROM orders ORDER BY Note NULLS LAST LIMIT 50`,
			polars: `orders.sort("Note", nulls_last=True).head(50)`,
		},
		{
			name: "in-1000-values", file: orders, values: draw(20, 1000, accounts, synth.Account),
			json: `{"where": [{"column": "Account", "op": "in", "values": [$values]}],
				"aggregates": [{"fn": "count"}, {"fn": "sum", "column": "Amount"}]}`,
			sql:    `SELECT count(*), sum(Amount) FROM orders WHERE Account IN (SELECT unnest(?))`,
			polars: `orders.filter(col("Account").is_in(values)).select(pl.len(), col("Amount").sum())`,
		},
		scoped(orders, "scoped-to-customer", "Account", customers),
		scoped(orders, "scoped-to-fifth", "Region", each(synth.Regions())),
		lookupByKey,
		{
			name: "lookup-customer", file: orders, isLookup: true, values: customers,
			json:   `{"filter": [{"column": "Account", "value": $values}], "limit": 200}`,
			sql:    `FROM orders WHERE Account = ?`,
			polars: `orders.filter(col("Account") == values[0])`,
		},
		atOnce(rowByKey(orders)),
		atOnce(byMonth(orders)),
		rowByKey(files.wide).as("200-columns-row-by-key"),
		containsByRegexp(files.letters, "refund urgent", "damaged pallet").as("long-text-contains"),
		containsByRegexp(files.international, "срочно", "expédié", "請求書").as("not-ascii-contains"),
		sumByCategory(files.international).as("not-ascii-sum-by-category"),
		sumByCategory(files.tiny).as("100-rows-sum-by-category"),
	}
	for i, q := range cases {
		cases[i] = q.as(q.name)
	}
	return cases
}

// scoped sums by category through a view, where the peers filter.
func scoped(file *dataFile, name, column string, identities [][]string) queryCase {
	q := sumByCategory(file).as(name)
	q.scope, q.values = column, identities
	q.sql = strings.Replace(q.sql, "orders", "orders WHERE "+column+" = ?", 1)
	q.polars = strings.Replace(q.polars, "orders", fmt.Sprintf("orders.filter(col(%q) == values[0])", column), 1)
	return q
}

// atOnce returns a case in which many callers make the same query together.
func atOnce(q queryCase) queryCase {
	q.callers = manyCallers
	return q.as(fmt.Sprintf("%d-callers-%s", manyCallers, q.name))
}

// containsByRegexp has the form that DuckDB runs fastest on text that is long
// or not ASCII.
func containsByRegexp(file *dataFile, words ...string) queryCase {
	q := contains(file, words...)
	q.sql = `SELECT count(*) FROM orders WHERE regexp_matches(Note, ?, 'il')`
	return q
}
