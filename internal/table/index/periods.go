package index

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// Periods returns the column that holds the start of the period that each cell
// of a text column names: a date in a dated calendar, and otherwise a position.
// A cell that names no period is invalid there. A column has only one calendar.
func (x *Index) Periods(calendar scalar.Calendar) *Index {
	return x.periods.get(func() *Index {
		t := scalar.Number
		if calendar.IsDated() {
			t = scalar.Date
		}
		return x.Placed(t, func(text string) (int32, bool) {
			period, ok := calendar.Place(text)
			return int32(period.First), ok
		})
	})
}

// Placed returns a column of dates or whole numbers that holds the place of each
// cell of a text column. A cell that has no place is invalid there.
func (x *Index) Placed(t scalar.Type, placeOf func(text string) (int32, bool)) *Index {
	classes := x.Classes()
	places, placed := make([]int32, classes.Len()), make([]bool, classes.Len())
	for class, row := range classes.First() {
		if class > 0 && row >= 0 {
			places[class], placed[class] = placeOf(x.Cells.Text(int(row)))
		}
	}
	n := x.Cells.Len
	cells := &columnar.Cells{Type: t, Len: n, Narrow: make([]int32, n), Valid: columnar.NewBitmap(n)}
	for row := range n {
		if class := classes.Codes.At(row); placed[class] {
			cells.Narrow[row] = places[class]
			cells.Valid.Set(row)
		} else if class != 0 {
			cells.Invalid = append(cells.Invalid, columnar.InvalidCell{Row: int32(row), Text: x.Cells.Text(row)})
		}
	}
	return New(cells)
}
