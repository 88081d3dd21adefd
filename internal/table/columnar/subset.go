package columnar

import (
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
)

// Take returns a table of the given rows, which are in order. Each row can still
// be traced to its sheet. The total rows and the roles are left out, since they
// describe all of t. A column's cells are copied when they are first needed.
func (t *Table) Take(rows []int32) *Table {
	part := t.takeCells(rows)
	part.HeaderRow, part.Headed, part.Caption, part.Scoped, part.Unnumbered = t.HeaderRow, t.Headed, t.Caption, t.Scoped, t.Unnumbered
	for i, row := range rows {
		part.RowNumbers.Add(int32(i), int32(t.RowNumbers.At(int(row))))
	}
	for _, run := range t.RowTabs {
		first, _ := slices.BinarySearch(rows, run.Row)
		part.RowTabs = append(part.RowTabs, TabRun{int32(first), run.Source, run.Tab})
	}
	return part
}

// Scope is like [Table.Take], but returns a scoped table: one that knows nothing
// of any other row, nor where its own rows stand in the sheet. A label that was
// filled down from another row is empty again.
func (t *Table) Scope(rows []int32) *Table {
	part := t.takeCells(rows)
	part.Caption, part.Scoped = t.ScaleOnly(), true
	for i := 0; i < len(t.Columns) && len(rows) > 0; i++ {
		if borrowed := filledFromOthers(t.Columns[i].Cells(), rows); borrowed != nil {
			taken := part.Columns[i]
			part.Columns[i] = LazyColumn(taken.Spec, func() *Cells {
				taken.Cells().erase(borrowed)
				return taken.Cells()
			})
			part.Columns[i].LabelsOnce = true
		}
	}
	return part
}

// filledFromOthers marks, by their place in rows, the cells that were filled down
// through a row that is not among rows. It returns nil if there are none.
func filledFromOthers(cells *Cells, rows []int32) (borrowed Bitmap) {
	// Rows of a prepared table may be next to each other although they are not in the sheet.
	followsOwn := func(i int) bool {
		return i > 0 && rows[i-1] == rows[i]-1 && !borrowed.Marks(i-1) && cells.Value(int(rows[i-1])) == cells.Value(int(rows[i]))
	}
	for i := 0; i < len(rows) && cells.FilledDown != nil; i++ {
		if cells.FilledDown.Has(int(rows[i])) && !followsOwn(i) {
			if borrowed == nil {
				borrowed = NewBitmap(len(rows))
			}
			borrowed.Set(i)
		}
	}
	return borrowed
}

// takeCells lists the fields that it keeps, so that a new field of Table reaches
// no scoped caller by accident.
func (t *Table) takeCells(rows []int32) *Table {
	self := func(row *int32) *int32 { return row }
	part := &Table{
		Name: t.Name, Tab: t.Tab, TabID: t.TabID, Description: t.Description, Aliases: t.Aliases, Parts: t.Parts,
		Len: len(rows), Columns: make([]*Column, len(t.Columns)), Caveats: slices.Clip(t.Caveats),
		PossibleTotals: takeMarks(t.PossibleTotals, rows, self), Ragged: takeMarks(t.Ragged, rows, self),
	}
	for i, c := range t.Columns {
		part.Columns[i] = LazyColumn(c.Spec, func() *Cells { return exactIfPossible(c.Cells().Take(rows)) })
	}
	return part
}

// KeepColumns returns t with only the columns that pass a test, in its data and
// in its total rows. The cells are shared.
func (t *Table) KeepColumns(keep func(*Column) bool) *Table {
	part := *t
	part.Columns = nil
	if t.Totals != nil {
		part.Totals = new(*t.Totals)
		part.Totals.Columns = nil
	}
	for i, c := range t.Columns {
		if !keep(c) {
			continue
		}
		part.Columns = append(part.Columns, c)
		if t.Totals != nil {
			part.Totals.Columns = append(part.Totals.Columns, t.Totals.Columns[i])
		}
	}
	return &part
}

// exactIfPossible turns floats back into decimals if they all fit. A row that
// was left out may be what made them floats, and their spelling would show that.
func exactIfPossible(cells *Cells) *Cells {
	if cells.Floats == nil {
		return cells
	}
	b := NewBuilder(scalar.Number, cells.Len)
	for row, f := range cells.Floats {
		if cells.IsValid(row) {
			b.SetNumber(row, scalar.FloatDecimal(f))
		}
	}
	rebuilt := b.Finish()
	cells.Narrow, cells.Ints, cells.Scale, cells.Floats = rebuilt.Narrow, rebuilt.Ints, rebuilt.Scale, rebuilt.Floats
	return cells
}

// erase turns the marked rows into empty cells. Nobody else may hold c yet.
func (c *Cells) erase(marked Bitmap) {
	valid := NewBitmap(c.Len)
	for row := range c.Len {
		if c.IsValid(row) && !marked.Has(row) {
			valid.Set(row)
		}
	}
	c.Valid = valid
	c.Invalid = slices.DeleteFunc(c.Invalid, func(cell InvalidCell) bool { return marked.Has(int(cell.Row)) })
	for row := range marked.Rows() {
		zero(c.Narrow, row)
		zero(c.Ints, row)
		zero(c.Floats, row)
	}
	for i := range c.Bools {
		c.Bools[i] &^= marked[i]
	}
	if c.Type == scalar.Text {
		text := func(row int) string {
			if !valid.Has(row) {
				return ""
			}
			return c.Text(row)
		}
		rebuilt, err := BuildText(c.Len, text)
		if err != nil {
			panic(err) // there are over 2 GiB of labels, and going on would show the erased ones
		}
		c.Strings, c.Codes = rebuilt.Strings, rebuilt.Codes
	}
}

func zero[T int32 | int64 | float64](values []T, row int32) {
	if values != nil {
		values[row] = 0
	}
}
