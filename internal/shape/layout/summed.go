package layout

import (
	"math"
	"slices"

	"github.com/rowcall/rowcall/internal/scalar"
)

// summed is one column that is added up.
type summed struct {
	index int
	mark  scalar.Mark
	// creditsOnly says that the column marks credits and no debits, as a card's
	// statement does. A credit then counts against the plain amounts.
	creditsOnly bool
	signed      bool // it has negative numbers
	// grain divides all of the column's numbers: it is 0.01 for cents, and 5 for
	// counts that were rounded to fives. The coarser, the likelier a coincidence.
	grain float64
	// mostDigits bounds what a match in the column proves. That is little where
	// its numbers keep recurring, and nothing where it is a multiple of another
	// column, as a tax is of an amount.
	mostDigits float64
}

// chooseSummed picks the columns to add up: the first and the last few that hold amounts.
func (b *block) chooseSummed() []summed {
	var columns []summed
	for _, index := range b.sample.order {
		t := b.sample.typeOf(index)
		isMeasures := t == scalar.Text && !b.sample.any(index, nil, isName) && b.sample.any(index, nil, cell.isMeasure)
		if t == scalar.Number || t == scalar.Time || isMeasures {
			columns = append(columns, summed{index: index})
		}
	}
	if len(columns) > summedColumns {
		columns = slices.Delete(columns, summedColumns/2, len(columns)-summedColumns/2)
	}
	n := len(b.sample.rows)
	samples := make([]float64, n*len(columns)) // column after column
	for j := range columns {
		column, sample := &columns[j], samples[j*n:(j+1)*n]
		column.mark, column.creditsOnly = b.notationOf(column.index)
		for i, r := range b.sample.rows {
			sample[i] = amount(r.get(column.index).Cell, *column)
		}
		column.signed = slices.Min(sample) < 0
		column.grain, column.mostDigits = grainOf(sample), varietyOf(sample)
		for other := range j {
			if isMultiple(sample, samples[other*n:(other+1)*n], column.grain) {
				column.mostDigits = 0
			}
		}
	}
	return columns
}

// isMultiple reports whether the numbers of a sample are those of another times
// one factor, to within their rounding.
func isMultiple(sample, other []float64, grain float64) bool {
	at := slices.Index(other, slices.Max(other))
	if at < 0 || other[at] == 0 {
		return false
	}
	factor := sample[at] / other[at]
	for i, n := range sample {
		if math.Abs(n-factor*other[i]) > max(math.Abs(n)/1000, min(grain, 0.01)) {
			return false
		}
	}
	return true
}

const mostDigitsInColumn = 6

// varietyOf returns how many digits a match can prove among the numbers of a sample.
func varietyOf(sample []float64) float64 {
	numbers := slices.DeleteFunc(append(make([]float64, 0, sampleRows), sample...), func(n float64) bool { return n == 0 })
	slices.Sort(numbers)
	filled, different := len(numbers), len(slices.Compact(numbers))
	if filled > 4 && different*4 <= filled*3 {
		return math.Log10(float64(2 * different))
	}
	return mostDigitsInColumn
}

// notationOf returns the likely decimal mark of a column, and whether it marks no debits.
func (b *block) notationOf(column int) (mark scalar.Mark, creditsOnly bool) {
	has := func(mark scalar.Mark, test func(scalar.Numeral) bool) bool {
		return b.sample.any(column, nil, func(c cell) bool {
			if _, plain := plainNumber(c.Text); c.Text == "" || plain && b.Separator != ';' {
				return false
			}
			n, ok := scalar.ParseNumber(c.Text, mark)
			return ok && test(n)
		})
	}
	isProof := func(n scalar.Numeral) bool { return n.Evidence == scalar.Proof }
	if mark = scalar.Point; has(scalar.Comma, isProof) || b.Separator == ';' && !has(scalar.Point, isProof) {
		mark = scalar.Comma
	}
	return mark, !has(mark, func(n scalar.Numeral) bool { return n.Side == scalar.Debit })
}

// grainOf returns the greatest common divisor of a sample, to six decimal places.
func grainOf(sample []float64) float64 {
	const millionths = 1e6
	grain := 0.0
	for _, number := range sample {
		for n := math.Round(math.Abs(number) * millionths); n > 0 && !math.IsInf(n, 0); {
			grain, n = n, remainder(grain, n)
		}
	}
	return max(grain, 1) / millionths
}

// remainder is math.Mod for whole numbers that are not negative, and far faster where they fit an integer.
func remainder(x, y float64) float64 {
	if max(x, y) < 1<<63 {
		return float64(int64(x) % int64(y))
	}
	return math.Mod(x, y)
}
