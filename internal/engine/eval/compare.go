package eval

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/index"
)

// Relation says whether a value passes when it is below, equal to or above another.
type Relation struct{ Below, Equal, Above bool }

// Compare passes the rows in which a and b both hold a value, and a's relates to
// b's. Both are text, numbers, booleans, dates and datetimes, or times and
// durations. A date stands for its whole day. Two texts that are ordered by
// places compare by those.
func Compare(a *Column, relation Relation, b *Column) Filter {
	if f, ok := compareKeys(a, relation, b); ok {
		return And(a.Valid(), b.Valid(), f)
	}
	passes := [3]bool{relation.Below, relation.Equal, relation.Above}
	relates := func(compare func(row int) int) Filter {
		return rowByRow(func(row int) bool { return passes[compare(row)+1] })
	}
	if a.Type == scalar.Text && (a.places == nil || b.places == nil) {
		return And(a.Filled(), b.Filled(), relates(textComparer(a, b, relation.Below != relation.Above)))
	}
	return And(a.Valid(), b.Valid(), relates(comparer(a, b)))
}

// compareKeys is the quick form of Compare, for columns whose keys compare as
// their values do once both are at one scale.
func compareKeys(a *Column, relation Relation, b *Column) (Filter, bool) {
	if a.via != nil || b.via != nil || a.exact != nil || b.exact != nil || a.Type != b.Type || a.Type == scalar.Text {
		return Filter{}, false
	}
	first, second := a.Index().Cells, b.Index().Cells
	x, y, scale := a.x.Order(), b.x.Order(), max(first.Scale, second.Scale)
	shifts := [2]int{scale - first.Scale, scale - second.Scale}
	size := max(x.Range().Size()*math.Pow10(shifts[0]), y.Range().Size()*math.Pow10(shifts[1]))
	if first.Floats != nil || second.Floats != nil || scale > scalar.MaxScale || size >= maxMass {
		return Filter{}, false
	}
	factors, all := [2]int64{scalar.Pow10[shifts[0]], scalar.Pow10[shifts[1]]}, func(b bool) uint64 { return -uint64(scalar.OneIf(b)) }
	return Filter{test: func(word int, live uint64) uint64 {
		var below, above uint64
		switch from, to := word*64, min(a.len, word*64+64); {
		case x.Wide != nil && y.Wide != nil:
			below, above = sides(x.Wide[from:to], y.Wide[from:to], factors)
		case x.Wide != nil:
			below, above = sides(x.Wide[from:to], y.Narrow[from:to], factors)
		case y.Wide != nil:
			below, above = sides(x.Narrow[from:to], y.Wide[from:to], factors)
		default:
			below, above = sides(x.Narrow[from:to], y.Narrow[from:to], factors)
		}
		return live & (below&all(relation.Below) | above&all(relation.Above) | ^(below|above)&all(relation.Equal))
	}}, true
}

// sides marks where x is below y and where above, each times its factor.
func sides[X, Y int32 | int64](x []X, y []Y, factors [2]int64) (below, above uint64) {
	y = y[:len(x)]
	for i := range x {
		gap := int64(x[i])*factors[0] - int64(y[i])*factors[1]
		below, above = below<<1|uint64(gap)>>63, above<<1|uint64(-gap)>>63
	}
	return bits.Reverse64(below) >> (64 - len(x)), bits.Reverse64(above) >> (64 - len(x))
}

// textComparer returns the function that compares the texts of a and b in a row.
func textComparer(a, b *Column, ordered bool) func(row int) int {
	caseSensitive := a.x.CaseSensitive() || b.x.CaseSensitive()
	compare := index.Of(a.x.Cells, caseSensitive).Comparer(index.Of(b.x.Cells, caseSensitive), ordered)
	return func(row int) int { return compare(a.cellOf(row), b.cellOf(row)) }
}

// comparer returns the function that compares the values of a and b in a row.
func comparer(a, b *Column) func(row int) int {
	x, y := a.order(), b.order()
	switch first, second := a.keys().Cells, b.keys().Cells; {
	case a.Type == scalar.Date && b.Type == scalar.DateTime:
		return func(row int) int { return cmp.Compare(x.Key(row), scalar.DayOf(y.Key(row))) }
	case a.Type == scalar.DateTime && b.Type == scalar.Date:
		return func(row int) int { return cmp.Compare(scalar.DayOf(x.Key(row)), y.Key(row)) }
	case a.exact == nil && b.exact == nil && (first.Floats == nil) == (second.Floats == nil) && first.Scale == second.Scale:
		return func(row int) int { return cmp.Compare(x.Key(row), y.Key(row)) }
	}
	left, right := a.terms(), b.terms()
	return func(row int) int { return left.at(row).compare(right.at(row)) }
}
