package main

func Example() {
	main()
	// Output:
	// Read Customers: 14 rows
	// Read Orders: 120 rows
	// Warning in Orders: Left out as a total, not data: row 124.
	//
	// A model is told of sales_query:
	// Customers and their orders in 2026.
	// Filters, computes, groups, aggregates and sorts a table, exactly. sales_describe gives each column's range and values.
	// Table "Customers": "Account ID" text, "Company" text, "City" text, "Region" text, "Terms" text, "Customer Since" date
	// Table "Orders": "Order" text, "Ordered" date, "Account ID" text, "Region" text, "Product" text, "Cases" number, "Amount" number in $, "Status" text
	//
	// Which customer has account ID 001088?
	//   call:   {"table": "Customers", "where": [{"column": "Account ID", "op": "eq", "value": "001088"}]}
	//   answer: {"source":"sales.xlsx","table":"Customers","columns":[{"name":"Account ID","type":"text"},{"name":"Company","type":"text"},{"name":"City","type":"text"},{"name":"Region","type":"text"},{"name":"Terms","type":"text"},{"name":"Customer Since","type":"date"}],"rows":[["001088","Hollowfen Hotels","Boston","East","Net 60","2020-09-05"]],"row_numbers":[5],"matched":1,"total":1,"truncated":false,"ran":"rows where Account ID = \"001088\"","notes":[]}
	//
	// Which orders are above $1,000, highest first?
	//   call:   {"table": "Orders", "select": ["Order", "Amount"], "where": [{"column": "Amount", "op": "gt", "value": 1000}], "order_by": [{"column": "Amount", "desc": true}]}
	//   answer: {"source":"sales.xlsx","table":"Orders","columns":[{"name":"Order","type":"text"},{"name":"Amount","type":"number","unit":"$"}],"rows":[["SO-26081",1703.75],["SO-26041",1645],["SO-26036",1527.5],["SO-26075",1468.75],["SO-26022",1410],["SO-26048",1410],["SO-26045",1351.25],["SO-26065",1233.75],["SO-26069",1233.75],["SO-26110",1116.25],["SO-26080",1058.75],["SO-26106",1057.5]],"row_numbers":[84,44,39,78,25,51,48,68,72,113,83,109],"matched":12,"total":12,"truncated":false,"ran":"rows where Amount > 1000, sorted by Amount descending","notes":[]}
	//
	// What is the total amount by region?
	//   call:   {"table": "Orders", "group_by": [{"column": "Region"}], "aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}]}
	//   answer: {"source":"sales.xlsx","table":"Orders","columns":[{"name":"Region","type":"text"},{"name":"total","type":"number","unit":"$"}],"rows":[["South",13724.2],["West",15609.2],["East",8609.2],["North",11525.35]],"matched":120,"total":4,"truncated":false,"ran":"sum of Amount by Region","notes":[]}
	//
	// Which three products have the largest share of sales?
	//   call:   {"table": "Orders", "group_by": [{"column": "Product"}], "aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}], "then": [{"as": "share", "fn": "share", "of": [{"column": "total"}]}], "order_by": [{"column": "share", "desc": true}], "limit": 3}
	//   answer: {"source":"sales.xlsx","table":"Orders","columns":[{"name":"Product","type":"text"},{"name":"total","type":"number","unit":"$"},{"name":"share","type":"number","unit":"%"}],"rows":[["Takeaway boxes",21855,0.441801206639855],["Wooden cutlery",8088.6,0.163511930451939],["Paper cups",7919.45,0.160092544768886]],"matched":120,"total":5,"truncated":true,"ran":"sum of Amount as total by Product, then share = share of total in its total, sorted by share descending","notes":[]}
	//
	// How many different customers ordered?
	//   call:   {"table": "Orders", "aggregates": [{"fn": "count_distinct", "column": "Account ID", "as": "customers"}]}
	//   answer: {"source":"sales.xlsx","table":"Orders","columns":[{"name":"customers","type":"number"}],"rows":[[12]],"matched":120,"total":1,"truncated":false,"ran":"count of distinct Account ID","notes":[]}
}
