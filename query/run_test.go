package query_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

var runSheets = map[string]string{
	"orders": `Order,Rep,Amount,Price,Rate,Ordered,Shipped,Took,Paid,Blank
1,Zoë,$0.10,2,12.5%,2026-01-05,2026-01-06 09:30,8:30,yes,
2,adam,$0.20,TBD,5%,2026-01-31,2026-01-31 23:59:59,20:00,no,
3,Émile,"$1,500.00",#DIV/0!,50%,2026-02-01,2026-02-01 00:00,1:15,yes,
4,ADAM,"$1,200.00",4,,2026-04-14,,,no,
5,,,5,1%,2025-12-29,2025-12-30 10:00,0:15,yes,
6,Zoë,$7.00,6,2%,2026-01-05,2026-01-07 09:00,0:00,yes,
`,
	"german":    "Artikel;Preis\nA;1.234,50\nB;1,50\nC;1.000,00\n",
	"ambiguous": "Item,Due\nA,03/04/2026\nB,05/06/2026\n",
	"huge":      "Item,N\nA,900000000000000.001\nA,900000000000000.002\nB,1.5\n" + strings.Repeat("A,999999999999999.999\n", 20),
	"floats":    "Item,N\nA,0.1\nA,0.2\nA,-0.3\nB,1E+30\nB,1E-30\n",
	"long":      "Item,Qty\nA,1\nB,2\nC,big,3\nD,4\nE,5\nF,6\n",
}

func runSheet(t *testing.T, name string) *tabular.Dataset {
	t.Helper()
	from := source.Bytes(name+".csv", []byte(runSheets[name]))
	if runSheets[name] == "" {
		from = source.File("../testdata/reading/" + name)
	}
	dataset, err := source.Load(t.Context(), from, nil)
	if err != nil {
		t.Fatal(err)
	}
	return dataset
}

func aggregating(aggregates ...query.Aggregate) query.Query {
	return query.Query{Aggregates: aggregates}
}

func counting(by ...query.Group) query.Query {
	return query.Query{GroupBy: by, Aggregates: []query.Aggregate{query.Count()}}
}

func ordersWhere(where query.Condition) query.Query {
	return query.Query{Where: where, Select: []string{"Order"}}
}

func keeping(q query.Query, having query.Condition) query.Query {
	q.Having = having
	return q
}

