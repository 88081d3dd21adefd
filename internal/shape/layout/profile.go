package layout

import (
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
)

// sampleRows is how many rows show what a table is like. They decide where a
// table lies, never the type of a column.
const sampleRows = 20

// profile is what a sample of rows holds, by column.
type profile struct {
	start   int // the index from which the sample was taken
	rows    []*row
	order   []int           // the columns that any row fills, from left to right
	columns []columnProfile // one for each of order
	usual   []int           // the columns that more than half of the rows fill
	typed   []int           // the columns that are not text
	width   int             // the median width of a row
}

type columnProfile struct {
	filled, bold int
	byType       [scalar.Duration + 1]int
	typ          scalar.Type
}

// profileFrom samples the rows from start on, up to any that may start another
// table. It passes over further rows of a header.
func (a *area) profileFrom(start int) *profile {
	known := &a.profiles[start%len(a.profiles)]
	if *known != nil && (*known).start == start {
		return *known
	}
	rows := make([]*row, 0, sampleRows)
	sure := 0 // the rows up to the last one that is not a lone line
	typed, gap, full := false, false, 0
	for i := start; i < min(start+sampleRows, a.len); i++ {
		r := a.row(i)
		gap = gap || i > start && r.afterGap
		if r.isLoneText() && (gap || sure > 0) {
			rows = append(rows, r)
			continue
		}
		if gap && r.values == 0 && (typed || full > 1) {
			rows = rows[:sure]
			break
		}
		rows, typed, gap = append(rows, r), typed || r.values > 0, false
		if top := rows[0]; r.cells[0].column == top.cells[0].column && r.width() == top.width() {
			full++
		}
		sure = len(rows)
	}
	first := slices.IndexFunc(rows, func(r *row) bool { return r.values > 0 })
	if first > 0 && first < maxHeaderRows && rows[first].values > 1 && rows[first].values >= rows[first].words {
		rows = rows[first:]
	}
	*known = profileOf(rows)
	(*known).start = start
	return *known
}

func profileOf(rows []*row) *profile {
	p := &profile{rows: rows, order: filledColumns(rows)}
	n := len(p.order)
	p.columns, p.typed, p.usual = make([]columnProfile, n), make([]int, 0, n), make([]int, 0, n)
	widths := make([]int, 1, sampleRows+1)
	for _, r := range rows {
		widths = append(widths, r.width())
		for i := range r.width() {
			p.column(r.cells[i].column).add(&r.cells[i])
		}
	}
	slices.Sort(widths)
	p.width = widths[len(widths)/2]
	for i, index := range p.order {
		c := &p.columns[i]
		if c.typ = c.commonType(); c.typ != scalar.Text {
			p.typed = append(p.typed, index)
		}
		if c.filled*2 > len(rows) {
			p.usual = append(p.usual, index)
		}
	}
	return p
}

