package layout

import (
	"context"
	"slices"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// block is one table with its titles and notes: the rows of an area from the
// start of its head up to end.
type block struct {
	*area
	head
	end         int
	sample      *profile // of the first rows of the body
	lines       []line   // the body
	declaration declaration
	columns     []int    // those that have a heading or a cell of data
	loose       []*block // loose cells nearby, which become its titles and notes
	touchAt     int      // the column at which a second table starts with no blank column before it, or 0
	mayCutAt    int      // the column at which a second table may start, or 0

	// Every unusual row is compared with these, so they are kept unpacked.
	firstTitles []*row
	headerNames []map[grid.Cell]bool // for each row of the header
}

func (a *area) newBlock(h head, f declaration) *block {
	b := &block{area: a, head: h, end: a.len, sample: a.profileFrom(h.body), declaration: f}
	for i := h.start; i < min(h.titlesEnd(), h.start+maxTitleLines); i++ {
		b.firstTitles = append(b.firstTitles, a.row(i))
	}
	for _, r := range h.header {
		names := map[grid.Cell]bool{}
		for _, c := range r.cells {
			names[nameOf(c)] = true
		}
		b.headerNames = append(b.headerNames, names)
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
func (a *area) findBody(ctx context.Context, h head, f declaration) (*block, error) {
	b := a.newBlock(h, f)
	next := h.body // the first row that is in no line yet
	add := func(end int, l line) {
		if end > next {
			if len(b.lines) == cap(b.lines) {
				b.lines = slices.Grow(b.lines, len(b.lines)) // append grows a long slice by only a quarter
			}
			l.index, l.rows, l.gap = next, end-next, a.afterGap(next)
			b.lines, next = append(b.lines, l), end
		}
	}
	plain := line{role: columnar.RoleData}
	if f.allData {
		add(b.end, plain)
		return b, nil
	}
	err := b.newScanner().each(ctx, h.body, a.len, func(index int) bool {
		if index < next {
			return true
		}
		add(index, plain)
		if titles, end := b.repeatOfHead(index); end > index {
			for next < titles {
				add(next+1, line{role: columnar.RoleTitle, reason: "repeats the title"})
			}
			add(end, line{role: columnar.RoleHeader, reason: "repeats the header"})
		} else if s := b.shapeOf(b.row(index)); index > h.body && b.endsAt(index, s.likeHeader) {
			b.end = index
		} else {
			add(index+1, line{role: columnar.RoleData, unusual: true, shape: s})
		}
		return b.end == a.len
	})
	add(b.end, plain)
	b.splitRuns(b.end-b.body <= shortTable)
	return b, err
}

// splitRuns gives a line of its own to each row, or else to the first row of the
// table and the last row of each run.
func (b *block) splitRuns(each bool) {
	size := b.end - b.body
	if !each {
		size = min(size, 2*len(b.lines)+2)
	}
	lines := make([]line, 0, size)
	for _, l := range b.lines {
		for end := l.index + l.rows; l.index < end; l.index, l.gap = l.index+l.rows, false {
			if l.rows = 1; !each && l.index > b.body && end-l.index > 2 {
				l.rows = end - l.index - 1
			}
			lines = append(lines, l)
		}
	}
	b.lines = lines
}
