// Package warn words the warnings of a load.
package warn

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/tabular"
)

// Shown is how many places a warning names.
const Shown = 5

// Places counts the cells or rows of one warning, and keeps the first few.
type Places struct {
	Count int
	Refs  []string
	Rows  []string
}

// Add counts a place in a row. It calls ref only for those that it keeps.
func (p *Places) Add(row int, ref func() string) {
	if p.Count++; p.Count <= Shown {
		p.Refs, p.Rows = append(p.Refs, ref()), append(p.Rows, strconv.Itoa(row))
	}
}

// InCells is like "2 cells (E17, E90)".
func (p *Places) InCells() string {
	if p.Count == 1 {
		return "1 cell (" + p.Refs[0] + ")"
	}
	return fmt.Sprintf("%d cells (%s)", p.Count, p.list(p.Refs))
}

// InRows is like "row 7" or "rows 7, 12".
func (p *Places) InRows() string {
	if p.Count == 1 {
		return "row " + p.Rows[0]
	}
	return "rows " + p.list(p.Rows)
}

func (p *Places) list(names []string) string {
	if more := p.Count - len(names); more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), more)
	}
	return strings.Join(names, ", ")
}

// Warning returns a warning about these places.
func (p *Places) Warning(code tabular.WarningCode, table, column, message string) tabular.Warning {
	return tabular.Warning{Code: code, Table: table, Column: column, Count: p.Count, Cells: p.Refs, Message: message}
}
