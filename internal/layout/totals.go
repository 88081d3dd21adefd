package layout

import (
	"slices"
	"sort"
	"strings"

	"github.com/rowcall/rowcall/internal/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// suspect is a row that may be a total.
type suspect struct {
	*row
	label       label
	labelColumn int
	rest        string // of a partial label
	others      []cell // its cells that are neither the label nor numbers
	formula     bool   // it sums the rows above by formula
	typed       bool   // it has a number that is no formula's
	numbers     int
}

func (b *block) readSuspect(index int) suspect {
	s := suspect{row: b.row(index)}
	for _, c := range s.cells {
		s.formula = s.formula || c.Kind&grid.Sum != 0
		kind, rest := readLabel(c.Text)
		switch {
		case c.missing:
		case b.isAmount(c):
			s.numbers++
			s.typed = s.typed || c.Kind&grid.Formula == 0
		case kind != noLabel && s.label == noLabel:
			s.label, s.rest, s.labelColumn = kind, rest, c.column
		default:
			s.others = append(s.others, c)
		}
	}
	return s
}

// dropTotals drops the totals and subtotals among the rows before end.
func (b *block) dropTotals(end int) {
	indexes := slices.Clone(b.suspects[sort.SearchInts(b.suspects, b.data):sort.SearchInts(b.suspects, end)])
	if last := end - 1; last >= b.data+minUnlabelledRows && b.row(last).count(cell.isWord) == 0 && b.body.gapsIn(b.row(last)) > 0 {
		indexes = slices.Compact(append(indexes, last))
	}
	var suspects []suspect
	plain, formulas := 0, 0
	for _, index := range indexes {
		if b.dropped[index] {
			continue
		}
		s := b.readSuspect(index)
		if s.label == plainLabel {
			plain++
		}
		if s.formula {
			formulas++
		}
		if s.formula || s.label == sureLabel || !b.hasOwnDetails(s) {
			suspects = append(suspects, s)
		}
	}
	if len(suspects) == 0 {
		return
	}
	j := judge{block: b, end: end, sums: b.newSums(), recurs: plain > 1, running: formulas > 3 && formulas*3 > 2*(end-b.data)}
	j.category = j.recurs && j.isCategory(suspects)
	for _, s := range suspects {
		j.judge(s)
	}
	j.dropLeadingTotal(suspects[0])
	j.dropSummary()
}

// hasOwnDetails reports whether a row has names or dates as data does, beyond
// those of the group above it. It is then data, whatever its customer is called.
func (b *block) hasOwnDetails(s suspect) bool {
	own := 0
	for _, c := range s.others {
		if above, _ := b.row(max(s.index-1, 0)).at(c.column); above.Text != c.Text || above.Number != c.Number {
			own++
		}
	}
	return own > 1 || own == 1 && b.body.gapsIn(s.row) == 0
}

// minUnlabelledRows is how many rows a last row with no label and no formula
// must add up, to be their total beyond chance.
const minUnlabelledRows = 3

// judge decides on a block's suspects, in order.
type judge struct {
	*block
	end      int
	sums     *sums
	recurs   bool // several rows are called Total
	category bool // and that is one of the values that their column takes
	running  bool // most rows are sums of those above, so that is the data
}

func (j *judge) judge(s suspect) {
	group := j.groupStart(s)
	summed := j.sums.rowsSummed(s.row, group)
	agrees, gaps := summed > 0, j.body.gapsIn(s.row) > 0
	closes := j.closesBlock(s.index) && s.index > j.data
	var total, doubtful bool
	switch {
	case s.formula && !j.running && (!s.typed || s.label != noLabel || agrees && gaps):
		total = true
	case s.label == noLabel:
		total = !s.formula && s.numbers > 0 && len(s.others) == 0 && summed >= minUnlabelledRows && summed == j.sums.rows
		doubtful = s.formula && !j.running
	case s.label == partialLabel:
		total = agrees && (group >= 0 || gaps || summed > 1 && (s.numbers > 1 || closes || !strings.HasPrefix(strings.ToLower(s.cells[0].Text), "total ")))
		doubtful = group >= 0
	case s.label == plainLabel && j.category && !gaps:
		doubtful = agrees
	case s.label == sureLabel:
		total = s.numbers > 0 || closes
	default:
		bare := len(s.others) == 0 && s.numbers > 0
		total = agrees && (summed > 1 || gaps || j.recurs) || closes && (bare && (!j.recurs || gaps || j.totals.Count > 0 || j.afterGap(s.index+1)) || gaps && s.numbers > 0)
		doubtful = s.numbers > 0 && (gaps || closes && !j.recurs)
	}
	switch {
	case total:
		j.drop(s.row)
		if !agrees && s.numbers > 0 && len(j.sums.columns) > 0 {
			j.stale.Add(s.number, s.ref)
		}
	case doubtful:
		j.doubtful.Add(s.number, s.ref)
	}
}

func (j *judge) drop(r *row) {
	j.dropped[r.index], j.lastTotal = true, max(j.lastTotal, r.index)
	j.totals.Add(r.number, r.ref)
}

// closesBlock reports whether no data follows a row directly.
func (j *judge) closesBlock(index int) bool {
	next := index + 1
	if next >= j.end || j.dropped[next] || j.afterGap(next) && !j.afterGap(index-1) {
		return true
	}
	after := j.readSuspect(next)
	return after.label == sureLabel || after.formula || isSummary(after.row) || j.onlyLoneLinesFrom(next)
}

func (j *judge) onlyLoneLinesFrom(index int) bool {
	for i := index; i < j.end; i++ {
		if r := j.row(i); i > index+longestTitle || !r.isLone() || !r.cells[0].isWord() {
			return false
		}
	}
	return true
}

// isCategory reports whether Total is one of its column's values, as in Men,
// Women and Total for each year: the values before it recur as it does, or it
// adds nothing up.
func (j *judge) isCategory(suspects []suspect) bool {
	var before []string
	sums, agreeing := j.newSums(), 0
	for _, s := range suspects {
		if s.label != plainLabel || len(before) == profileRows {
			continue
		}
		if sums.rowsSummed(s.row, -1) > 0 {
			agreeing++
		}
		neighbour := s.index - 1
		if neighbour < j.data {
			neighbour = s.index + 1
		}
		c, _ := j.row(neighbour).at(s.labelColumn)
		before = append(before, c.Text)
	}
	same := len(before) > 1 && before[0] != "" && !slices.ContainsFunc(before, func(text string) bool { return text != before[0] })
	return (same || agreeing == 0) && !j.isSectioned(suspects)
}

// isSectioned reports whether blank rows set each Total but the last apart from what follows.
func (j *judge) isSectioned(suspects []suspect) bool {
	return !slices.ContainsFunc(suspects, func(s suspect) bool {
		return s.label == plainLabel && s.index+1 < j.end && (!j.afterGap(s.index+1) || j.afterGap(s.index-1))
	})
}

// groupStart returns the first row of the group that a label like "North
// total" names, or -1 if the rows above are of no such group.
func (j *judge) groupStart(s suspect) int {
	if s.label != partialLabel {
		return -1
	}
	start := -1
	for i := s.index - 1; i >= max(j.data, j.sums.lastSuspect+1); i-- {
		named := slices.ContainsFunc(j.row(i).cells, func(c cell) bool { return strings.EqualFold(j.Spell(c.Cell), s.rest) })
		_, labelled := j.row(i).at(s.labelColumn)
		if named {
			start = i
		} else if labelled && (start >= 0 || i < s.index-1) {
			break
		}
	}
	return start
}

// dropLeadingTotal drops a first row that is the total of all those below.
func (j *judge) dropLeadingTotal(s suspect) {
	if s.index == j.data && s.label > partialLabel && !j.dropped[s.index] && !j.category && j.sums.isSumBelow(s.row, j.end) {
		j.drop(s.row)
	}
}

// dropSummary drops rows such as Average that follow the last total to the end.
func (j *judge) dropSummary() {
	if j.lastTotal <= j.data || j.end-j.lastTotal > longestTitle+1 {
		return
	}
	var rows []*row
	for i := j.lastTotal + 1; i < j.end && isSummary(j.row(i)); i++ {
		rows = append(rows, j.row(i))
	}
	if j.onlyLoneLinesFrom(j.lastTotal + 1 + len(rows)) {
		for _, r := range rows {
			j.drop(r)
		}
	}
}

func isSummary(r *row) bool {
	switch strings.ToLower(strings.Trim(r.cells[0].Text, labelPadding)) {
	case "average", "avg", "mean", "median", "min", "max", "minimum", "maximum", "count", "durchschnitt", "mittelwert", "moyenne", "promedio", "平均":
		return r.count(cell.isWord) == 1
	}
	return false
}

// isAmount reports whether a cell is something that adds up.
func (b *block) isAmount(c cell) bool { return c.typ == scalar.Number || c.typ == scalar.Time }
