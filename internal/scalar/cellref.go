package scalar

import "strconv"

// ColumnLetters returns the letters of a sheet's column, counted from 0.
func ColumnLetters(column int) string {
	letter := string(rune('A' + column%26))
	if column < 26 {
		return letter
	}
	return ColumnLetters(column/26-1) + letter
}

// CellRef returns a reference such as E17, from a column counted from 0 and a
// row number counted from 1.
func CellRef(column, row int) string { return ColumnLetters(column) + strconv.Itoa(row) }
