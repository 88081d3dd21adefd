package ods

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
)

// styles holds a document's styles by name.
type styles struct {
	formats      *numfmt.Table
	data         map[string]dataStyle
	cells        map[string]*cellStyle
	hiddenSheets map[string]bool
}

// dataStyle is a number format.
type dataStyle struct {
	format   int    // an index in styles.formats
	positive string // the style that it uses for positive numbers, if it has several sections
}

// cellStyle is a cell style. What it does not set comes from its parent.
type cellStyle struct {
	parent, data   string
	weight, margin string

	resolved bool
	look     look
}

// look is a cell style with all that it inherits.
type look struct {
	format int // an index in styles.formats
	style  grid.Style
}

func newStyles() *styles {
	return &styles{formats: numfmt.NewTable(), data: map[string]dataStyle{}, cells: map[string]*cellStyle{}, hiddenSheets: map[string]bool{}}
}

// read reads the list of styles that has just started.
func (st *styles) read(s *xmlscan.Scanner) {
	for depth := s.Inside(); s.Within(depth); {
		name := s.Attribute("name")
		switch string(s.Name) {
		case "style":
			st.readStyle(s, name)
		case "number-style", "currency-style", "percentage-style", "date-style", "time-style", "text-style":
			code, positive := readFormatCode(s)
			st.data[name] = dataStyle{st.formats.AddCode(code), positive}
		default:
			s.Skip()
		}
		if len(st.data)+len(st.cells)+len(st.hiddenSheets) > xmlscan.MaxListed {
			s.Malformed("lists too many styles")
		}
	}
}

func (st *styles) readStyle(s *xmlscan.Scanner, name string) {
	style := &cellStyle{parent: s.Attribute("parent-style-name"), data: s.Attribute("data-style-name")}
	if string(s.Raw("family")) == "table-cell" && name != "" {
		st.cells[name] = style
	}
	for depth := s.Inside(); s.Within(depth); {
		switch string(s.Name) {
		case "table-properties":
			st.hiddenSheets[name] = string(s.Raw("display")) == "false"
		case "text-properties":
			style.weight = s.Attribute("font-weight")
		case "paragraph-properties":
			style.margin = s.Attribute("margin-left")
		}
	}
}

// lookOf returns the look of a cell style. A style that does not exist is plain.
func (st *styles) lookOf(name []byte) look {
	if bytes.IndexByte(name, '&') >= 0 {
		name = xmlscan.AppendUnescaped(nil, name, true)
	}
	style := st.cells[string(name)]
	if style == nil {
		return look{}
	}
	if !style.resolved {
		style.resolved, style.look = true, st.resolve(*style)
	}
	return style.look
}

func (st *styles) resolve(style cellStyle) look {
	const deepest = 32 // parents may form a loop
	for parent, n := st.cells[style.parent], 0; parent != nil && n < deepest; parent, n = st.cells[parent.parent], n+1 {
		style.data, style.weight, style.margin = cmp.Or(style.data, parent.data), cmp.Or(style.weight, parent.weight), cmp.Or(style.margin, parent.margin)
	}
	data := st.data[style.data]
	if positive, ok := st.data[data.positive]; ok && data.positive != "" {
		data = positive
	}
	return look{data.format, grid.StyleFromCSS(style.weight, style.margin)}
}

// formatOf returns the format of a number. That is the format of its style, unless
// the style contradicts the cell's value type, as a plain format does a date. It
// is then the format that the type implies.
func (st *styles) formatOf(l look, implied int) int {
	if implied == 0 {
		return l.format
	}
	formats := st.formats.Formats()
	if styled := formats[l.format]; styled.Class.IsTemporal() || styled.Unit != "" && !formats[implied].Class.IsTemporal() {
		return l.format
	}
	return implied
}

// readFormatCode translates the data style that has just started into a format
// code of Excel's, so that a number means the same in every format. It also
// returns the style of its first condition, which is for positive numbers.
func readFormatCode(s *xmlscan.Scanner) (code, positive string) {
	const longest = 1 << 10 // a longer code is plain anyway
	percent, elapsed := s.Is("percentage-style"), string(s.Raw("truncate-on-overflow")) == "false"
	for depth := s.Inside(); s.Within(depth); {
		var part string
		switch string(s.Name) {
		case "number":
			part = readDigits(s)
		case "scientific-number", "fraction":
			part = "0.0"
		case "currency-symbol":
			part = "[$" + string(s.Content()) + "]"
		case "text":
			part = quote(s.Content())
		case "day", "month", "year", "era", "day-of-week", "week-of-year", "quarter":
			part = "d "
		case "hours", "minutes", "seconds":
			if part = "h "; elapsed {
				part = "[h] "
			}
		case "map":
			positive = cmp.Or(positive, s.Attribute("apply-style-name"))
		}
		if len(code) < longest {
			code += part
		}
	}
	if percent {
		code += "%"
	}
	return code, positive
}

// readDigits translates the <number:number> that has just started.
func readDigits(s *xmlscan.Scanner) string {
	const mostDigits = 30
	padded := min(s.Integer("min-integer-digits", 1), mostDigits)
	if s.Flag("grouping") || s.Integer("decimal-places", 0) > 0 || padded == 0 {
		return "#,##0.0"
	}
	places := slices.Repeat([]string{"0"}, padded)
	for depth := s.Inside(); s.Within(depth); {
		// Text such as the dash in 000-0000 stands before the last so many digits.
		if after := s.Integer("position", 0); s.Is("embedded-text") && after > 0 && after <= padded {
			places[padded-after] = quote(s.Content()) + "0"
		}
	}
	return strings.Join(places, "")
}

func quote(text []byte) string { return `"` + strings.ReplaceAll(string(text), `"`, "") + `"` }