func TestRunAnswers(t *testing.T) {
	type sku string
	byMonth, byWeekday := query.Group{Column: "Ordered", By: query.Month}, query.Group{Column: "Ordered", By: query.Weekday}
	sumByItem := query.Query{GroupBy: query.By("Item"), Aggregates: []query.Aggregate{query.Sum("N")}}
	for name, c := range map[string]struct {
		sheet string
		query query.Query
		rows  string
		notes string // all of them, unless it ends in an ellipsis
	}{
		"money as typed":    {"orders", ordersWhere(query.Gte("Amount", "$1,200")), `[[3],[4]]`, ""},
		"a currency's code": {"orders", ordersWhere(query.Eq("Amount", "USD 7")), `[[6]]`, ""},
		"a percentage":      {"orders", ordersWhere(query.Eq("Rate", "12.5%")), `[[1]]`, ""},
		"a bare percentage": {"orders", ordersWhere(query.Gt("Rate", 10)), `[]`, `Rate: it holds 50% as 0.5, so 10 was read as 1000%. Send "10%" if that was meant.`},
		"a float32":         {"orders", ordersWhere(query.Eq("Amount", float32(0.1))), `[[1]]`, ""},
		"a named string":    {"orders", ordersWhere(query.Eq("Order", sku("2"))), `[[2]]`, ""},
		"past any integer":  {"orders", ordersWhere(query.Between("Order", "-1e999", "1.00000000000000000000001")), `[[1]]`, ""},
		"a wall clock": {"orders", ordersWhere(query.Eq("Shipped", time.Date(2026, 1, 6, 9, 30, 0, 0, time.FixedZone("", 3600)))),
			`[[1]]`, ""},
		"a zone":           {"orders", ordersWhere(query.Lt("Shipped", "2026-01-01T00:00:00Z")), `[[5]]`, "Shipped: its cells have no time zone…"},
		"a duration":       {"orders", ordersWhere(query.Gt("Took", 8*time.Hour)), `[[1],[2]]`, ""},
		"after a day":      {"orders", ordersWhere(query.Gt("Shipped", "2026-01-31")), `[[3]]`, ""},
		"a year":           {"orders", ordersWhere(query.Lt("Ordered", 2026)), `[[5]]`, ""},
		"periods":          {"orders", ordersWhere(query.In("Ordered", "Q2 2026", "2026-W01", "February 2026")), `[[3],[4],[5]]`, ""},
		"one reading":      {"orders", ordersWhere(query.In("Ordered", "1/31/2026", "14/04/2026")), `[[2],[4]]`, ""},
		"bounds swapped":   {"orders", ordersWhere(query.Between("Order", 4, 2)), `[]`, "Order: nothing is between 4 and 2…"},
		"a decimal comma":  {"german", query.Query{Where: query.In("Preis", "1,5", "1.234,50", "1000.0"), Select: []string{"Artikel"}}, `[["A"],["B"],["C"]]`, ""},
		"a typed fraction": {"german", query.Query{Where: query.Lt("Preis", 1.501), Select: []string{"Artikel"}}, `[["B"]]`, ""},

		"skipped cells": {"orders", aggregating(query.Sum("Price"), query.CountFilled("Price")), `[[17,5]]`,
			"Price: 1 cell with an error value (D4) was taken as empty. Price: 1 cell that is not a number (D3) was left out of the sum."},
		"cells that cannot matter": {"orders", ordersWhere(query.And(query.Gt("Price", 3), query.Gt("Order", 3))), `[[4],[5],[6]]`, ""},
		"cells that could": {"orders", ordersWhere(query.And(query.Gt("Price", 1), query.Lt("Price", 3), query.Lt("Order", 3))), `[[1]]`,
			"Price: 1 cell that is not a number (D3) was not compared."},
		"a typo":          {"orders", ordersWhere(query.In("Rep", "Emile", "Zoë")), `[[1],[6]]`, `Rep: no cell is "Emile". Nearest: "Émile".`},
		"nothing near":    {"orders", ordersWhere(query.Eq("Rep", "Bartholomew")), `[]`, `Rep: no cell is "Bartholomew". It holds "Zoë", "adam", "Émile".`},
		"dates kept text": {"ambiguous", query.Query{Where: query.Eq("Due", "2026-04-03")}, `[]`, `Due: no cell is "2026-04-03"…`},
		"a long row":      {"long", aggregating(query.Count()), `[[6]]`, "More cells than the header has…"},
		"another row":     {"long", query.Query{Where: query.Eq("Item", "A"), Select: []string{"Qty"}}, `[[1]]`, ""},
		"spellings": {"orders", query.Query{Select: []string{"Rep"}, Distinct: true, OrderBy: []query.Order{query.Asc("Rep")}},
			`[["adam"],["Émile"],["Zoë"],[null]]`, `Rep: spellings such as "adam" and "ADAM" were taken as one value.`},
		"one spelling": {"orders", query.Query{Where: query.Gt("Order", 3), Aggregates: []query.Aggregate{query.CountDistinct("Rep")}}, `[[2]]`, ""},
		"distinct by another column": {"orders", query.Query{Select: []string{"Paid"}, Distinct: true, OrderBy: []query.Order{query.Desc("Took")}},
			`[[false],[true]]`, ""},

		"times add up":     {"orders", aggregating(query.Sum("Took"), query.Avg("Took"), query.Median("Ordered")), `[["30:00:00","06:00:00","2026-01-18"]]`, ""},
		"a blank column":   {"orders", aggregating(query.Sum("Blank"), query.Max("Blank")), `[[null,null]]`, ""},
		"fifteen digits":   {"orders", aggregating(query.Avg("Order").If(query.In("Order", 1, 2, 5))), `[[2.66666666666667]]`, ""},
		"a sum widens":     {"huge", keeping(sumByItem, query.Gt("sum_N", "21799999999999999.982")), `[["A",21799999999999999.983]]`, ""},
		"floats are exact": {"floats", sumByItem, `[["A",0],["B",1000000000000000000000000000000.000000000000000000000000000001]]`, ""},
		"a merge's second row": {"merged-down.xlsx", query.Query{Where: query.Eq("Item", "Clock"), Aggregates: []query.Aggregate{query.Sum("Freight")}},
			`[[25]]`, ""},
		"a merge once":      {"merged-down.xlsx", aggregating(query.Sum("Freight")), `[[65]]`, "Freight: a cell merged over several rows counts once…"},
		"months in a group": {"orders", counting(query.Group{Column: "Paid"}, byMonth), `[[true,"2025-12",1],[true,"2026-01",2],[true,"2026-02",1],[false,"2026-01",1],[false,"2026-04",1]]`, ""},
		"having a period":   {"orders", keeping(counting(byMonth), query.Eq("Ordered", "2026-Q1")), `[["2026-01",3],["2026-02",1]]`, ""},
		"having a weekday":  {"orders", keeping(counting(byWeekday), query.In("Ordered", "sunday", "Monday")), `[["Monday",3],["Sunday",1]]`, ""},
		"hours":             {"orders", counting(query.Group{Column: "Shipped", By: query.Hour}), `[[0,1],[9,2],[10,1],[23,1],[null,1]]`, ""},
		"far past the end":  {"orders", query.Query{Limit: math.MaxInt, Offset: math.MaxInt}, `[]`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			result, err := query.Run(t.Context(), runSheet(t, c.sheet), c.query)
			if err != nil {
				t.Fatal(err)
			}
			if rows, _ := json.Marshal(result.Rows); string(rows) != c.rows {
				t.Errorf("got rows %s, want %s", rows, c.rows)
			}
			start, open := strings.CutSuffix(c.notes, "…")
			if notes := strings.Join(result.Notes, " "); notes != c.notes && (!open || !strings.HasPrefix(notes, start)) {
				t.Errorf("got notes %q, want %q", notes, c.notes)
			}
		})
	}
}

