package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"flag"
	"strings"

	"github.com/rowcall/rowcall/lookup"
	"github.com/rowcall/rowcall/tabular"
)

var lookupCommand = command{
	name: "lookup", operands: "FILE [CALL]", least: 1, most: 2,
	summary: "find rows by the columns that you switch on",
	details: `Answers a JSON call just as an agent's Spreadsheet Lookup does. With no CALL,
it answers each line of standard input.

  rowcall lookup --filterable SKU,Name prices.csv \
    '{"filter": [{"column": "SKU", "op": "in", "values": ["A-1", "A-2"]}]}'

  keys  filter columns first_match_only limit offset
  op    eq (the default), contains (with value), in (with values)`,
	define: func(a *app, flags *flag.FlagSet) action {
		a.defineJSON(flags)
		config := lookup.Config{Name: "lookup", Description: "Finds rows in the file."}
		flags.StringVar(&config.Tab, "tab", "", "the `NAME` of the tab; the link's or else the first by default")
		flags.Func("filterable", "the columns `A,B` that a call may filter by, as a line of CSV (required)", func(s string) error {
			list := csv.NewReader(strings.NewReader(s))
			list.TrimLeadingSpace, list.LazyQuotes = true, true
			names, err := list.Read()
			if err != nil {
				return errors.New("want one or more column names")
			}
			config.Filterable = append(config.Filterable, names...)
			return nil
		})
		return func(ctx context.Context, operands []string) error {
			if config.Filterable == nil {
				return usageError{errors.New("lookup needs --filterable, with the columns that a call may filter by")}
			}
			dataset, err := a.load(ctx, operands[0])
			if err != nil {
				return err
			}
			l, err := lookup.New(ctx, dataset, config)
			if err != nil {
				return err
			}
			recorded := l.Config().Recorded.Columns
			return a.call(ctx, l.Tool, operands, func(answer []byte) error { return a.printLookupAnswer(answer, recorded) })
		}
	},
}

// printLookupAnswer prints the columns that the answer has, in the sheet's order.
func (a *app) printLookupAnswer(text []byte, recorded []lookup.Column) error {
	var answer struct {
		MatchCount int `json:"match_count"`
		Rows       []map[string]cell
		Units      map[string]string
		Notes      []string
	}
	if err := json.Unmarshal(text, &answer); err != nil {
		return err
	}
	var columns []column
	for _, c := range recorded {
		printed := column{heading: []string{withRemark(c.Name, answer.Units[c.Name])}, numeric: c.Type == tabular.Number}
		for _, row := range answer.Rows {
			if value, ok := row[c.Name]; ok {
				printed.cells = append(printed.cells, string(value))
			}
		}
		if printed.cells != nil {
			columns = append(columns, printed)
		}
	}
	a.printTable(columns)
	a.printf("%d of %s\n", len(answer.Rows), count(answer.MatchCount, "matching row"))
	a.printLabelled("Note", answer.Notes...)
	return nil
}
