package layout

import "slices"

const (
	maxTitleLines = 5   // the most titles that a table can have when it follows another
	maxPreamble   = 100 // the most rows above a header
	maxHeaderRows = 8
	fewRows       = 5 // how far a rule looks among nearby rows, and how many are too few for a table
)

// head is the top of a table. Its titles and details are the rows from start up
// to the header, or up to the body if it has none.
type head struct {
	start    int
	header   []*row
	body     int  // the index of the first row under the header
	given    bool // the options say which row the header is
	bySeries bool // only [area.isEvenSeries] shows it to be a header
}

// titlesEnd returns the index after the last title.
func (h head) titlesEnd() int { return h.body - len(h.header) }

// lastHeaderRow returns the lowest row of the header, which must have one.
func (h head) lastHeaderRow() *row { return h.header[len(h.header)-1] }

func (h head) isTitled() bool { return h.titlesEnd() > h.start }

// findHead finds the head of the table that starts at a row. It first finds
// the row that names most of the columns, and then any further header rows around it.
func (a *area) findHead(start int) head {
	top := a.pastTitles(start)
	for next := a.pastDetails(top); next != top && next < start+maxPreamble; next = a.pastDetails(top) {
		top = next
	}
	if sure := a.isHeader(top); sure || a.isEvenSeries(top) {
		h := a.headAround(start, top)
		h.bySeries = !sure
		return h
	}
	if lone := a.loneHeadingAbove(start, top); lone != nil {
		return a.headOf(start, lone.index, lone.index+1)
	}
	// With no header, lone cells right above top are data if they fit their column.
	for below := a.profileFrom(top); top > start && !a.afterGap(top); top-- {
		if above := a.row(top - 1); !above.lone || !above.any(below.isLike) {
			break
		}
	}
	return head{start: start, body: top}
}

// headOf returns the head whose header is the rows from first up to end.
func (a *area) headOf(start, first, end int) head {
	h := head{start: start, body: end}
	for i := first; i < end; i++ {
		h.header = append(h.header, a.row(i))
	}
	return h
}

// isHeader reports whether a row that spans a table can be its header: whether
// it is unlike the rows below, or all are text.
func (a *area) isHeader(index int) bool {
	r, below := a.row(index), a.profileFrom(index+1)
	if len(below.rows) == 0 {
		values := r.where(cell.isValue)
		return len(values) == 0 || len(values) < len(r.cells) && arePeriods(values, below, false)
	}
	like := r.where(below.isLike)
	headings := r.count(below.isHeading)
	for _, c := range r.cells {
		// In a column of mixed types, the next cell tells.
		next := below.rows[0].get(c.column)
		typ := below.typeOf(c.column)
		if c.isValue() && next.typ == c.typ && typ != c.typ || isBlankMark(c) && headings == 0 && slices.Contains(below.typed, c.column) {
			like = append(like, c)
		}
	}
	blankCorner := below.key() >= 0 && r.first().column > below.key()
	return len(like) == 0 || headings > len(like) || arePeriods(like, below, headings > 0 || blankCorner)
}

// isClearHeader reports whether the types of the rows below show a row to be a header.
func (a *area) isClearHeader(index int) bool {
	r, below := a.row(index), a.profileFrom(index+1)
	return (r.any(below.isLike) || r.any(below.isUnlike)) && a.isHeader(index)
}

// loneHeadingAbove finds a header that is one heading beside a blank corner,
// as over the amounts of a profit and loss report.
func (a *area) loneHeadingAbove(start, top int) *row {
	below := a.profileFrom(top)
	for i := top - 1; i >= max(start, top-maxTitleLines) && !a.afterGap(i+1) && a.row(i).lone; i-- {
		r := a.row(i)
		if r.first().column > a.row(top).first().column && (r.any(below.isHeading) || isYear(r.first())) && below.width == 2 {
			return r
		}
	}
	return nil
}

// hasHeading reports whether the header has a cell in a column.
func (h head) hasHeading(column int) bool {
	return slices.ContainsFunc(h.header, func(r *row) bool { return r.fills(column) })
}

// lastHeading returns the last column that the header names.
func (h head) lastHeading() (last int) {
	for _, r := range h.header {
		last = max(last, r.last().right)
	}
	return last
}

// covers reports whether a cell of the header stands in a column, or is merged across it.
func (h head) covers(column int) bool {
	return slices.ContainsFunc(h.header, func(r *row) bool {
		after, _ := r.search(column + 1)
		return after > 0 && r.cells[after-1].right >= column
	})
}

// isIncomplete reports whether the header fails to tell the body's columns
// apart: it leaves one unnamed, or gives two the same name.
func (a *area) isIncomplete(h head, body *profile) bool {
	seen := map[string]bool{}
	for _, column := range body.order {
		name := ""
		for _, r := range h.header {
			c := r.get(column)
			name += a.Spell(c.Cell)
		}
		if name == "" && body.isUsual(column) || name != "" && seen[name] {
			return true
		}
		seen[name] = true
	}
	return false
}
