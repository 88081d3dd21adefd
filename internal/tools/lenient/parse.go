// Package lenient reads a tool's arguments as models really send them. It
// accepts JSON of the wrong shape where the meaning is clear, and refuses whatever
// could change the answer, with a *tool.Error that gives the place.
//
// Reading never stops at an error: the first one is kept for [Value.Err], and
// what failed reads as zero.
package lenient

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/rowcall/rowcall/tabular/tool"
)

// The limits of one call.
const (
	maxBytes      = 1 << 20
	maxConditions = 256
	MaxLevels     = 8
	maxValues     = 10_000

	// These two bound the parser's memory. No call within the limits above
	// comes near them.
	maxNodes = 1 << 16
	maxDepth = 8 * MaxLevels
)

// Value is one JSON value in a call. A nil *Value is a field that was left out.
type Value struct {
	kind        jsontext.Kind
	key, text   string // text is that of a string, number or boolean
	parent      *Value
	first, next *Value
	call        *call
}

// call is what the values of one call share.
type call struct {
	spare                     []Value
	nodes, conditions, listed int
	err                       error
}

var errTooLarge = errors.New("too large")

// Parse reads a call's arguments. No arguments at all are an empty object.
func Parse(args []byte) *Value {
	c := new(call)
	root := c.newValue(nil)
	root.kind = 'n'
	if len(args) > maxBytes {
		root.Fail(tool.LimitExceeded, "The call is larger than 1 MiB. Send less.")
	} else if len(bytes.TrimSpace(args)) > 0 {
		if err := root.parse(args, string(args)); err != nil {
			root.Fail(tool.InvalidQuery, "The arguments are not valid JSON%s. Send one JSON object.", where(err))
		}
	}
	return root
}

func where(err error) string {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Sprintf(" at byte %d: %v", syntax.ByteOffset, syntax.Err)
	}
	return ": " + err.Error()
}

func (c *call) newValue(parent *Value) *Value {
	if len(c.spare) == 0 {
		c.spare = make([]Value, max(16, c.nodes/2))
	}
	v := &c.spare[0]
	c.spare, v.parent, v.call = c.spare[1:], parent, c
	c.nodes++
	return v
}

// parse replaces v with the value that data spells, or leaves it as it is.
// The text is data again, for strings to share.
func (v *Value) parse(data []byte, text string) error {
	// Repeated keys are refused later, when their letter case is known not to matter.
	p := parser{jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true)), text}
	before := *v
	err := p.read(v)
	if err == nil {
		if _, end := p.ReadToken(); !errors.Is(end, io.EOF) {
			err = errors.New("more follows the first value")
		}
	}
	if err != nil {
		*v = before
	}
	if errors.Is(err, errTooLarge) {
		v.Fail(tool.LimitExceeded, "The call is too large. It may have %d conditions, %d levels and %d listed values.",
			maxConditions, MaxLevels, maxValues)
	}
	return err
}

type parser struct {
	*jsontext.Decoder
	text string
}

func (p parser) read(v *Value) (err error) {
	v.kind, v.text = p.PeekKind(), ""
	if v.kind != '{' && v.kind != '[' {
		v.text, err = p.scalar()
		return err
	}
	if _, err := p.ReadToken(); err != nil {
		return err
	}
	for link := &v.first; p.PeekKind() != '}' && p.PeekKind() != ']'; link = &(*link).next {
		if v.call.nodes >= maxNodes || p.StackDepth() > maxDepth {
			return errTooLarge
		}
		*link = v.call.newValue(v)
		if v.kind == '{' {
			if (*link).key, err = p.scalar(); err != nil {
				return err
			}
		}
		if err := p.read(*link); err != nil {
			return err
		}
	}
	_, err = p.ReadToken()
	return err
}

func (p parser) scalar() (string, error) {
	raw, err := p.ReadValue()
	if err != nil {
		return "", err
	}
	end := int(p.InputOffset())
	text := p.text[end-len(raw) : end]
	switch {
	case text[0] != '"':
		return text, nil
	case !strings.Contains(text, `\`):
		return text[1 : len(text)-1], nil
	}
	unquoted, err := jsontext.AppendUnquote(nil, raw)
	return string(unquoted), err
}

// unwrap replaces a string that holds a JSON array, object or null with that.
func (v *Value) unwrap() {
	if v == nil || v.kind != '"' {
		return
	}
	if text := strings.TrimSpace(v.text); text == "null" || strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") {
		_ = v.parse([]byte(text), text) // text such as "[draft]" stays text
	}
}

// Fail records an error at v, unless there is one already.
func (v *Value) Fail(code tool.Code, format string, args ...any) {
	if v.call.err == nil {
		v.call.err = &tool.Error{Code: code, Path: v.path(), Message: fmt.Sprintf(format, args...)}
	}
}

// Err returns the first error in the whole call.
func (v *Value) Err() error { return v.call.err }

func (v *Value) path() string {
	if v.parent == nil {
		return ""
	}
	if v.parent.kind == '{' {
		return strings.TrimPrefix(v.parent.path()+"."+v.key, ".")
	}
	index := 0
	for item := v.parent.first; item != v; item = item.next {
		index++
	}
	return v.parent.path() + "[" + strconv.Itoa(index) + "]"
}
