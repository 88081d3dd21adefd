package layout

import (
	"context"
	"strings"

	"github.com/rowcall/rowcall/internal/read/grid"
	"github.com/rowcall/rowcall/internal/table/columnar"
)

// block is one table with its titles and notes: the rows of an area from the
// start of its head up to end.
type block struct {
	*area
	head
	end      int
	sample   *profile // of the first rows of the body
	lines    []line   // the body
	frame    frame
	columns  []int    // those that have a heading or a cell of data
	scraps   []*block // loose cells nearby, which are its details and notes
	touchAt  int      // the column at which a second table starts with no blank column before it, or 0
	mayBeTwo bool     // it may be two tables that stand side by side

	// These are kept at hand, to be compared with every unusual row.
	firstTitles []*row
	headerNames []map[grid.Cell]bool // for each row of the header
}

func (a *area) newBlock(h head, f frame) *block {
	b := &block{area: a, head: h, end: a.len, sample: a.profileFrom(h.body), frame: f}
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

// frame is what the file or the host declares of a table's extent.
type frame struct {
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
	// settled says that the host's options bear on the table.
	settled bool
}

// line is one row of a table's body with its role, or a run of plain rows.
type line struct {
	index, rows int // of its first row, and how many it has
	gap         bool
	unusual     bool // it may be something other than data
	shape            // of an unusual line
	role        columnar.Role
	reason      string
	ambiguity   ambiguity
	// heads is the index after the rows of a total that stands above them, or else 0.
	heads int
	// mayBeData marks a total that has a name like any other row's, and that only
	// arithmetic tells from data.
	mayBeData bool
}

// shape is what the later stages ask of every unusual row. It is worked out
// once, so that they need not unpack the row again.
type shape struct {
	ruled      bool // see [row.isRuled]
	loneText   bool // see [row.isLoneText]
	onlyLabel  bool // see [block.holdsOnlyLabel]
	likeHeader bool // see [block.mayBeHeader]
}

func (b *block) shapeOf(r *row) shape {
	return shape{ruled: r.isRuled(), loneText: r.isLoneText(), onlyLabel: b.holdsOnlyLabel(r), likeHeader: b.mayBeHeader(r)}
}

// ambiguity says what a row that is kept as data may really be.
type ambiguity uint8

const (
	unambiguous ambiguity = iota
	mayBeTotal
	mayBeHeader
	mayBeText // the label of a section, or a note
)

func (l *line) isData() bool { return l.role == columnar.RoleData }

func (l *line) set(role columnar.Role, reason string) {
	l.role, l.reason, l.ambiguity = role, reason, unambiguous
}

// shortTable is the most rows that a table can have for each to get a line of
// its own. In a longer one, plain rows are not searched for unlabelled totals.
const shortTable = 2000

// findBody walks down from a head to where the next table starts. It gives each
// line the role of data, unless it repeats the head.
func (a *area) findBody(ctx context.Context, h head, f frame) (*block, error) {
	b := a.newBlock(h, f)
	next := h.body // the first row that is in no line yet
	add := func(end int, l line) {
		if end > next {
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
	b.splitRuns()
	return b, err
}

// splitRuns gives a line of its own to each row of a short table, and to the
// first row of a long one and the last row of each of its runs.
func (b *block) splitRuns() {
	lines := make([]line, 0, min(b.end-b.body, max(shortTable, 2*len(b.lines))))
	short := b.end-b.body <= shortTable
	for _, l := range b.lines {
		for end := l.index + l.rows; l.index < end; l.index, l.gap = l.index+l.rows, false {
			if l.rows = 1; !short && l.index > b.body && end-l.index > 2 {
				l.rows = end - l.index - 1
			}
			lines = append(lines, l)
		}
	}
	b.lines = lines
}

// repeatOfHead looks for a repeat of the head at index, as a printed report has
// on each page. It returns the indexes after its titles and after its header,
// which are index if there is no repeat.
func (b *block) repeatOfHead(index int) (titles, end int) {
	if len(b.header) == 0 {
		return index, index
	}
	for titles = index; titles < min(b.len, index+maxTitleLines+1); titles++ {
		if b.repeatsRows(titles, b.header) {
			return titles, titles + len(b.header)
		}
		if last := b.header[len(b.header)-1]; !last.lone && b.repeatsRows(titles, []*row{last}) {
			return titles, titles + 1
		}
		if !b.repeatsTitle(b.row(titles)) {
			break
		}
	}
	return index, index
}

func (b *block) repeatsRows(index int, rows []*row) bool {
	// In a list of words, a word like the heading is just a word.
	if len(rows) == 1 && rows[0].lone && index > b.body && !b.afterGap(index) && b.sample.allText() {
		return false
	}
	for i, h := range rows {
		if index+i >= b.len || len(b.row(index+i).cells) != len(h.cells) || b.sameCells(b.row(index+i), h) != len(h.cells) {
			return false
		}
	}
	return true
}

// sameCells counts the cells in which a row says what a row of the header does.
func (b *block) sameCells(r, header *row) int {
	return r.count(func(c cell) bool {
		h, named := header.at(c.column)
		return named && h.Number == c.Number && strings.EqualFold(c.Text, h.Text)
	})
}

// repeatsTitle reports whether a row starts like one of the first titles, and is unlike the data.
func (b *block) repeatsTitle(r *row) bool {
	for _, title := range b.firstTitles {
		if len(title.cells) == len(r.cells) && withoutDigits(title.first().Text) == withoutDigits(r.first().Text) {
			like, _ := b.sample.compare(r)
			return len(like) == 0 && r.first().isWord()
		}
	}
	return false
}
