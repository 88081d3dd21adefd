package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"strings"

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

// queryWords lists the keys and the words of a query, as the tool's schema has them.
func queryWords() string {
	var schema schemaNode
	tools, err := fileTools(tabular.NewDataset(tabular.Info{}))
	if err == nil { // in this form, "required" lists every key in order
		err = json.Unmarshal(tools[0].Schema(tool.AnthropicStrict), &schema)
	}
	if err != nil {
		return err.Error()
	}
	text := wrapWords("keys", schema.Required)
	for _, part := range schema.Required {
		item := schema.Properties[part].Items
		for i := 0; item != nil && i < len(item.Required); i++ {
			if key := item.Required[i]; item.Properties[key].Enum != nil && part != "having" {
				text += wrapWords(part+" "+key, item.Properties[key].Enum)
			}
		}
	}
	return text
}

type schemaNode struct {
	Required, Enum []string
	Items          *schemaNode
	Properties     map[string]schemaNode
}

// wrapWords lays out words after a label, in lines of at most 80 characters.
func wrapWords(label string, words []string) (text string) {
	line := fmt.Sprintf("  %-14s", label)
	for _, word := range words {
		if len(line)+len(word) >= 80 {
			text, line = text+line+"\n", fmt.Sprintf("  %-14s", "")
		}
		line += " " + word
	}
	return text + strings.TrimRight(line, " ") + "\n"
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
