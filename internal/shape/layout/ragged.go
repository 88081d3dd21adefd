package layout

import (
	"slices"
	"sort"

	"github.com/rowcall/rowcall/internal/read/grid"
)

// raggedRows returns the rows of a table whose cells may stand in the wrong
// columns: those that are longer or shorter than the header, and those under a
// row that may be another header. runs and usual are the results of [block.fieldRuns]
// and [block.usualFields].
func (b *block) raggedRows(t *Table, runs []fieldRun, usual int) []int32 {
	var rows []int32
	add := func(first, end int) {
		for row := first; row < end; row++ {
			rows = append(rows, int32(row))
		}
	}
	b.eachLongRow(t, func(row, _ int) { add(row, row+1) })
	width, last := max(b.headerFields(), usual), b.lastHeading()
	if len(b.header) == 0 {
		last = usual - 1
	}
	for _, run := range runs {
		switch {
		case run.fields > width, run.fields <= last && run.fields < width:
			add(run.first, run.end)
		case run.fields < usual: // it lacks either the others' trailing separator, or a cell
			for row := run.first; row < run.end; row++ {
				batch, i := t.Locate(row)
				if c := batch.Column(last); c == nil || !c.IsFilled(i) {
					add(row, row+1)
				}
			}
		}
	}
	if i := slices.IndexFunc(b.lines, func(l line) bool { return l.ambiguity == mayBeHeader }); i >= 0 {
		add(t.rowFrom(b.number(b.lines[i].index)), t.Len)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// fieldRun is the rows of a table from first up to end, which have as many fields each.
type fieldRun struct{ first, end, fields int }

// fieldRuns returns the numbers of fields in a table's rows. A workbook has none.
func (b *block) fieldRuns(t *Table) (runs []fieldRun) {
	if t.Len == 0 {
		return nil
	}
	from := sort.Search(len(b.Fields), func(i int) bool { return int(b.Fields[i].Row) > t.RowNumbers.At(0) })
	to := sort.Search(len(b.Fields), func(i int) bool { return int(b.Fields[i].Row) > t.RowNumbers.At(t.Len-1) })
	changes := b.Fields[max(from-1, 0):to]
	runs = make([]fieldRun, len(changes))
	for i, change := range changes {
		runs[i] = fieldRun{t.rowFrom(int(change.Row)), t.Len, int(change.Count)}
		if i > 0 {
			runs[i-1].end = runs[i].first
		}
	}
	return runs
}

// usualFields returns the number of fields that more than half of the data rows
// have, which trailing separators can make more than the header's. It returns 0
// if there is no such number, or if some row has a cell past the header.
func (b *block) usualFields(data []fieldRun) int {
	if len(b.addedColumns()) > 0 {
		return 0
	}
	rows, all := map[int]int{}, 0
	for _, run := range data {
		rows[run.fields], all = rows[run.fields]+run.end-run.first, all+run.end-run.first
	}
	for fields, n := range rows {
		if 2*n > all {
			return fields
		}
	}
	return 0
}

// headerFields returns how many fields the header has in a text file, and 0 in a workbook.
func (b *block) headerFields() (n int) {
	for _, r := range b.header {
		n = max(n, b.Fields.Count(r.number))
	}
	return n
}

// addedColumns returns the columns that lie past the end of the header.
func (b *block) addedColumns() []int {
	if len(b.header) == 0 {
		return nil
	}
	return b.columns[sort.SearchInts(b.columns, max(b.lastHeading()+1, b.headerFields())):]
}

// eachLongRow calls f for the rows that go on past the header, with the column
// of their first extra cell. In a workbook, a column that most rows fill just
// has no heading.
func (b *block) eachLongRow(t *Table, f func(row, column int)) {
	added := b.addedColumns()
	if len(added) == 0 {
		return
	}
	var long [][2]int
	for _, s := range t.Segments {
		extra := s.Batch.Columns[sort.Search(len(s.Batch.Columns), func(i int) bool { return s.Batch.Columns[i].Index >= added[0] }):]
		for i := s.From; i < s.To; i++ {
			if j := slices.IndexFunc(extra, func(c grid.Column) bool { return c.IsFilled(i) }); j >= 0 && extra[j].Index <= added[len(added)-1] {
				long = append(long, [2]int{s.Row + i - s.From, extra[j].Index})
			}
		}
	}
	if len(b.Fields) == 0 && len(long)*2 > t.Len {
		return
	}
	for _, cell := range long {
		f(cell[0], cell[1])
	}
}
