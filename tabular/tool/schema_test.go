package tool_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/rowcall/rowcall/discovery"
	"github.com/rowcall/rowcall/internal/testkit/tooltest"
	"github.com/rowcall/rowcall/query"
	"github.com/rowcall/rowcall/tabular/tool"
)

var forms = []tool.Form{tool.Plain, tool.OpenAIStrict, tool.AnthropicStrict, tool.Gemini}

func parse(s tool.Schema) *jsonschema.Schema {
	var parsed jsonschema.Schema
	if err := json.Unmarshal(s, &parsed); err != nil {
		panic(err)
	}
	return &parsed
}

// tally is what providers count of a schema.
type tally struct {
	properties, optional, unions, openObjects, objects int
	depth, enumValues, emptyEnumValues, characters     int
}

var propertyName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]{0,63}$`)

func (n *tally) add(t *testing.T, s *jsonschema.Schema, depth int) {
	n.depth = max(n.depth, depth)
	for keyword := range tool.Schema(tooltest.Must(json.Marshal(s))).Map() {
		if !slices.Contains([]string{"type", "description", "enum", "items", "properties", "required", "additionalProperties"}, keyword) {
			t.Errorf("not every provider takes the keyword %q", keyword)
		}
	}
	if s.Types != nil {
		n.unions++
	}
	switch kind := append(s.Types, s.Type)[0]; kind {
	case "array":
		n.add(t, s.Items, depth+1)
	case "object":
		if n.objects++; s.AdditionalProperties == nil {
			n.openObjects++
		}
	case "":
		t.Error("a value has no type")
	}
	for _, value := range s.Enum {
		text, _ := value.(string)
		if n.enumValues, n.characters = n.enumValues+1, n.characters+len(text); text == "" {
			n.emptyEnumValues++
		}
	}
	for name, property := range s.Properties {
		if !propertyName.MatchString(name) {
			t.Errorf("not every provider takes the property %q", name)
		}
		if n.properties, n.characters = n.properties+1, n.characters+len(name); !slices.Contains(s.Required, name) {
			n.optional++
		}
		n.add(t, property, depth+1)
	}
}

func TestSchemasKeepToEachProvidersLimits(t *testing.T) {
	tools := everyKindOfTool(t)
	var request tally // Anthropic sums its budgets over the 20 strict tools that a request may have
	for i := range 20 {
		request.add(t, parse(tools[i%len(tools)].Schema(tool.AnthropicStrict)), 1)
	}
	if request.optional > 24 || request.unions > 16 || request.openObjects > 0 {
		t.Errorf("Anthropic: %+v", request)
	}
	for _, called := range tools {
		if !regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`).MatchString(called.Name()) || len(called.Description(t.Context())) > 1024 {
			t.Errorf("%s: its name or description is not portable", called.Name())
		}
		for _, form := range forms {
			var n tally
			schema := parse(called.Schema(form))
			n.add(t, schema, 1)
			fits := map[tool.Form]bool{
				tool.Plain:           n.unions == 0 && n.openObjects == 0,
				tool.AnthropicStrict: n.unions == 0 && n.optional == 0,
				tool.Gemini:          n.unions == 0 && n.openObjects == n.objects && n.emptyEnumValues == 0,
				tool.OpenAIStrict: n.optional == 0 && n.openObjects == 0 && n.depth <= 10 &&
					n.properties <= 5000 && n.enumValues <= 250 && n.characters <= 120_000,
			}
			if schema.Type != "object" || !fits[form] {
				t.Errorf("%s in form %d: %+v", called.Name(), form, n)
			}
		}
	}
}

// anyValue returns a random value that s allows.
func anyValue(r *rand.Rand, s *jsonschema.Schema) any {
	if s.Enum != nil {
		return s.Enum[r.IntN(len(s.Enum))]
	}
	kind := s.Type
	if s.Types != nil {
		kind = s.Types[r.IntN(2)]
	}
	switch kind {
	case "string":
		return []string{"", "", "", "SKU", "price", "A-1", "4", "null", "[x", `["A-1"]`, "\n\"é"}[r.IntN(11)]
	case "integer", "number":
		return []int{0, 0, 1, -1, 1 << 40}[r.IntN(5)]
	case "boolean":
		return r.IntN(2) == 0
	case "array":
		list := []any{}
		for r.IntN(5) < 2 {
			list = append(list, anyValue(r, s.Items))
		}
		return list
	case "object":
		object := map[string]any{}
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			if name == "source" {
				object[name] = "prices.csv" // or the rest would not be read
			} else if slices.Contains(s.Required, name) || r.IntN(2) == 0 {
				object[name] = anyValue(r, s.Properties[name])
			}
		}
		return object
	}
	return nil
}

