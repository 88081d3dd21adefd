package main

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/testkit/synth"
)

// queryCase is one question, as each library is best asked it.
type queryCase struct {
	name   string
	file   *dataFile
	target target
	order  order

	// json is the tool's arguments, in which $values stands for the variant's.
	json string
	// sql has a ? for the variant's value, or for the list of them if it has several.
	sql string
	// polars is an expression in the frame `orders` and the list `values`.
	polars string
	// values holds the variants, which calls take in turn. Nil means one with no values.
	values [][]string

	isLookup bool
	scope    string // the column of a view that the variant's values scope
	callers  int    // how many call at once, if more than one
}

func (q queryCase) variants() [][]string {
	if q.values == nil {
		return [][]string{{}}
	}
	return q.values
}

func (q queryCase) toolArgs(values []string) []byte {
	list, _ := json.Marshal(values) // strings always can be
	return []byte(strings.ReplaceAll(q.json, "$values", strings.Trim(string(list), "[]")))
}

// as returns the case under another name, with the general target of twice DuckDB's speed.
func (q queryCase) as(name string) queryCase {
	q.name, q.target = name, target{2, duckDB}
	return q
}

// draw returns random variants. Each has size different values, out of name(0) to name(n-1).
func draw(variants, size, n int, name func(int) string) [][]string {
	r := rand.New(rand.NewPCG(1, 1))
	values := make([][]string, variants)
	for i := range values {
		for seen := map[int]bool{}; len(seen) < min(size, n); {
			if j := r.IntN(n); !seen[j] {
				seen[j], values[i] = true, append(values[i], name(j))
			}
		}
	}
	return values
}

// queryGroup is cases whose names share a prefix.
type queryGroup struct {
	name  string
	cases []queryCase
}

func queryGroups(files *fileSet) []queryGroup {
	small := mainQueries(files.small)
	for i := range small {
		small[i].target = target{10, duckDB}
	}
	return []queryGroup{
		{"query", mainQueries(files.main)}, {"second", secondQueries(files.second)}, {"small", small},
		{"shape", shapeQueries(files)}, {"steps", stepQueries(files.deliveries)},
	}
}

func mainQueries(file *dataFile) []queryCase {
	return []queryCase{
		rowByKey(file),
		{
			name: "filter-top-20", file: file, target: target{8, duckDB}, order: order{column: 7, limit: 20},
			json: `{"where": [{"column": "Region", "op": "eq", "value": "North"}, {"column": "Quantity", "op": "gt", "value": "25"}],
				"order_by": [{"column": "Amount", "desc": true}], "limit": 20}`,
			sql:    `FROM orders WHERE Region = 'North' AND Quantity > 25 ORDER BY Amount DESC LIMIT 20`,
			polars: `orders.filter(col("Region") == "North", col("Quantity") > 25).sort("Amount", descending=True).head(20)`,
		},
		sumByCategory(file),
		{
			name: "count-distinct", file: file, target: target{8, duckDB},
			json:   `{"aggregates": [{"fn": "count_distinct", "column": "Account"}]}`,
			sql:    `SELECT count(DISTINCT Account) FROM orders`,
			polars: `orders.select(col("Account").n_unique())`,
		},
		{
			name: "top-10-accounts", file: file, target: target{8, duckDB}, order: order{column: 2, limit: 10},
			json: `{"group_by": [{"column": "Account"}], "aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}],
				"order_by": [{"column": "total", "desc": true}], "limit": 10}`,
			sql:    `SELECT Account, sum(Amount) AS total FROM orders GROUP BY Account ORDER BY total DESC LIMIT 10`,
			polars: `orders.group_by("Account").agg(col("Amount").sum()).sort("Amount", descending=True).head(10)`,
		},
		byMonth(file),
		contains(file, "refund", "urgent", "pallet", "damaged"),
		{
			name: "median-by-category", file: file, target: target{4, polars},
			json:   `{"group_by": [{"column": "Category"}], "aggregates": [{"fn": "median", "column": "Amount"}]}`,
			sql:    `SELECT Category, median(Amount) FROM orders GROUP BY Category`,
			polars: `orders.group_by("Category").agg(col("Amount").median())`,
		},
	}
}

// keyVariants is how many different keys are looked up.
const keyVariants = 20_000

// secondQueries returns the main queries, with their names changed for the table of shipments.
func secondQueries(file *dataFile) []queryCase {
	names := strings.NewReplacer("ID", "Shipment", "Account", "Item", "Region", "Carrier", "North", "Road", "Category", "Carrier",
		"Quantity", "Boxes", "Amount", "Freight", "Ordered", "Shipped", "Note", "Remark", "accounts", "items", "category", "carrier")
	cases := mainQueries(file)
	cases[0].values = draw(keyVariants, 1, file.rows(), synth.ShipmentID) // the row by its key
	for i, q := range cases {
		q.json, q.sql, q.polars = names.Replace(q.json), names.Replace(q.sql), names.Replace(q.polars)
		cases[i] = q.as(names.Replace(q.name))
	}
	return cases
}

func rowByKey(file *dataFile) queryCase {
	return queryCase{
		name: "row-by-key", file: file, target: target{20, polars}, values: draw(keyVariants, 1, file.rows(), synth.OrderID),
		json:   `{"where": [{"column": "ID", "op": "eq", "value": $values}]}`,
		sql:    `FROM orders WHERE ID = ?`,
		polars: `orders.filter(col("ID") == values[0])`,
	}
}

func sumByCategory(file *dataFile) queryCase {
	return queryCase{
		name: "sum-by-category", file: file, target: target{8, polars},
		json:   `{"group_by": [{"column": "Category"}], "aggregates": [{"fn": "sum", "column": "Amount"}]}`,
		sql:    `SELECT Category, sum(Amount) FROM orders GROUP BY Category`,
		polars: `orders.group_by("Category").agg(col("Amount").sum())`,
	}
}

// byMonth has the peers format only the months that they return, which is their fastest form.
func byMonth(file *dataFile) queryCase {
	return queryCase{
		name: "by-month", file: file, target: target{4, duckDB}, order: order{column: 1},
		json: `{"where": [{"column": "Amount", "op": "gt", "value": "1000"}], "group_by": [{"column": "Ordered", "by": "month"}],
			"aggregates": [{"fn": "sum", "column": "Amount"}, {"fn": "avg", "column": "Amount"}]}`,
		sql: `SELECT strftime(month, '%Y-%m'), total, mean FROM (SELECT date_trunc('month', Ordered) AS month,
			sum(Amount) AS total, avg(Amount) AS mean FROM orders WHERE Amount > 1000 GROUP BY month) ORDER BY month`,
		polars: `orders.filter(col("Amount") > 1000).group_by(col("Ordered").dt.truncate("1mo"))` +
			`.agg(total=col("Amount").sum(), mean=col("Amount").mean()).sort("Ordered").with_columns(col("Ordered").dt.strftime("%Y-%m"))`,
	}
}

// contains ignores letter case in every library.
func contains(file *dataFile, words ...string) queryCase {
	return queryCase{
		name: "contains", file: file, target: target{2.5, duckDB}, values: each(words),
		json:   `{"where": [{"column": "Note", "op": "contains", "value": $values}], "aggregates": [{"fn": "count"}]}`,
		sql:    `SELECT count(*) FROM orders WHERE Note ILIKE '%' || ? || '%'`,
		polars: `orders.select(col("Note").str.contains("(?i)" + values[0]).sum())`,
	}
}

// each returns a variant for each value.
func each(values []string) [][]string { return slices.Collect(slices.Chunk(values, 1)) }
