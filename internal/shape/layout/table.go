package layout

import (
	"maps"
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/shape/warn"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/tabular"
)

// table gathers the block's data rows, and the columns that have a name or a cell.
func (b *block) table() *Table {
	t := &Table{Name: b.name, Sheet: b.Sheet}
	from := b.data
	for _, to := range append(slices.Sorted(maps.Keys(b.dropped)), b.end) {
		b.addRows(t, from, min(to, b.end))
		from = to + 1
	}
	headings, used := b.headings(), map[int]bool{}
	for column, h := range headings {
		if h.own {
			used[column] = true
		}
	}
	for _, s := range t.Segments {
		for i := range s.Batch.Columns {
			if c := &s.Batch.Columns[i]; !used[c.Index] && s.firstFilled(c) < s.To {
				used[c.Index] = true
			}
		}
	}
	var names names
	for _, column := range slices.Sorted(maps.Keys(used)) {
		t.Columns = append(t.Columns, Column{Index: column, Name: names.claim(columnName(headings[column].text, column))})
	}
	if len(b.header) > 0 {
		t.HeaderRow = b.header[len(b.header)-1].number
		b.findNeighbour(t)
		b.findLongRows(t, slices.Max(slices.Collect(maps.Keys(headings))))
	}
	return t
}

func (b *block) addRows(t *Table, from, to int) {
	for from < to {
		n, i := b.locate(from)
		s := Segment{Batch: b.Batches[n], From: i, To: min(i+to-from, len(b.Batches[n].Rows)), Row: t.Len}
		numbers := s.Batch.Rows[s.From:s.To]
		if int(numbers[len(numbers)-1]-numbers[0]) == len(numbers)-1 {
			numbers = numbers[:1] // one run
		}
		for j, number := range numbers {
			t.RowNumbers.Add(int32(t.Len+j), number)
		}
		t.Segments, t.Len, from = append(t.Segments, s), t.Len+s.To-s.From, from+s.To-s.From
	}
}

// firstFilled returns the segment's first row that fills a column, or its end.
func (s Segment) firstFilled(c *grid.Column) int {
	i := s.From
	for i < s.To && !c.IsFilled(i) {
		i++
	}
	return i
}

// findNeighbour notes a second table that stands beside the first: a blank column
// parts them, and one of them has ended by the last row.
func (b *block) findNeighbour(t *Table) {
	if t.Len < 2 {
		return
	}
	header, first, last := b.header[len(b.header)-1], b.row(b.data), b.row(b.indexOf(t.RowNumbers.At(t.Len-1)))
	for i := 1; i < len(t.Columns); i++ {
		edge := t.Columns[i].Index
		if edge == t.Columns[i-1].Index+1 {
			continue
		}
		onBothSides := func(r *row, least int) bool {
			left := r.count(func(c cell) bool { return c.column < edge })
			return min(left, len(r.cells)-left) >= least
		}
		if onBothSides(header, 2) && onBothSides(first, 2) && !onBothSides(last, 1) {
			b.beside.Add(header.number, func() string { return scalar.CellRef(edge, header.number) })
			return
		}
	}
}

// findLongRows notes the rows that go on past the header, whose last named
// column is given.
func (b *block) findLongRows(t *Table, last int) {
	knownWidth := len(b.Fields) > 0
	if knownWidth {
		last = max(last, b.Fields.Count(t.HeaderRow)-1)
	}
	if t.Columns[len(t.Columns)-1].Index <= last {
		return
	}
	for _, s := range t.Segments {
		extra := s.Batch.Columns
		for len(extra) > 0 && extra[0].Index <= last {
			extra = extra[1:]
		}
		for i := s.From; i < s.To; i++ {
			if j := slices.IndexFunc(extra, func(c grid.Column) bool { return c.IsFilled(i) }); j >= 0 {
				number := int(s.Batch.Rows[i])
				b.long.Add(number, func() string { return scalar.CellRef(extra[j].Index, number) })
			}
		}
	}
	if !knownWidth && b.long.Count*2 > t.Len {
		b.long = warn.Places{} // just a column with no heading
	}
}

// fillMerges gives a cell that is merged downward to each row that it spans.
func (b *block) fillMerges(t *Table) {
	if t.Len == 0 {
		return
	}
	for _, m := range b.mergesFrom(grid.Span{First: t.RowNumbers.At(0), Last: t.RowNumbers.At(t.Len - 1)}) {
		at, found := slices.BinarySearchFunc(t.Columns, m.Columns.First, func(c Column, index int) int { return c.Index - index })
		top := b.indexOf(m.Rows.First)
		if !found || m.Rows.Last == m.Rows.First || b.number(top) != m.Rows.First {
			continue
		}
		column := &t.Columns[at]
		value, filled := b.row(top).at(column.Index)
		first, end := t.rowFrom(m.Rows.First), t.rowFrom(m.Rows.Last+1)
		if n := len(column.Merges); !filled || n > 0 && int(column.Merges[n-1].Last) >= first {
			continue
		}
		for row := first; row < end; row++ {
			batch, i := t.Locate(row)
			batch.Set(column.Index, i, value.Cell)
		}
		if end-first > 1 {
			column.Merges = append(column.Merges, columnar.Merge{First: int32(first), Last: int32(end - 1)})
		}
	}
}

func (b *block) warnings() []tabular.Warning {
	stale := ""
	if b.stale.Count > 0 {
		stale = " The total in " + b.stale.InRows() + " disagrees with the rows above it."
	}
	var warnings []tabular.Warning
	add := func(code tabular.WarningCode, p *warn.Places, before, after string) {
		if p.Count > 0 {
			warnings = append(warnings, p.Warning(code, b.name, "", before+p.InRows()+after))
		}
	}
	add(tabular.WarnTitleRows, &b.titles, "Left out as a title, details or units above the data: ", ".")
	add(tabular.WarnTotalsRow, &b.totals, "Left out as a total, not data: ", "."+stale)
	add(tabular.WarnPossibleTotal, &b.doubtful, "Kept as data, though it may be a total of other rows, which a sum would then count twice: ", ".")
	add(tabular.WarnFootnote, &b.footnotes, "Left out as a note under the table: ", ".")
	add(tabular.WarnSideBySide, &b.beside, "Tables of different lengths seem to stand side by side under ", ", and are read as one. Count the filled cells of a column, not the rows.")
	add(tabular.WarnSpareRows, &b.spares, "Left out as unused, with only FALSE, zero or an error where checkboxes or formulas were filled down: ", ".")
	add(tabular.WarnLongRow, &b.long, "More cells than the header has, so some may be in the wrong column: ", ". The extra cells are kept in added columns.")
	return warnings
}
