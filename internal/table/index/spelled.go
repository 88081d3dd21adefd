package index

import (
	"slices"
	"strconv"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// RowsSpelled returns, in order, the rows whose cell is spelled exactly as one
// of values, with no folding: text and invalid cells as they are held, and
// anything else as JSON spells it. An empty value matches no row. The caller owns the slice.
func RowsSpelled(cells *columnar.Cells, values []string) []int32 {
	values = slices.Compact(slices.Sorted(slices.Values(values)))
	var rows []int32
	if found, ok := Of(cells, false).Find(values); ok {
		for i, equal := range found {
			rows = append(rows, slices.DeleteFunc(equal, func(row int32) bool { return cells.Text(int(row)) != values[i] })...)
		}
		slices.Sort(rows)
		return rows
	}
	classes := Of(cells, false).Classes()
	add := func(class int, value string) {
		if class == 0 {
			return
		}
		spelledAlike := classes.Respelled == nil && (cells.Type == scalar.Text || class < classes.FirstText())
		if spelledAlike {
			if first := classes.First[class]; first >= 0 && cells.Value(int(first)).String() == value {
				rows = append(rows, classes.Rows(class)...)
			}
			return
		}
		for _, row := range classes.Rows(class) {
			if cells.Value(int(row)).String() == value {
				rows = append(rows, row)
			}
		}
	}
	for _, value := range values {
		add(classes.OfText(scalar.Fold(value)), value)
		if cells.Type != scalar.Text {
			add(classes.OfKey(keySpelled(cells, value)), value)
		}
	}
	slices.Sort(rows)
	return rows
}

// keySpelled returns the key of the cells that are spelled as s, and any key if
// none can be.
func keySpelled(cells *columnar.Cells, s string) int64 {
	switch {
	case cells.Type == scalar.Boolean:
		if s == "true" {
			return 1
		}
		return 0
	case cells.Floats != nil:
		f, _ := strconv.ParseFloat(s, 64)
		return FloatKey(f)
	case cells.Type == scalar.Number:
		n, _ := scalar.ParseNumber(s, scalar.Point)
		key, _ := n.At(cells.Scale)
		return key
	}
	m, _ := scalar.ParseMoment(s, scalar.DayFirst)
	if cells.Type == scalar.Date {
		return scalar.DayOf(m.Micros)
	}
	return m.Micros
}
