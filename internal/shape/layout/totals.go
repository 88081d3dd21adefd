package layout

import (
	"slices"
	"sort"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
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
	// misplaced is set where the label stands in a column of numbers or dates.
	misplaced bool
	detailed  bool // it has names or dates of its own
}

func (s suspect) isSubtotal() bool {
	c, _ := s.at(s.labelColumn)
	return s.label == sureLabel && strings.HasPrefix(strings.ToLower(c.Text), "sub")
}

func (b *block) readSuspect(index int) suspect {
	s := suspect{row: b.row(index)}
	for _, c := range s.cells {
		s.formula = s.formula || c.Kind&grid.Sum != 0
		kind, rest := readLabel(c.Text)
		switch {
		case c.missing || c.isWord() && !isName(c):
		case b.isAmount(c):
			s.numbers++
			s.typed = s.typed || c.Kind&grid.Formula == 0
		case kind != noLabel && s.label == noLabel:
			s.label, s.rest, s.labelColumn = kind, rest, c.column
			s.misplaced = b.body.typeOf(c.column) != scalar.Text
		default:
			s.others = append(s.others, c)
		}
	}
	return s
}

// dropTotals drops the totals and subtotals among the rows before end.
func (b *block) dropTotals(end int) {
	indexes := slices.Clone(b.suspects[sort.SearchInts(b.suspects, b.data):sort.SearchInts(b.suspects, end)])
	if last := end - 1; last > b.data && b.mayCloseAsTotal(b.row(last)) {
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
		s.detailed = !s.formula && !s.misplaced && b.hasOwnDetails(s)
		if !s.detailed || s.label == sureLabel || s.label == plainLabel && index == end-1 {
			suspects = append(suspects, s)
		}
	}
	if len(suspects) == 0 {
		return
	}
	j := judge{block: b, end: end, sums: b.newSums(), recurs: plain > 1, running: formulas > 3 && formulas*3 > 2*(end-b.data)}
	// A subtotal in the first row has nothing to add up.
	j.subtotalIsValue, j.names = suspects[0].index == b.data && suspects[0].isSubtotal(), map[string]bool{}
	j.category = j.recurs && j.isCategory(suspects)
	for _, s := range suspects {
		j.judge(s)
	}
	j.dropLeadingTotal(suspects[0])
	j.dropSummary()
}

// mayCloseAsTotal reports whether a last row has a label in any of its cells,
// or numbers and no name.
func (b *block) mayCloseAsTotal(r *row) bool {
	unnamed := r.index >= b.data+minUnlabelledRows && r.count(isName) == 0 && b.body.gapsIn(r) > 0
	return unnamed || b.readSuspect(r.index).label != noLabel
}

// hasOwnDetails reports whether a row has names or dates as data does, beyond
// those of the group above it. It is then data, whatever its customer is called,
// unless it ends the table with the exact sums of all the rest.
func (b *block) hasOwnDetails(s suspect) bool {
	own := 0
	for _, c := range s.others {
		if above, _ := b.row(max(s.index-1, 0)).at(c.column); above.Text != c.Text || above.Number != c.Number {
			own++
		}
	}
	if s.label == sureLabel {
		return own > 0 && b.body.gapsIn(s.row) == 0 && s.index+1 < b.end && !b.afterGap(s.index+1)
	}
	return own > 1 || own == 1 && b.body.gapsIn(s.row) == 0
}

// isName reports whether a cell is text, other than the stars that mark a total.
func isName(c cell) bool { return c.isWord() && strings.Trim(c.Text, "*") != "" }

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

	subtotalIsValue bool            // as in Subtotal, Tax and Shipping for each order
	names           map[string]bool // partial labels that were found to be data
}

// evidence is what the rows around a suspect say of it.
type evidence struct {
	agreement
	named  bool // its label names the group of rows above
	gaps   bool // it leaves blank what data fills
	closes bool // no data follows it directly
}

func (j *judge) judge(s suspect) {
	group := j.groupStart(s)
	e := evidence{
		agreement: j.sums.agreement(s.row, group),
		named:     group >= 0,
		gaps:      j.body.gapsIn(s.row) > 0,
		closes:    j.closesBlock(s.index) && s.index > j.data,
	}
	switch total, doubtful := j.weigh(s, e); {
	case total:
		j.drop(s.row)
		if !e.agrees() && s.numbers > 0 && len(j.sums.columns) > 0 {
			j.stale.Add(s.number, s.ref)
		}
	case doubtful:
		j.doubtful.Add(s.number, s.ref)
	case s.label == partialLabel:
		j.names[s.rest] = true
	}
}

