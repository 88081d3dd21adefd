package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/source/sourcetest"
)

const (
	ordersCSV = "Order,Region,Amount\nA-1,North,$10.10\nA-2,South,$5\nA-3,North,$0.20\n"
	countRows = `{"aggregates": [{"fn": "count"}]}`
)

// inFolder moves the test to a new folder of these files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for path, content := range files {
		save(t, path, content)
	}
}

func save(t *testing.T, path, content string) {
	t.Helper()
	saved := time.Now().Add(-time.Minute) // or a source would wait for the writing to end
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600), os.Chtimes(path, saved, saved))
	if err != nil {
		t.Fatal(err)
	}
}

type outcome struct {
	status         int
	stdout, stderr string
}

func execute(t *testing.T, via services, stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	a := &app{in: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr, services: via}
	status := a.run(t.Context(), args)
	return outcome{status, stdout.String(), stderr.String()}
}

// check wants this status, and output that holds what want has, or is empty where that is.
func (got outcome) check(t *testing.T, want outcome) {
	t.Helper()
	holds := func(got, want string) bool { return strings.Contains(got, want) && (got == "") == (want == "") }
	if got.status != want.status || !holds(got.stdout, want.stdout) || !holds(got.stderr, want.stderr) {
		t.Errorf("got status %d, stderr %q and\n%s\nwant %d, %q and\n%s", got.status, got.stderr, got.stdout, want.status, want.stderr, want.stdout)
	}
}

