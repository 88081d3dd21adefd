package main

import (
	"context"
	"encoding/json"
	"flag"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

var queryCommand = command{
	name: "query", operands: "FILE [QUERY]", least: 1, most: 2,
	summary: "filter, sort, group and aggregate a table",
	details: `Answers a JSON query just as an agent's tool does. With no QUERY, it answers
each line of standard input.

  rowcall query sales.xlsx '{"table": "Orders",
    "where": [{"column": "Amount", "op": "gt", "value": 1000}],
    "group_by": [{"column": "Region"}],
    "aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}],
    "order_by": [{"column": "total", "desc": true}], "limit": 10}'`,
	reference: queryWords,
	define: func(a *app, flags *flag.FlagSet) action {
		a.defineJSON(flags)
		return func(ctx context.Context, operands []string) error {
			dataset, err := a.load(ctx, operands[0])
			if err != nil {
				return err
			}
			tools, err := fileTools(dataset)
			if err != nil {
				return err
			}
			return a.call(ctx, tools.Get("file_query"), operands, a.printQueryAnswer)
		}
	},
}

func fileTools(dataset *tabular.Dataset) (tool.Set, error) {
	return query.Tools(dataset, query.ToolConfig{Name: "file", WhenToUse: "Any question about the file."})
}

func (a *app) printQueryAnswer(text []byte) error {
	var answer struct {
		Table, Ran     string
		Columns        []query.Column
		Rows           [][]cell
		RowNumbers     []int `json:"row_numbers"`
		Matched, Total int
		Notes          []string
	}
	if err := json.Unmarshal(text, &answer); err != nil {
		return err
	}
	var columns []column
	if answer.RowNumbers != nil {
		columns = append(columns, rowNumbers(answer.RowNumbers, "row"))
	}
	for i, c := range answer.Columns {
		printed := column{heading: []string{withRemark(c.Name, c.Unit)}, numeric: c.Type == tabular.Number}
		for _, row := range answer.Rows {
			printed.cells = append(printed.cells, string(row[i]))
		}
		columns = append(columns, printed)
	}
	a.printLine(answer.Table + ": " + answer.Ran)
	a.printTable(columns)
	a.printf("%d of %s; %d matched\n", len(answer.Rows), count(answer.Total, "row"), answer.Matched)
	a.printLabelled("Note", answer.Notes...)
	return nil
}
