package xmlss

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/rowcall/rowcall/internal/read/formula"
	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// formulaFlags returns the flags of a formula in R1C1 notation, such as =SUM(R[-3]C:R[-1]C).
func formulaFlags(text []byte, row, column int) grid.Kind {
	if !formula.MaySum(text) && bytes.IndexByte(text, '+') < 0 {
		return grid.Formula
	}
	return formula.Flags(toA1(string(text), row, column), row, column)
}

var reference = regexp.MustCompile(`\bR(\[-?\d{1,7}\]|\d{0,7})C(\[-?\d{1,7}\]|\d{0,7})`)

// toA1 rewrites the R1C1 references in the text of the cell at row and column.
func toA1(text string, row, column int) string {
	return reference.ReplaceAllStringFunc(text, func(ref string) string {
		rowPart, columnPart, _ := strings.Cut(ref[1:], "C")
		r, c := resolve(rowPart, row), resolve(columnPart, column+1)
		if r < 1 || c < 1 {
			return "#REF!"
		}
		return scalar.CellRef(c-1, r)
	})
}

// resolve returns the row or column, counted from 1, that "7", "[-2]" or "" means when seen from own.
func resolve(part string, own int) int {
	n, _ := strconv.Atoi(strings.Trim(part, "[]"))
	if part == "" || part[0] == '[' {
		return own + n
	}
	return n
}
