package webpage

import (
	"cmp"
	"iter"
	"regexp"
	"strconv"
	"strings"
)

// properties holds the CSS properties that matter here. An empty one is not set.
type properties struct {
	display, visibility string
	weight, padding     string
	numberFormat        string // Excel's mso-number-format, as a format code
	ignore              string // Excel's mso-ignore
}

// apply overrides the properties that other sets.
func (p *properties) apply(other properties) {
	*p = properties{
		cmp.Or(other.display, p.display), cmp.Or(other.visibility, p.visibility), cmp.Or(other.weight, p.weight),
		cmp.Or(other.padding, p.padding), cmp.Or(other.numberFormat, p.numberFormat), cmp.Or(other.ignore, p.ignore),
	}
}

func (p *properties) isHidden() bool {
	return p.display == "none" || p.visibility == "hidden" || p.visibility == "collapse"
}

// parseDeclarations reads the body of a rule, or a style attribute.
func parseDeclarations(text string) (p properties) {
	for declaration := range splitCSS(text, ";") {
		name, value, _ := strings.Cut(strings.TrimSuffix(declaration, ";"), ":")
		value = strings.TrimSpace(value)
		keyword := strings.TrimSpace(strings.TrimSuffix(strings.ToLower(value), "!important"))
		switch strings.ToLower(strings.TrimSpace(name)) {
		case "display":
			p.display = keyword
		case "visibility":
			p.visibility = keyword
		case "font-weight":
			p.weight = keyword
		case "padding-left":
			p.padding = keyword
		case "mso-ignore":
			p.ignore = keyword
		case "mso-number-format", "vnd.ms-excel.numberformat":
			p.numberFormat = unescapeCSS(value)
		}
	}
	return p
}

// splitCSS yields the pieces of text that end with one of the marks, outside quotes and escapes.
func splitCSS(text, marks string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, quote := 0, byte(0)
		for i := 0; i < len(text); i++ {
			switch c := text[i]; {
			case c == '\\':
				i++
			case quote != 0:
				if c == quote || c == '\n' {
					quote = 0
				}
			case c == '"' || c == '\'':
				quote = c
			case strings.IndexByte(marks, c) >= 0:
				if !yield(text[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
		yield(text[start:])
	}
}

// cssEscape matches an escape as Excel writes it: four hexadecimal digits, or one character.
var cssEscape = regexp.MustCompile(`\\([0-9A-Fa-f]{4}|.)`)

func unescapeCSS(value string) string {
	if len(value) >= 2 && (value[0] == '"' || value[0] == '\'') && value[len(value)-1] == value[0] {
		value = value[1 : len(value)-1]
	}
	return cssEscape.ReplaceAllStringFunc(value, func(escape string) string {
		if code, err := strconv.ParseUint(escape[1:], 16, 16); err == nil && len(escape) == len(`\0022`) {
			return string(rune(code))
		}
		return escape[1:]
	})
}

// stylesheet holds rules by their selector, which is like td, .amount, td.amount or #costs.
type stylesheet map[string]properties

var (
	cssComment = regexp.MustCompile(`(?s)/\*.*?\*/|<!--|-->`)
	// simpleSelector captures a selector's last step. It passes over the steps
	// that every cell satisfies, as in "table tr td.amount".
	simpleSelector = regexp.MustCompile(`(?i)^(?:(?:html|body|table|tbody|tr)[\s>]+)*([a-z0-9]*)([.#][\w-]+)?$`)
)

// read adds the rules of a style sheet. It leaves out those with other
// selectors, and those that hold only for some media.
func (s stylesheet) read(text string) {
	var selectors string
	depth := 0
	for piece := range splitCSS(cssComment.ReplaceAllString(text, ""), "{}") {
		if before, opens := strings.CutSuffix(piece, "{"); opens {
			if depth++; depth == 1 {
				selectors = before[strings.LastIndexByte(before, ';')+1:] // after any @import
			}
			continue
		}
		if depth == 1 {
			s.add(selectors, parseDeclarations(strings.TrimSuffix(piece, "}")))
		}
		depth = max(depth-1, 0)
	}
}

func (s stylesheet) add(selectors string, declared properties) {
	if declared == (properties{}) || strings.Contains(selectors, "@") {
		return
	}
	for selector := range strings.SplitSeq(selectors, ",") {
		if match := simpleSelector.FindStringSubmatch(strings.TrimSpace(selector)); match != nil {
			key := strings.ToLower(match[1]) + match[2]
			rule := s[key]
			rule.apply(declared)
			s[key] = rule
		}
	}
}

// match returns the properties that the rules give an element, the most specific last.
func (s stylesheet) match(tag, classes, id string) properties {
	p := s[tag]
	for _, prefix := range []string{".", tag + "."} {
		for class := range strings.FieldsSeq(classes) {
			p.apply(s[prefix+class])
		}
	}
	if id != "" {
		p.apply(s["#"+id])
		p.apply(s[tag+"#"+id])
	}
	return p
}
