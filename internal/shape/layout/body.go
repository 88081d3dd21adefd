package layout

import (
	"context"
	"slices"
)

// block is one table with its titles and notes: the rows of an area from the
// start of its head up to end.
type block struct {
	*area
	head
	end         int
	name        string   // of its table, once the sheet is cut
	sample      *profile // of the first rows of the body
	lines       []line   // the body
	declaration declaration
	columns     []int    // those that have a heading or a cell of data
	loose       []*block // loose cells nearby, which become its titles and notes
	cuts        int      // how often its area was cut from the side of a wider block
	touchAt     int      // the column at which a second table starts with no blank column before it, or 0
	mayCutAt    int      // the column at which a second table may start, or 0

	// Every unusual row is compared with these, so they are kept unpacked.
	firstTitles []*row
	headerNames []*nameSet // for each row of the header
}

func (a *area) newBlock(h head, declared declaration) *block {
	b := &block{area: a, head: h, end: a.len, sample: a.profileFrom(h.body), declaration: declared}
	for i := h.start; i < min(h.titlesEnd(), h.start+maxTitleLines); i++ {
		b.firstTitles = append(b.firstTitles, a.row(i))
	}
	for _, r := range h.header {
		b.headerNames = append(b.headerNames, newNameSet(r.cells))
	}
	return b
}

// declaration is what the file or the options say about a table's extent.
type declaration struct {
	name string // of the Excel Table, if it is one
	// last is the number of a row that the table reaches at least, or 0.
	last int
	// totalRows counts the rows that end at last and are declared to be totals.
	totalRows int
	// records says that the rows up to last are declared to be records, so none
	// is a section's label or a note.
	records bool
	// allData says that every row of the body is data.
	allData bool
	// hasOptions says that the options say something about the table.
	hasOptions bool
}

// shortTable is the most rows that a table can have for each to get a line of its
// own from the start. In a longer one, that waits for [totalFinder.hidesTotals].
const shortTable = 2000

// findBody walks down from a head to where the next table starts. It gives each
// line the role of data, unless it repeats the head.
func (a *area) findBody(ctx context.Context, h head, declared declaration) (*block, error) {
	b := a.newBlock(h, declared)
	next := h.body // the first row that is in no line yet
	add := func(end int, l line) {
		if end > next {
			l.index, l.rows, l.gap = next, end-next, a.afterGap(next)
			b.lines, next = append(withRoom(b.lines), l), end
		}
	}
	if declared.allData {
		add(b.end, line{})
		return b, nil
	}
	// The table's first row and the last row of each run are likely places for a total.
	addPlain := func(end int) {
		add(min(end, h.body+1), line{})
		add(end-1, line{})
		add(end, line{})
	}
	scanner, wordyRecords := b.newScanner(), 0
	err := scanner.each(ctx, h.body, a.len, func(index int) bool {
		if index < next {
			return true
		}
		addPlain(index)
		if titles, end := b.repeatOfHead(index); end > index {
			for next < end {
				if next < titles {
					add(next+1, line{role: roleTitle, reason: "repeats the title"})
				} else {
					add(next+1, line{role: roleHeader, reason: "repeats the header"})
				}
			}
			return true
		}
		r := b.row(index)
		l := b.unusualLine(r, scanner.wordsAreUsual)
		if index > h.body && b.endsAt(index, l.likeHeader) {
			b.end = index
			return false
		}
		add(index+1, l)
		wordyRecords += countTrue(!l.likeHeader && !r.afterGap && r.count(b.sample.isHeading) > 1)
		scanner.wordsAreUsual = wordyRecords > sampleRows
		return true
	})
	addPlain(b.end)
	if b.isShort() {
		b.splitRuns()
	}
	return b, err
}

func (b *block) isShort() bool { return b.end-b.body <= shortTable }

// splitRuns gives each row a line of its own.
func (b *block) splitRuns() {
	lines := make([]line, 0, b.end-b.body)
	for _, l := range b.lines {
		for end := l.index + l.rows; l.index < end; l.index, l.gap = l.index+1, false {
			l.rows = 1
			lines = append(lines, l)
		}
	}
	b.lines = lines
}

// withRoom doubles a slice that is full. Append grows a long one by only a quarter.
func withRoom[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return slices.Grow(s, max(len(s), 4))
}
