package grid

import "unicode"

// Style is the part of a cell's appearance that helps to tell headers, section
// labels and totals from data. The zero Style is plain and not indented.
type Style uint8

const (
	// Bold marks a cell in a bold font.
	Bold Style = 1 << 7

	maxIndent = int(Bold - 1)
)

// SpacesPerLevel is how many spaces one level of a cell style's indent stands
// for (ECMA-376 part 1, 18.8.1).
const SpacesPerLevel = 3

// IsBold reports whether the cell is in a bold font.
func (s Style) IsBold() bool { return s&Bold != 0 }

// Indent returns how far the cell is indented, in spaces. It is the sum of the
// indent that its style sets and the spaces that its text started with.
func (s Style) Indent() int { return int(s &^ Bold) }

// Indented returns s with its indent increased by that many spaces, to at most 127.
func (s Style) Indented(spaces int) Style {
	return s&Bold | Style(min(s.Indent()+min(max(spaces, 0), maxIndent), maxIndent))
}

// LeadingSpaces measures the white space at the start of an untrimmed text. A
// tab counts as one level of indent, and an ideographic space as two spaces.
func LeadingSpaces(text string) int {
	spaces := 0
	for _, r := range text {
		switch {
		case r == ' ':
			spaces++
		case r == '\t':
			spaces += SpacesPerLevel
		case r == '\u3000':
			spaces += 2
		case r > unicode.MaxASCII && unicode.Is(unicode.Zs, r):
			spaces++
		default:
			return spaces
		}
	}
	return spaces
}

// Style returns the style of the cell in row i of the column, which may be
// nil. An empty cell has the zero Style.
func (c *Column) Style(i int) Style {
	if c == nil || c.Styles == nil {
		return 0
	}
	return c.Styles[i]
}