// A call that a schema allows may make no sense, but its shape is never wrong.
func TestEveryCallThatASchemaAllowsDecodes(t *testing.T) {
	misshapen := regexp.MustCompile(`"message":"(Unknown (key|op|fn)|Expected|The arguments|The key)`)
	r := rand.New(rand.NewPCG(1, 2))
	for _, called := range everyKindOfTool(t) {
		for _, form := range forms {
			schema := parse(called.Schema(form))
			validator := tooltest.Must(schema.Resolve(nil))
			for range 100 {
				value := anyValue(r, schema)
				args := tooltest.Must(json.Marshal(value))
				if err := validator.Validate(value); err != nil {
					t.Fatalf("%s does not allow %s: %v", called.Name(), args, err)
				}
				if text := tooltest.Call(t, called, string(args)); misshapen.MatchString(text) || !json.Valid([]byte(text)) {
					t.Fatalf("%s in form %d: %s gave %s", called.Name(), form, args, text)
				}
			}
		}
	}
}

// fillIn adds to value the properties that s requires, as a model would that
// has no use for them.
func fillIn(s *jsonschema.Schema, value any) any {
	switch value := value.(type) {
	case []any:
		for i := range value {
			value[i] = fillIn(s.Items, value[i])
		}
	case map[string]any:
		for name, property := range s.Properties {
			if given, ok := value[name]; ok {
				value[name] = fillIn(property, given)
			} else if slices.Contains(s.Required, name) {
				filler := map[string]any{"string": "", "integer": 0, "number": 0, "boolean": false, "array": []any{}, "object": map[string]any{}}
				value[name] = fillIn(property, filler[property.Type])
			}
		}
	}
	return value
}

func TestAQueryMeansTheSameInEveryForm(t *testing.T) {
	queries := []string{`{}`, `{"table":"T","select":["A"],"distinct":true,"order_by":[{"column":"A","desc":true}],"limit":5,"offset":1}`,
		`{"totals":true,"unpivot":["A"],"derive":[{"as":"X","fn":"add","of":[{"column":"A"},{"value":"0"}]}],` +
			`"aggregates":[{"fn":"percentile","column":"X","p":0}],"then":[{"as":"Y","fn":"share","of":[{"column":"X"}],"within":["A"]},` +
			`{"as":"Z","fn":"rank","along":{"column":"Y","desc":true}}],"limit_per":{"rows":3,"within":["A"]}}`,
	}
	for _, condition := range []string{
		`{"column":"A","op":"eq","value":""}`, `{"column":"A","op":"gt","value":"0"}`, `{"column":"A","op":"in","values":[""]}`,
		`{"column":"A","op":"between","values":["1","2"]}`, `{"column":"A","op":"is_empty"}`, `{"column":"A","op":"lt","other_column":"B"}`,
		`{"any":[{"column":"A","op":"ne","value":""},{"column":"B","op":"not_empty"}]}`,
	} {
		queries = append(queries, strings.ReplaceAll(`{"where":[?],"group_by":[{"column":"A"},{"column":"D","by":"week"}],`+
			`"aggregates":[{"fn":"count"},{"fn":"sum","column":"A","where":[?]}],"having":[?]}`, "?", condition))
	}
	called := everyKindOfTool(t)[0]
	for _, form := range forms {
		schema := parse(called.Schema(form))
		for _, want := range queries {
			filled := fillIn(schema, tool.Schema(want).Map())
			if err := tooltest.Must(schema.Resolve(nil)).Validate(filled); err != nil {
				t.Errorf("form %d does not allow %s: %v", form, want, err)
			}
			var q query.Query
			if err := json.Unmarshal(tooltest.Must(json.Marshal(filled)), &q); err != nil || string(tooltest.Must(json.Marshal(q))) != want {
				t.Errorf("form %d: %s\nbecame %s, %v", form, want, tooltest.Must(json.Marshal(q)), err)
			}
		}
	}
}

func everyKindOfTool(t testing.TB) tool.Set {
	data, kb := tooltest.CSV(t, "prices.csv", prices), discovery.New(nil)
	kb.Add(data)
	return append(allTools(t, data, tool.Internal), tooltest.Must(kb.Tools(nil))...)
}
