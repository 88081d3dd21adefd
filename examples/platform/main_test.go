package main

import (
	"strings"
	"testing"

	"github.com/rowcall/rowcall/source"
)

func TestRun(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), source.Dir(t.TempDir()), &out); err != nil || out.String() != want {
		t.Errorf("%v, after\n%s", err, out.String())
	}
}

const want = `acme uploads
  detail: stock.csv is ready at version 1, 2 × 3 cells
  agent:  has no such source
globex uploads
  detail: stock.csv is ready at version 1, 1 × 3 cells
  agent:  has no such source
acme publishes
  detail: stock.csv is ready at version 1, 2 × 3 cells
  agent:  15 in stock
globex publishes
  detail: stock.csv is ready at version 1, 1 × 3 cells
  agent:  700 in stock
acme replaces its file
  detail: stock.csv is ready at version 2, 2 × 3 cells
  agent:  25 in stock
acme uploads more than its plan allows
  detail: stock.csv is failed at version 2, 2 × 3 cells, error "limit"
  agent:  25 in stock
acme comes back after a restart
  detail: stock.csv is failed at version 2, 2 × 3 cells, error "limit"
  agent:  25 in stock
acme takes a larger plan and retries
  detail: stock.csv is ready at version 3, 3 × 3 cells
  agent:  125 in stock
acme deletes its source
  agent:  has no such source
globex is not affected
  detail: stock.csv is ready at version 1, 1 × 3 cells
  agent:  700 in stock
globex leaves
  agent:  has no such source

Audit trail
  acme   tables_query: unknown_table
  globex tables_query: unknown_table
  acme   tables_query: stock.csv version 1: sum of Count
  globex tables_query: stock.csv version 1: sum of Count
  acme   tables_query: stock.csv version 2: sum of Count
  acme   tables_query: stock.csv version 2: sum of Count
  acme   tables_query: stock.csv version 2: sum of Count
  acme   tables_query: stock.csv version 3: sum of Count
  acme   tables_query: unknown_table
  globex tables_query: stock.csv version 1: sum of Count
  globex tables_query: unknown_table
`
