package webpage

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/read/numfmt"
	"github.com/rowcall/rowcall/internal/read/xmlscan"
	"github.com/rowcall/rowcall/internal/scalar"
)

// This file is the part of the parser that follows the structure of tables.
// As in a browser, the start of a cell or a row ends the one before.

// openTable is a table that is being read.
type openTable struct {
	*table
	depth  int // its place in parser.open
	hidden bool
	group  int32

	cell     *cell // nil between cells
	tag      *tag  // of that cell
	text     textBuffer
	checkBox string
}

// innermost returns the table that is being read. There must be one.
func (p *parser) innermost() *openTable { return p.openTables[len(p.openTables)-1] }

func (p *parser) startTablePart(t *tag) {
	if t.atom == atom.Table {
		p.startTable(t)
		return
	}
	if len(p.openTables) == 0 {
		return
	}
	current := p.innermost()
	switch t.atom {
	case atom.Td, atom.Th:
		if at := p.find("tr"); at > 0 {
			p.closeFrom(at + 1)
		} else {
			p.startRow(current, &tag{atom: atom.Tr, name: "tr"})
		}
		p.startCell(current, t)
	case atom.Tr:
		p.startRow(current, t)
	case atom.Col:
		first := current.columns
		if current.columns = min(first+t.colspan, grid.MaxIndex); t.style.isHidden() && first < p.meter.Columns {
			current.hiddenColumns = append(current.hiddenColumns, grid.Span{First: first, Last: current.columns - 1})
		}
	default: // a caption, or a group of rows
		p.closeFrom(current.depth + 1)
		current.group++
		p.push(t, t.atom == atom.Caption && t.style.isHidden())
	}
}

func (p *parser) startTable(t *tag) {
	if len(p.openTables) > 0 && p.innermost().cell == nil { // only a cell can hold a table
		p.closeFrom(p.innermost().depth)
	}
	p.breakLine()
	p.push(t, t.style.isHidden())
	p.openTables = append(p.openTables, &openTable{table: &table{presentation: t.presentation}, depth: len(p.open) - 1, hidden: p.top().unseen})
}

// startRow starts a row. One that is hidden is still data, as it is in a workbook.
func (p *parser) startRow(current *openTable, t *tag) {
	p.closeFrom(cmp.Or(p.find("tr"), p.find("caption")))
	if len(current.rows) == 0 && !current.hidden {
		p.breakLine()
		current.above, p.above = p.above, nil
	}
	var cells []cell
	if n := len(current.rows); n > 0 {
		cells = make([]cell, 0, len(current.rows[n-1].cells))
	}
	current.rows = append(current.rows, row{cells: cells, group: current.group})
	p.count()
	p.push(t, false)
}

// count counts a row or a cell against the limit, filled or not, since each takes memory here.
func (p *parser) count() {
	p.cells++
	p.fail(p.meter.CheckCells(p.cells / 2))
}

func (p *parser) startCell(current *openTable, t *tag) {
	p.push(t, false)
	r := &current.rows[len(current.rows)-1]
	r.cells = append(r.cells, cell{
		colspan: uint16(t.colspan), rowspan: uint16(t.rowspan), kind: grid.Text, hidden: t.style.isHidden(),
		overflows: strings.Contains(t.style.ignore, "colspan"), isHeader: t.atom == atom.Th || p.top().inHead,
	})
	current.cell, current.tag, current.checkBox = &r.cells[len(r.cells)-1], t, ""
	p.count()
}

func (p *parser) endCell() {
	current := p.innermost()
	c, t := current.cell, current.tag
	c.isLink = !current.text.notLink
	shown := current.text.take()
	c.text, c.style = cmp.Or(scalar.UnwrapText(shown.text), current.checkBox), shown.style
	if t.style.padding != "" {
		c.style = c.style.Indented(grid.StyleFromCSS("", t.style.padding).Indent())
	}
	if t.formula != "" {
		c.formula = new(t.formula)
	}
	if t.hasValue && t.style.numberFormat != "" && c.text != "" {
		p.setNumber(c, cmp.Or(t.value, c.text), t.style.numberFormat)
	}
	current.cell = nil
}

// setNumber gives a cell the exact value behind its text, unless the format
// fails to explain that text, as when it is written in another language.
func (p *parser) setNumber(c *cell, value, code string) {
	number, ok := xmlscan.ParseNumber([]byte(value))
	index := p.formats.AddCode(numfmt.CodeOfName(code))
	switch temporal := p.formats.Formats()[index].Class.IsTemporal(); scalar.TypeOf(c.text) {
	case scalar.Number:
		ok = ok && !temporal
	case scalar.Date, scalar.Time:
		ok = ok && temporal
	default: // a word, such as TRUE or WAHR, stays; a column that was too narrow shows ####
		ok = ok && (scalar.HasDigit(c.text) || strings.Trim(c.text, "#-") == "")
	}
	if ok {
		c.kind, c.number, c.format = grid.Number, number, int32(index)
	}
}

// endTable gives a finished table to the page, or to the cell that holds it.
func (p *parser) endTable() {
	done := p.innermost()
	p.openTables = p.openTables[:len(p.openTables)-1]
	if done.hidden {
		return
	}
	for i := range done.rows {
		done.width = max(done.width, done.rows[i].width(false))
	}
	if len(p.openTables) == 0 {
		p.tables = append(p.tables, done.table)
		return
	}
	outer := p.innermost()
	r := &outer.rows[len(outer.rows)-1]
	cells := 1
	if len(r.cells) > 1 || outer.rows[max(0, len(outer.rows)-2)].filled() > 1 {
		cells = 2 // in a table of several columns, a currency sign may stand apart from its amount
	}
	if !done.isOnlyText(cells) {
		if !outer.cell.hidden {
			r.nested = append(r.nested, done.table)
		}
		return
	}
	for _, inner := range done.rows {
		r.isForm = r.isForm || inner.isForm
		for _, c := range inner.cells {
			if !c.hidden {
				outer.text.separate(' ')
				outer.text.add([]byte(c.text), p.top())
			}
		}
	}
	p.fail(p.meter.CheckCell(len(outer.text.text)))
}
