package layout

import (
	"slices"
	"sort"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// row is the filled cells of one row of an area. There is at least one.
type row struct {
	index, number int
	cells
	words, values int // how many of its cells are of each kind
	// lone says that the row has one cell, as a title or a note does, or that it
	// repeats one text, as an export of a merged cell does.
	lone     bool
	afterGap bool // see [area.afterGap]
}

// longestText is how many bytes of a cell's text are looked at, and kept in a
// column's name, a title or a note.
const longestText = 2000

func clip(text string) string {
	if len(text) <= longestText {
		return text
	}
	return strings.ToValidUTF8(text[:longestText], "") + "…"
}

// cellAt returns one cell of a row, without unpacking the others.
func (a *area) cellAt(index, column int) grid.Cell {
	b, i := a.locate(index)
	return a.Cell(b, b.Column(column), i)
}

// row unpacks one row.
func (a *area) row(index int) *row {
	slot := &a.recent[index%len(a.recent)]
	if *slot != nil && (*slot).index == index {
		return *slot
	}
	b, i := a.locate(index)
	filled := 0
	for j := range b.Columns {
		if b.Columns[j].IsFilled(i) {
			filled++
		}
	}
	r := &row{index: index, number: int(b.Rows[i]), afterGap: a.afterGap(index), cells: make(cells, filled)}
	n := 0
	for j := range b.Columns {
		if column := &b.Columns[j]; column.IsFilled(i) {
			c := &r.cells[n]
			a.unpack(c, b, column, i)
			r.words, r.values, n = r.words+countTrue(c.isWord()), r.values+countTrue(c.isValue()), n+1
		}
	}
	for _, m := range a.mergesFrom(grid.Span{First: r.number, Last: r.number}) {
		if j, found := r.search(m.Columns.First); found {
			r.cells[j].right, r.cells[j].bottom = m.Columns.Last, m.Rows.Last
		}
	}
	r.lone = len(r.cells) == 1 || r.repeatsOneText()
	*slot = r
	return r
}

// firstCell unpacks only the first cell of a row, and not how it is merged.
func (a *area) firstCell(index int) (c cell) {
	b, i := a.locate(index)
	j := 0
	for !b.Columns[j].IsFilled(i) {
		j++
	}
	a.unpack(&c, b, &b.Columns[j], i)
	return c
}

func (a *area) unpack(c *cell, b *grid.Batch, column *grid.Column, i int) {
	c.Cell, c.Style = a.Cell(b, column, i), column.Style(i)
	c.Text, c.column, c.right, c.bottom = clip(c.Text), column.Index, column.Index, int(b.Rows[i])
	if _, plain := plainNumber(c.Text); plain {
		c.typ = scalar.Number
		return
	}
	c.typ, c.missing = a.TypeOf(c.Cell), a.IsMissing(c.Cell) || isWithheld(c.Text) || startsRuled(c.Text) && isRule(c.Text)
}

// repeatsOneText reports whether the row's cells stand side by side and all
// hold the same phrase.
func (r *row) repeatsOneText() bool {
	first, n := r.cells[0], len(r.cells)
	isPhrase := len(first.Text) > 25 || n > 2 && len(first.Text) > 6
	return isPhrase && r.allWords() && r.last().column-first.column == n-1 && r.all(func(c cell) bool { return c.Text == first.Text })
}

// search returns the place of a column among the row's cells, and whether the row fills it.
func (r *row) search(column int) (int, bool) {
	if column >= 0 && column < len(r.cells) && r.cells[column].column == column {
		return column, true // no cell to its left is blank
	}
	i := sort.Search(len(r.cells), func(i int) bool { return r.cells[i].column >= column })
	return i, i < len(r.cells) && r.cells[i].column == column
}

// at returns the row's cell in a column. For a blank it returns a missing cell and false.
func (r *row) at(column int) (cell, bool) {
	if i, found := r.search(column); found {
		return r.cells[i], true
	}
	return cell{missing: true}, false
}

// get is at, for a caller to whom a blank is just a missing cell.
func (r *row) get(column int) cell {
	c, _ := r.at(column)
	return c
}

func (r *row) fills(column int) bool {
	_, found := r.search(column)
	return found
}

// within returns the row's cells in some columns. There may be none.
func (r *row) within(columns grid.Span) cells {
	from, _ := r.search(columns.First)
	to, _ := r.search(columns.Last + 1)
	return r.cells[from:to:to]
}

func (r *row) first() cell { return r.cells[0] }
func (r *row) last() cell  { return r.cells[len(r.cells)-1] }

// width counts the row's cells, and a repeated text as one.
func (r *row) width() int {
	if r.lone {
		return 1
	}
	return len(r.cells)
}

func (r *row) allWords() bool { return r.words == len(r.cells) }
func (r *row) allBold() bool  { return r.all(cell.IsBold) }

// isLoneText reports whether the row is one line of text.
func (r *row) isLoneText() bool { return r.lone && r.allWords() }

// spansColumns reports whether the row is one text that is merged or repeated
// over at least n columns.
func (r *row) spansColumns(n int) bool {
	return r.lone && r.last().right-r.first().column+1 >= max(n, 2)
}

func (r *row) ref() string { return scalar.CellRef(r.first().column, r.number) }

// text spells a row as one line.
func (s *sheet) text(r *row) string {
	if r.lone {
		return oneLine(s.Spell(r.first().Cell))
	}
	var parts []string
	length := 0
	for _, c := range r.cells {
		if length <= longestText {
			parts = append(parts, s.Spell(c.Cell))
			length += len(parts[len(parts)-1])
		}
	}
	return clip(oneLine(strings.Join(parts, " ")))
}

// oneLine trims the lines of a text, and joins them with spaces. It returns a
// copy, which does not keep the file in memory.
func oneLine(text string) string {
	if !strings.ContainsAny(text, "\n\r") {
		return strings.Clone(scalar.Trim(text))
	}
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	for i, line := range lines {
		lines[i] = scalar.Trim(line)
	}
	return strings.Clone(strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), " "))
}