func TestCommands(t *testing.T) {
	inFolder(t, map[string]string{
		"orders.csv":               ordersCSV,
		"wide.csv":                 "品名;Qty\nりんご;3\nfig;12\nTotal;15\n",
		"dates.csv":                "Paid\n03/04/2026\n",
		"cyrillic.csv":             "\xc8\xec\xff,N\n\xdf,1\n",
		"commas.csv":               "\"Name, full\",Age\nAda,36\n",
		"report.csv":               "Sales (in thousands)\n\nRegion,Sales\n,2026\nNorth,1\nSouth,2\nTotal,3\n\nSource: the ledger\n",
		"empty.csv":                "",
		"sheets/staff.csv":         "Employee,Salary\nAda,10\n",
		"sheets/North/tickets.CSV": "Ticket,Priority\nT-1,High\n",
		"sheets/South/tickets.CSV": "Ticket,Priority\nT-2,Low\n",
		"sheets/~$staff.xlsx":      "a lock",
		"sheets/.trash/old.csv":    "",
		"sheets/notes.md":          "",
		"mixed/orders.csv":         ordersCSV,
		"mixed/cut.xlsx":           "PK\x03\x04",
	})
	for name, test := range map[string]struct {
		args []string
		want outcome
	}{
		"overview":         {nil, outcome{stdout: "mcp      PATH..."}},
		"help":             {[]string{"help", "lookup"}, outcome{stdout: "--filterable A,B"}},
		"help flag":        {[]string{"inspect", "-h"}, outcome{stdout: "--header-row N"}},
		"version":          {[]string{"--version"}, outcome{stdout: "rowcall "}},
		"unknown command":  {[]string{"drop"}, outcome{exitUsage, "", `no command "drop"`}},
		"unknown flag":     {[]string{"inspect", "--all", "orders.csv"}, outcome{exitUsage, "", "rowcall help inspect"}},
		"late flag":        {[]string{"query", "orders.csv", "--json"}, outcome{exitUsage, "", "put --json before"}},
		"no file":          {[]string{"inspect"}, outcome{exitUsage, "", "takes FILE"}},
		"bad header row":   {[]string{"inspect", "--header-row", "0", "orders.csv"}, outcome{exitUsage, "", "from 1"}},
		"bad separator":    {[]string{"inspect", "--separator", ";;", "orders.csv"}, outcome{exitUsage, "", "one character"}},
		"bad locale":       {[]string{"mcp", "--locale", "en_GB!", "sheets"}, outcome{exitUsage, "", "language tag"}},
		"bad encoding":     {[]string{"find", "--encoding", "nope", "sheets", "staff"}, outcome{exitUsage, "", "nope"}},
		"empty path":       {[]string{"mcp", ""}, outcome{exitUsage, "", "the path is empty"}},
		"help on help":     {[]string{"help", "help"}, outcome{stdout: "Usage: rowcall COMMAND"}},
		"empty filterable": {[]string{"lookup", "--filterable", "", "orders.csv"}, outcome{exitUsage, "", "column names"}},
		"missing file":     {[]string{"inspect", "gone.csv"}, outcome{exitFailed, "", "gone.csv"}},
		"empty file":       {[]string{"query", "empty.csv", countRows}, outcome{exitFailed, "", "empty"}},
		"foreign link":     {[]string{"inspect", "https://files.example/a.csv"}, outcome{exitFailed, "", "download the file"}},

		"inspect": {[]string{"inspect", "wide.csv"}, outcome{stdout: `wide.csv: csv, utf-8, separator ";", 1 table

wide: 2 rows, 2 columns, header in row 1, 1 total row
row  品名       Qty
     text    number
---  ------  ------
  2  りんご       3
  3  fig         12

Warning in wide (totals_row): `}},
		"inspect as JSON": {[]string{"inspect", "--json", "--rows", "1", "orders.csv"}, outcome{stdout: `"tables":[{"name":"orders","row_count":3,"header_row":1,` +
			`"columns":[{"name":"Order","type":"text"},{"name":"Region","type":"text"},{"name":"Amount","type":"number","unit":"$"}],` +
			`"rows":[["A-1","North",10.1]],"row_numbers":[2]}],"warnings":[]}` + "\n"}},
		"no rows":     {[]string{"inspect", "--rows", "0", "orders.csv"}, outcome{stdout: "... and 3 more rows"}},
		"all as text": {[]string{"inspect", "--json", "--text", "--rows", "-1", "orders.csv"}, outcome{stdout: `["A-3","North","$0.20"]]`}},
		"locale":      {[]string{"inspect", "--locale", "en-GB", "dates.csv"}, outcome{stdout: "2026-04-03"}},
		"encoding":    {[]string{"inspect", "--encoding", "windows-1251", "cyrillic.csv"}, outcome{stdout: "Имя"}},
		"separator":   {[]string{"inspect", "--separator", "tab", "orders.csv"}, outcome{stdout: "3 rows, 1 column,"}},
		"no header":   {[]string{"inspect", "--header-row", "none", "orders.csv"}, outcome{stdout: "4 rows, 3 columns, no header"}},
		"header rows": {[]string{"inspect", "--header-rows", "2", "orders.csv"}, outcome{stdout: "Region North"}},
		"range":       {[]string{"inspect", "--range", "orders!B1:C3", "orders.csv"}, outcome{stdout: "2 rows, 2 columns"}},
		"bad range":   {[]string{"inspect", "--range", "B1:C3", "orders.csv"}, outcome{exitUsage, "", "Sales!B4:F20"}},
		"title":       {[]string{"inspect", "report.csv"}, outcome{stdout: "1 total row\nTitle: Sales (in thousands)\nScale: in thousands\n"}},
		"explain":     {[]string{"inspect", "--explain", "report.csv"}, outcome{stdout: "\nRow 7: total ("}},
		"header row":  {[]string{"inspect", "--header-row", "2", "orders.csv"}, outcome{stdout: "2 rows, 3 columns, header in row 2"}},

		"query": {
			[]string{"query", "orders.csv", `{"group_by": ["Region"], "aggregates": [{"fn": "sum", "column": "Amount", "as": "total"}]}`},
			outcome{stdout: "Region  total ($)\n------  ---------\nNorth        10.3\nSouth           5\n"},
		},
		"query for rows":  {[]string{"query", "orders.csv", `{"select": ["Order"], "limit": 1}`}, outcome{stdout: "row  Order\n---  -----\n  2  A-1\n1 of 3 rows"}},
		"query with note": {[]string{"query", "orders.csv", `{"where": [{"column": "Region", "op": "eq", "value": "Nort"}]}`}, outcome{stdout: "Note: "}},
		"query as JSON":   {[]string{"query", "--json", "orders.csv", countRows}, outcome{stdout: `"rows":[[3]]`}},
		"mistake":         {[]string{"query", "orders.csv", `{"select": ["Amout"]}`}, outcome{exitFailed, "", `Did you mean "Amount"?`}},
		"mistake as JSON": {[]string{"query", "--json", "orders.csv", `{"select": ["Amout"]}`}, outcome{exitFailed, `{"error":{"code":"unknown_column"`, "unknown_column"}},

		"lookup": {
			[]string{"lookup", "--filterable", "Order, Region", "orders.csv", `{"filter": [{"column": "Region", "value": "north"}], "columns": ["Order", "Amount"]}`},
			outcome{stdout: "Order  Amount ($)\n-----  ----------\nA-1          10.1\nA-3           0.2\n2 of 2 matching rows\n"},
		},
		"name with a comma": {
			[]string{"lookup", "--json", "--filterable", `"Name, full"`, "commas.csv", `{"filter": [{"column": "Name, full", "value": "Ada"}]}`},
			outcome{stdout: `"rows":[{"Name, full":"Ada","Age":36}]`},
		},
		"not filterable":     {[]string{"lookup", "--filterable", "Order", "orders.csv", `{"filter": [{"column": "Region", "value": "North"}]}`}, outcome{exitFailed, "", "not_filterable"}},
		"nothing filterable": {[]string{"lookup", "orders.csv"}, outcome{exitUsage, "", "--filterable"}},
		"unknown tab":        {[]string{"lookup", "--filterable", "Order", "--tab", "Prices", "orders.csv"}, outcome{exitFailed, "", "Prices"}},

		"find":               {[]string{"find", "sheets", "employee salaries"}, outcome{stdout: "Match: staff in staff.csv\n"}},
		"find as JSON":       {[]string{"find", "--json", "sheets", "employee salaries"}, outcome{stdout: `{"outcome":"match","candidates":[{"source":"staff.csv","table":"staff"}]}`}},
		"find choices":       {[]string{"find", "sheets", "tickets by priority"}, outcome{stdout: "In South."}},
		"find none":          {[]string{"find", "--json", "sheets", "volcano heights"}, outcome{stdout: `{"outcome":"none","candidates":[]}`}},
		"find past bad file": {[]string{"find", "mixed", "order amounts"}, outcome{0, "Match: orders", "cut.xlsx"}},
		"find in no folder":  {[]string{"find", "gone", "orders"}, outcome{exitFailed, "", "no spreadsheet"}},
	} {
		t.Run(name, func(t *testing.T) { execute(t, services{}, "", test.args...).check(t, test.want) })
	}
}

