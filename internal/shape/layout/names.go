package layout

import (
	"fmt"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// names hands out names that differ in more than letter case.
type names map[string]int

// peek returns name, or else the first of "name (2)", "name (3)"... that is free.
func (n *names) peek(name string) string {
	key := scalar.Fold(name)
	if (*n)[key] == 0 {
		return name
	}
	for ; ; (*n)[key]++ {
		if numbered := fmt.Sprintf("%s (%d)", name, (*n)[key]+1); (*n)[scalar.Fold(numbered)] == 0 {
			return numbered
		}
	}
}

// claim takes the name that peek returns.
func (n *names) claim(name string) string {
	if *n == nil {
		*n = names{}
	}
	name = n.peek(name)
	(*n)[scalar.Fold(name)] = 1
	return name
}

// columnName joins the parts of a heading. A column with none is named for its letter.
func columnName(column int, parts ...string) string {
	if name := oneLine(strings.Join(parts, "\n")); name != "" {
		return clip(name)
	}
	return letterName(column)
}

// letterName returns the name of a column that has no heading, such as "Column C".
func letterName(column int) string { return "Column " + scalar.ColumnLetters(column) }
