package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// dropSpareRows drops the rows before end that stand ready for data and have
// none yet: checkboxes or formulas were filled down past the last entry. It
// returns where they start, or end.
func (b *block) dropSpareRows(end int) int {
	start, last := end, end
	for start > b.data && b.dropped[start-1] {
		start, last = start-1, last-1
	}
	used := map[int]bool{}
	for ; start > b.data && !b.dropped[start-1] && b.row(start-1).isSpare(); start-- {
		for _, c := range b.row(start - 1).cells {
			used[c.column] = true
		}
	}
	if last-start < 2 || start == b.data || !b.hasKeyOutside(used, start) {
		return end
	}
	for i := start; i < last; i++ {
		b.dropped[i] = true
		b.spares.Add(b.number(i), func() string { return b.row(i).ref() })
	}
	return start
}

// isSpare reports whether a row holds only what shows where nothing was
// entered: FALSE, an error, or a zero that was not typed.
func (r *row) isSpare() bool {
	return !slices.ContainsFunc(r.cells, func(c cell) bool {
		switch c.Kind.Base() {
		case grid.Text:
			isZero := c.typ == scalar.Number && !strings.ContainsAny(c.Text, "123456789")
			return !isZero && !c.missing && !strings.EqualFold(c.Text, "false")
		case grid.Number:
			return c.Number != 0 || c.Kind&grid.Formula == 0
		}
		return c.Number != 0
	})
}

// hasKeyOutside reports whether the rows before end all fill some column other
// than the given ones, going by the first few and the last.
func (b *block) hasKeyOutside(columns map[int]bool, end int) bool {
	return slices.ContainsFunc(b.row(end-1).cells, func(key cell) bool {
		return !columns[key.column] && !slices.ContainsFunc(b.body.rows, func(r *row) bool {
			_, filled := r.at(key.column)
			return r.index < end && !filled
		})
	})
}
