package query_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/engine/plan"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular/tool"
)

type schemaNode struct {
	Enum       []string
	Items      *schemaNode
	Properties map[string]*schemaNode
}

// at follows the properties of objects, and passes through arrays.
func (n *schemaNode) at(path ...string) *schemaNode {
	for _, name := range path {
		if n.Items != nil {
			n = n.Items
		}
		n = n.Properties[name]
	}
	return n
}

func TestEveryWordIsInEverySchema(t *testing.T) {
	data, kb := tooltest.CSV(t, "a.csv", "A\n1\n"), discovery.New(nil)
	for _, basic := range []bool{false, true} {
		words := plan.VocabularyFor(basic)
		direct := tooltest.Must(query.Tools(data, query.ToolConfig{Name: "a", WhenToUse: "b", Basic: basic}))
		found := tooltest.Must(kb.Tools(&discovery.ToolOptions{Basic: basic}))
		for _, ask := range []*tool.Tool{direct.Get("a_query"), found.Get("tables_query")} {
			for _, form := range []tool.Form{tool.Plain, tool.OpenAIStrict, tool.AnthropicStrict, tool.Gemini} {
				var schema schemaNode
				if err := json.Unmarshal(ask.Schema(form), &schema); err != nil {
					t.Fatal(err)
				}
				check := func(want plan.Words, path ...string) {
					got := slices.DeleteFunc(schema.at(path...).Enum, func(word string) bool { return word == "" })
					if len(want) == 0 || !slices.Equal(got, want.Names()) {
						t.Errorf("%s in form %d has %q at %q, want %q", ask.Name(), form, got, path, want.Names())
					}
				}
				for _, conditions := range [][]string{{"where"}, {"having"}, {"aggregates", "where"}} {
					check(words.Operators, append(conditions, "op")...)
					check(words.Operators, append(conditions, "any", "op")...)
				}
				check(words.Aggregates, "aggregates", "fn")
				check(words.Buckets, "group_by", "by")
				if !basic {
					check(words.RowFunctions, "derive", "fn")
					check(slices.Concat(words.WindowFunctions, words.RowFunctions), "then", "fn")
				}
			}
			if size, most := len(ask.Schema(tool.Plain)), map[bool]int{false: 7000, true: 4700}[basic]; size >= most {
				t.Errorf("the plain schema of %s takes %d bytes, and every request pays for it", ask.Name(), size)
			}
		}
	}
}

func TestABasicToolRefusesWhatItsSchemaLacks(t *testing.T) {
	ask := tooltest.Must(query.Tools(tooltest.CSV(t, "a.csv", "A,B\n1,2\n"), query.ToolConfig{Name: "a", WhenToUse: "b", Basic: true}))[0]
	tooltest.Expect(t, ask.Schema(tool.Plain).String(), "!derive", "!unpivot", "!limit_per", "!percentile", "!totals")
	for args, want := range map[string]string{
		`{"derive":[{"as":"X","fn":"abs","of":["A"]}]}`:     `"invalid_query","path":"derive"`,
		`{"unpivot":["A"]}`:                                 `"invalid_query","path":"unpivot"`,
		`{"aggregates":[{"fn":"stddev","column":"A"}]}`:     `"invalid_query"…sum_product\"."`,
		`{"where":[{"column":"A","op":"has","value":"1"}]}`: `"invalid_query","path":"where[0].op"`,
		`{"select":["A * B"]}`:                              "sum_product",
	} {
		tooltest.Expect(t, tooltest.Call(t, ask, args), want)
	}
}
