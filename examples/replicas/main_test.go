package main

import (
	"strings"
	"testing"
)

func TestRun(t *testing.T) {
	const want = `a reader: 15 in stock, from version 1
a reader: 15 in stock, from version 1
a reader, after an edit: 30 in stock, from version 2
a reader, after an edit: 30 in stock, from version 2
the writer, restarted while Google is down: 30 in stock, from version 2
`
	var out strings.Builder
	if err := run(t.Context(), "mem://", &out); err != nil || out.String() != want {
		t.Errorf("%v, after\n%s", err, out.String())
	}
}
