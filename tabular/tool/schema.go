package tool

import (
	"encoding/json"

	"github.com/rowcall/rowcall/internal/tools/toolspec"
)

// Form is a way to write a tool's schema. A tool takes calls in every form.
type Form uint8

// The forms.
const (
	// Plain is ordinary JSON Schema, for MCP and for any provider with strict
	// mode off.
	Plain Form = iota
	// OpenAIStrict is for OpenAI with strict mode on. Every property is
	// required, and null leaves one out.
	OpenAIStrict
	// AnthropicStrict is for Anthropic with strict mode on. Every property is
	// required, and "", 0, false or [] leaves one out, so the tools spend none
	// of a request's budget of optional properties and unions.
	AnthropicStrict
	// Gemini suits both a function declaration's parametersJsonSchema and its
	// narrower parameters, in any calling mode.
	Gemini
)

func (f Form) dialect() toolspec.Dialect {
	return toolspec.Dialect{Closed: f != Gemini, Nullable: f == OpenAIStrict, ZeroFilled: f == AnthropicStrict}
}

// Schema is the text of a JSON Schema for an object. It marshals as that
// object, so it goes as it is wherever an SDK takes a schema of any type.
type Schema []byte

// MarshalJSON returns the schema's text.
func (s Schema) MarshalJSON() ([]byte, error) { return json.RawMessage(s).MarshalJSON() }

// String returns the schema's text.
func (s Schema) String() string { return string(s) }

// Map returns the schema decoded, for SDKs that take only a map. A map loses the
// order of the properties, which is the order that a model writes them in, so
// pass the Schema itself where you can.
func (s Schema) Map() map[string]any {
	var m map[string]any
	_ = json.Unmarshal(s, &m) // only a Schema that no tool made can fail, and that gives nil
	return m
}
