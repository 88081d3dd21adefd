package formula

import (
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// maxText is the length of the longest formula that Excel takes.
const maxText = 8192

// Tables finds the data cells of a column of an Excel table on the formula's
// own sheet. The table's name is empty in a reference such as [Amount].
type Tables func(table, column string) (grid.Range, bool)

// Parse reads the formula text of the cell at row and column. The result is
// the zero Sum unless the formula only adds up cells of its own sheet: with +,
// SUM, SUBTOTAL or AGGREGATE, perhaps within ROUND. Tables may be nil.
func Parse(text string, row, column int, tables Tables) Sum {
	if len(text) > maxText || !MaySum(text) {
		return Sum{}
	}
	p := parser{rest: text, row: row, column: column, tables: tables}
	p.take("=")
	if !p.terms() || strings.TrimSpace(p.rest) != "" || len(p.Areas) > MaxAreas {
		return Sum{}
	}
	return p.Sum
}

// MaySum is a quick test that every formula of a total passes, and few others:
// it may name one of the functions, or it adds cells of one column.
func MaySum[Text string | []byte](text Text) bool {
	plus := false
	for i := 0; i+1 < len(text); i++ {
		if a, b := text[i]|0x20, text[i+1]|0x20; a == 's' && b == 'u' || a == 'g' && b == 'g' {
			return true
		}
		plus = plus || text[i] == '+'
	}
	return plus && namesOneColumn(text)
}

// namesOneColumn reports whether all cell references in a formula have the same letters.
func namesOneColumn[Text string | []byte](text Text) bool {
	first, letters := 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case c|0x20-'a' < 26:
			letters = letters<<5 | int(c&0x1f)
			continue
		case letters == 0, c == '(': // a function's name comes before a bracket
		case first == 0:
			first = letters
		case letters != first:
			return false
		}
		letters = 0
	}
	return true
}

type parser struct {
	rest        string
	row, column int
	tables      Tables
	Sum
}

// take passes over spaces and then word, in any letter case, if that is next.
func (p *parser) take(word string) bool {
	for p.rest != "" && p.rest[0] <= ' ' {
		p.rest = p.rest[1:]
	}
	if len(p.rest) < len(word) || !strings.EqualFold(p.rest[:len(word)], word) {
		return false
	}
	p.rest = p.rest[len(word):]
	return true
}

// comma takes the mark between arguments, which depends on the locale in Google Sheets.
func (p *parser) comma() bool { return p.take(",") || p.take(";") }

func (p *parser) terms() bool {
	p.take("+")
	for p.term() {
		if !p.take("+") {
			return true
		}
	}
	return false
}

func (p *parser) term() bool {
	switch {
	case p.take("SUM("):
		p.ByFunction = true
		return p.arguments()
	case p.take("SUBTOTAL("):
		p.ByFunction = true
		return p.constant() && p.comma() && p.arguments()
	case p.take("AGGREGATE("), p.take("_xlfn.AGGREGATE("):
		p.ByFunction = true
		return p.constant() && p.comma() && p.constant() && p.comma() && p.arguments()
	case p.take("ROUND("):
		return p.terms() && p.comma() && p.constant() && p.take(")")
	case p.take("("):
		return p.arguments()
	}
	return p.tableColumn() || p.area()
}

func (p *parser) arguments() bool {
	for p.terms() {
		if !p.comma() {
			return p.take(")")
		}
	}
	return false
}

func (p *parser) constant() bool {
	p.take("")
	_, ok := p.number()
	return ok
}

func (p *parser) number() (n int, ok bool) {
	for ; p.rest != "" && p.rest[0]-'0' <= 9 && n < 1<<27; p.rest = p.rest[1:] {
		n, ok = n*10+int(p.rest[0]-'0'), true
	}
	return n, ok
}

func (p *parser) area() bool {
	from, ok := p.ref()
	to := from
	if ok && p.take(":") {
		to, ok = p.ref()
	}
	if ok {
		p.Areas = append(p.Areas, Area{from, to})
	}
	return ok
}

func (p *parser) ref() (Ref, bool) {
	ref := Ref{RelativeColumn: !p.take("$")}
	letters := 0
	for ; p.rest != "" && p.rest[0]|0x20-'a' < 26 && letters < 3; p.rest = p.rest[1:] {
		ref.Column, letters = ref.Column*26+int(p.rest[0]|0x20-'a')+1, letters+1
	}
	ref.Column--
	ref.RelativeRow = !p.take("$")
	row, ok := p.number()
	ref.Row = row
	if ref.RelativeRow {
		ref.Row -= p.row
	}
	if ref.RelativeColumn {
		ref.Column -= p.column
	}
	return ref, ok && letters > 0
}

// tableColumn takes a reference such as Orders[Amount].
func (p *parser) tableColumn() bool {
	if p.tables == nil {
		return false
	}
	open := strings.IndexAny(p.rest, "[(),;+")
	if open < 0 || p.rest[open] != '[' {
		return false
	}
	closer := "]"
	i := open + 1
	if strings.HasPrefix(p.rest[i:], "[") { // Orders[[Unit price]]
		i, closer = i+1, "]]"
	}
	var name []byte
	for ; i < len(p.rest) && p.rest[i] != ']'; i++ {
		if p.rest[i] == '\'' && i+1 < len(p.rest) { // escapes the next character
			i++
		}
		name = append(name, p.rest[i])
	}
	rest, closed := strings.CutPrefix(p.rest[i:], closer)
	if !closed {
		return false
	}
	cells, ok := p.tables(p.rest[:open], string(name))
	if ok {
		p.rest = rest
		p.Areas = append(p.Areas, Area{Ref{Row: cells.Rows.First, Column: cells.Columns.First}, Ref{Row: cells.Rows.Last, Column: cells.Columns.Last}})
	}
	return ok
}
