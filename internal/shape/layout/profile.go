package layout

import (
	"maps"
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
	columns map[int]*columnProfile
	order   []int // the keys of columns, from left to right
	usual   []int // the columns that more than half of the rows fill
	typed   []int // the columns that are not text
	width   int   // the median width of a row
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
	var rows []*row
	sure := 0 // the rows up to the last one that is not a lone line
	typed, gap, full := false, false, 0
	for i := start; i < min(start+sampleRows, a.len); i++ {
		r := a.row(i)
		gap = gap || i > start && a.afterGap(i)
		if r.isLoneText() && (gap || sure > 0) {
			rows = append(rows, r)
			continue
		}
		if gap && r.values == 0 && (typed || full > 1) {
			rows = rows[:sure]
			break
		}
		if r.first().column == a.row(start).first().column && a.row(start).width() == r.width() {
			full++
		}
		rows, typed, gap = append(rows, r), typed || r.values > 0, false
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
	p := &profile{rows: rows, columns: map[int]*columnProfile{}}
	widths := []int{0}
	for _, r := range rows {
		widths = append(widths, r.width())
		for _, c := range r.cells[:r.width()] {
			column := p.columns[c.column]
			if column == nil {
				column = &columnProfile{}
				p.columns[c.column] = column
			}
			if column.filled++; !c.missing {
				column.byType[c.typ]++
			}
			if c.IsBold() {
				column.bold++
			}
		}
	}
	slices.Sort(widths)
	p.width, p.order = widths[(len(widths))/2], slices.Sorted(maps.Keys(p.columns))
	for _, index := range p.order {
		c := p.columns[index]
		if c.typ = c.commonType(); c.typ != scalar.Text {
			p.typed = append(p.typed, index)
		}
		if c.filled*2 > len(rows) {
			p.usual = append(p.usual, index)
		}
	}
	return p
}

// commonType returns the type of at least half of the column's cells, or else text.
func (c *columnProfile) commonType() scalar.Type {
	best, total := scalar.Number, 0
	for t, n := range c.byType {
		if total += n; scalar.Type(t) != scalar.Text && n > c.byType[best] {
			best = scalar.Type(t)
		}
	}
	if total == 0 || c.byType[best]*2 < total {
		return scalar.Text
	}
	return best
}

func (p *profile) typeOf(column int) scalar.Type {
	if c := p.columns[column]; c != nil {
		return c.typ
	}
	return scalar.Text
}

func (p *profile) has(column int) bool { return p.columns[column] != nil }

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

// isDense reports whether most rows fill several columns with values, so that
// a row with none is out of the ordinary.
func (p *profile) isDense() bool {
	n := 0
	for _, column := range p.typed {
		if p.isUsual(column) {
			n++
		}
	}
	return n > 2
}

// standsOut reports whether a cell is bold, in a column where most are not.
func (p *profile) standsOut(c cell) bool {
	column := p.columns[c.column]
	return c.IsBold() && (column == nil || column.bold*2 <= column.filled)
}

// leavesBlank reports whether a row leaves blank a name or a date that most rows have.
func (p *profile) leavesBlank(r *row) bool {
	return slices.ContainsFunc(p.usual, func(column int) bool {
		c := r.get(column)
		return c.missing && p.typeOf(column) != scalar.Number
	})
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
		return c.isWord() && p.any(c.column, r, func(other cell) bool { return other.Text == c.Text })
	})
}

// compare sorts a row's cells in the typed columns: those that are like the
// rest of their column, and those that are not.
func (p *profile) compare(r *row) (like, unlike cells) {
	for _, c := range r.cells {
		switch t := p.typeOf(c.column); {
		case t == scalar.Text || c.missing:
		case t == c.typ:
			like = append(like, c)
		default:
			unlike = append(unlike, c)
		}
	}
	return like, unlike
}

// headingsIn returns a row's cells that can only be headings of the typed columns.
func (p *profile) headingsIn(r *row) cells {
	_, unlike := p.compare(r)
	return slices.DeleteFunc(unlike, isPlaceholder)
}

// headingsOf returns the cells over the typed columns of a row that is known to
// be a header: its words, and its periods.
func (p *profile) headingsOf(header *row) cells {
	periods, _ := p.compare(header)
	return append(p.headingsIn(header), periods...)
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
