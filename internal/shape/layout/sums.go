package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/scalar"
)

// This file does the arithmetic that shows a row to be the sum of others.

// summedColumns is how many columns are added up. It is enough to tell a total from chance.
const summedColumns = 10

// amounts holds a number for each summed column.
type amounts []float64

func (a amounts) times(factor float64) amounts {
	product := make(amounts, len(a))
	for j, n := range a {
		product[j] = n * factor
	}
	return product
}

func (a amounts) areZero() bool {
	return !slices.ContainsFunc(a, func(n float64) bool { return n != 0 })
}

// floatError bounds the error of adding floats, as a share of their size.
const floatError = 1e-10

// A sum of rounded parts is off by at most one part in this many.
const roundedShare = 40

// tally is the sums of some rows.
type tally struct {
	rows int
	sum  amounts
	size amounts // the sums of the absolute values
}

// tallyIn returns a tally that keeps its sums, and then its sizes, in a buffer.
func tallyIn(buffer []float64, rows int) tally {
	return tally{rows: rows, sum: buffer[:len(buffer)/2], size: buffer[len(buffer)/2:]}
}

// amount returns a cell's number, or a time's length in days. It returns 0 for
// any other cell, and passes over a mark after a number, as in 9,904E.
func amount(c grid.Cell, column summed) float64 {
	if c.Kind.Base() != grid.Text {
		if c.Kind.Base() != grid.Number {
			return 0
		}
		return c.Number
	}
	if n, plain := plainNumber(c.Text); plain && column.mark == scalar.Point {
		return n
	}
	if d, ok := scalar.ParseQuantity(c.Text, column.mark); ok {
		if d.Side == scalar.Credit && column.creditsOnly {
			return -math.Abs(d.Float())
		}
		return d.Float()
	}
	if m, ok := scalar.ParseMoment(clip(c.Text), scalar.DayFirst); ok && m.Type.Family() == scalar.Time {
		return float64(m.Micros) / float64(scalar.Day)
	}
	return 0
}

// plainNumber reads a text such as -12.5 in a fraction of the time that the general
// parser takes. It reports false for anything else, and for more digits than a float holds.
func plainNumber(text string) (n float64, ok bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if digits == "" || len(digits) > 15 || digits[0] == '0' && len(digits) > 1 && digits[1] != '.' {
		return 0, false
	}
	whole, places := int64(0), 0
	for i := range len(digits) {
		switch digit := digits[i] - '0'; {
		case digit <= 9:
			whole = whole*10 + int64(digit)
		case digits[i] == '.' && places == 0 && i > 0 && i+1 < len(digits):
			places = len(digits) - i - 1
		default:
			return 0, false
		}
	}
	if negative {
		whole = -whole
	}
	return float64(whole) / math.Pow10(places), true
}

// tallyOf adds up the rows from first up to end.
func (b *block) tallyOf(columns []summed, first, end int) tally {
	t := tallyIn(make([]float64, 2*len(columns)), end-first)
	b.addUp(t, columns, first)
	return t
}

// addUp fills a tally with the sums of its rows, which start at first.
func (b *block) addUp(t tally, columns []summed, first int) {
	b.segments(first, first+t.rows, func(s Segment) {
		for j, column := range columns {
			cells := s.Batch.Column(column.index)
			for i := s.From; i < s.To && cells != nil; i++ {
				n := amount(b.Cell(s.Batch, cells, i), column)
				t.sum[j] += n
				t.size[j] += math.Abs(n)
			}
		}
	})
}

// compareRows compares some times a row's amounts with the sums of the rows from first up to end.
func (b *block) compareRows(columns []summed, index int, times float64, first, end int) agreement {
	w := window{columns: columns}
	for i := first; i < end; i++ {
		w.addPart(b.tallyOf(columns, i, i+1))
	}
	return w.compare(b.tallyOf(columns, index, index+1).sum.times(times))
}

// window is consecutive lines that a row may be the sum of. A total that was
// found among them stands for its own rows.
type window struct {
	columns   []summed
	sum, size [summedColumns]float64
	parts     int                    // the rows and totals in it
	largest   [summedColumns]float64 // the largest absolute value of a part
}

// addPart adds a row, a total or a run of rows. The mean of a run stands for its largest row.
func (w *window) addPart(part tally) {
	w.parts += part.rows
	for j, size := range part.size {
		w.sum[j] += part.sum[j]
		w.size[j] += size
		if part.rows > 1 {
			size /= float64(part.rows)
		}
		if size > w.largest[j] {
			w.largest[j] = size
		}
	}
}

// agreesAnywhere reports whether any column adds up to a row's amount.
func (w *window) agreesAnywhere(stated amounts) bool {
	for j := range w.columns {
		if stated[j] != 0 && w.columns[j].isSum(stated[j], w.sum[j], w.size[j], w.parts) {
			return true
		}
	}
	return false
}

