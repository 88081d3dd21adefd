package layout

import (
	"cmp"
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// This file finds the tables whose ranges the file declares.

// declaredRanges returns the sheet's declared ranges that hold cells. Where
// they overlap, an Excel Table goes before a filter, and that before a pivot table.
func declaredRanges(a *area) (ranges []grid.Declared) {
	byKind := func(x, y grid.Declared) int { return cmp.Compare(x.Kind, y.Kind) }
	for _, d := range slices.SortedStableFunc(slices.Values(a.Declared), byKind) {
		first := a.indexOf(d.Rows.First)
		empty := first == a.len || a.number(first) > d.Rows.Last
		if !empty && !slices.ContainsFunc(ranges, func(other grid.Declared) bool { return intersect(d.Range, other.Range) }) {
			ranges = append(ranges, d)
		}
	}
	return ranges
}

// cutDeclared finds the table of each declared range, and returns the rest of the area.
func (c *cutter) cutDeclared(a *area) (*area, error) {
	if err := c.limits.CheckTables(len(a.Declared)); err != nil {
		return nil, err
	}
	ranges := declaredRanges(a)
	taken := make([]grid.Range, len(ranges))
	for i, d := range ranges {
		taken[i] = d.Range
	}
	var found []grid.Range
	for i, d := range ranges {
		taken[i].Columns = a.widen(d.Range, taken)
		b, err := a.crop(roomAround(i, taken)).findDeclared(c, d)
		if err != nil {
			return nil, err
		}
		if b == nil {
			continue
		}
		taken[i].Rows = b.rows()
		found = append(found, taken[i])
		if err := c.add(b); err != nil {
			return nil, err
		}
	}
	return a.without(found), nil
}

// widen returns the columns of a declared range with those that were typed right
// beside it. A column that goes on under the range is another table's.
func (a *area) widen(r grid.Range, taken []grid.Range) grid.Span {
	top, under := a.indexOf(r.Rows.First), a.indexOf(r.Rows.Last+1)
	inRange := func(c cell) bool { return r.Columns.Contains(c.column) }
	endsHere := under < a.len && !a.afterGap(under) && !a.row(under).any(inRange)
	free := everything
	for _, other := range taken {
		switch {
		case !overlap(other.Rows, r.Rows):
		case other.Columns.Last < r.Columns.First:
			free.First = max(free.First, other.Columns.Last+1)
		case other.Columns.First > r.Columns.Last:
			free.Last = min(free.Last, other.Columns.First-1)
		}
	}
	grow := func(edge, step int) int {
		for column := edge + step; free.Contains(column); column += step {
			if a.isHidden(column) {
				continue
			}
			filled := a.row(top).fills(column) || top+1 < under && a.row(top+1).fills(column)
			if !filled || endsHere && a.row(under).fills(column) {
				break
			}
			edge = column
		}
		return edge
	}
	return grid.Span{First: grow(r.Columns.First, -1), Last: grow(r.Columns.Last, 1)}
}

// roomAround returns one of some ranges, with the rows above and below it up to the others.
func roomAround(i int, taken []grid.Range) grid.Range {
	own := taken[i]
	room := grid.Range{Rows: grid.Span{First: own.Rows.First - 2*maxHeaderRows, Last: everything.Last}, Columns: own.Columns}
	for _, other := range taken {
		switch {
		case !overlap(other.Columns, own.Columns):
		case other.Rows.Last < own.Rows.First:
			room.Rows.First = max(room.Rows.First, other.Rows.Last+1)
		case other.Rows.First > own.Rows.Last:
			room.Rows.Last = min(room.Rows.Last, other.Rows.First-1)
		}
	}
	return room
}

// findDeclared finds the table of a declared range in the room around it. It
// returns nil if the range is stale, and holds no table.
func (a *area) findDeclared(c *cutter, d grid.Declared) (*block, error) {
	first, body := a.indexOf(d.Rows.First), a.indexOf(d.Rows.First+d.HeaderRows)
	if first == a.len || a.number(first) > d.Rows.Last {
		return nil, nil
	}
	declared := declaration{last: d.Rows.Last}
	start := a.titlesAbove(first)
	h := a.headOf(start, first, body)
	switch {
	case d.Kind == grid.Table:
		declared.name, declared.totalRows, declared.records = d.Name, d.TotalRows, true
		if first == body && a.isHeader(first-min(first, 1)) && start < first && !a.afterGap(first) && !a.row(first-1).lone {
			h = a.headOf(start, first-1, first) // its header was typed above it
		}
		if first < body && body+1 < a.len && a.row(first).all(isDefaultName) && a.row(body).allWords() && a.isClearHeader(body) {
			h = a.headOf(start, body, body+1) // Excel put a header of its own above the real one
		}
	case first == body:
		return nil, nil
	case d.Kind == grid.PivotTable:
		h = a.extendUpward(h)
	case !a.isFilterOnHeader(first, d):
		return nil, nil
	default:
		h = a.headAround(start, first)
	}
	return a.findBlock(c.ctx, h, declared)
}

// isFilterOnHeader reports whether a filter's buttons are on a header. They can
// as well be on a title, or on the first row of data.
func (a *area) isFilterOnHeader(index int, d grid.Declared) bool {
	r := a.row(index)
	if r.lone && d.Columns.Last > d.Columns.First {
		return false
	}
	underHeader := index > 0 && !a.afterGap(index) && a.row(index-1).allWords() && a.row(index-1).distinct() >= len(r.cells)
	return a.isClearHeader(index) || !underHeader && (a.isHeader(index) || r.words*2 >= len(r.cells))
}

// titlesAbove returns where the titles above a declared header start. They are
// a few rows that touch the header, and the lone lines above those.
func (a *area) titlesAbove(header int) int {
	const mostTouching = 3
	start := header
	for start > 0 && !a.afterGap(start) {
		if start--; header-start > mostTouching && !a.row(start).lone {
			return header // they are another table
		}
	}
	for i := start - 1; i >= 0 && a.row(i).lone && header-i <= maxTitleLines; i-- {
		if i == 0 || a.afterGap(i) {
			start = i
		}
	}
	return start
}
