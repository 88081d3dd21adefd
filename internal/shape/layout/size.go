package layout

import (
	"math"

	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file compares a row's amounts with others in size, where they add nothing up exactly.

// relativeSize is how a row's amounts compare with a window's, in most columns.
// The higher it is, the more the row is like their total.
type relativeSize uint8

const (
	small       relativeSize = iota
	farAboveSum              // so that it may measure something else
	aboveParts               // at least as large as each part
	aboutSum                 // or somewhat larger
	nearlySum                // within half a percent, in several columns
)

func (w *window) sizeOf(stated amounts) relativeSize {
	compared := 0
	var reached [nearlySum + 1]int // columns
	for j, column := range w.columns {
		size := math.Abs(stated[j])
		if size == 0 || w.size[j] == 0 {
			continue
		}
		compared++
		reached[farAboveSum] += countTrue(size > 1.75*w.size[j])
		reached[aboveParts] += countTrue(size >= w.largest[j])
		reached[aboutSum] += countTrue(size >= 0.9*w.size[j])
		saysSomething := column.mostDigits > 0 && size >= 100*column.grain
		reached[nearlySum] += countTrue(saysSomething && math.Abs(stated[j]-w.sum[j]) <= size/200)
	}
	switch {
	case w.parts < 2 || compared == 0:
		return small
	case reached[farAboveSum]*2 > compared:
		return farAboveSum
	case reached[nearlySum]*2 >= compared && reached[nearlySum] > 2:
		return nearlySum
	case reached[aboutSum]*2 >= compared:
		return aboutSum
	case reached[aboveParts]*2 >= compared:
		return aboveParts
	}
	return small
}

// fitsInto reports whether a row is no less than the window's sum in most columns, as
// a total is that also includes rows which the table does not list.
func (w *window) fitsInto(stated amounts) bool {
	n := 0
	for j := range w.columns {
		n += countTrue(math.Abs(stated[j]) >= 0.99*math.Abs(w.sum[j]))
	}
	return n*2 > len(w.columns)
}

func (f *totalFinder) sizeAgainst(i int, w window) relativeSize { return w.sizeOf(f.tallyAt(i).sum) }

// sizeAt compares an entry with the group above it, the group below it, or all the
// other rows, whichever makes it most like a total.
func (f *totalFinder) sizeAt(i int) relativeSize {
	size := max(f.sizeAgainst(i, f.group(i, up)), f.sizeAgainst(i, f.group(i, down)))
	if f.isEdge(i) {
		size = max(size, f.sizeAgainst(i, f.allBut(i)))
	}
	return size
}

// weighSize weighs a row with no label by its size.
func (f *totalFinder) weighSize(i int) verdict {
	switch t := f.traitsAt(i); {
	case t.dated:
	case t.isNameless():
		size := f.sizeAgainst(i, f.group(i, up))
		computed := !t.entered && f.followsEntered(i)
		total := f.closes(i) && (size == nearlySum || computed && size >= aboveParts)
		return verdictOf(total, i == len(f.entries)-1 && size >= aboutSum && t.numbers > 1)
	case f.isEdge(i):
		return f.weighEdge(i)
	case f.isParent(i):
		size := f.sizeAgainst(i, f.children(i))
		return verdictOf(size == nearlySum || size >= aboveParts && f.unlabelled, size >= aboutSum)
	}
	return isData
}

// weighEdge weighs the first or the last row against all the others.
func (f *totalFinder) weighEdge(i int) verdict {
	rest := f.allBut(i)
	size := f.sizeAgainst(i, rest)
	if name := f.rowAt(i).first(); name.isWord() && totals.NamesWhole(name.Text) {
		return verdictOf(size >= aboutSum && f.traitsAt(i).numbers > 1 && rest.parts > 2, size >= aboveParts || f.report)
	}
	if rest.parts <= 3 {
		return isData
	}
	return verdictOf(size == nearlySum, size >= aboutSum && f.report && rest.fitsInto(f.tallyAt(i).sum) && !f.isRanking())
}

// isRanking reports whether the rows are sorted by one of their amounts, which
// is reason enough for the first or the last to be large.
func (f *totalFinder) isRanking() bool {
	for j := range f.columns {
		rises, falls := true, true
		for i := 1; i < len(f.entries); i++ {
			step := f.tallyAt(i).sum[j] - f.tallyAt(i - 1).sum[j]
			rises, falls = rises && step >= 0, falls && step <= 0
		}
		if f.columns[j].index != f.sample.key() && (rises || falls) {
			return true
		}
	}
	return false
}