// filledColumns returns the columns that any of the rows fills, from left to right.
func filledColumns(rows []*row) []int {
	columns := make([]int, 0, 8)
	for _, r := range rows {
		for i := range r.width() {
			// Most rows fill the same columns as the first, and add nothing.
			if column := r.cells[i].column; i >= len(columns) || columns[i] != column {
				columns = append(columns, column)
			}
		}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

// column returns the profile of a column, or nil if no row fills it.
func (p *profile) column(index int) *columnProfile {
	if index >= 0 && index < len(p.order) && p.order[index] == index {
		return &p.columns[index] // no column to its left is blank
	}
	if i, found := slices.BinarySearch(p.order, index); found {
		return &p.columns[i]
	}
	return nil
}

func (p *columnProfile) add(c *cell) {
	if p.filled++; !c.missing {
		p.byType[c.typ]++
	}
	if c.IsBold() {
		p.bold++
	}
}

// commonType returns the type of at least half of the column's cells, or else text.
func (p *columnProfile) commonType() scalar.Type {
	best, total := scalar.Number, 0
	for t, n := range p.byType {
		if total += n; scalar.Type(t) != scalar.Text && n > p.byType[best] {
			best = scalar.Type(t)
		}
	}
	if total == 0 || p.byType[best]*2 < total {
		return scalar.Text
	}
	return best
}

func (p *profile) typeOf(column int) scalar.Type {
	if c := p.column(column); c != nil {
		return c.typ
	}
	return scalar.Text
}

func (p *profile) has(column int) bool { return p.column(column) != nil }

func (p *profile) allText() bool { return len(p.typed) == 0 }

func (p *profile) isUsual(column int) bool {
	_, found := slices.BinarySearch(p.usual, column)
	return found
}

// key returns the first column that most rows fill, or -1. It usually names them.
func (p *profile) key() int {
	if len(p.usual) == 0 {
		return -1
	}
	return p.usual[0]
}

func (p *profile) isRightOfKey(c cell) bool { return p.key() >= 0 && c.column > p.key() }

// isDense reports whether most rows fill several columns with values, so that
// a row with none is out of the ordinary.
func (p *profile) isDense() bool {
	n := 0
	for _, column := range p.typed {
		n += countTrue(p.isUsual(column))
	}
	return n > 2
}

// standsOut reports whether a cell is bold, in a column where most are not.
func (p *profile) standsOut(c cell) bool {
	column := p.column(c.column)
	return c.IsBold() && (column == nil || column.bold*2 <= column.filled)
}

// leavesBlank reports whether a row leaves blank a name or a date that most rows have.
func (p *profile) leavesBlank(r *row) bool {
	return slices.ContainsFunc(p.usual, func(column int) bool { return r.get(column).missing && p.typeOf(column) != scalar.Number })
}

// any reports whether a cell of the column, outside the given row, passes a test.
func (p *profile) any(column int, except *row, test func(cell) bool) bool {
	return slices.ContainsFunc(p.rows, func(r *row) bool {
		c, filled := r.at(column)
		return filled && (except == nil || r.index != except.index) && test(c)
	})
}

// nearlyAll reports whether three in four of the records fill a column with a
// cell that passes a test. In a table with values, a record is a row with one.
func (p *profile) nearlyAll(column int, test func(cell) bool) bool {
	passed, records := 0, 0
	for _, r := range p.rows {
		if r.values > 0 || p.allText() {
			records++
			if c, filled := r.at(column); filled && test(c) {
				passed++
			}
		}
	}
	return passed > 0 && passed*4 >= records*3
}

// repeatsWordOf reports whether one of a row's words stands in its column again, as data does.
func (p *profile) repeatsWordOf(r *row) bool {
	return r.any(func(c cell) bool {
		return c.isWord() && slices.ContainsFunc(p.rows, func(other *row) bool {
			i, filled := other.search(c.column)
			return filled && other.cells[i].Text == c.Text && other.index != r.index
		})
	})
}

// compare sorts a row's cells in the typed columns: those that are like the
// rest of their column, and those that are not.
func (p *profile) compare(r *row) (like, unlike cells) {
	return r.where(p.isLike), r.where(p.isUnlike)
}

// isLike reports whether a cell is a value of its column's type.
func (p *profile) isLike(c cell) bool { return c.isValue() && p.typeOf(c.column) == c.typ }

// isUnlike reports whether a cell stands in a typed column, and has another type.
func (p *profile) isUnlike(c cell) bool {
	t := p.typeOf(c.column)
	return t != scalar.Text && t != c.typ && !c.missing
}

// headingsIn returns a row's cells that can only be headings of the typed columns.
func (p *profile) headingsIn(r *row) cells { return r.where(p.isHeading) }

func (p *profile) isHeading(c cell) bool { return p.isUnlike(c) && !isPlaceholder(c) }

// headingsOf returns the cells over the typed columns of a row that is known to
// be a header: its words, and its periods.
func (p *profile) headingsOf(header *row) cells {
	return append(p.headingsIn(header), header.where(p.isLike)...)
}

// lacksKey reports whether a row leaves blank the column that names the rows.
func (p *profile) lacksKey(r *row) bool { return p.key() >= 0 && !r.fills(p.key()) }

// fits reports whether a row fills the usual columns as the sample does, more or less.
func (p *profile) fits(r *row) bool {
	like, unlike := p.compare(r)
	filled := r.count(func(c cell) bool { return p.isUsual(c.column) })
	if r.lone && p.width > 1 {
		return len(like) > 0 && r.first().column == p.key()
	}
	return len(unlike) <= len(like) && (len(like) > 0 && r.fills(p.key()) || filled*2 >= len(p.usual))
}
