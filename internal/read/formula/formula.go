// Package formula recognises the formulas of a total row, whose cells get the flags
// [grid.Sum], [grid.Plus] and [grid.SumBelow]. It never evaluates a formula.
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

// Sum is what a formula adds up. It is the zero Sum for a formula that does
// anything else. Cells that share a formula share its Sum.
type Sum struct {
	Areas []Area
	// ByFunction says that SUM, SUBTOTAL or AGGREGATE does some of the adding.
	ByFunction bool
}

// MaxAreas is the most areas that a [Sum] has: as many as SUM takes arguments.
const MaxAreas = 255

// Flags returns the flags of the cell at row and column that holds the formula.
func (s Sum) Flags(row, column int) grid.Kind {
	var (
		own           int // how many cells it reads of its own column
		others, below bool
	)
	for _, area := range s.Areas {
		fromRow, fromColumn := area.From.at(row, column)
		toRow, toColumn := area.To.at(row, column)
		rows := grid.Span{First: min(fromRow, toRow), Last: max(fromRow, toRow)}
		if rows.Contains(row) {
			return grid.Formula
		}
		if min(fromColumn, toColumn) <= column && column <= max(fromColumn, toColumn) {
			own += rows.Last - rows.First + 1
		}
		others = others || fromColumn != column || toColumn != column
		below = below || rows.First > row
	}
	switch ownOnly := own > 1 && !others; {
	case below && ownOnly:
		return grid.Formula | grid.SumBelow
	case below, own == 0, own == 1 && others: // the last case is a running balance
		return grid.Formula
	case s.ByFunction:
		return grid.Formula | grid.Sum
	case ownOnly:
		return grid.Formula | grid.Plus
	}
	return grid.Formula
}
