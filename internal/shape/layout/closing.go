package layout

import "math"

// weighClosingRow looks at a last row whose one name, such as All, is no known
// label. If it adds up all the rest, it is a total where it is formulas under
// typed numbers, and otherwise may be one. So may an Average by formula.
func (b *block) weighClosingRow(index int) {
	if index < b.data+minUnlabelledRows || b.dropped[index] || b.row(index).count(isName) != 1 {
		return
	}
	s := b.readSuspect(index)
	if s.label != noLabel || s.formula || s.numbers == 0 || len(s.others) != 1 {
		return
	}
	computed := !s.typed && b.readSuspect(index-1).typed
	if computed && isSummary(s.row) {
		b.doubtful.Add(s.number, s.ref)
		return
	}
	if !b.outweighsSample(s.row) {
		return
	}
	sums := b.newSums()
	switch a := sums.agreement(s.row, -1); {
	case !a.whole || a.rows != sums.rows || a.rows < minUnlabelledRows:
	case computed && (a.telling || b.body.gapsIn(s.row) > 0):
		b.dropped[index] = true
		b.totals.Add(s.number, s.ref)
	case a.telling || s.numbers > 1:
		b.doubtful.Add(s.number, s.ref)
	}
}

// outweighsSample reports whether a row's amounts reach those of the first rows
// and the one above it together. That spares most tables a pass to add them up.
func (b *block) outweighsSample(r *row) bool {
	s := b.newSums()
	s.addUpTo(min(b.data+profileRows, r.index-1))
	s.addRow(r.index - 1)
	for j, column := range s.columns {
		c, _ := r.at(column)
		if stated, _, ok := amount(c.Cell, s.marks[j]); ok && math.Abs(stated) < 0.99*math.Abs(s.sum[j]) {
			return false
		}
	}
	return len(s.columns) > 0
}
