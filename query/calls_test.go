package query_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular"
	"github.com/rowcall/rowcall/tabular/tool"
)

// callCase is one line of a file in testdata/calls: a table, a call, and what must come back.
type callCase struct {
	About, File, CSV string
	Query            json.RawMessage

	Rows           [][]json.RawMessage
	Matched, Total *int
	Truncated      *bool
	RowNumbers     []int `json:"row_numbers"`
	Units          []string
	Error          tool.Code
	// OrError is as good as the rows.
	OrError tool.Code `json:"or_error"`
	// Says is a pattern for the notes or the error's message, and Ran one for "ran".
	Says, Ran string
	// Quiet forbids notes, and Exact any difference in a number.
	Quiet, Exact bool
	Slack        float64
}

func TestCalls(t *testing.T) {
	const folder = "../testdata/calls"
	// In UTC this is already 1 April.
	now := time.Date(2026, time.March, 31, 23, 0, 0, 0, time.FixedZone("", -5*3600))
	ctx := query.WithClock(t.Context(), func() time.Time { return now })
	for _, path := range tooltest.Must(filepath.Glob(folder + "/*.jsonl")) {
		for line := range bytes.Lines(tooltest.Must(os.ReadFile(path))) {
			var c callCase
			if err := json.Unmarshal(line, &c); err != nil {
				t.Fatal(err)
			}
			if c.Query == nil { // a lookup
				continue
			}
			t.Run(filepath.Base(path)+"/"+c.About, func(t *testing.T) {
				from := source.Bytes("sheet.csv", []byte(c.CSV))
				if c.File != "" {
					from = source.File(filepath.Join(folder, c.File))
				}
				ask, _ := salesTools(tooltest.Must(source.Load(ctx, from, nil)), tool.Caps{})
				answer := tooltest.Must(ask.Call(ctx, c.Query))
				if err := c.check([]byte(answer.Text)); err != nil {
					t.Errorf("%v\n%s\n%s", err, c.Query, answer.Text)
				}
			})
		}
	}
}

func (c *callCase) check(text []byte) error {
	matches := func(pattern, text string) bool { return regexp.MustCompile("(?i)" + pattern).MatchString(text) }
	var got query.Result
	if mistake, failed := errors.AsType[*tool.Error](json.Unmarshal(text, &got)); failed || c.Error != "" {
		if !failed || (mistake.Code != c.OrError && (mistake.Code != c.Error || !matches(c.Says, mistake.Message))) {
			return fmt.Errorf("want the error %q, saying /%s/", string(c.Error), c.Says)
		}
		return nil
	}
	switch {
	case !slices.EqualFunc(got.Rows, c.Rows, func(got []tabular.Value, want []json.RawMessage) bool { return slices.EqualFunc(got, want, c.sameCell) }):
		return fmt.Errorf("want the rows %s", c.Rows)
	case !matches(c.Says, strings.Join(got.Notes, " ")) || (c.Quiet && len(got.Notes) > 0):
		return fmt.Errorf("want notes like /%s/", c.Says)
	case !matches(c.Ran, got.Ran):
		return fmt.Errorf("want a ran like /%s/", c.Ran)
	case c.Units != nil && !slices.EqualFunc(got.Columns, c.Units, func(c query.Column, unit string) bool { return c.Unit == unit }):
		return fmt.Errorf("want the units %q", c.Units)
	case differs(c.Matched, got.Matched), differs(c.Total, got.Total), differs(c.Truncated, got.Truncated),
		c.RowNumbers != nil && !slices.Equal(got.RowNumbers, c.RowNumbers):
		return errors.New("want other counts or row numbers")
	}
	return nil
}

func differs[T comparable](want *T, got T) bool { return want != nil && *want != got }

func (c *callCase) sameCell(got tabular.Value, want json.RawMessage) bool {
	x, isNumber := got.Float64()
	y, err := strconv.ParseFloat(string(want), 64)
	if isNumber && err == nil && !c.Exact {
		return math.Abs(x-y) <= max(c.Slack, 1e-12)*math.Abs(y)
	}
	var text string
	if json.Unmarshal(want, &text) == nil && text != "" {
		return !isNumber && got.String() == text
	}
	return bytes.Equal(tooltest.Must(got.MarshalJSON()), want)
}
