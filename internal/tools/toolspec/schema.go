package toolspec

import (
	"slices"

	"github.com/go-json-experiment/json/jsontext"
)

// Node is one value in a tool's arguments. It keeps to what every provider
// takes: one type, string enums, and no references, unions or bounds.
type Node struct {
	Type        string // as JSON Schema names it
	Description string
	Enum        []string
	Items       *Node
	Fields      []Field // required ones first, since models write them in order
}

// Field is a property of an object.
type Field struct {
	Name     string
	Required bool
	*Node
}

// String returns a node for a string, which is one of enum if that is given.
func String(description string, enum ...string) *Node {
	return &Node{Type: "string", Description: description, Enum: enum}
}

// Integer returns a node for a whole number.
func Integer(description string) *Node { return &Node{Type: "integer", Description: description} }

// Number returns a node for any number.
func Number(description string) *Node { return &Node{Type: "number", Description: description} }

// Boolean returns a node for true or false.
func Boolean(description string) *Node { return &Node{Type: "boolean", Description: description} }

// Array returns a node for a list of items.
func Array(description string, items *Node) *Node {
	return &Node{Type: "array", Description: description, Items: items}
}

// Object returns a node for an object with the given fields.
func Object(fields ...Field) *Node { return &Node{Type: "object", Fields: fields} }

// Required returns a field that must be given.
func Required(name string, n *Node) Field { return Field{name, true, n} }

// Optional returns a field that may be left out. Null and its type's zero
// value must mean the same as leaving it out.
func Optional(name string, n *Node) Field { return Field{name, false, n} }

// Keys returns the names of an object's fields.
func (n *Node) Keys() []string {
	keys := make([]string, len(n.Fields))
	for i, f := range n.Fields {
		keys[i] = f.Name
	}
	return keys
}

// Dialect is one provider's way to write a schema.
type Dialect struct {
	Closed bool // objects say "additionalProperties": false
	// With either of these, an optional field is listed as required, and is
	// left out by giving null, or its type's zero value.
	Nullable, ZeroFilled bool
}

// Append appends n as JSON Schema.
func (d Dialect) Append(dst []byte, n *Node) []byte { return d.append(dst, n, false) }

func (d Dialect) append(dst []byte, n *Node, optional bool) []byte {
	nullable := optional && d.Nullable
	dst = append(dst, `{"type":`...)
	if nullable {
		dst = appendStrings(dst, []string{n.Type, "null"})
	} else {
		dst = Quote(dst, n.Type)
	}
	if n.Description != "" {
		dst = Quote(append(dst, `,"description":`...), n.Description)
	}
	if enum := n.Enum; enum != nil {
		if optional && d.ZeroFilled {
			enum = append(slices.Clip(enum), "")
		}
		dst = appendStrings(append(dst, `,"enum":`...), enum)
		if nullable {
			dst = append(dst[:len(dst)-1], ",null]"...)
		}
	}
	if n.Items != nil {
		dst = d.append(append(dst, `,"items":`...), n.Items, false)
	}
	if n.Type == "object" {
		dst = d.appendFields(dst, n.Fields)
	}
	return append(dst, '}')
}

func (d Dialect) appendFields(dst []byte, fields []Field) []byte {
	var required []string
	dst = append(dst, `,"properties":{`...)
	for i, f := range fields {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = d.append(append(Quote(dst, f.Name), ':'), f.Node, !f.Required)
		if f.Required || d.Nullable || d.ZeroFilled {
			required = append(required, f.Name)
		}
	}
	dst = append(dst, '}')
	if required != nil {
		dst = appendStrings(append(dst, `,"required":`...), required)
	}
	if d.Closed {
		dst = append(dst, `,"additionalProperties":false`...)
	}
	return dst
}

// Quote appends s as a JSON string.
func Quote(dst []byte, s string) []byte {
	dst, _ = jsontext.AppendQuote(dst, s) // its only error is for bad UTF-8, which it replaces
	return dst
}

// AppendList appends a JSON array, each of whose items is written by appendItem.
func AppendList[T any](dst []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	dst = append(dst, '[')
	for i, item := range items {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendItem(dst, item)
	}
	return append(dst, ']')
}

func appendStrings(dst []byte, items []string) []byte { return AppendList(dst, items, Quote) }