func TestRunRefuses(t *testing.T) {
	var cycle query.Condition
	cycle.Not = &cycle
	where := func(c query.Condition) query.Query { return query.Query{Where: c} }
	for _, c := range []struct {
		sheet      string
		query      query.Query
		code       tool.Code
		path, says string
	}{
		{"orders", query.Query{Table: "order"}, tool.UnknownTable, "table", `Did you mean "orders"?`},
		{"orders", where(query.And(query.Gt("Order", 1), query.Or(query.IsEmpty("Amout")))), tool.UnknownColumn, "where[1].any[0].column", `Did you mean "Amount"?`},
		{"orders", keeping(aggregating(query.Sum("Amount")), query.Gt("Amount", 1)), tool.UnknownColumn, "having[0].column", "sum_Amount"},
		{"orders", aggregating(query.Count().If(query.IsEmpty("x"))), tool.UnknownColumn, "aggregates[0].where[0].column", "Use one of"},

		{"orders", where(query.Eq("Ordered", "03/04/2026")), tool.TypeMismatch, "where[0].value", "2026-03-04 or 2026-04-03"},
		{"orders", where(query.In("Amount", "1", "1,5")), tool.TypeMismatch, "where[0].values[1]", "more than one way"},
		{"german", where(query.Gt("Preis", "1.000")), tool.TypeMismatch, "where[0].value", "could be 1 or 1000"},
		{"german", where(query.Gt("Preis", "1,234")), tool.TypeMismatch, "where[0].value", "could be 1234 or 1.2340"},
		{"orders", where(query.Gt("Amount", "€5")), tool.TypeMismatch, "where[0].value", "nothing here converts"},
		{"orders", where(query.Gt("Amount", "5%")), tool.TypeMismatch, "where[0].value", "nothing here converts"},
		{"orders", where(query.Gt("Amount", math.NaN())), tool.TypeMismatch, "where[0].value", "not a number"},
		{"orders", where(query.Eq("Price", "TBC")), tool.TypeMismatch, "where[0].value", `Some cells hold "TBD"`},
		{"orders", where(query.Eq("Amount", "N/A")), tool.TypeMismatch, "where[0].value", "is_empty"},
		{"orders", where(query.Eq("Ordered", "2026-01-05T10:00")), tool.TypeMismatch, "where[0].value", "the date alone"},
		{"orders", where(query.Eq("Ordered", "2026-W60")), tool.TypeMismatch, "where[0].value", "not a date"},
		{"orders", where(query.Eq("Paid", "maybe")), tool.TypeMismatch, "where[0].value", `"true"`},
		{"orders", where(query.Eq("Paid", "TBD")), tool.TypeMismatch, "where[0].value", `"true"`},
		{"orders", where(query.Gt("Took", 5)), tool.TypeMismatch, "where[0].value", "08:30:00"},
		{"orders", where(query.Compare("Order", query.OpLt, "Ordered")), tool.TypeMismatch, "where[0].other_column", "cannot be compared"},
		{"orders", where(query.Compare("Amount", query.OpLt, "Rate")), tool.TypeMismatch, "where[0].other_column", `"%"`},
		{"orders", aggregating(query.Sum("Ordered")), tool.TypeMismatch, "aggregates[0].column", "holds dates"},
		{"orders", aggregating(query.SumProduct("Price", "Rep")), tool.TypeMismatch, "aggregates[0].other_column", "holds text"},
		{"orders", counting(query.Group{Column: "Ordered", By: query.Hour}), tool.TypeMismatch, "group_by[0].by", "times of day"},
		{"ambiguous", where(query.Gt("Due", "2026")), tool.TypeMismatch, "where[0].column", "dates are ambiguous"},
		{"ambiguous", query.Query{OrderBy: []query.Order{query.Asc("Due")}}, tool.TypeMismatch, "order_by[0].column", "dates are ambiguous"},
		{"ambiguous", aggregating(query.Max("Due")), tool.TypeMismatch, "aggregates[0].column", "dates are ambiguous"},
		{"ambiguous", counting(query.Group{Column: "Due", By: query.Month}), tool.TypeMismatch, "group_by[0].by", "dates are ambiguous"},

		{"orders", where(query.Condition{Column: "Rep"}), tool.InvalidQuery, "where[0].op", "missing"},
		{"orders", where(query.Condition{Column: "Rep", Op: "like"}), tool.InvalidQuery, "where[0].op", `"contains"`},
		{"orders", where(query.Condition{Column: "Rep", Op: query.OpEq}), tool.InvalidQuery, "where[0].value", "is_empty"},
		{"orders", where(query.Condition{Column: "Rep", Any: []query.Condition{{}}}), tool.InvalidQuery, "where[0]", "of its own"},
		{"orders", where(query.In[int]("Order")), tool.InvalidQuery, "where[0].values", "at least one"},
		{"orders", where(query.Or()), tool.InvalidQuery, "where[0].any", "at least one"},
		{"orders", where(query.Contains("Rep", " ")), tool.InvalidQuery, "where[0].value", "not empty"},
		{"orders", where(query.Compare("Rep", query.OpContains, "Rep")), tool.InvalidQuery, "where[0].other_column", "cannot compare"},
		{"orders", where(cycle), tool.LimitExceeded, "where[0]", "too deeply"},
		{"orders", query.Query{Aggregates: make([]query.Aggregate, 1001)}, tool.LimitExceeded, "aggregates", "1000"},
		{"orders", query.Query{Having: query.Gt("Order", 1)}, tool.InvalidQuery, "having", `use "where"`},
		{"orders", query.Query{Limit: -1}, tool.InvalidQuery, "limit", "negative"},
		{"orders", aggregating(query.Aggregate{Fn: "mean"}), tool.InvalidQuery, "aggregates[0].fn", `"avg"`},
		{"orders", aggregating(query.Sum("")), tool.InvalidQuery, "aggregates[0].column", "needed"},
		{"orders", aggregating(query.Count().Named("n"), query.Sum("Order").Named("n")), tool.InvalidQuery, "aggregates[1].as", `"n"`},
		{"orders", counting(query.Group{Column: "Ordered", By: "decade"}), tool.InvalidQuery, "group_by[0].by", `"year"`},
		{"orders", query.Query{Select: []string{"Rep"}, Aggregates: []query.Aggregate{query.Max("Amount")}}, tool.InvalidQuery, "select[0]", "group_by"},
		{"orders", query.Query{Distinct: true, Aggregates: []query.Aggregate{query.Count()}}, tool.InvalidQuery, "distinct", "count_distinct"},
	} {
		_, err := query.Run(t.Context(), runSheet(t, c.sheet), c.query)
		var got *tool.Error
		if !errors.As(err, &got) || got.Code != c.code || got.Path != c.path || !strings.Contains(got.Message, c.says) {
			t.Errorf("got %#v, want %s at %s that says %q", err, c.code, c.path, c.says)
		}
	}
}

