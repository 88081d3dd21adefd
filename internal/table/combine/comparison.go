package combine

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/internal/table/columnar"
	"github.com/rowcall/rowcall/internal/table/totals"
)

// This file compares the rows and the sums of tabs.

// A comparison holds what is needed to compare the tabs of a group with each other.
type comparison struct {
	tabs   []*tab // those that are still in, in the workbook's order
	rows   map[*tab][]uint64
	counts map[uint64]int32 // for each row's hash, how many of the tabs hold it
	sums   map[*tab]map[string]float64
}

// sampledRows is about how many rows are compared. If there are more, a row is compared if
// its hash falls in a fixed share of all hashes, so every tab picks the same rows.
const sampledRows = 1 << 14

func newComparison(tabs []*tab) *comparison {
	c := &comparison{tabs: tabs, rows: map[*tab][]uint64{}, counts: map[uint64]int32{}, sums: map[*tab]map[string]float64{}}
	smallest := slices.MinFunc(tabs, func(a, b *tab) int { return cmp.Compare(a.Len, b.Len) }).Len
	total := 0
	for _, t := range tabs {
		total += t.Len
	}
	share := math.MaxUint64 / uint64(max(1, min(total/sampledRows, smallest/64)))
	for _, t := range tabs {
		hashes := slices.DeleteFunc(hashRows(t), func(h uint64) bool { return h > share })
		slices.Sort(hashes)
		c.rows[t], c.sums[t] = slices.Clone(slices.Compact(hashes)), sumColumns(t)
		for _, h := range c.rows[t] {
			c.counts[h]++
		}
	}
	return c
}

func (c *comparison) drop(t *tab) {
	c.tabs = slices.DeleteFunc(c.tabs, func(other *tab) bool { return other == t })
	for _, h := range c.rows[t] {
		c.counts[h]--
	}
}

// isRepeat reports whether other tabs hold nearly all of t's rows, or half of
// them if t is numbered as a copy is. A short row or two, such as "Rent, 900",
// may rightly be in two tabs, so that is not enough.
func (c *comparison) isRepeat(t *tab) bool {
	const fewestCells = 6
	repeated := 0
	for _, h := range c.rows[t] {
		if c.counts[h] > 1 {
			repeated++
		}
	}
	tenths := 9
	if columnar.Unrepeated(t.sheet()) != t.sheet() {
		tenths = 5
	}
	return repeated*len(t.headers) >= fewestCells && 10*repeated >= tenths*len(c.rows[t])
}

// isSum reports whether t's totals are those of two or more other tabs added
// up: of all the others, or of the ones that stand just before or after it.
func (c *comparison) isSum(t *tab) bool {
	// Many runs are tried, so one of them must agree in more digits to rule out chance.
	const digitsForAll, digitsForRun = 4, 7
	at := slices.Index(c.tabs, t)
	before, after := slices.Clone(c.tabs[:at]), c.tabs[at+1:]
	slices.Reverse(before)
	if len(c.tabs) > 2 && c.addsUp(t, slices.Concat(before, after), digitsForAll) {
		return true
	}
	const longestRun = 31 // the days of a month
	for _, side := range [][]*tab{before, after} {
		for n := 2; n <= min(len(side), longestRun); n++ {
			if c.addsUp(t, side[:n], digitsForRun) {
				return true
			}
		}
	}
	return false
}

// addsUp reports whether, in some columns, t's total is the sum of the parts'
// totals. Not all need agree, since a column may hold prices or averages. Totals
// with fewer than enoughDigits in all may agree by chance, so t's rows must then
// confirm the sum.
func (c *comparison) addsUp(t *tab, parts []*tab, enoughDigits int) bool {
	digits := 0
	for column, total := range c.sums[t] {
		var sum float64
		terms := 0
		for _, p := range parts {
			if term := c.sums[p][column]; term != 0 {
				sum, terms = sum+term, terms+1
			}
		}
		if terms >= 2 && totals.IsSum(total, sum) {
			digits += totals.SignificantDigits(total)
		}
	}
	return digits >= enoughDigits || digits > 0 && (addsUpByRow(t, parts) || listsTabs(t, parts))
}

// addsUpByRow reports whether t has two or more labels, and for each of them some column's sum is that of the parts.
func addsUpByRow(t *tab, parts []*tab) bool {
	own, others := map[[2]string]float64{}, map[[2]string]float64{}
	addByLabel(own, t)
	for _, p := range parts {
		addByLabel(others, p)
	}
	agrees := map[string]bool{}
	for key, sum := range own {
		agrees[key[0]] = agrees[key[0]] || totals.IsSum(sum, others[key])
	}
	return len(agrees) >= 2 && !slices.Contains(slices.Collect(maps.Values(agrees)), false)
}

// addByLabel adds t's numbers to sums, by the text in the row's first text column and by the column's name.
func addByLabel(sums map[[2]string]float64, t *tab) {
	labels := labelColumn(t)
	for _, c := range t.Columns {
		for row := 0; labels != nil && c.Type == scalar.Number && row < t.Len; row++ {
			sums[[2]string{scalar.Fold(labels.Text(row)), nameKey(c.Name)}] += c.Cells().Float(row)
		}
	}
}

// listsTabs reports whether t has a row named for each of the parts.
func listsTabs(t *tab, parts []*tab) bool {
	labels := labelColumn(t)
	return labels != nil && !slices.ContainsFunc(parts, func(p *tab) bool {
		return !slices.ContainsFunc(columnar.AllRows(t.Len), func(row int32) bool { return sameName(labels.Text(int(row)), p.sheet()) })
	})
}

func labelColumn(t *tab) *columnar.Cells {
	if at := slices.IndexFunc(t.Columns, func(c *columnar.Column) bool { return c.Type == scalar.Text }); at >= 0 {
		return t.Columns[at].Cells()
	}
	return nil
}

func sumColumns(t *tab) map[string]float64 {
	sums := map[string]float64{}
	for _, c := range t.Columns {
		if c.Type != scalar.Number {
			continue
		}
		cells, sum := c.Cells(), 0.0
		for row := range t.Len {
			sum += cells.Float(row)
		}
		sums[nameKey(c.Name)] = sum
	}
	return sums
}

// hashRows returns a hash of each row's cells, which does not depend on the order of the columns.
func hashRows(t *tab) []uint64 {
	hashes := make([]uint64, t.Len)
	var spelling []byte
	for _, c := range t.Columns {
		if !c.IsHeaded() {
			continue
		}
		cells, seed := c.Cells(), xxh3.HashString(nameKey(c.Name))
		for row := range hashes {
			if cells.IsValid(row) {
				spelling = cells.AppendSpelling(spelling[:0], row)
				hashes[row] += xxh3.HashSeed(spelling, seed)
			}
		}
		for _, invalid := range cells.Invalid {
			hashes[invalid.Row] += xxh3.HashStringSeed(invalid.Text, seed)
		}
	}
	return hashes
}
