package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular"
)

var inspectCommand = command{
	name: "inspect", operands: "FILE", least: 1, most: 1,
	summary: "show the tables, columns, types and warnings",
	details: `Shows how a spreadsheet reads: its format, each table's header row, columns,
types and first rows, and a warning for whatever was left out or is ambiguous.

  rowcall inspect --rows 3 sales.xlsx
  rowcall inspect --explain sales.xlsx`,
	define: func(a *app, flags *flag.FlagSet) action {
		a.defineJSON(flags)
		rows := flags.Int("rows", 5, "show `N` rows of each table (5); -1 shows all")
		explain := flags.Bool("explain", false, "say what each row of the sheet was taken for, and why")
		return func(ctx context.Context, operands []string) error {
			dataset, err := a.load(ctx, operands[0])
			if err != nil {
				return err
			}
			report := inspect(dataset, *rows, *explain)
			if a.json {
				return a.printAsJSON(report)
			}
			a.printInspection(report)
			for _, t := range dataset.Combined() {
				a.printLine(fmt.Sprintf("Similar tabs can also be queried together, as the table %q: %s.", t.Name(), count(t.Len(), "row")))
			}
			return nil
		}
	},
}

type inspection struct {
	Source    string            `json:"source"`
	Format    string            `json:"format"`
	Encoding  string            `json:"encoding,omitempty"`
	Separator string            `json:"separator,omitempty"`
	Tables    []inspectedTable  `json:"tables"`
	Warnings  []tabular.Warning `json:"warnings"`
}

type inspectedTable struct {
	Name       string            `json:"name"`
	RowCount   int               `json:"row_count"`
	HeaderRow  int               `json:"header_row"`
	Columns    []query.Column    `json:"columns"`
	Rows       [][]tabular.Value `json:"rows"`
	RowNumbers []int             `json:"row_numbers"`

	ExcelName string            `json:"excel_name,omitempty"`
	Title     string            `json:"title,omitempty"`
	Details   []string          `json:"details,omitempty"`
	Scale     string            `json:"scale,omitempty"`
	Notes     []string          `json:"notes,omitempty"`
	TotalRows int               `json:"total_rows,omitempty"`
	Roles     []tabular.RowRole `json:"roles,omitempty"`
}

// inspect describes a dataset with the first rows of each table, or with all
// of them if rows is negative. With explain, it adds the role of every row.
func inspect(dataset *tabular.Dataset, rows int, explain bool) inspection {
	info := dataset.Info()
	report := inspection{
		Source: info.Name, Format: info.Format, Encoding: info.Encoding, Separator: info.Separator,
		Tables: []inspectedTable{}, Warnings: append([]tabular.Warning{}, info.Warnings...),
	}
	for _, table := range dataset.Tables() {
		shown := table.Len()
		if rows >= 0 {
			shown = min(rows, shown)
		}
		t := inspectedTable{
			Name: table.Name(), RowCount: table.Len(), HeaderRow: table.HeaderRow(),
			Rows: make([][]tabular.Value, shown), RowNumbers: make([]int, shown),
			ExcelName: table.ExcelName(), Title: table.Title(), Details: table.Details(), Scale: table.ScaleNote(), Notes: table.Notes(),
		}
		if totals := table.Totals(); totals != nil {
			t.TotalRows = totals.Len()
		}
		if explain {
			t.Roles = table.Explain()
		}
		for _, c := range table.Columns() {
			t.Columns = append(t.Columns, query.Column{Name: c.Name(), Type: c.Type(), Unit: c.Unit()})
		}
		for i := range shown {
			t.Rows[i], t.RowNumbers[i] = table.Row(i), table.RowNumber(i)
		}
		report.Tables = append(report.Tables, t)
	}
	return report
}

func (a *app) printInspection(report inspection) {
	about := report.Source + ": " + report.Format
	if report.Encoding != "" {
		about += ", " + report.Encoding
	}
	if report.Separator != "" {
		about += fmt.Sprintf(", separator %q", report.Separator)
	}
	a.printLine(about + ", " + count(len(report.Tables), "table"))
	for _, t := range report.Tables {
		a.printf("\n")
		a.printInspectedTable(t)
	}
	if len(report.Warnings) > 0 {
		a.printf("\n")
	}
	for _, w := range report.Warnings {
		a.printLine(warningLine(w))
	}
}

func (a *app) printInspectedTable(t inspectedTable) {
	header := "no header"
	if t.HeaderRow > 0 {
		header = fmt.Sprintf("header in row %d", t.HeaderRow)
	}
	if t.TotalRows > 0 {
		header += ", " + count(t.TotalRows, "total row")
	}
	a.printLine(fmt.Sprintf("%s: %s, %s, %s", t.Name, count(t.RowCount, "row"), count(len(t.Columns), "column"), header))
	a.printLabelled("Name in Excel", t.ExcelName)
	a.printLabelled("Title", t.Title)
	a.printLabelled("Detail", t.Details...)
	a.printLabelled("Scale", t.Scale)
	columns := []column{rowNumbers(t.RowNumbers, "row", "")}
	for i, c := range t.Columns {
		printed := column{heading: []string{c.Name, withRemark(c.Type.String(), c.Unit)}, numeric: c.Type == tabular.Number}
		for _, row := range t.Rows {
			printed.cells = append(printed.cells, row[i].String())
		}
		columns = append(columns, printed)
	}
	a.printTable(columns)
	if left := t.RowCount - len(t.Rows); left > 0 {
		a.printf("... and %s\n", count(left, "more row"))
	}
	a.printLabelled("Note", t.Notes...)
	if len(t.Roles) > 0 {
		a.printf("\n")
	}
	for _, run := range t.Roles {
		a.printLine(roleLine(run))
	}
}

// roleLine is like "Rows 4-9: data" or "Row 10: total (it adds up rows 4 to 9)".
func roleLine(run tabular.RowRole) string {
	line := fmt.Sprintf("Rows %d-%d: %s", run.First, run.Last, run.Role)
	if run.First == run.Last {
		line = fmt.Sprintf("Row %d: %s", run.First, run.Role)
	}
	return withRemark(line, run.Reason)
}

func warningLine(w tabular.Warning) string {
	place := ""
	if w.Table != "" {
		place = " in " + w.Table
	}
	return fmt.Sprintf("Warning%s (%s): %s", place, w.Code, w.Message)
}