func TestRunWithNoSource(t *testing.T) {
	for _, from := range []tabular.Provider{nil, (*tabular.Dataset)(nil), tabular.NewDataset(tabular.Info{})} {
		if _, err := query.Run(t.Context(), from, query.Query{}); err == nil {
			t.Errorf("%#v gave an answer", from)
		}
	}
}

func TestResultJSON(t *testing.T) {
	orders := tabular.NewDataset(tabular.Info{Name: "sales.xlsx", Version: 3, Stale: true}, runSheet(t, "orders").Tables()...)
	view, err := tabular.NewView(orders, tabular.Rule{ScopeColumn: "Rep", Identity: func(context.Context) ([]string, error) { return []string{"Émile"}, nil }})
	if err != nil {
		t.Fatal(err)
	}
	const (
		body  = `"table":"orders","columns":[{"name":"Amount","type":"number","unit":"$"},{"name":"Price","type":"number"}],"rows":[[1500,null]],`
		after = `"matched":1,"total":1,"truncated":false,"ran":"rows where Order = 3","notes":["This version is stale: ` +
			`the source has not been read again in time, so the answer may be out of date.","Price: 1 cell with an error value %swas taken as empty."]}`
	)
	for from, want := range map[tabular.Provider]string{
		orders: `{"source":"sales.xlsx","version":3,` + body + `"row_numbers":[4],` + fmt.Sprintf(after, "(D4) "),
		view:   `{"source":"sales.xlsx",` + body + fmt.Sprintf(after, ""),
	} {
		result, err := query.Run(t.Context(), from, query.Query{Where: query.Eq("Order", 3), Select: []string{"amount", "Price"}})
		if got, _ := json.Marshal(result); err != nil || string(got) != want {
			t.Errorf("got  %s, %v\nwant %s", got, err, want)
		}
	}
}