// agreement is how well a row's amounts match the sums of a window.
type agreement struct {
	compared, equal int // columns
	// proofs counts the columns that match independently of each other. A column
	// in which one part makes up the whole sum does not count.
	proofs int
	// digits measures how unlikely the match is by chance: about one in ten to
	// this power. best is the most digits that agree in one column.
	digits, best float64
}

// A match is precise if about three significant digits agree in one column.
const preciseDigits = 2

// inAllColumns reports whether all the columns agree.
func (a agreement) inAllColumns() bool { return a.equal > 0 && a.equal == a.compared }
func (a agreement) isPrecise() bool    { return a.best >= preciseDigits }

// inMostColumns reports whether more than half of the columns agree.
func (a agreement) inMostColumns() bool { return a.equal*2 > a.compared }

// inSeveralColumns reports whether columns agree that are independent of each other.
func (a agreement) inSeveralColumns() bool { return a.proofs > 1 }

// isStrong reports whether the match is very unlikely to be chance, with no other evidence.
func (a agreement) isStrong() bool { return a.inSeveralColumns() && a.digits > 4 }

// agrees reports whether enough columns match. Up to half may hold something else,
// such as an average price, a share or a year, and more if the match is precise.
func (a agreement) agrees() bool { return a.equal > 0 && (a.equal*2 >= a.compared || a.isPrecise()) }

// compare compares a row's amounts with the sums of the window.
func (w *window) compare(stated amounts) (a agreement) {
	var seen []float64
	firstShare, proportional := 0.0, true // the largest part's share of the sum
	sum, most, nearMisses, rounded := 0.0, 0.0, 0.0, 0.0
	for j, column := range w.columns {
		size, off := math.Abs(stated[j]), math.Abs(stated[j]-w.sum[j])
		if size == 0 {
			continue
		}
		if a.compared++; !column.isSum(stated[j], w.sum[j], w.size[j], w.parts) {
			// A rate or a year misses the sum by far. An amount that just misses it speaks against the row.
			if off < size/10 {
				nearMisses++
			}
			continue
		}
		if a.equal++; off > floatError*w.size[j] {
			rounded = 0.5
		}
		share := w.largest[j] / w.size[j]
		if share > 1-1e-9 || column.mostDigits == 0 || slices.Contains(seen, size) {
			continue
		}
		if len(seen) == 0 {
			firstShare = share
		}
		seen, proportional = append(seen, size), proportional && math.Abs(share-firstShare) < 1e-4
		digits := max(math.Log10(size/(column.grain+2*off)), 0)
		proved := min(digits, column.mostDigits)
		a.best, sum, most = max(a.best, digits), sum+proved, max(most, proved)
	}
	switch {
	case !proportional:
		// Columns tend to rise and fall together, so all but the best count by half.
		// Near misses and a need for rounding both take some of the proof away.
		a.proofs, a.digits = len(seen), (sum+most)/2-3*nearMisses/float64(a.compared)-rounded
	case len(seen) > 0 && isSimpleFraction(firstShare):
		a.proofs, a.digits = 1, min(most, 1) // quantities of 1 and 2 add up to 3 by chance, and then so do their costs
	case len(seen) > 0:
		a.proofs, a.digits = 1, most
	}
	return a
}

// isSum reports whether a stated amount is the sum of some parts, whose absolute values
// add up to size. It may be off because each part was rounded. That is never more
// than a small share of it, and least for whole numbers, which are mostly counts.
func (c *summed) isSum(stated, sum, size float64, parts int) bool {
	share := 200.0
	if c.grain < 1 {
		share = roundedShare
	}
	off := math.Abs(stated-sum) - floatError*size
	return off*share <= math.Abs(stated) && off <= c.grain*math.Sqrt(float64(parts))
}

func isSimpleFraction(x float64) bool {
	for denominator := 2.0; denominator <= 20; denominator++ {
		if math.Abs(x*denominator-math.Round(x*denominator)) < 1e-6 {
			return true
		}
	}
	return false
}

// canReach reports whether a larger window might still add up to a row's amounts in n columns.
func (w *window) canReach(stated amounts, n int) bool {
	for j := 0; j < len(w.columns) && n > 0; j++ {
		if !isOutOfReach(stated[j], w.sum[j], w.size[j]) {
			n--
		}
	}
	return n == 0
}

// isOutOfReach reports whether some amounts are too large for more of them to add
// up to a goal. size is the sum of their absolute values.
func isOutOfReach(goal, sum, size float64) bool {
	slack := 1.01
	if math.Abs(sum) < size*0.999 {
		slack = 4 // amounts of both signs cancel out
	}
	return size >= math.Abs(goal)*slack
}
