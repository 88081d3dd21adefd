package main

// stepQueries are the questions that take steps, percentiles or a limit for each group.
func stepQueries(file *dataFile) []queryCase {
	cases := []queryCase{
		{
			name: "product-of-three-by-category",
			json: `{"derive": [{"as": "Net", "fn": "multiply", "of": [{"column": "Quantity"}, {"column": "Price"}, {"column": "Rate"}]}],
				"group_by": [{"column": "Category"}], "aggregates": [{"fn": "sum", "column": "Net"}]}`,
			sql:    `SELECT Category, sum(Quantity * Price * Rate) FROM orders GROUP BY Category`,
			polars: `orders.group_by("Category").agg((col("Quantity") * col("Price") * col("Rate")).sum())`,
		},
		{
			name: "mean-days-between",
			json: `{"derive": [{"as": "Days", "fn": "days_between", "of": [{"column": "Ordered"}, {"column": "Shipped"}]}],
				"aggregates": [{"fn": "avg", "column": "Days"}]}`,
			sql:    `SELECT avg(Shipped - Ordered) FROM orders`,
			polars: `orders.select((col("Shipped").to_physical() - col("Ordered").to_physical()).mean())`,
		},
		{
			name: "share-by-category",
			json: `{"group_by": [{"column": "Category"}], "aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}],
				"then": [{"as": "share", "fn": "share", "of": [{"column": "total"}]}]}`,
			sql:    `SELECT Category, sum(Amount), sum(Amount) / sum(sum(Amount)) OVER () FROM orders GROUP BY Category`,
			polars: `orders.group_by("Category").agg(col("Amount").sum()).with_columns(share=col("Amount") / col("Amount").sum())`,
		},
		{
			// This adds up whole numbers. The peers add money as floats, and a small
			// change between two such sums would magnify their rounding errors.
			name: "growth-by-month", order: order{column: 1},
			json: `{"group_by": [{"column": "Ordered", "by": "month"}], "aggregates": [{"fn": "sum", "column": "Quantity", "as": "total"}],
				"then": [{"as": "before", "fn": "previous", "of": [{"column": "total"}]},
					{"as": "growth", "fn": "percent_change", "of": [{"column": "before"}, {"column": "total"}]}]}`,
			sql: `SELECT strftime(month, '%Y-%m'), total, lag(total) OVER (ORDER BY month) AS before, (total - before) / abs(before)
				FROM (SELECT date_trunc('month', Ordered) AS month, sum(Quantity) AS total FROM orders GROUP BY month) ORDER BY month`,
			polars: `orders.group_by(col("Ordered").dt.truncate("1mo")).agg(total=col("Quantity").sum()).sort("Ordered")` +
				`.with_columns(col("Ordered").dt.strftime("%Y-%m"), before=col("total").shift(), growth=col("total").pct_change())`,
		},
		{
			// There is an account for every twenty rows. All return the first page, as a tool does.
			name: "top-3-in-each-account", order: order{column: 1},
			json: `{"select": ["Account", "Amount"], "order_by": [{"column": "Account"}, {"column": "Amount", "desc": true}],
				"limit_per": {"rows": 3, "within": ["Account"]}, "limit": 198}`,
			sql: `SELECT Account, unnest(top) AS Amount FROM (SELECT Account, max(Amount, 3) AS top FROM orders GROUP BY Account ORDER BY Account LIMIT 198)
				ORDER BY Account, Amount DESC LIMIT 198`,
			polars: `orders.group_by("Account").agg(col("Amount").top_k(3)).sort("Account").head(198).explode("Amount")` +
				`.sort("Account", "Amount", descending=[False, True]).head(198)`,
		},
		{
			name:   "percentile-by-category",
			json:   `{"group_by": [{"column": "Category"}], "aggregates": [{"fn": "percentile", "column": "Amount", "p": 90}]}`,
			sql:    `SELECT Category, quantile_cont(Amount, 0.9) FROM orders GROUP BY Category`,
			polars: `orders.group_by("Category").agg(col("Amount").quantile(0.9, "linear"))`,
		},
	}
	for i := range cases {
		cases[i].file, cases[i].target = file, target{3, fasterPeer}
	}
	return cases
}
