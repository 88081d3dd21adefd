package grid

import "math"

// MaxIndex is past the last row and column of any real sheet. A reader that
// adds up counts from a file stops at it, so that the sum cannot overflow.
const MaxIndex = math.MaxInt32 / 2

// Merge adds the merged range of the given size that starts at a cell, unless
// it covers only that cell.
func (s *Sheet) Merge(row, column, height, width int) {
	if height > 1 || width > 1 {
		s.Merges = append(s.Merges, Range{Span{row, row + height - 1}, Span{column, column + width - 1}})
	}
}