func TestTextFromFilesCannotSteerATerminal(t *testing.T) {
	const text = "a\x1b[2Jb\u009b\u202e\x7f\r\nc"
	inFolder(t, map[string]string{"odd\u202e.csv": "Key,\"Note\x1b[1m\"\nk,\"" + text + "\"\n"})
	for _, args := range [][]string{
		{"inspect", "odd\u202e.csv"},
		{"inspect", "--json", "odd\u202e.csv"},
		{"inspect", "gone\x1b[2J\xff.csv"},
		{"query", "odd\u202e.csv", `{}`},
		{"query", "--json", "odd\u202e.csv", `{"select": ["\u009b"]}`},
		{"lookup", "--filterable", "Key", "odd\u202e.csv", `{"filter": [{"column": "Key", "value": "k"}]}`},
		{"find", ".", "odd note key"},
	} {
		got := execute(t, services{}, "", args...)
		if all := got.stdout + got.stderr; strings.ContainsAny(all, "\x1b\u009b\u202e\x7f\r") || !strings.Contains(all, `\`) {
			t.Errorf("%q printed %q", args, all)
		}
	}
	var answer struct{ Rows [][]string }
	printed := execute(t, services{}, "", "query", "--json", "odd\u202e.csv", `{}`).stdout
	if err := json.Unmarshal([]byte(printed), &answer); err != nil || !strings.HasPrefix(answer.Rows[0][1], "a\x1b[2Jb\u009b\u202e\x7f") {
		t.Errorf("the JSON does not keep the text: %s (%v)", printed, err)
	}
}

func TestEachLineOfInputGetsOneAnswer(t *testing.T) {
	inFolder(t, map[string]string{"orders.csv": ordersCSV})
	padded := func(size int) string { return strings.Repeat(" ", size-len(countRows)) + countRows }
	lines := []struct{ text, want string }{
		{"\ufeff" + countRows + "\r\n", "[[3]]"},
		{"not JSON\n\n \r\n", "invalid_query"},
		{padded(1<<20) + "\r\n", "[[3]]"},
		{padded(1<<20+1) + "\n", "limit_exceeded"},
		{padded(5<<20) + "\n", "limit_exceeded"},
		{countRows, "[[3]]"},
	}
	var input strings.Builder
	for _, line := range lines {
		input.WriteString(line.text)
	}
	got := execute(t, services{}, input.String(), "query", "--json", "orders.csv")
	answers := strings.Split(strings.TrimSuffix(got.stdout, "\n"), "\n")
	if got.status != 0 || len(answers) != len(lines) {
		t.Fatalf("got %+v", got)
	}
	for i, line := range lines {
		if !strings.Contains(answers[i], line.want) {
			t.Errorf("answer %d is %s, want %s in it", i, answers[i], line.want)
		}
	}
	execute(t, services{}, "[1]\n", "query", "orders.csv").check(t, outcome{stdout: "Error: "})
}

func TestAnswersComeAsLinesArriveUntilInterrupted(t *testing.T) {
	inFolder(t, map[string]string{"orders.csv": ordersCSV})
	stdin, typed := io.Pipe()
	shown, stdout := io.Pipe()
	defer func() { _ = typed.Close() }()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	status := make(chan int)
	go func() {
		status <- (&app{in: stdin, stdout: stdout, stderr: io.Discard}).run(ctx, []string{"query", "--json", "orders.csv"})
	}()
	answers := bufio.NewScanner(shown)
	for range 2 {
		if _, err := io.WriteString(typed, countRows+"\n"); err != nil || !answers.Scan() || !strings.Contains(answers.Text(), "[[3]]") {
			t.Fatalf("got %q, %v", answers.Text(), err)
		}
	}
	interrupt()
	if got := <-status; got != exitInterrupted {
		t.Errorf("the status is %d", got)
	}
}

func TestLinks(t *testing.T) {
	sheets, graph := sourcetest.NewSheets(), sourcetest.NewGraph()
	defer sheets.Close()
	defer graph.Close()
	fakes := services{sheets.Options(), graph.Options()}
	sheet := sheets.Put("1aBcDeFgHiJkLmNoPqRsTuVwXyZ0123456789", sourcetest.Spreadsheet{Title: "Prices", Tabs: []sourcetest.Tab{{
		Name: "List", HiddenColumns: []int{2},
		Rows: [][]sourcetest.Cell{sourcetest.Row("SKU", "Price", "Cost"), sourcetest.Row("A-1", "3.5", "2")},
	}}})
	shared := graph.Put("orders", "orders.csv", []byte(ordersCSV))

	t.Setenv(googleToken, sourcetest.Token)
	t.Setenv(graphToken, "")
	execute(t, fakes, "", "query", "--json", sheet, `{}`).check(t, outcome{stdout: `"rows":[["A-1",3.5]]`})
	execute(t, fakes, "", "query", "--json", "--hidden-columns", sheet, `{}`).check(t, outcome{stdout: `"rows":[["A-1",3.5,2]]`})
	execute(t, fakes, "", "find", sheet, "price of SKU A-1").check(t, outcome{stdout: "Match: List in Prices"})
	execute(t, fakes, "", "inspect", shared).check(t, outcome{exitFailed, "", graphToken})

	t.Setenv(graphToken, sourcetest.Token+"\r\n")
	execute(t, fakes, "", "query", "--json", shared, countRows).check(t, outcome{stdout: "[[3]]"})

	t.Setenv(googleToken, "expired-secret")
	if got := execute(t, fakes, "", "inspect", sheet); got.status != exitFailed || strings.Contains(got.stderr, "secret") {
		t.Errorf("with a bad token: %+v", got)
	}
}
