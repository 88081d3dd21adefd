// Package formula recognises the formulas of a totals row, which earn the flag
// [grid.Sum]. It never runs one.
package formula

import "github.com/rowcall/rowcall/internal/read/grid"

// Flags returns the flags of the cell at row and column that holds the formula
// text, in A1 notation with or without its "=".
func Flags(text string, row, column int) grid.Kind {
	return Parse(text, row, column, nil).Flags(row, column)
}

// Ref is one corner of an [Area]. A relative row or column is an offset from
// the formula's cell.
type Ref struct {
	Row, Column                 int
	RelativeRow, RelativeColumn bool
}

func (r Ref) at(row, column int) (int, int) {
	if !r.RelativeRow {
		row = 0
	}
	if !r.RelativeColumn {
		column = 0
	}
	return row + r.Row, column + r.Column
}

// Area is a rectangle of cells on the formula's own sheet.
type Area struct{ From, To Ref }

// Sum is the areas that a formula adds up. It is empty for a formula that does
// anything else. Cells that share a formula share its Sum.
type Sum []Area

// MaxAreas is the most areas that a [Sum] has: as many as SUM takes arguments.
const MaxAreas = 255

// Flags returns the flags of the cell at row and column that holds the formula.
func (s Sum) Flags(row, column int) grid.Kind {
	own, others := 0, false // how many cells it reads of its column, and whether any of another
	for _, area := range s {
		top, left := area.From.at(row, column)
		bottom, right := area.To.at(row, column)
		if max(top, bottom) >= row {
			return grid.Formula
		}
		if min(left, right) <= column && column <= max(left, right) {
			own += max(top, bottom) - min(top, bottom) + 1
		}
		others = others || left != column || right != column
	}
	// A running balance adds other columns to one earlier balance.
	if own == 0 || own == 1 && others {
		return grid.Formula
	}
	return grid.Formula | grid.Sum
}
