package main

import (
	"encoding/json"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// desk is an MCP client of "rowcall mcp". Anything but protocol on standard
// output would end its session.
type desk struct {
	t       *testing.T
	session *mcp.ClientSession
	status  chan int
	stderr  strings.Builder
}

func openDesk(t *testing.T, places ...string) *desk {
	stdin, requests := io.Pipe()
	replies, stdout := io.Pipe()
	d := &desk{t: t, status: make(chan int, 1)}
	go func() {
		d.status <- (&app{in: stdin, stdout: stdout, stderr: &d.stderr}).run(t.Context(), append([]string{"mcp"}, places...))
	}()
	var err error
	d.session, err = mcp.NewClient(&mcp.Implementation{Name: "desk"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: replies, Writer: requests}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// quit ends the session, and returns what the server reported.
func (d *desk) quit() []string {
	_ = d.session.Close()
	if status := <-d.status; status != 0 {
		d.t.Errorf("the status is %d: %s", status, &d.stderr)
	}
	return strings.FieldsFunc(d.stderr.String(), func(r rune) bool { return r == '\n' })
}

func (d *desk) expect(name, args, want string) {
	d.t.Helper()
	result, err := d.session.CallTool(d.t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(args)})
	if err != nil {
		d.t.Fatal(err)
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if !strings.Contains(text, want) || result.IsError != strings.HasPrefix(text, `{"error"`) {
		d.t.Errorf("%s(%s) = %s with IsError %v, want %s in it", name, args, text, result.IsError, want)
	}
}

func sumOf(column string) string {
	return `{"source": "orders.csv", "table": "orders", "aggregates": [{"fn": "sum", "column": "` + column + `"}]}`
}

func TestMCPServesWhatCanBeRead(t *testing.T) {
	inFolder(t, map[string]string{"sheets/orders.csv": ordersCSV, "sheets/cut.xlsx": "PK\x03\x04", "sheets/~$cut.xlsx": "a lock"})
	d := openDesk(t, "gone.csv", "sheets", "sheets/orders.csv", "sheets/~$cut.xlsx")
	if list, err := d.session.ListTools(t.Context(), nil); err != nil || len(list.Tools) != 3 {
		t.Errorf("listed %v, %v", list, err)
	}
	d.expect("tables_describe", `{}`, `{"source":"orders.csv","table":"orders","row_count":3}`)
	d.expect("tables_find", `{"question": "order amounts by region"}`, `"match"`)
	d.expect("tables_query", sumOf("Amout"), `Did you mean \"Amount\"`)
	d.expect("tables_query", sumOf("Amount"), "[[15.3]]")
	if got := d.quit(); len(got) != 2 || !strings.Contains(got[0], "gone.csv") || !strings.Contains(got[1], "cut.xlsx") {
		t.Errorf("reported %q, want each bad file once", got)
	}
}

func TestMCPFollowsTheFolder(t *testing.T) {
	workbook, err := os.ReadFile("../quickstart/sales.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	inFolder(t, map[string]string{"orders.csv": ordersCSV, "staff.csv": ""})
	d := openDesk(t, ".")
	d.expect("tables_query", sumOf("Amount"), "[[15.3]]")

	save(t, "orders.csv", ordersCSV+"A-4,East,$100\n")
	save(t, "staff.csv", "Employee,Salary\nAda,10\n")
	save(t, "new/tickets.csv", "Ticket,Priority\nT-1,High\n")
	d.expect("tables_query", sumOf("Amount"), "[[115.3]]")
	d.expect("tables_find", `{"question": "employee salaries"}`, `"staff.csv"`)
	d.expect("tables_find", `{"question": "tickets by priority"}`, `"tickets.csv"`)

	save(t, "orders.csv", "")
	d.expect("tables_query", sumOf("Amount"), "[[115.3]]")
	d.expect("tables_query", sumOf("Amount"), "out of date")

	save(t, "orders.csv", string(workbook))
	d.expect("tables_query", `{"source": "orders.csv", "table": "Customers", "aggregates": [{"fn": "count"}]}`, "[[14]]")

	if err := os.Remove("orders.csv"); err != nil {
		t.Fatal(err)
	}
	d.expect("tables_query", sumOf("Amount"), "unknown_table")
	if got := d.quit(); len(got) != 2 || !strings.Contains(got[0], "staff.csv") || !strings.Contains(got[1], "orders.csv") {
		t.Errorf("reported %q, want each bad save once", got)
	}
}
