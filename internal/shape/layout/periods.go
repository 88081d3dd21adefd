package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/scalar"
)

// periods is the whole numbers of a row that may be headings, such as years.
type periods []float64

// periodsIn reads a row in the columns of the given cells. It returns nil
// unless all are whole numbers of up to four digits. Where they recur, as years
// do under each of several groups, it returns one round of them.
func periodsIn(r *row, columns cells) (p periods) {
	for _, column := range columns {
		c := r.get(column.column)
		n, whole := wholeNumber(c)
		if !whole || math.Abs(n) > 9999 {
			return nil
		}
		p = append(p, n)
	}
	if len(p) < 2 {
		return p
	}
	if round := slices.Index(p[1:], p[0]) + 1; round > 1 && slices.Equal(p[round:], p[:len(p)-round]) && len(p) >= 2*round {
		return p[:round]
	}
	return p
}

// wholeNumber returns the whole number in a cell. One that is typed with a
// currency or with its thousands grouped is an amount, and does not count.
func wholeNumber(c cell) (float64, bool) {
	if c.typ != scalar.Number || c.missing {
		return 0, false
	}
	n := c.Number
	if c.Text != "" {
		typed, ok := scalar.ParseNumber(c.Text, scalar.Point)
		if n = typed.Float(); strings.HasSuffix(c.Text, "-") {
			n = -n // 1994- starts a span of years
		}
		if !ok || typed.Unit != "" || len(c.Text) > 4 && !startsWithDigit(c.Text[1:]) {
			return 0, false
		}
	}
	return n, n == math.Trunc(n)
}

const firstYear, lastYear = 1800, 2100

func isYear(c cell) bool {
	n, whole := wholeNumber(c)
	return whole && n >= firstYear && n <= lastYear
}

// isPeriod reports whether a cell is a value that often heads a column.
func isPeriod(c cell) bool { return c.typ == scalar.Date || isYear(c) }

// steps reports whether there are several, and each step between them passes a test.
func (p periods) steps(test func(step float64) bool) bool {
	for i := 1; i < len(p); i++ {
		if !test(p[i] - p[i-1]) {
			return false
		}
	}
	return len(p) > 1
}

func (p periods) isRun() bool {
	return p.isEven() && math.Abs(p[1]-p[0]) == 1
}

// isCycle reports whether the numbers count up and start again at 1, as the
// quarters of several years do.
func (p periods) isCycle() bool {
	for i := 1; i < len(p); i++ {
		if p[i] != p[i-1]+1 && (p[i] != 1 || p[i-1] < 3) {
			return false
		}
	}
	return len(p) > 1
}

func (p periods) isOrdered() bool {
	return p.steps(func(step float64) bool { return step*(p[1]-p[0]) > 0 })
}

func (p periods) isRising() bool { return p.isOrdered() && p[1] > p[0] }

func (p periods) isEven() bool {
	return p.steps(func(step float64) bool { return step == p[1]-p[0] })
}

func (p periods) areYears() bool {
	return len(p) > 0 && slices.Min(p) >= firstYear && slices.Max(p) <= lastYear
}

// arePeriods reports whether some numbers of a row head their columns: years
// over numbers that are not years, or a long run such as the days of a month.
// It takes less to show that where the row is known to hold headings.
func arePeriods(numbers cells, below *profile, amongHeadings bool) bool {
	if years := numbers.where(isYear); len(years) >= longRun && len(years)*4 >= len(numbers)*3 {
		numbers = years // beside a few other numbers
	}
	p := periodsIn(&row{cells: numbers}, numbers)
	var next periods
	if len(below.rows) > 0 {
		next = periodsIn(below.rows[0], numbers)
	}
	if !p.areYears() {
		return p.isSeries(next, numbers, below, amongHeadings)
	}
	yearsBelow := below.countBetween(firstYear, lastYear, numbers)
	recurs := numbers.distinct() < len(numbers) && (len(p) > 2 || numbers[len(numbers)-1].column > numbers[0].column+1)
	switch {
	case len(p) > 2 && p.isRun() && !next.isRun():
		return true
	case amongHeadings || recurs || p.isRun() || len(p) > 2 && p.isOrdered():
		return yearsBelow*2 <= len(numbers)*len(below.rows)
	case p.isOrdered() && math.Abs(p[1]-p[0]) <= 30 && len(below.rows) > 1: // as with censuses
		return yearsBelow == 0
	}
	return len(below.rows) > 2 && below.countBetween(500, 5000, numbers) == 0
}

const longRun = 5

// isSeries is [arePeriods] for numbers that are no years. next holds those of the row below.
func (p periods) isSeries(next periods, numbers cells, below *profile, amongHeadings bool) bool {
	switch {
	case p.isRun() && len(p) > 2 && math.Abs(p[0]) <= 1 && (amongHeadings || len(p) > longRun):
		return true // they count the columns
	case len(p) >= longRun && (p.isRun() && !next.isRun() || p.isCycle() && !next.isCycle()):
		return true
	}
	longEnough := len(p) > longRun || amongHeadings && len(p) > 3
	isOrdered := func(r *row) bool { return periodsIn(r, numbers).isOrdered() }
	return longEnough && p.isOrdered() && len(below.rows) > 1 && !slices.ContainsFunc(below.rows, isOrdered)
}

// countBetween counts the whole numbers from low to high in the columns of the given cells.
func (p *profile) countBetween(low, high float64, numbers cells) (count int) {
	for _, c := range numbers {
		for _, r := range p.rows {
			n, whole := wholeNumber(r.get(c.column))
			count += countTrue(whole && n >= low && n <= high)
		}
	}
	return count
}

// risingAfterName returns the numbers of a row that is a name and then three or
// more rising whole numbers, as in Size, 8, 10, 12. It returns nil for any other
// row, and where most rows of the sample are rising or evenly spaced like it.
func risingAfterName(r *row, sample *profile) periods {
	if r.words != 1 || r.values < 3 || !r.first().isWord() || sample.repeatsWordOf(r) {
		return nil
	}
	p := periodsIn(r, r.cells[1:])
	if len(p) < 3 || !p.isRising() {
		return nil
	}
	alike, others := 0, 0
	for _, other := range sample.rows {
		if other.index == r.index {
			continue
		}
		others++
		if q := periodsIn(other, r.cells[1:]); q.isRising() && (q.isEven() || !p.isEven()) {
			alike++
		}
	}
	if others < 2 || alike*2 > others {
		return nil
	}
	return p
}

// isEvenSeries reports whether a row is a name and numbers that rise in equal
// steps, over rows that do not. At the top of a table, such a row is its header.
func (a *area) isEvenSeries(index int) bool {
	return risingAfterName(a.row(index), a.profileFrom(index+1)).isEven()
}
