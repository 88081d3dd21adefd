package layout

import (
	"maps"
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// segmentsWith calls f for the rows that have a role, a run of one batch at a time.
func (b *block) segmentsWith(role role, f func(Segment)) {
	first, end := 0, 0
	for i := range b.lines {
		if l := &b.lines[i]; l.role == role {
			if l.index > end {
				b.segments(first, end, f)
				first = l.index
			}
			end = l.index + l.rows
		}
	}
	b.segments(first, end, f)
}

func (b *block) dataRows() (n int) {
	for _, l := range b.lines {
		if l.isData() {
			n += l.rows
		}
	}
	return n
}

// lastDataRow returns the last row of data. The block must have one.
func (b *block) lastDataRow() *row {
	i := len(b.lines) - 1
	for !b.lines[i].isData() {
		i--
	}
	return b.lastRowOf(&b.lines[i])
}

// findColumns lists the columns that have a heading or a cell of data. In a table
// with no data, a cell of a total will do.
func (b *block) findColumns() {
	used := map[int]bool{}
	for _, r := range b.header {
		for _, c := range r.cells {
			used[c.column] = true
		}
	}
	role := roleData
	if !b.hasRole(roleData) {
		role = roleTotal
	}
	b.segmentsWith(role, func(s Segment) {
		for i := range s.Batch.Columns {
			if c := &s.Batch.Columns[i]; !used[c.Index] && s.fills(c) {
				used[c.Index] = true
			}
		}
	})
	b.columns = slices.Sorted(maps.Keys(used))
}

// fills reports whether any of the segment's rows fills a column.
func (s Segment) fills(c *grid.Column) bool {
	for i := s.From; i < s.To; i++ {
		if c.IsFilled(i) {
			return true
		}
	}
	return false
}

// table makes the table of a block. It writes merged cells, labels that are
// filled down and the labels of sections into the grid.
func (b *block) table() *Table {
	t := &Table{Name: b.name, Sheet: b.Sheet, Caption: b.caption(), Roles: b.explain()}
	if len(b.header) > 0 {
		t.HeaderRow = b.lastHeaderRow().number
	}
	var names names
	headings := b.headings(b.head)
	t.Columns = make([]Column, 0, len(b.columns))
	for _, column := range b.columns {
		t.Columns = append(t.Columns, Column{Index: column, Name: names.claim(columnName(column, headings[column].parts...))})
	}
	b.addRows(t, roleData)
	fields := b.fieldRuns(t)
	usual := b.usualFields(fields)
	t.Ragged = b.raggedRows(t, fields, usual)
	t.PossibleTotals = b.rowsWhere(t, func(l *line) bool { return l.ambiguity == mayBeTotal })
	sections := b.sectionColumns(&names)
	if b.hasRole(roleTotal) {
		totals := &Table{Name: b.name, Sheet: b.Sheet, HeaderRow: t.HeaderRow, Columns: slices.Concat(t.Columns, sections.columns)}
		b.addRows(totals, roleTotal)
		totals.Ragged = b.raggedRows(totals, b.fieldRuns(totals), usual)
		totals.PossibleTotals = b.rowsWhere(totals, func(l *line) bool { return l.mayBeData && l.role == roleTotal })
		b.fillMerges(totals)
		t.Totals = totals
	}
	b.fillMerges(t)
	b.fillDown(t)
	t.Columns = append(t.Columns, sections.columns...)
	sections.write(b.area)
	return t
}

// rowsWhere returns the rows of a table whose lines pass a test.
func (b *block) rowsWhere(t *Table, test func(*line) bool) (rows []int32) {
	for i := range b.lines {
		if l := &b.lines[i]; test(l) {
			rows = append(rows, int32(t.rowFrom(b.number(l.index))))
		}
	}
	return rows
}

// addRows gives a table the rows that have a role.
func (b *block) addRows(t *Table, role role) {
	b.segmentsWith(role, func(s Segment) {
		s.Row = t.Len
		numbers := s.Batch.Rows[s.From:s.To]
		if int(numbers[len(numbers)-1]-numbers[0]) == len(numbers)-1 {
			numbers = numbers[:1] // they count on from the first
		}
		for j, number := range numbers {
			t.RowNumbers.Add(int32(t.Len+j), number)
		}
		t.Segments, t.Len = append(withRoom(t.Segments), s), t.Len+s.To-s.From
	})
}

// fillMerges gives a cell that is merged downward to each row that it spans.
func (b *block) fillMerges(t *Table) {
	if t.Len == 0 {
		return
	}
	for _, m := range b.mergesFrom(grid.Span{First: b.number(b.body), Last: t.RowNumbers.At(t.Len - 1)}) {
		at, found := slices.BinarySearch(b.columns, m.Columns.First)
		if !found || m.Rows.Last == m.Rows.First {
			continue
		}
		column := &t.Columns[at]
		batch, i := b.locate(b.indexOf(m.Rows.First))
		value := b.Cell(batch, batch.Column(column.Index), i)
		first, end := t.rowFrom(m.Rows.First), t.rowFrom(m.Rows.Last+1)
		overlaps := len(column.Merges) > 0 && int(column.Merges[len(column.Merges)-1].Last) >= first
		if int(batch.Rows[i]) != m.Rows.First || value.Kind == grid.Empty || overlaps {
			continue
		}
		for row := first; row < end; row++ {
			batch, i := t.Locate(row)
			batch.Set(column.Index, i, value)
		}
		if end-first > 1 {
			column.Merges = append(column.Merges, columnar.Merge{First: int32(first), Last: int32(end - 1)})
		}
	}
}
