// Package script tests an agent against a server on loopback that plays the
// model's part, in a provider's own wire format.
package script

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rowcall/rowcall/examples/agents/internal/demo"
	"github.com/rowcall/rowcall/source"
	"github.com/rowcall/rowcall/tabular/tool"
)

// Key is the API key that an agent under test must send.
const Key = "dummy-key"

// Wire is how one provider's API spells a conversation.
type Wire struct {
	// Path is how the URL of a request ends, and KeyHeader holds the key.
	Path, KeyHeader string
	// Form is the form of the schemas that the agent declares.
	Form tool.Form

	// Call, Answer and CutOff are the bodies of replies. In them $id, $name and
	// $args stand for the parts of a call, $quoted for its arguments as a JSON
	// string, and $answer for the answer.
	Call, Answer, CutOff string

	// The rest are gjson paths into a request. Tools is the list of declared
	// tools, and Schema is inside one of those.
	Tools, Schema string
	// Result is the text of the latest tool result, and ResultID its call's ID.
	Result, ResultID string
	// IsError, if the API has that, is something that only an error result has.
	IsError string
}

// step is a call that the model makes, and what must come back.
type step struct {
	name, args, want string
	isError          bool
}

const (
	orders = "Region,Amount\nNorth,999999999999999\nNorth,0.01\nSouth,5\n" // no float64 holds North's sum
	north  = `{"where": [{"column": "Region", "op": "eq", "value": "north"}], "aggregates": [{"fn": "sum", "column": "Amount"}]}`
	answer = "The North ordered the most."
)

// Test holds conversations with the agent that connect makes for a server's URL.
func Test(t *testing.T, wire Wire, connect func(url string) demo.Agent) {
	tools, err := demo.Tools(t.Context(), source.Bytes("orders.csv", []byte(orders)))
	if err != nil {
		t.Fatal(err)
	}
	converse := func(t *testing.T, steps []step, end string) (string, error) {
		server := httptest.NewServer(&model{t: t, wire: wire, tools: tools, steps: steps, end: end})
		defer server.Close()
		return connect(server.URL)(t.Context(), "scripted", tools, "What did the North order?")
	}
	describe := step{name: "sheet_describe", args: `{}`, want: `"Amount"`}

	t.Run("recovers from mistakes", func(t *testing.T) {
		got, err := converse(t, []step{
			describe,
			{"sheet_sql", `{}`, "sheet_query", true},
			{"sheet_query", strings.Replace(north, "Amount", "Amout", 1), `Did you mean \"Amount\"`, true},
			{"sheet_query", north, `[[999999999999999.01]]`, false},
		}, wire.Answer)
		if got != answer || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, answer)
		}
	})
	t.Run("refuses an answer that was cut off", func(t *testing.T) {
		if got, err := converse(t, nil, wire.CutOff); err == nil || !strings.Contains(err.Error(), "stopped early") {
			t.Errorf("got %q, %v", got, err)
		}
	})
	t.Run("gives up on endless calls", func(t *testing.T) {
		var steps []step
		for range demo.MaxTurns {
			steps = append(steps, describe)
		}
		if got, err := converse(t, steps, wire.Answer); err == nil {
			t.Errorf("got %q after %d calls", got, len(steps))
		}
	})
}

// model makes each step's call in turn, checks what comes back, and then ends.
type model struct {
	t     *testing.T
	wire  Wire
	tools tool.Set
	steps []step
	end   string
	turns atomic.Int64
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || !strings.HasSuffix(r.URL.Path, m.wire.Path) || !strings.HasSuffix(r.Header.Get(m.wire.KeyHeader), Key) {
		m.t.Errorf("a request to %s without the key, or unread: %v", r.URL.Path, err)
	}
	request, turn := gjson.ParseBytes(body), int(m.turns.Add(1)-1)
	m.checkTools(request)
	if turn > 0 {
		m.checkResult(request, turn-1)
	}
	reply, next := m.end, step{}
	if turn < len(m.steps) {
		reply, next = m.wire.Call, m.steps[turn]
	}
	quoted, _ := json.Marshal(next.args)
	w.Header().Set("Content-Type", "application/json")
	_, _ = strings.NewReplacer("$id", callID(turn), "$name", next.name, "$args", next.args, "$quoted", string(quoted), "$answer", answer).WriteString(w, reply)
}

func callID(turn int) string { return fmt.Sprint("call_", turn) }

func (m *model) checkTools(request gjson.Result) {
	for _, t := range m.tools {
		declared := request.Get(m.wire.Tools).Get(fmt.Sprintf("#(name==%q)", t.Name()))
		if got := declared.Get("description").Str; got != t.Description(m.t.Context()) {
			m.t.Errorf("%s has the description %q", t.Name(), got)
		}
		if got := declared.Get(m.wire.Schema); !reflect.DeepEqual(got.Value(), t.Schema(m.wire.Form).Map()) {
			m.t.Errorf("%s has the schema %s, want %s", t.Name(), got.Raw, t.Schema(m.wire.Form))
		}
		got, want := propertyOrder(declared.Get(m.wire.Schema)), propertyOrder(gjson.ParseBytes(t.Schema(m.wire.Form)))
		if !slices.Equal(got, want) {
			m.t.Errorf("%s has its properties in the order %q, want %q", t.Name(), got, want)
		}
	}
}

// propertyOrder lists a schema's properties, however deep, as they are written.
// That is the order in which a model writes them.
func propertyOrder(schema gjson.Result) []string {
	var names []string
	schema.Get("properties").ForEach(func(name, property gjson.Result) bool {
		names = append(append(names, name.Str), propertyOrder(property)...)
		return true
	})
	for _, inner := range append(schema.Get("anyOf").Array(), schema.Get("items").Array()...) {
		names = append(names, propertyOrder(inner)...)
	}
	return names
}

func (m *model) checkResult(request gjson.Result, turn int) {
	s := m.steps[turn]
	text, id := request.Get(m.wire.Result).Str, request.Get(m.wire.ResultID).Str
	if !strings.Contains(text, s.want) || id != callID(turn) {
		m.t.Errorf("%s(%s) gave %s for %q, want %s in it", s.name, s.args, text, id, s.want)
	}
	if m.wire.IsError != "" && request.Get(m.wire.IsError).Exists() != s.isError {
		m.t.Errorf("%s(%s): want it marked as an error: %v", s.name, s.args, s.isError)
	}
}
