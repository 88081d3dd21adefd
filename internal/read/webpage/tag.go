package webpage

import (
	"bytes"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// tag is a start tag or an end tag, with the attributes that matter here.
type tag struct {
	atom  atom.Atom // zero for a name that HTML does not have
	name  string
	style properties

	colspan, rowspan int
	inputType        string
	checked          bool
	presentation     bool // its role says that a table only lays the page out

	// Excel and LibreOffice write a cell's exact value beside the text that shows it.
	value, formula string
	hasValue       bool
}

// memo remembers what pieces of a page mean, since a page repeats a few tags and
// styles for every row. When it is full, it starts again.
type memo[T any] map[string]T

func (m memo[T]) remember(text []byte, meaning T) {
	const mostEntries = 1 << 10
	if len(m) == mostEntries {
		clear(m)
	}
	m[string(text)] = meaning
}

// readTag returns the tokenizer's tag, which the caller must not change.
func (p *parser) readTag(z *html.Tokenizer) *tag {
	t := p.tags[string(z.Raw())]
	if t == nil {
		p.rawTag = append(p.rawTag[:0], z.Raw()...) // parsing may overwrite the tokenizer's bytes
		if t = p.parseTag(z); t.value == "" {       // a tag with a value is seldom repeated
			p.tags.remember(p.rawTag, t)
		}
	}
	return t
}

func (p *parser) parseTag(z *html.Tokenizer) *tag {
	name, more := z.TagName()
	t := &tag{atom: atom.Lookup(name), colspan: 1, rowspan: 1}
	if t.name = t.atom.String(); t.atom == 0 {
		t.name = string(name)
	}
	var classes, id string
	var inline properties
	for more {
		var key, value []byte
		switch key, value, more = z.TagAttr(); string(key) {
		case "class":
			classes = string(value)
		case "id":
			id = string(value)
		case "style":
			inline.apply(p.inlineStyle(value))
		case "hidden":
			inline.display = "none"
		case "colspan", "span":
			t.colspan = parseSpan(value, maxColspan, 1)
		case "rowspan":
			t.rowspan = parseSpan(value, maxRowspan, maxRowspan)
		case "type":
			t.inputType = strings.ToLower(string(value))
		case "checked":
			t.checked = true
		case "role":
			t.presentation = string(value) == "presentation" || string(value) == "none"
		case "x:num", "sdval":
			t.value, t.hasValue = string(value), true
		case "x:fmla":
			t.formula = string(value)
		case "sdnum": // two languages and then the code, as in 1033;0;0.00%
			parts := append(strings.SplitN(string(value), ";", 3), "General", "General")
			inline.numberFormat = parts[2]
		case "xmlns:x", "content":
			p.excel.marked = p.excel.marked || bytes.HasSuffix(value, []byte(":office:excel")) || string(value) == "Excel.Sheet"
		}
	}
	for _, rules := range [...]stylesheet{p.shared, p.styles} {
		if len(rules) > 0 {
			t.style.apply(rules.match(t.name, classes, id))
		}
	}
	t.style.apply(inline)
	return t
}

// The largest spans that HTML allows.
const (
	maxColspan = 1000
	maxRowspan = 65534
)

func parseSpan(value []byte, largest, ifZero int) int {
	n, err := strconv.ParseUint(string(bytes.TrimSpace(value)), 10, 31)
	switch {
	case n > 0:
		return min(int(n), largest)
	case err == nil:
		return ifZero
	}
	return 1
}

// inlineStyle parses a style attribute.
func (p *parser) inlineStyle(text []byte) properties {
	style, ok := p.inlineStyles[string(text)]
	if !ok {
		style = parseDeclarations(string(text))
		p.inlineStyles.remember(text, style)
	}
	return style
}

// isVoid reports whether an element has no content and no end tag.
func isVoid(a atom.Atom) bool {
	switch a {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Frame, atom.Hr, atom.Img, atom.Input, atom.Link, atom.Meta, atom.Source, atom.Wbr:
		return true
	}
	return false
}

// breaksLine reports whether a line of text ends where an element starts or ends.
func breaksLine(a atom.Atom) bool {
	switch a {
	case atom.Br, atom.P, atom.Div, atom.Li, atom.Dt, atom.Dd, atom.Hr, atom.Caption, atom.Center, atom.Section, atom.Header, atom.Footer, atom.Pre:
		return true
	}
	return isHeading(a)
}

func isHeading(a atom.Atom) bool {
	return a == atom.H1 || a == atom.H2 || a == atom.H3 || a == atom.H4 || a == atom.H5 || a == atom.H6
}

// hasNoText reports whether an element's content is never shown as text of the page.
func hasNoText(a atom.Atom) bool {
	switch a {
	case atom.Script, atom.Style, atom.Title, atom.Template, atom.Noscript, atom.Noframes, atom.Noembed, atom.Iframe,
		atom.Select, atom.Textarea, atom.Button, atom.Svg, atom.Rt, atom.Nav:
		return true
	}
	return false
}