// Callers that arrive together build a large table's indexes between them.
func TestRunOnALargeTableAtOnce(t *testing.T) {
	const rows = 300_000
	csv := []byte("Key,N,Note\n")
	for i := range rows {
		csv = fmt.Appendf(csv, "K-%d,%d,Größe %d\n", i, i*7919%rows, i)
	}
	dataset, err := source.Load(t.Context(), source.Bytes("large.csv", csv), nil)
	if err != nil {
		t.Fatal(err)
	}
	var callers sync.WaitGroup
	for want, q := range map[string]query.Query{
		`[[299999],[299998]] []`: {Select: []string{"N"}, OrderBy: []query.Order{query.Desc("N")}, Limit: 2},
		`[["K-99999"]] []`:       {Select: []string{"Key"}, OrderBy: []query.Order{query.Desc("Note")}, Limit: 1},
		`[["K-1"]] []`:           {Select: []string{"Key"}, Where: query.Eq("N", 7919)},
		`[[11,149999.5]] []`:     aggregating(query.Count().If(query.Contains("Note", "GRÖSSE 29999")), query.Median("N")),

		`[] [Note: accents matter, so "grosse 299999" does not match "Größe 299999".]`: {Where: query.Contains("Note", "grosse 299999")},
		`[] [Key: no cell is "K-123x456". Nearest: "K-123456".]`:                       {Where: query.Eq("Key", "K-123x456")},
	} {
		for range 2 {
			callers.Go(func() {
				result, err := query.Run(t.Context(), dataset, q)
				if err != nil {
					t.Error(err)
				} else if rows, _ := json.Marshal(result.Rows); fmt.Sprintf("%s %v", rows, result.Notes) != want {
					t.Errorf("got %s %v, want %s", rows, result.Notes, want)
				}
			})
		}
	}
	callers.Wait()
}