// weigh reports whether a suspect is a total and, if not, whether it may be one.
func (j *judge) weigh(s suspect, e evidence) (total, doubtful bool) {
	sumsByFormula := s.formula && !j.running
	if sumsByFormula && (!s.typed || s.label != noLabel || e.agrees() && (e.gaps || e.closes && e.rows > 1)) {
		return true, false
	}
	if s.detailed {
		sumsAll := e.whole && e.telling && e.rows == j.sums.rows && !j.category
		return sumsAll || s.label == sureLabel && e.agrees(), false
	}
	bare := len(s.others) == 0 && s.numbers > 0
	switch s.label {
	case noLabel:
		return !s.formula && bare && e.rows >= minUnlabelledRows && e.rows == j.sums.rows, sumsByFormula
	case groupLabel:
		return e.agrees() && e.named, false
	case partialLabel:
		// One small number adds up by chance too often to tell Total Energies from a total.
		likeName := strings.HasPrefix(strings.ToLower(s.cells[0].Text), "total ")
		beyondChance := e.telling || e.whole && (s.numbers > 1 || e.closes || !likeName)
		total = e.agrees() && (e.named || e.rows > 1 && (e.gaps || beyondChance) && !j.names[s.rest])
		return total, e.named || bare && e.gaps && e.closes
	case sureLabel:
		if j.subtotalIsValue && s.isSubtotal() && !e.gaps {
			return false, e.agrees()
		}
		return s.numbers > 0 || e.closes, false
	}
	if j.category && !e.gaps {
		return false, e.agrees()
	}
	addsUp := e.agrees() && (e.rows > 1 || e.gaps || j.recurs)
	dated := slices.ContainsFunc(s.others, func(c cell) bool { return c.typ == scalar.Date })
	setApart := !j.recurs || j.totals.Count > 0 || j.afterGap(s.index+1)
	closing := e.closes && s.numbers > 0 && !dated && (e.gaps || s.misplaced || bare && setApart)
	return addsUp || closing, s.numbers > 0 && (e.gaps || e.closes && !j.recurs)
}

func (j *judge) drop(r *row) {
	j.dropped[r.index], j.lastTotal = true, max(j.lastTotal, r.index)
	j.totals.Add(r.number, r.ref)
	for _, beside := range []int{r.index - 1, r.index + 1} {
		if beside >= j.data && beside < j.end && j.row(beside).isRuled() {
			j.dropped[beside] = true
		}
	}
}

// closesBlock reports whether no data follows a row directly.
func (j *judge) closesBlock(index int) bool {
	next := index + 1
	if next >= j.end || j.dropped[next] || j.afterGap(next) && !j.afterGap(index-1) {
		return true
	}
	after := j.readSuspect(next)
	return after.label == sureLabel || after.formula || isSummary(after.row) || after.isRuled() || j.onlyLoneLinesFrom(next)
}

func (j *judge) onlyLoneLinesFrom(index int) bool {
	for i := index; i < j.end; i++ {
		if r := j.row(i); i > index+longestTitle || !r.isLoneText() {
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
		if s.label != plainLabel || s.detailed || len(before) == profileRows {
			continue
		}
		if sums.agreement(s.row, -1).agrees() {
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
	if s.label != partialLabel && s.label != groupLabel {
		return -1
	}
	start := -1
	for i := s.index - 1; i >= max(j.data, j.sums.lastSuspect+1); i-- {
		if _, labelled := j.row(i).at(s.labelColumn); j.mentions(j.row(i), s.rest) {
			start = i
		} else if labelled && (start >= 0 || i < s.index-1) {
			break
		}
	}
	// Or a section's heading names it: Income, its lines, and Total income.
	for i := s.index - 1; start < 0 && i >= max(j.data, j.sums.lastSuspect+1, s.index-longestPreamble); i-- {
		if r := j.row(i); r.isLone() && j.mentions(r, s.rest) {
			start = i
		}
	}
	return start
}

func (j *judge) mentions(r *row, name string) bool {
	return slices.ContainsFunc(r.cells, func(c cell) bool { return strings.EqualFold(j.Spell(c.Cell), name) })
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
