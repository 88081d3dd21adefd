package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// cell is one filled cell. It is a word, a value or missing.
type cell struct {
	grid.Cell
	column int
	// right and bottom are the last column and row of the range that the cell is
	// merged over, or else its own.
	right, bottom int
	grid.Style
	typ     scalar.Type
	missing bool
}

func (c cell) isWord() bool  { return c.typ == scalar.Text && !c.missing }
func (c cell) isValue() bool { return c.typ != scalar.Text && !c.missing }

// isAmount reports whether a cell is something that adds up.
func (c cell) isAmount() bool {
	return !c.missing && (c.typ == scalar.Number || c.typ == scalar.Time || c.isMeasure())
}

// isMeasure reports whether a cell is text such as "9 kg".
func (c cell) isMeasure() bool {
	if !c.isWord() || !startsWithDigit(c.Text) {
		return false
	}
	_, unit := scalar.CutUnit(c.Text)
	return scalar.IsMeasure(unit)
}

// cells is some cells of one row, from left to right.
type cells []cell

func (cs cells) count(test func(cell) bool) (n int) {
	for _, c := range cs {
		if test(c) {
			n++
		}
	}
	return n
}

func (cs cells) any(test func(cell) bool) bool { return slices.ContainsFunc(cs, test) }
func (cs cells) all(test func(cell) bool) bool { return !cs.any(func(c cell) bool { return !test(c) }) }

// where returns the cells that pass a test. The result must not be changed: as
// long as they are neighbours, it shares their memory.
func (cs cells) where(test func(cell) bool) (passed cells) {
	start := 0
	for i := range cs {
		switch {
		case !test(cs[i]):
		case len(passed) == 0:
			start, passed = i, cs[i:i+1:i+1]
		case start+len(passed) == i:
			passed = cs[start : i+1 : i+1]
		default:
			passed = append(passed, cs[i])
		}
	}
	return passed
}

// distinct counts the different texts or values among the cells.
func (cs cells) distinct() int {
	seen := map[content]bool{}
	for i := range cs {
		seen[contentOf(cs[i].Cell)] = true
	}
	return len(seen)
}

// content is what a cell says, whatever its format.
type content struct {
	text   string
	number float64
}

func contentOf(c grid.Cell) content { return content{c.Text, c.Number} }

// nameOf returns a cell as it is compared with a heading, regardless of letter case.
func nameOf(c cell) content { return content{strings.ToLower(c.Text), c.Number} }

// saysSame reports whether two cells have the same value, or the same text in any letter case.
func saysSame(a, b cell) bool { return a.Number == b.Number && strings.EqualFold(a.Text, b.Text) }

func isMergedAcross(c cell) bool { return c.right > c.column }

// indentOf returns how far a cell is indented. A bullet counts as an indent.
func indentOf(c cell) int {
	for _, bullet := range []string{"- ", "– ", "• ", "..", "…"} {
		if strings.HasPrefix(c.Text, bullet) {
			return c.Indent() + 2
		}
	}
	return c.Indent()
}
