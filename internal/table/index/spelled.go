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
	x := Of(cells, false)
	// A long list of values would have the classes built, which is a waste if no cell has any.
	if len(values) > maxScans && cells.IsDictionary() && x.classes.peek() == nil && !hasAny(&cells.Strings, values) {
		return nil
	}
	var rows []int32
	if found, ok := x.Find(values); ok {
		for i, equal := range found {
			rows = append(rows, slices.DeleteFunc(equal, func(row int32) bool { return cells.Text(int(row)) != values[i] })...)
		}
		slices.Sort(rows)
		return rows
	}
	classes := x.Classes()
	add := func(class int, value string) {
		if class == 0 {
			return
		}
		spelledAlike := classes.Respelled == nil && (cells.Type == scalar.Text || class < classes.FirstText())
		if spelledAlike {
			if first := classes.First()[class]; first >= 0 && cells.Value(int(first)).String() == value {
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

// hasAny reports whether one of texts is among values, which are sorted. Empty texts do not count.
func hasAny(texts *columnar.Strings, values []string) bool {
	var lengths [256]uint64 // of the values with each first byte, which rule most texts out
	for _, value := range values {
		if value != "" {
			lengths[value[0]] |= 1 << (len(value) % 64)
		}
	}
	for i := range texts.Len() {
		if text := texts.At(i); text != "" && lengths[text[0]]>>(len(text)%64)&1 != 0 {
			if _, found := slices.BinarySearch(values, text); found {
				return true
			}
		}
	}
	return false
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
