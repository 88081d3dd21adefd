package columnar

import "sort"

// RowNumbers maps a table's rows to their numbers in the sheet, as runs of
// consecutive numbers. With no runs, row 0 is number 1.
type RowNumbers []RowRun

// RowRun says that a table's Row has this Number in the sheet. The rows after it
// have the following numbers, up to the next run.
type RowRun struct{ Row, Number int32 }

// At returns the number of a row.
func (r RowNumbers) At(row int) int {
	i := sort.Search(len(r), func(i int) bool { return int(r[i].Row) > row })
	if i == 0 {
		return row + 1
	}
	return int(r[i-1].Number) + row - int(r[i-1].Row)
}

// Add records the number of a row. Rows must be added in order.
func (r *RowNumbers) Add(row, number int32) {
	if n := len(*r); n == 0 || (*r)[n-1].Number-(*r)[n-1].Row != number-row {
		*r = append(*r, RowRun{row, number})
	}
}

// TabRun says that a table's rows from Row on, up to the next run, came from
// one sheet. Source names the sheet's file, and is empty for the table's own.
type TabRun struct {
	Row         int32
	Source, Tab string
}

// TabOf returns the file and the sheet that a row came from. The file is empty
// if it is that of the table's dataset.
func (t *Table) TabOf(row int) (source, tab string) {
	i := sort.Search(len(t.RowTabs), func(i int) bool { return int(t.RowTabs[i].Row) > row })
	if i == 0 {
		return "", t.Tab
	}
	return t.RowTabs[i-1].Source, t.RowTabs[i-1].Tab
}

// ShowsRowNumbers reports whether an answer may say where t's rows stand in the sheet.
func (t *Table) ShowsRowNumbers() bool { return !t.Scoped && !t.Unnumbered }

// WithoutRowNumbers returns a copy of t that does not know where its rows stand in the sheet.
func (t *Table) WithoutRowNumbers() *Table {
	moved := *t
	moved.Unnumbered, moved.HeaderRow, moved.RowNumbers, moved.Roles = true, 0, nil, nil
	if t.Totals != nil {
		moved.Totals = t.Totals.WithoutRowNumbers()
	}
	return &moved
}
