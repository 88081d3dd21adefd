package layout

import (
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// markUnused finds the rows that stand ready for data and have none yet:
// checkboxes or formulas were filled down past the last entry. They end the
// table, or stand right above its last total.
func (b *block) markUnused() {
	end := len(b.lines)
	for end > 0 && !b.lines[end-1].isData() {
		end--
	}
	if end > 0 && !b.markUnusedAbove(end) {
		if t := b.traitsOf(b.row(b.lines[end-1].index)); t.label != totals.NoLabel || t.sumFormula {
			b.markUnusedAbove(end - 1)
		}
	}
}

// markUnusedAbove marks the unused rows that end at a line, and reports whether there are any.
func (b *block) markUnusedAbove(end int) bool {
	start, used := end, map[int]bool{}
	for ; start > 0 && b.lines[start-1].isData(); start-- {
		l := &b.lines[start-1]
		unused := 0
		for r := b.lastRowOf(l); r.isUnused(); r = b.row(r.index - 1) {
			for _, c := range r.cells {
				used[c.column] = true
			}
			if unused++; unused == l.rows {
				break
			}
		}
		if unused < l.rows {
			if unused > 0 { // the data ends inside this run
				l.rows -= unused
				b.lines = slices.Insert(b.lines, start, line{index: l.index + l.rows, rows: unused, role: l.role})
				end++
			}
			break
		}
	}
	if start == 0 || start == end {
		return false
	}
	first, last := b.lines[start], b.lines[end-1]
	if last.index+last.rows-first.index < 2 || !b.hasKeyOutside(used, first.index) {
		return false
	}
	for i := start; i < end; i++ {
		b.lines[i].set(roleUnused, unusedReason)
	}
	return true
}

const unusedReason = "holds only FALSE, zeros or errors, under the last entry"

// isUnused reports whether a row holds only what shows where nothing was
// entered: FALSE, an error, or a zero that was not typed.
func (r *row) isUnused() bool {
	return r.all(func(c cell) bool {
		switch c.Kind.Base() {
		case grid.Text:
			isZero := c.typ == scalar.Number && !strings.ContainsAny(c.Text, "123456789")
			return isZero || c.missing || strings.EqualFold(c.Text, "false")
		case grid.Number:
			return c.Number == 0 && c.Kind&grid.Formula != 0
		}
		return c.Number == 0
	}) && !r.any(isSumFormula)
}

// hasKeyOutside reports whether the rows before end all fill some column other
// than the given ones, going by the first few and the last.
func (b *block) hasKeyOutside(columns map[int]bool, end int) bool {
	return b.row(end - 1).any(func(key cell) bool {
		return !columns[key.column] && !slices.ContainsFunc(b.sample.rows, func(r *row) bool { return r.index < end && !r.fills(key.column) })
	})
}
